//! The rewritings of one expression, in classes that no run has yet told apart.
//!
//! A class's members have the same template. One of them leads a run; those that part from it at
//! the same visit with the same value make a new class, and the rest take its findings. A member
//! that cannot be evaluated on the side moves on to its next, narrower hole.

use std::collections::{BTreeMap, HashMap, HashSet};

use parking_lot::{Condvar, Mutex};
use regraft_core::Result;
use regraft_languages::python::holes::{Filling, Hole};
use regraft_languages::python::terms::{Term, TermId, Terms};
use regraft_sandbox::Permit;

use crate::findings::Findings;

/// From this size, a family's first run is the unedited expression's. It has the most to evaluate
/// on the side, and failures that are known from the baseline cannot be due to that delay.
const LARGE: usize = 16;

#[derive(Debug)]
pub(crate) struct SiblingFamily {
    old_text: String,
    terms: Terms,
    members: HashMap<String, usize>,
    partition: Mutex<Partition>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Partition {
    members: Vec<Member>,
    classes: Vec<Class>,
}

#[derive(Debug)]
struct Member {
    /// Those that are left to try, the current one last.
    holes: Vec<Hole>,
    /// None once it must be run by itself.
    class: Option<usize>,
}

#[derive(Debug, Default)]
struct Class {
    members: Vec<usize>,
    /// The unedited expression, until it has led a run.
    original: Option<TermId>,
    /// What is known of them all.
    findings: Option<Findings>,
    running: bool,
}

/// How a member is to be judged.
pub(crate) enum Assignment<'a> {
    /// By a run of its own, which need not repeat what is known.
    Alone(Option<Findings>),
    Inherit(Findings),
    Lead(Lead<'a>),
}

/// The right to run a class. Its other members wait until this is dropped.
pub(crate) struct Lead<'a> {
    family: &'a SiblingFamily,
    class: usize,
    /// The asking member's.
    pub hole: Hole,
    /// The text of the unedited expression, if that is to fill the hole.
    pub original: Option<&'a str>,
    pub leader: TermId,
    pub followers: Vec<TermId>,
    pub known: Option<Findings>,
}

/// Where a run leaves a class's members. Any that it does not name must be run by itself.
#[derive(Debug, Default)]
pub(crate) struct Split {
    /// Those who behaved as the leader did, and those who parted from it in each way.
    pub classes: Vec<Part>,
    /// The members, and the parts of them, that could not be evaluated on the side.
    pub impure: Part,
}

/// Some members, by their terms, and what is known of them all.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub terms: Vec<TermId>,
    pub findings: Option<Findings>,
}

impl SiblingFamily {
    pub(crate) fn new(old: &str, texts: impl Iterator<Item = String>, is_condition: bool) -> Self {
        let (mut terms, mut members) = (Terms::default(), HashMap::new());
        let mut partition = Partition::default();
        for text in texts {
            if let Some(Filling { text, mut holes }) =
                Filling::new(old, &text, is_condition, &mut terms)
            {
                holes.reverse();
                members.entry(text).or_insert_with(|| {
                    partition.members.push(Member { holes, class: None });
                    partition.members.len() - 1
                });
            }
        }
        partition.gather(0..members.len(), None);
        let unedited = Filling::new(old, old, is_condition, &mut terms);
        let widest = unedited.and_then(|it| it.holes.into_iter().next());
        if let Some(whole) = widest.filter(|hole| hole.range.len() == old.len()) {
            for class in &mut partition.classes {
                let hole = partition.members[class.members[0]].holes.last();
                let fits = hole.is_some_and(|it| it.template == whole.template);
                class.original = (fits && class.members.len() >= LARGE).then_some(whole.term);
            }
        }
        Self {
            old_text: old.to_owned(),
            terms,
            members,
            partition: Mutex::new(partition),
            changed: Condvar::new(),
        }
    }

    /// Waits while another runs the class of the member whose text is given.
    pub(crate) fn assign(
        &self,
        text: &str,
        suffices: impl Fn(&Findings) -> bool,
        permit: &mut Permit,
    ) -> Result<Assignment<'_>> {
        let Some(&asker) = self.members.get(text) else {
            return Ok(Assignment::Alone(None));
        };
        let mut partition = self.partition.lock();
        loop {
            let Partition { members, classes } = &mut *partition;
            let Some((number, hole)) = members[asker]
                .class
                .zip(members[asker].holes.last().cloned())
            else {
                return Ok(Assignment::Alone(None));
            };
            let class = &mut classes[number];
            match &class.findings {
                Some(findings) if findings.provisional => {
                    // Whoever asks again wants to be sure.
                    members[asker].class = None;
                    return Ok(Assignment::Inherit(findings.clone()));
                }
                Some(findings) if suffices(findings) => {
                    return Ok(Assignment::Inherit(findings.clone()));
                }
                _ if class.members.len() < 2 => {
                    return Ok(Assignment::Alone(class.findings.clone()));
                }
                _ if class.running => {
                    permit.park(&self.changed, &mut partition)?;
                }
                _ => {
                    class.running = true;
                    let followers = class
                        .members
                        .iter()
                        .filter_map(|&it| members[it].holes.last());
                    let leader = class.original.unwrap_or(hole.term);
                    return Ok(Assignment::Lead(Lead {
                        family: self,
                        class: number,
                        hole,
                        original: class.original.map(|_| self.old_text.as_str()),
                        leader,
                        known: class.findings.clone(),
                        followers: followers
                            .map(|it| it.term)
                            .filter(|&it| it != leader)
                            .collect(),
                    }));
                }
            }
        }
    }
}

impl Partition {
    /// Makes a class of those whose current holes have the same template.
    fn gather(&mut self, members: impl IntoIterator<Item = usize>, findings: Option<Findings>) {
        let mut by_template = BTreeMap::<_, Vec<_>>::new();
        for member in members {
            if let Some(hole) = self.members[member].holes.last() {
                by_template
                    .entry(*hole.template.as_bytes())
                    .or_default()
                    .push(member);
            }
        }
        by_template
            .into_values()
            .for_each(|it| self.add_class(it, findings.clone()));
    }

    fn add_class(&mut self, members: Vec<usize>, findings: Option<Findings>) {
        for &member in &members {
            self.members[member].class = Some(self.classes.len());
        }
        self.classes.push(Class {
            members,
            findings,
            ..Class::default()
        });
    }
}

impl Lead<'_> {
    /// What the agent needs to evaluate the leader and its followers.
    pub(crate) fn terms(&self) -> Vec<(TermId, Term)> {
        let all = self.followers.iter().copied().chain([self.leader]);
        self.family.terms.closure(all)
    }

    /// Replaces the class by its parts.
    pub(crate) fn settle(self, split: Split) {
        let mut partition = self.family.partition.lock();
        let mut by_term = HashMap::<_, Vec<_>>::new();
        for number in std::mem::take(&mut partition.classes[self.class].members) {
            let member = &mut partition.members[number];
            member.class = None;
            if let Some(hole) = member.holes.last() {
                by_term.entry(hole.term).or_default().push(number);
            }
        }
        let mut take = |terms: &[TermId]| {
            Vec::from_iter(terms.iter().filter_map(|it| by_term.remove(it)).flatten())
        };
        for part in split.classes {
            partition.add_class(take(&part.terms), part.findings);
        }
        let impure = take(&split.impure.terms);
        let in_vain = HashSet::<_>::from_iter(split.impure.terms);
        for &member in &impure {
            (partition.members[member].holes).retain(|hole| !in_vain.contains(&hole.term));
        }
        partition.gather(impure, split.impure.findings);
    }
}

impl Drop for Lead<'_> {
    fn drop(&mut self) {
        self.family.partition.lock().classes[self.class].running = false;
        self.family.changed.notify_all();
    }
}
