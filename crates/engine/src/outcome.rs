//! What one run of a variant's tests showed.

use std::collections::BTreeMap;

use regraft_core::coverage::Location;
use regraft_core::outcome::{Ending, TestStatus};

/// The results of some tests, by their ids.
pub(crate) type ById = BTreeMap<String, TestResult>;

/// One test in one run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestResult {
    /// The runner's name for the test.
    pub id: String,
    /// What became of it.
    pub status: TestStatus,
    /// Its time, less the time that it waited for a processor. A command's tests share its time
    /// equally.
    pub seconds: f64,
    /// The exception's type and the start of its message, or nothing.
    pub error: String,
    /// The innermost line of the project that the exception passed through, tests included, as
    /// `tests/test_a.py:12`; or nothing.
    pub raised_at: String,
    /// The lines of the targets in the exception's traceback, the innermost first.
    pub(crate) frames: Vec<Location>,
    /// The outermost line of the project in that traceback, or 0.
    pub(crate) test_line: u32,
    /// Only its teardown failed, which depends on the test that follows it.
    pub(crate) in_teardown: bool,
    /// It waited so long for a processor that a check of timing may have failed.
    pub(crate) disturbed: bool,
    /// It ran another process, and the slightest delay can decide a race between the two.
    pub(crate) spawned: bool,
}

impl TestResult {
    pub(crate) fn new(id: &str, status: TestStatus, error: String) -> Self {
        Self {
            id: id.to_owned(),
            status,
            seconds: 0.0,
            error,
            raised_at: String::new(),
            frames: Vec::new(),
            test_line: 0,
            in_teardown: false,
            disturbed: false,
            spawned: false,
        }
    }
}

/// One run of a variant's tests.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The tests that have a result.
    pub tests: Vec<TestResult>,
    /// Its time with the build's, less the time that it waited for a processor.
    pub seconds: f64,
    /// Why the variant did not compile or its tests did not load, or nothing.
    pub message: String,
    /// The last 64 KiB of its standard output and error.
    pub output: Vec<u8>,
    /// The named numbers that its tests printed or reported.
    pub values: BTreeMap<String, f64>,
    /// The most bytes that its tests held at once, if that was measured.
    pub peak_memory: Option<u64>,
}

impl Default for Outcome {
    /// That of a run in which no test was asked for.
    fn default() -> Self {
        Self {
            ending: Ending::Completed,
            tests: Vec::new(),
            seconds: 0.0,
            message: String::new(),
            output: Vec::new(),
            values: BTreeMap::new(),
            peak_memory: None,
        }
    }
}

impl Outcome {
    /// Whether every test asked for ran and passed.
    pub fn passed(&self) -> bool {
        self.ending == Ending::Completed && self.failures().next().is_none()
    }

    /// The tests that did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &TestResult> {
        self.tests.iter().filter(|test| !passes(test))
    }
}

pub(crate) fn passes(result: &TestResult) -> bool {
    result.status == TestStatus::Passed
}

/// A failure's status and type of exception. Its message may hold an address or a path.
pub(crate) fn manner(status: TestStatus, error: &str) -> (TestStatus, String) {
    (
        status,
        error.split(':').next().unwrap_or_default().to_owned(),
    )
}

/// Whether a test may have failed only because the machine was busy.
pub(crate) fn is_doubtful(result: &TestResult) -> bool {
    (result.disturbed || result.spawned) && result.status == TestStatus::Failed
}
