//! How long a test may take.

use serde::{Deserialize, Serialize};

/// Seconds after which a test that has never been timed counts as hanging.
pub(crate) const UNKNOWN_TEST_LIMIT: f64 = 30.0;

/// Time limits, in seconds of a run's own time: waiting for a processor does not count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeLimits {
    /// For all of a candidate's tests together.
    pub timeout: Option<f64>,
    /// For each test, as a multiple of its time at baseline.
    pub test_timeout: Option<f64>,
    /// The least that `test_timeout` allows any test.
    pub test_timeout_floor: f64,
}

impl Default for TimeLimits {
    fn default() -> Self {
        Self {
            timeout: None,
            test_timeout: Some(10.0),
            test_timeout_floor: 1.0,
        }
    }
}

impl TimeLimits {
    pub(crate) fn for_unknown_test(&self) -> f64 {
        let stated = self.timeout.unwrap_or(0.0).max(self.test_timeout_floor);
        stated.max(UNKNOWN_TEST_LIMIT)
    }

    /// For a test that takes `seconds` without the fault, and now runs with probes.
    pub(crate) fn for_surveying(&self, seconds: f64) -> f64 {
        let own = self.for_test(seconds).or(self.timeout);
        own.unwrap_or(UNKNOWN_TEST_LIMIT) + 2.0 * seconds + 1.0
    }

    pub(crate) fn for_test(&self, seconds: f64) -> Option<f64> {
        (self.test_timeout).map(|factor| (factor * seconds).max(self.test_timeout_floor))
    }
}
