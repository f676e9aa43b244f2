//! What has been found out against a candidate, in a form small enough to keep for every one.
//!
//! [`Findings`] can show that a candidate fails, and have no way to say that it passes. They are
//! all that a shortcut returns and all that is kept on disk, so neither can give a false repair.

use std::ops::Range;

use regraft_core::outcome::Ending;
use serde::{Deserialize, Serialize};

use crate::levers::Lever;

/// What settled a candidate.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[non_exhaustive]
pub enum Decider {
    /// A shortcut of the fast engine.
    #[strum(transparent)]
    Lever(Lever),
    /// The plain engine.
    #[strum(to_string = "plain")]
    Plain,
}

/// The results of some tests, which are named by their position in the suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// How a run ended that rules the candidate out, such as by a crash.
    fatal: Option<Ending>,
    pub failed: Vec<u32>,
    pub passed: Vec<Range<u32>>,
    /// Those of the failures that reached their time limit.
    pub timed_out: Vec<u32>,
    /// Those of the failures that load may have caused.
    pub doubtful: Vec<u32>,
    /// How a test ended that does not halt, here as at baseline.
    pub unhalted: Option<Ending>,
    pub seconds: f32,
    pub decider: Decider,
    /// The shortcuts have nothing more to try.
    pub exhaustive: bool,
    /// They left some tests that may notice the change to the plain engine.
    pub unjudged: bool,
    /// Every failure is the error about the stand-in name itself.
    pub name_escaped: bool,
    /// They do not depend on load, and so may be kept for other runs.
    pub lasting: bool,
    /// Such findings never last, so none are stored.
    #[serde(skip)]
    pub provisional: bool,
}

impl Findings {
    pub(crate) fn new(decider: Decider) -> Self {
        Self {
            fatal: None,
            failed: Vec::new(),
            passed: Vec::new(),
            timed_out: Vec::new(),
            doubtful: Vec::new(),
            unhalted: None,
            seconds: 0.0,
            decider,
            exhaustive: false,
            unjudged: false,
            name_escaped: true,
            lasting: true,
            provisional: false,
        }
    }

    pub(crate) fn fatal(&self) -> Option<Ending> {
        self.fatal
    }

    pub(crate) fn note_ending(&mut self, ending: Ending) {
        if !matches!(ending, Ending::Completed | Ending::Stopped) {
            self.fatal = Some(ending);
        }
    }

    /// The failures found so far, or infinity after a fatal ending.
    pub(crate) fn fitness(&self) -> f64 {
        (self.fatal).map_or(self.failed.len() as f64, |_| f64::INFINITY)
    }

    /// Whether they show beyond doubt that the candidate has at least `bound` failing tests.
    pub(crate) fn reject(&self, bound: usize) -> bool {
        self.fitness() - self.doubtful.len() as f64 >= bound as f64
    }

    /// Whether the shortcuts found some failures, and that every other test passes.
    pub(crate) fn are_counted(&self) -> bool {
        self.fatal.is_none() && self.exhaustive && !self.unjudged && !self.failed.is_empty()
    }

    /// Whether the shortcuts have judged every test, and found no failure.
    pub(crate) fn are_clean(&self) -> bool {
        self.fatal.is_none() && self.exhaustive && !self.unjudged && self.failed.is_empty()
    }

    pub(crate) fn has_passed(&self, test: u32) -> bool {
        self.passed.iter().any(|run| run.contains(&test))
    }

    pub(crate) fn has_result(&self, test: u32) -> bool {
        self.has_passed(test) || self.failed.contains(&test)
    }

    pub(crate) fn add_pass(&mut self, test: u32) {
        match self.passed.last_mut() {
            Some(run) if run.end == test => run.end += 1,
            _ => self.passed.push(test..test + 1),
        }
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

    /// The results that are beyond doubt, in the tests that are not `dropped`.
    pub(crate) fn without(&self, dropped: impl Fn(u32) -> bool) -> Self {
        let mut kept = Self {
            seconds: self.seconds,
            lasting: self.lasting,
            ..Self::new(self.decider)
        };
        let failed = self.failed.iter().filter(|it| !self.doubtful.contains(it));
        kept.failed.extend(failed.filter(|&&test| !dropped(test)));
        let passed = self.passed.iter().cloned().flatten();
        (passed.filter(|&test| !dropped(test))).for_each(|test| kept.add_pass(test));
        kept
    }

    /// The same knowledge, got by another way.
    pub(crate) fn credited_to(self, lever: Lever) -> Self {
        let decider = Decider::Lever(lever);
        Self { decider, ..self }
    }
}
