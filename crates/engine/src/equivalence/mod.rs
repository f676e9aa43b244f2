//! Test-equivalence: one run decides every sibling that had the same value at each visit.
//!
//! The leader runs its own code. Before its expression stands a call at which the agent evaluates
//! it and its followers on the side, so no value that the program uses comes from the agent.

pub(super) mod family;
pub(super) mod following;
pub(super) mod siblings;

use std::cell::RefCell;
use std::sync::Arc;

use self::family::{Fates, Lead, Turn};
use self::following::{Fidelity, Following};
use self::siblings::Siblings;
use crate::engine::Engine;
use crate::engine::shortcut::Question;
use crate::engine::verdict::{Decider, Verdict};
use crate::levers::Lever;
use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_languages::python::holes::Rewriting;
use regraft_sandbox::Permit;

/// Seconds of evaluating on the side that may upset a test which checks its timing.
const NOTICEABLE: f64 = 0.05;

impl Engine {
    /// Names the candidates that may be asked about, so that one's run can decide others. Only
    /// the first call counts.
    pub fn register_siblings(&self, siblings: Arc<dyn Siblings>) {
        self.families.source.get_or_init(|| siblings);
    }

    /// Lets a candidate that behaved as one that hung or overflowed the stack be rejected at once,
    /// with a verdict that [is provisional](Verdict::is_provisional). Otherwise each is run.
    #[must_use]
    pub fn deferring_hangs(mut self) -> Self {
        self.defers_hangs = true;
        self.without_second_turns()
    }

    /// None if the candidate must be run by itself.
    pub(super) fn by_siblings(
        &self,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Verdict>> {
        let is_usable = self.levers.has(Lever::Equivalence) && self.bench.can_fork();
        let rewriting = question
            .changes
            .filter(|_| is_usable)
            .and_then(|it| it.rewriting(!self.insight.sees_closures));
        let (Some((file, rewriting)), [(_, bytes)]) = (rewriting, question.variant.changed())
        else {
            return Ok(None);
        };
        let Some(family) = self
            .families
            .of(file, &self.bench.targets()[file].bytes, rewriting)
        else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&bytes[rewriting.new.clone()]);
        loop {
            match family.turn(&text, |known| question.is_settled_by(known), permit)? {
                Turn::Alone(None) => return Ok(None),
                Turn::Alone(Some(known)) => {
                    permit.resume()?;
                    let known = Some(&known);
                    return self
                        .by_tests(Question { known, ..question }, permit)
                        .map(Some);
                }
                Turn::Inherit(verdict) => {
                    return Ok(Some(match verdict.decider {
                        Decider::Lever(Lever::Skip) => verdict,
                        _ => verdict.credited_to(Lever::Equivalence),
                    }));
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
        let watched = watched(bytes, rewriting, &lead, following.borrow().names());
        let variant = Variant::new(self.bench.targets(), [(*file, watched)]);
        let Ok(Some(changes)) = self.insight.analyse(&variant) else {
            lead.settle(Fates::default());
            return Ok(None);
        };
        let (is_askers, known) = (lead.original.is_none(), lead.known.as_ref());
        let question = Question { known, ..question };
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
        let following = following.into_inner();
        let is_expected = |test| !is_askers && self.suite.failing.contains(test);
        let is_delayed = following.seconds > NOTICEABLE && !verdict.failed.iter().all(is_expected);
        let mut own = None;
        if following.fidelity == Fidelity::Exact && is_askers {
            own = Some(match is_delayed {
                true => self.by_tests(question, permit)?,
                false => verdict.clone(),
            });
        }
        let is_confirmed =
            !is_delayed || own.as_ref().is_some_and(|it| it.failed == verdict.failed);
        let is_shared = match following.fidelity {
            Fidelity::Exact => is_confirmed,
            Fidelity::RanAway => self.defers_hangs && verdict.rejects(question.bound),
            Fidelity::Spoiled => false,
        };
        verdict.provisional = following.fidelity == Fidelity::RanAway;
        verdict.lasting &= !verdict.provisional;
        lead.settle(following.into_fates(is_shared.then_some(&verdict)));
        Ok(own)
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
