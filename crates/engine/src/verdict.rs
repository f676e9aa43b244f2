//! The judgement of one candidate.
//!
//! Only a verdict that is made [of a full run](Verdict::of_full_run) can accept. Any other says at
//! most that so many tests fail.

use regraft_core::outcome::Ending;

use crate::findings::{Decider, Findings};
use crate::levers::Lever;

/// The judgement of one candidate. Tests are named by their position in the suite.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub(crate) findings: Findings,
    is_full: bool,
    pub(crate) overturned: bool,
}

impl From<Findings> for Verdict {
    fn from(findings: Findings) -> Self {
        Self {
            findings,
            is_full: false,
            overturned: false,
        }
    }
}

impl Verdict {
    /// For a run of all the suite's tests, in order, in a new process.
    pub(crate) fn of_full_run(findings: Findings) -> Self {
        Self {
            is_full: true,
            ..findings.into()
        }
    }

    /// How the candidate's run ended. A test that hangs or crashes counts here even where, having
    /// done so at baseline too, it is only one failure in [`Verdict::fitness`].
    pub fn ending(&self) -> Ending {
        self.findings.fatal().unwrap_or(match self.is_full {
            true => self.findings.unhalted.unwrap_or(Ending::Completed),
            false => Ending::Stopped,
        })
    }

    /// The number of failing tests: infinite if the candidate does not compile, import or halt,
    /// and only a lower bound if it was [`Ending::Stopped`].
    pub fn fitness(&self) -> f64 {
        self.findings.fitness()
    }

    /// Whether the plain engine found fewer than `bound` failing tests.
    pub fn is_below(&self, bound: usize) -> bool {
        self.is_complete() && self.findings.failed.len() < bound
    }

    /// The number of failing tests, if it is finite and more than a lower bound. Only the plain
    /// engine can make it 0.
    pub fn count(&self) -> Option<usize> {
        (self.is_complete() || self.findings.are_counted()).then_some(self.findings.failed.len())
    }

    /// Whether the shortcuts ran every test that can notice the candidate and none failed, on an
    /// engine that [leaves acceptance](crate::Engine::leaving_acceptance) to its caller.
    #[doc(hidden)]
    pub fn awaits_plain(&self) -> bool {
        !self.is_full && self.findings.are_clean()
    }

    /// Whether the interpreter compiles the candidate. This is always exact.
    pub fn compiles(&self) -> bool {
        self.findings.fatal() != Some(Ending::SyntaxError)
    }

    /// What settled it.
    pub fn decider(&self) -> Decider {
        self.findings.decider
    }

    /// What its run took, without waiting for a processor.
    pub fn seconds(&self) -> f64 {
        self.findings.seconds.into()
    }

    /// Whether the shortcuts would have accepted it, and the plain engine did not.
    pub fn was_overturned(&self) -> bool {
        self.overturned
    }

    /// Whether it rests on a run that hung or overflowed the stack while siblings were evaluated
    /// beside it; judging the candidate again runs it by itself. Or on a test that ran without
    /// earlier ones, if the engine was told to defer those.
    pub fn is_provisional(&self) -> bool {
        self.findings.provisional
    }

    /// Whether `full`, the plain engine's verdict on the same candidate, denies anything that
    /// this one claims.
    pub fn is_contradicted_by(&self, full: &Self) -> bool {
        let (ours, theirs) = (&self.findings, &full.findings);
        self.compiles() != full.compiles()
            || self.fitness() > full.fitness()
            || ours.failed.iter().any(|&test| theirs.has_passed(test))
            || full.fitness().is_finite() && theirs.failed.iter().any(|&test| ours.has_passed(test))
    }

    pub(crate) fn is_full(&self) -> bool {
        self.is_full
    }

    fn is_complete(&self) -> bool {
        self.is_full && self.findings.fatal().is_none()
    }

    /// Whether it rejects the candidate, or accepts it with a count that is beyond doubt.
    pub(crate) fn settles(&self, bound: usize) -> bool {
        self.findings.reject(bound) || self.is_below(bound) && self.findings.doubtful.is_empty()
    }

    /// The same knowledge, got by another way.
    pub(crate) fn credited_to(self, lever: Lever) -> Self {
        Self {
            findings: self.findings.credited_to(lever),
            overturned: false,
            ..self
        }
    }
}
