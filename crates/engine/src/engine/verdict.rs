//! What an engine knows of a candidate, in a form small enough to keep for every one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::levers::Lever;
use regraft_core::outcome::Ending;

/// What settled a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Decider {
    /// A shortcut of the fast engine.
    Lever(Lever),
    /// The plain engine.
    Plain,
}

impl std::fmt::Display for Decider {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Lever(lever) => lever.fmt(formatter),
            Self::Plain => formatter.write_str("plain"),
        }
    }
}

/// The judgement of one candidate. Tests are named by their position in the suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub(crate) ending: Ending,
    pub(crate) failed: Vec<u32>,
    pub(crate) passed: Vec<Range<u32>>,
    /// Those of the failures that reached their time limit.
    #[serde(default)]
    pub(crate) timed_out: Vec<u32>,
    /// How a test ended that does not halt, here as at baseline.
    pub(crate) unhalted: Option<Ending>,
    pub(crate) seconds: f32,
    pub(crate) decider: Decider,
    /// The plain engine made it.
    pub(crate) full: bool,
    /// The shortcuts have nothing more to try.
    pub(crate) exhaustive: bool,
    /// They left some tests that may notice the change to the plain engine.
    pub(crate) unjudged: bool,
    /// Every failure is the error about the stand-in name itself.
    pub(crate) name_escaped: bool,
    /// The failures that load may have caused.
    pub(crate) doubtful: Vec<u32>,
    /// It does not depend on load, and so may be kept for other runs.
    pub(crate) lasting: bool,
    pub(crate) overturned: bool,
    /// Such a verdict never lasts, so none is stored.
    #[serde(skip)]
    pub(crate) provisional: bool,
}

impl Verdict {
    pub(crate) fn new(ending: Ending, decider: Decider) -> Self {
        Self {
            ending,
            failed: Vec::new(),
            passed: Vec::new(),
            timed_out: Vec::new(),
            unhalted: None,
            seconds: 0.0,
            decider,
            full: false,
            exhaustive: false,
            unjudged: false,
            name_escaped: true,
            doubtful: Vec::new(),
            lasting: true,
            overturned: false,
            provisional: false,
        }
    }

    /// How the candidate's run ended. A test that hangs or crashes counts here even where, having
    /// done so at baseline too, it is only one failure in [`Verdict::fitness`].
    pub fn ending(&self) -> Ending {
        match self.ending {
            Ending::Completed => self.unhalted.unwrap_or(Ending::Completed),
            ending => ending,
        }
    }

    /// The number of failing tests: infinite if the candidate does not compile, import or halt,
    /// and only a lower bound if it was [`Ending::Stopped`].
    pub fn fitness(&self) -> f64 {
        match self.ending {
            Ending::Completed | Ending::Stopped => self.failed.len() as f64,
            _ => f64::INFINITY,
        }
    }

    /// Whether the plain engine found fewer than `bound` failing tests.
    pub fn is_below(&self, bound: usize) -> bool {
        self.ending == Ending::Completed && self.failed.len() < bound
    }

    /// The number of failing tests, if it is finite and more than a lower bound. Only the plain
    /// engine can make it 0.
    pub fn count(&self) -> Option<usize> {
        (self.ending == Ending::Completed || self.is_counted()).then_some(self.failed.len())
    }

    /// Whether the shortcuts found some failures, and that every other test passes.
    pub(crate) fn is_counted(&self) -> bool {
        self.ending == Ending::Stopped
            && self.exhaustive
            && !self.unjudged
            && !self.failed.is_empty()
    }

    /// Whether the interpreter compiles the candidate. This is always exact.
    pub fn compiles(&self) -> bool {
        self.ending != Ending::SyntaxError
    }

    /// What settled it.
    pub fn decider(&self) -> Decider {
        self.decider
    }

    /// What its run took, without waiting for a processor.
    pub fn seconds(&self) -> f64 {
        self.seconds.into()
    }

    /// Whether the shortcuts would have accepted it, and the plain engine did not.
    pub fn was_overturned(&self) -> bool {
        self.overturned
    }

    /// Whether it rests on a run that hung or overflowed the stack while siblings were evaluated
    /// beside it. Judging the candidate again runs it by itself.
    pub fn is_provisional(&self) -> bool {
        self.provisional
    }

    /// Whether `full`, the plain engine's verdict on the same candidate, denies anything that
    /// this one claims.
    pub fn is_contradicted_by(&self, full: &Self) -> bool {
        self.compiles() != full.compiles()
            || self.fitness() > full.fitness()
            || self.failed.iter().any(|&test| full.has_passed(test))
            || full.fitness().is_finite() && full.failed.iter().any(|&test| self.has_passed(test))
    }

    fn has_passed(&self, test: u32) -> bool {
        self.passed.iter().any(|run| run.contains(&test))
    }

    /// Whether it shows beyond doubt that the candidate has at least `bound` failing tests.
    pub(crate) fn rejects(&self, bound: usize) -> bool {
        self.fitness() - self.doubtful.len() as f64 >= bound as f64
    }

    /// Whether it rejects the candidate, or accepts it with a count that is beyond doubt.
    pub(crate) fn settles(&self, bound: usize) -> bool {
        self.rejects(bound) || self.is_below(bound) && self.doubtful.is_empty()
    }

    pub(crate) fn add_pass(&mut self, test: u32) {
        match self.passed.last_mut() {
            Some(run) if run.end == test => run.end += 1,
            _ => self.passed.push(test..test + 1),
        }
    }

    pub(crate) fn has_result(&self, test: u32) -> bool {
        self.has_passed(test) || self.failed.contains(&test)
    }

    /// Drops the results of `tests`, which are in order, because they are to run again.
    pub(crate) fn forget(&mut self, tests: &[u32]) {
        let is_kept = |test: &u32| tests.binary_search(test).is_err();
        for list in [&mut self.failed, &mut self.doubtful, &mut self.timed_out] {
            list.retain(is_kept);
        }
        let passed = std::mem::take(&mut self.passed).into_iter().flatten();
        passed.filter(is_kept).for_each(|test| self.add_pass(test));
    }

    /// Its results that are beyond doubt, in the tests that are not `dropped`.
    pub(crate) fn without(&self, dropped: impl Fn(u32) -> bool) -> Self {
        let mut kept = Self {
            seconds: self.seconds,
            lasting: self.lasting,
            ..Self::new(Ending::Stopped, self.decider)
        };
        let failed = self.failed.iter().filter(|it| !self.doubtful.contains(it));
        kept.failed.extend(failed.filter(|&&test| !dropped(test)));
        let passed = self.passed.iter().cloned().flatten();
        (passed.filter(|&test| !dropped(test))).for_each(|test| kept.add_pass(test));
        kept
    }

    /// What an earlier run's verdict may still claim. It can reject, but an acceptance or an audit
    /// is made anew, so that a stale verdict cannot give a false repair or vouch for itself.
    pub(crate) fn into_stored(mut self) -> Self {
        if self.ending == Ending::Completed {
            self.ending = Ending::Stopped;
        }
        Self {
            full: false,
            ..self
        }
    }

    /// The same knowledge, got by another way.
    pub(crate) fn credited_to(self, lever: Lever) -> Self {
        Self {
            decider: Decider::Lever(lever),
            overturned: false,
            ..self
        }
    }
}
