//! What the runs of one leader show of its followers.

use std::collections::HashSet;

use regraft_core::outcome::{Ending, TestStatus};

use super::family::{Lead, Part, Split};
use crate::engine::shortcuts::question::Watcher;
use crate::findings::Findings;
use crate::protocol::{Parting, SiblingWatch, Watch, WatchReport};
use crate::run::Run;

/// Processor seconds that a run may spend on each follower, which is far less than running it.
const SECONDS_EACH: f64 = 0.002;
const LEAST_SECONDS: f64 = 0.02;
/// Half of the least that a test is usually allowed.
const MOST_SECONDS: f64 = 0.5;

/// How far a watched run stands for the runs of those who agreed in it, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fidelity {
    Exact,
    /// It ran out of time or stack, of which the watch took some. Unwatched, a member might have
    /// got further and parted from the rest.
    RanAway,
    /// The tests may have noticed the watch, or run the expression out of its sight.
    Spoiled,
}

#[derive(Debug)]
pub(crate) struct Following {
    /// Its followers are those who have agreed so far.
    watch: SiblingWatch,
    /// The tests of all the runs, in order. A parting's count of finished tests is of these.
    tests: Vec<u32>,
    partings: Vec<Parting>,
    /// Spent in evaluating on the side.
    pub seconds: f64,
    pub fidelity: Fidelity,
}

impl Following {
    pub(crate) fn new(lead: &Lead, file: usize) -> Self {
        let terms = lead.terms();
        let names = terms.iter().filter_map(|(_, term)| term.name());
        let budget = SECONDS_EACH * lead.followers.len() as f64;
        let watch = SiblingWatch {
            file,
            names: names.map(String::from).collect(),
            terms,
            leader: lead.leader,
            followers: lead.followers.clone(),
            by_truth: lead.hole.by_truth,
            budget: budget.clamp(LEAST_SECONDS, MOST_SECONDS),
        };
        Self {
            watch,
            tests: Vec::new(),
            partings: Vec::new(),
            seconds: 0.0,
            fidelity: Fidelity::Exact,
        }
    }

    /// The variables that the agent must be able to read.
    pub(crate) fn names(&self) -> &[String] {
        &self.watch.names
    }

    /// `findings` are the leader's, unless nobody may have them. Those who parted from the leader
    /// keep its results in the tests before that.
    pub(crate) fn into_split(self, findings: Option<&Findings>) -> Split {
        let part = |terms, finished: usize| {
            let later = HashSet::<_>::from_iter(&self.tests[finished..]);
            let exact = findings.filter(|_| self.fidelity == Fidelity::Exact);
            let findings = exact.map(|it| it.without(|test| later.contains(&test)));
            Part { terms, findings }
        };
        let mut split = Split::default();
        if let Some(findings) = findings {
            split.classes.push(Part {
                terms: [&self.watch.followers[..], &[self.watch.leader]].concat(),
                findings: Some(findings.clone()),
            });
        }
        for parting in &self.partings {
            let groups = parting.groups.iter().cloned();
            (split.classes).extend(groups.map(|terms| part(terms, parting.finished)));
        }
        let impure = self.partings.iter().filter(|it| !it.impure.is_empty());
        if let Some(first) = impure.clone().next() {
            let terms = impure.flat_map(|it| &it.impure).copied().collect();
            split.impure = part(terms, first.finished);
        }
        split
    }
}

impl Watcher for Following {
    fn watch(&self) -> Watch {
        Watch::Siblings(self.watch.clone())
    }

    fn absorb(&mut self, run: &Run, tests: &[u32]) -> bool {
        let (mut parted, mut agreed) = (HashSet::new(), None);
        for report in &run.reports {
            match report {
                WatchReport::Parted(parting) => {
                    parted.extend(
                        parting
                            .groups
                            .iter()
                            .flatten()
                            .chain(&parting.impure)
                            .copied(),
                    );
                    self.partings.push(Parting {
                        finished: self.tests.len() + parting.finished.min(tests.len()),
                        ..parting.clone()
                    });
                }
                WatchReport::Agreed { followers, seconds } => {
                    self.seconds += seconds;
                    agreed = Some(followers);
                }
                WatchReport::Saw(_) | WatchReport::Called(_) => {}
            }
        }
        self.tests.extend(tests);
        self.watch.followers.retain(|it| !parted.contains(it));
        let outcome = &run.outcome;
        let raised = |name| outcome.failures().any(|it| it.error.starts_with(name));
        let hung = (outcome.failures()).any(|it| it.status == TestStatus::TimedOut);
        let fidelity = match agreed {
            _ if outcome.tests.iter().any(|it| it.spawned) => {
                // The runs of those who parted would be spoiled too.
                self.partings.clear();
                Fidelity::Spoiled
            }
            _ if hung || outcome.ending == Ending::Timeout || raised("RecursionError") => {
                Fidelity::RanAway
            }
            // Where warnings are errors, the compiler's depend on the leader's own text.
            Some(agreed) if !raised("SyntaxError") && outcome.message.is_empty() => {
                self.watch.followers.clone_from(agreed);
                Fidelity::Exact
            }
            _ => Fidelity::Spoiled,
        };
        self.fidelity = self.fidelity.max(fidelity);
        self.fidelity != Fidelity::Spoiled
    }
}
