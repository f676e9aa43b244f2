//! How each test behaves before any patch, and which tests can be trusted.

mod exclusion;
mod record;
mod reference;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use regraft_core::coverage::{Coverage, LineSet, Location};
use regraft_core::outcome::TestStatus;
use serde::{Deserialize, Serialize};

use crate::run::LOADING;

pub use self::exclusion::Exclusion;
pub(crate) use self::exclusion::Exclusions;
pub(crate) use self::record::{OrderDependence, TestRecord};
pub use self::reference::Reference;

/// What a project's code may notice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Introspection {
    /// A variable that its function binds and never reads.
    pub locals: bool,
    /// Which variables a closure holds.
    pub closures: bool,
}

/// What the tests do on the faulty program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// In the suite's own order.
    pub(crate) tests: Vec<TestRecord>,
    pub(crate) excluded: Exclusions,
    pub(crate) coverage: Coverage,
    /// By target, the global and built-in names seen in any test.
    pub(crate) globals: Vec<BTreeSet<String>>,
    /// What localisation goes by, where that is not `coverage`.
    pub(crate) evidence: Option<Coverage>,
    pub(crate) load_seconds: f64,
    /// The files outside the project that loading the tests imports.
    #[serde(with = "crate::redact::paths")]
    pub(crate) modules: Vec<PathBuf>,
    /// By failing test, the lines of the targets in its traceback, the innermost first.
    pub(crate) tracebacks: BTreeMap<String, Vec<Location>>,
    pub(crate) test_holders: BTreeSet<usize>,
    #[serde(default)]
    pub(crate) introspection: Introspection,
    /// All the lines of the tests that were seen to do other work in other company, such as filling
    /// a cache. A test that never ran alone may depend on any of them.
    #[serde(default, skip_serializing_if = "LineSet::is_empty")]
    pub(crate) shared_work: LineSet,
}

impl Baseline {
    /// The trusted tests that fail, in the suite's order.
    pub fn failing(&self) -> Vec<String> {
        self.ids(|status| status != TestStatus::Passed)
    }

    /// Each failing test with its error, and the file and line that raised it. Either may be empty.
    #[doc(hidden)]
    pub fn errors(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.failing_tests()
            .map(|test| (&*test.id, &*test.error, &*test.raised_at))
    }

    /// The trusted tests that pass, in the suite's order.
    pub fn passing(&self) -> Vec<String> {
        self.ids(|status| status == TestStatus::Passed)
    }

    /// The time that passes before the first test, which includes any build.
    #[doc(hidden)]
    pub fn load_seconds(&self) -> f64 {
        self.load_seconds
    }

    /// The tests that are kept out of every verdict, each with the reason.
    pub fn excluded(&self) -> &BTreeMap<String, String> {
        self.excluded.sentences()
    }

    /// The lines that each trusted test executes, or the subject's own evidence.
    pub fn coverage(&self) -> &Coverage {
        self.evidence.as_ref().unwrap_or(&self.coverage)
    }

    /// For each failing test, the lines of the targets in its traceback, the innermost first.
    /// A test that fails on its own assertion has none.
    pub fn tracebacks(&self) -> impl Iterator<Item = &[Location]> {
        self.tracebacks.values().map(Vec::as_slice)
    }

    /// The positions of the targets that hold a test other than a doctest, and so must not be edited.
    #[doc(hidden)]
    pub fn test_holders(&self) -> &BTreeSet<usize> {
        &self.test_holders
    }

    /// The trusted tests that do not end within their limit.
    pub fn hanging(&self) -> Vec<String> {
        self.ids(|status| status == TestStatus::TimedOut)
    }

    /// Whether a trusted test reaches a limit on its time, memory or output.
    #[doc(hidden)]
    pub fn any_runs_away(&self) -> bool {
        self.tests.iter().any(|test| test.status.runs_away())
    }

    /// Why the tests do not load, if they do not. The baseline then has one failing test, which a
    /// variant passes by making them load.
    #[doc(hidden)]
    pub fn load_error(&self) -> Option<&str> {
        let test = self.tests.first().filter(|test| test.id == LOADING)?;
        Some(&test.error)
    }

    /// How many of the excluded tests may fail on a variant that meets no [objection](crate::inquiry::objection).
    #[doc(hidden)]
    pub fn unchecked(&self) -> usize {
        let may_fail =
            |(_, why): &(_, _)| ![Exclusion::Skipped, Exclusion::NeedsUnnamed].contains(why);
        self.excluded.iter().filter(may_fail).count()
    }

    /// The same for a program that is taken to be sound: the tests that fail are left out.
    #[doc(hidden)]
    #[must_use]
    pub fn without_failing(mut self) -> Self {
        for id in self.failing() {
            self.leave_out(&id, Exclusion::FailsUnfaulted);
        }
        self
    }

    pub(crate) fn failing_tests(&self) -> impl Iterator<Item = &TestRecord> {
        self.tests
            .iter()
            .filter(|it| it.status != TestStatus::Passed)
    }

    /// The lines whose edit a test may notice. None if it may notice any change to the text.
    pub(crate) fn noticed_by(&self, test: &TestRecord) -> Option<LineSet> {
        let lines = self.coverage.tests.get(&test.id).filter(|_| !test.opaque);
        let mut lines = lines?.clone();
        if test.alone_seconds == 0.0 && test.status == TestStatus::Passed {
            lines.union_with(&self.shared_work);
        }
        Some(lines)
    }

    /// The tests that are trusted or may fail. One that was skipped need not pass, but a patch must
    /// not make it fail.
    pub(crate) fn accounted_for(&self) -> HashSet<String> {
        let excused = self
            .excluded
            .iter()
            .filter(|&(_, why)| why != Exclusion::Skipped);
        let trusted = self.tests.iter().map(|test| &test.id);
        trusted.chain(excused.map(|(id, _)| id)).cloned().collect()
    }

    pub(crate) fn leave_out(&mut self, id: &str, reason: Exclusion) {
        self.tests.retain(|test| test.id != id);
        for coverage in self.evidence.iter_mut().chain([&mut self.coverage]) {
            coverage.tests.remove(id);
        }
        self.tracebacks.remove(id);
        self.excluded.insert(id, reason);
    }

    /// By target, whether any of its lines was executed.
    pub(crate) fn executed_targets(&self) -> Vec<bool> {
        let mut executed = vec![false; self.coverage.files.len()];
        self.executed()
            .iter()
            .for_each(|line| executed[line.file] = true);
        executed
    }

    /// The lines that importing or any test executes.
    pub(crate) fn executed(&self) -> LineSet {
        let mut lines = self.coverage.at_import.clone();
        lines.union_with(&self.shared_work);
        (self.coverage.tests.values()).for_each(|more| lines.union_with(more));
        lines
    }

    fn ids(&self, wanted: impl Fn(TestStatus) -> bool) -> Vec<String> {
        let tests = self.tests.iter().filter(|test| wanted(test.status));
        tests.map(|test| test.id.clone()).collect()
    }
}
