//! Test-equivalence: one run decides every sibling that had the same value at each visit.
//!
//! The leader runs its own code. Before its expression stands a call at which the agent evaluates
//! it and its followers on the side, so no value that the program uses comes from the agent.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::attempt::Run;
use super::engine::Engine;
use super::family::{Fates, Lead, Turn};
use super::gate::Permit;
use super::levers::Lever;
use super::protocol::{Report, SiblingWatch, Watch};
use super::shortcut::Question;
use super::siblings::Siblings;
use super::verdict::{Decider, Verdict};
use crate::Result;
use crate::outcome::{Ending, TestStatus};
use crate::patch::Variant;
use crate::source::holes::Rewriting;

/// Processor seconds that a run may spend on each follower, which is far less than running it.
const SECONDS_EACH: f64 = 0.002;
/// The least and most for them all. The most leaves a test half of the usual limit.
const BUDGET: (f64, f64) = (0.02, 0.5);
/// Seconds of evaluating on the side that may upset a test which checks its timing.
const NOTICEABLE: f64 = 0.05;

/// How far a watched run stands for the runs of those who agreed in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fidelity {
    Exact,
    /// It ran out of time or stack, of which the watch took some. Unwatched, a member might have
    /// got further and parted from the rest.
    RanAway,
    /// The tests may have noticed the watch, or run the expression out of its sight.
    Spoiled,
}

/// What the runs of one leader have shown of its followers.
#[derive(Debug)]
pub(super) struct Following {
    watch: SiblingWatch,
    fates: Fates,
    seconds: f64,
    fidelity: Fidelity,
}

impl Following {
    fn new(lead: &Lead, file: usize) -> Self {
        let terms = lead.terms();
        let names = terms.iter().filter_map(|(_, term)| term.name());
        let watch = SiblingWatch {
            file,
            names: names.map(String::from).collect(),
            terms,
            leader: lead.leader,
            followers: lead.followers.clone(),
            by_truth: lead.hole.by_truth,
            budget: (SECONDS_EACH * lead.followers.len() as f64).clamp(BUDGET.0, BUDGET.1),
        };
        Self {
            watch,
            fates: Fates::default(),
            seconds: 0.0,
            fidelity: Fidelity::Exact,
        }
    }

    pub(super) fn watch(&self) -> Watch {
        Watch::Siblings(self.watch.clone())
    }

    /// Takes in a run's reports. False if further runs would be of no use.
    pub(super) fn absorb(&mut self, run: &Run) -> bool {
        let (mut parted, mut agreed) = (HashSet::new(), None);
        for report in &run.reports {
            match report {
                Report::Parted { groups, impure } => {
                    parted.extend(groups.iter().flatten().chain(impure).copied());
                    self.fates.groups.extend_from_slice(groups);
                    self.fates.impure.extend(impure);
                }
                Report::Agreed { followers, seconds } => {
                    self.seconds += seconds;
                    agreed = Some(followers);
                }
                Report::Saw(_) => {}
            }
        }
        let outcome = &run.outcome;
        let raised = |name| outcome.failures().any(|it| it.error.starts_with(name));
        let hung = outcome
            .failures()
            .any(|it| it.status == TestStatus::TimedOut);
        self.watch.followers.retain(|it| !parted.contains(it));
        self.fidelity = match agreed {
            _ if outcome.tests.iter().any(|it| it.spawned) => {
                // It would spoil the runs of the other classes too.
                self.fates = Fates::default();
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
        self.fidelity != Fidelity::Spoiled
    }
}

impl Engine {
    /// Names the candidates that may be asked about, so that one's run can decide others. Only
    /// the first call counts.
    pub fn expect(&self, siblings: Arc<dyn Siblings>) {
        self.families.source.get_or_init(|| siblings);
    }

    /// Lets a candidate that behaved as one that hung or overflowed the stack be rejected at once,
    /// with a verdict that [is provisional](Verdict::is_provisional). Otherwise each is run.
    #[must_use]
    pub fn deferring_hangs(mut self) -> Self {
        self.defers_hangs = true;
        self
    }

    /// None if the candidate must be run by itself.
    pub(super) fn by_siblings(
        &self,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Verdict>> {
        let changes = question
            .changes
            .filter(|_| self.levers.has(Lever::Equivalence));
        if let Some((file, rewriting)) = changes.and_then(|it| it.rewriting())
            && self.bench.can_fork()
            && let [(_, bytes)] = question.variant.changed()
            && let Ok(text) = str::from_utf8(&bytes[rewriting.new.clone()])
            && let Some(family) =
                self.families
                    .of(file, &self.bench.targets()[file].bytes, rewriting)
        {
            loop {
                match family.turn(text, |known| question.is_settled_by(known), permit)? {
                    Turn::Alone => break,
                    Turn::Inherit(verdict) if verdict.decider == Decider::Lever(Lever::Skip) => {
                        return Ok(Some(verdict));
                    }
                    Turn::Inherit(verdict) => {
                        return Ok(Some(verdict.credited_to(Lever::Equivalence)));
                    }
                    Turn::Lead(lead) => {
                        permit.resume()?;
                        if let Some(own) = self.lead(lead, question, rewriting, permit)? {
                            return Ok(Some(own));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// Runs a class and settles it. Returns the asker's verdict, if this gave it for certain.
    fn lead(
        &self,
        lead: Lead,
        question: Question,
        rewriting: &Rewriting,
        permit: &mut Permit,
    ) -> Result<Option<Verdict>> {
        let (file, bytes) = &question.variant.changed()[0];
        let following = RefCell::new(Following::new(&lead, *file));
        let watched = watched(bytes, rewriting, &lead, &following.borrow().watch.names);
        let variant = Variant::new(self.bench.targets(), [(*file, watched)]);
        let Ok(Some(changes)) = self.insight.analyse(&variant) else {
            lead.settle(Fates::default(), None);
            return Ok(None);
        };
        let is_askers = lead.original.is_none();
        let watched = Question {
            variant: &variant,
            changes: Some(&changes),
            following: Some(&following),
            promising: if is_askers {
                question.promising
            } else {
                &|| ()
            },
            ..question
        };
        let mut verdict = self.by_tests(watched, permit)?;
        let Following {
            watch,
            mut fates,
            seconds,
            mut fidelity,
        } = following.into_inner();
        let is_known = !is_askers
            && verdict
                .failed
                .iter()
                .all(|it| self.suite.failing.contains(it));
        let mut own = None;
        if fidelity == Fidelity::Exact && seconds > NOTICEABLE && !is_known {
            own = is_askers
                .then(|| self.by_tests(question, permit))
                .transpose()?;
            if own.as_ref().is_none_or(|it| it.failed != verdict.failed) {
                fidelity = Fidelity::Spoiled;
            }
        }
        let is_shared = match fidelity {
            Fidelity::Exact => true,
            Fidelity::RanAway => self.defers_hangs && verdict.rejects(question.bound),
            Fidelity::Spoiled => false,
        };
        if is_shared {
            fates.agreed = [watch.followers, vec![watch.leader]].concat();
        }
        verdict.provisional = fidelity == Fidelity::RanAway;
        verdict.lasting &= !verdict.provisional;
        lead.settle(fates, Some(verdict.clone()));
        Ok(own.or((is_askers && fidelity == Fidelity::Exact).then_some(verdict)))
    }
}

/// The variant's file with the leader in the hole, and the agent's call before it. The functions
/// that read the names leave their meaning to the interpreter, in whatever scope the hole is.
fn watched(bytes: &[u8], rewriting: &Rewriting, lead: &Lead, names: &[String]) -> Vec<u8> {
    let [start, end] =
        [lead.hole.range.start, lead.hole.range.end].map(|it| rewriting.new.start + it);
    let readers = Vec::from_iter(names.iter().map(|name| format!("lambda: {name}"))).join(", ");
    let call = format!("(__regraft_watch__.on and __regraft_watch__([{readers}]) or (");
    let leader = lead.original.map_or(&bytes[start..end], str::as_bytes);
    [
        &bytes[..start],
        call.as_bytes(),
        leader,
        b"))",
        &bytes[end..],
    ]
    .concat()
}
