//! How a test, and a run of tests, can end.

use serde::{Deserialize, Serialize};

/// How a run of the tests ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The interpreter does not compile the variant, or its build fails.
    SyntaxError,
    /// Tests that the faulty program loads could not be loaded.
    ImportError,
    /// A time limit ended the run.
    Timeout,
    /// A limit on memory, output, files or processes ended the run.
    ResourceLimit,
    /// The process died or left before its tests were over.
    Crash,
    /// The test command exited without a result that can be read.
    NoResult,
    /// Every test asked for has a result.
    Completed,
    /// The run was cut short on purpose. At least the tests that it reports as failing do fail.
    Stopped,
}

/// The result of one test. Only `Passed` counts as passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TestStatus {
    /// It ran and passed.
    Passed,
    /// It, a subtest or a fixture failed.
    Failed,
    /// It was skipped, or is marked as expected to fail.
    Skipped,
    /// It was not collected.
    Missing,
    /// It reached a time limit.
    TimedOut,
    /// It reached a limit on memory, output, files or processes.
    OverLimit,
    /// Its process died.
    Crashed,
}

impl TestStatus {
    /// Whether the test reached a limit on its time, memory or output.
    #[doc(hidden)]
    pub fn runs_away(self) -> bool {
        matches!(self, Self::TimedOut | Self::OverLimit)
    }

    /// The ending that this status gives a run, if the test did not halt by itself.
    #[doc(hidden)]
    pub fn abrupt_ending(self) -> Option<Ending> {
        match self {
            Self::TimedOut => Some(Ending::Timeout),
            Self::OverLimit => Some(Ending::ResourceLimit),
            Self::Crashed => Some(Ending::Crash),
            Self::Passed | Self::Failed | Self::Skipped | Self::Missing => None,
        }
    }
}
