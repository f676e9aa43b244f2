//! Test-equivalence: one run decides every sibling that had the same value at each visit.
//!
//! The leader runs its own code. Before its expression stands a call at which the agent evaluates
//! it and its followers on the side, so no value that the program uses comes from the agent.

mod family;
mod following;
mod siblings;

use std::cell::RefCell;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_languages::python::holes::RewrittenExpression;
use regraft_sandbox::Permit;

use self::family::{Assignment, Lead, Split};
use self::following::{Fidelity, Following};
use self::siblings::Families;
use super::question::{Context, Question, Shortcut};
use super::selection::run_selected;
use crate::findings::{Decider, Findings};
use crate::levers::Lever;
use crate::run::FORK_SECONDS;

pub use self::siblings::{Sibling, Siblings};

/// Seconds of evaluating on the side that may upset a test which checks its timing.
const NOTICEABLE: f64 = 0.05;

#[derive(Debug, Default)]
pub(crate) struct Equivalence {
    pub families: Families,
    /// Whether a run that hung may reject, for the time being, those who agreed in it.
    pub defers_hangs: bool,
}

impl Shortcut for Equivalence {
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        let runner = &context.tests.runner;
        let rewriting = question
            .changes
            .filter(|_| context.has(Lever::Equivalence) && runner.can_fork())
            .and_then(|it| it.rewriting(!context.impact.sees_closures));
        let (Some((file, rewriting)), [(_, bytes)]) = (rewriting, question.variant.changed())
        else {
            return Ok(None);
        };
        let failing = context.tests.suite.failing.iter().take(question.bound);
        let seconds = failing.map(|&it| context.impact.tests[it as usize].seconds);
        let (original, seconds) = (
            &runner.targets()[file].bytes,
            FORK_SECONDS + seconds.sum::<f64>(),
        );
        let Some(family) = (self.families).of(file, original, rewriting, seconds) else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&bytes[rewriting.new.clone()]);
        loop {
            match family.assign(&text, |known| question.is_settled_by(known), permit)? {
                Assignment::Alone(None) => return Ok(None),
                Assignment::Alone(Some(known)) => {
                    permit.resume()?;
                    let known = Some(&known);
                    return run_selected(context, Question { known, ..question }, permit).map(Some);
                }
                Assignment::Inherit(findings) => {
                    return Ok(Some(match findings.decider {
                        Decider::Lever(Lever::Skip) => findings,
                        _ => findings.credited_to(Lever::Equivalence),
                    }));
                }
                Assignment::Lead(lead) => {
                    permit.resume()?;
                    if let Some(own) = self.lead(context, lead, question, rewriting, permit)? {
                        return Ok(Some(own));
                    }
                }
            }
        }
    }
}

impl Equivalence {
    /// Runs a class and settles it. Returns the asker's findings, if this gave them for certain.
    fn lead(
        &self,
        context: Context,
        lead: Lead,
        question: Question,
        rewriting: &RewrittenExpression,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        let (file, bytes) = &question.variant.changed()[0];
        let following = RefCell::new(Following::new(&lead, *file));
        let watched = watched(bytes, rewriting, &lead, following.borrow().names());
        let variant = Variant::new(context.tests.runner.targets(), [(*file, watched)]);
        let Ok(Some(changes)) = context.impact.analyse(&variant) else {
            lead.settle(Split::default());
            return Ok(None);
        };
        let (is_askers, known) = (lead.original.is_none(), lead.known.as_ref());
        let question = Question { known, ..question };
        let watched = Question {
            variant: &variant,
            changes: Some(&changes),
            watcher: Some(&following),
            promising: if is_askers {
                question.promising
            } else {
                &|| ()
            },
            ..question
        };
        let mut findings = run_selected(context, watched, permit)?;
        let following = following.into_inner();
        let is_expected = |test| !is_askers && context.tests.suite.failing.contains(test);
        let is_delayed = following.seconds > NOTICEABLE && !findings.failed.iter().all(is_expected);
        let mut own = None;
        if following.fidelity == Fidelity::Exact && is_askers {
            own = Some(match is_delayed {
                true => run_selected(context, question, permit)?,
                false => findings.clone(),
            });
        }
        let is_confirmed =
            !is_delayed || own.as_ref().is_some_and(|it| it.failed == findings.failed);
        let is_shared = match following.fidelity {
            Fidelity::Exact => is_confirmed,
            Fidelity::RanAway => self.defers_hangs && findings.reject(question.bound),
            Fidelity::Spoiled => false,
        };
        findings.provisional = following.fidelity == Fidelity::RanAway;
        findings.lasting &= !findings.provisional;
        lead.settle(following.into_split(is_shared.then_some(&findings)));
        Ok(own)
    }
}

/// The variant's file with the leader in the hole, and the agent's call before it. The functions
/// that read the names leave their meaning to the interpreter, in whatever scope the hole is.
fn watched(
    bytes: &[u8],
    rewriting: &RewrittenExpression,
    lead: &Lead,
    names: &[String],
) -> Vec<u8> {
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
