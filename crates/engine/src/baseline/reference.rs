//! The tests of a program that has no fault yet.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::exclusion::{Exclusion, Exclusions};
use crate::run::Case;
use crate::time_limits::TimeLimits;

/// How the tests behave on a subject before a fault is seeded in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The tests that pass reliably, in order, each with its seconds.
    pub(crate) passing: Vec<(String, f64)>,
    pub(crate) excluded: Exclusions,
    /// The files outside the project that loading the tests imports.
    #[serde(with = "crate::redact::paths")]
    pub(crate) modules: Vec<PathBuf>,
    /// Seconds of the slowest passing test, which may have set up a fixture for others.
    pub(crate) slowest: f64,
    /// The passing tests that do not pass alone, if that was tried.
    #[serde(default)]
    pub(crate) failing_alone: Option<BTreeSet<String>>,
    /// Only those were tried that fail in reverse order.
    #[serde(default)]
    pub(crate) only_some_ran_alone: bool,
}

impl Reference {
    pub(crate) fn of(passing: Vec<(String, f64)>) -> Self {
        Self {
            slowest: passing.iter().map(|it| it.1).fold(0.0, f64::max),
            passing,
            ..Self::default()
        }
    }

    /// The passing tests, each with the time to run alone and with probes.
    pub(crate) fn cases(&self, limits: &TimeLimits) -> Vec<Case> {
        let limit = |seconds| limits.for_surveying(seconds) + 2.0 * self.slowest;
        let passing = self.passing.iter();
        Vec::from_iter(passing.map(|(id, seconds)| Case::tolerant(id, limit(*seconds))))
    }

    /// What a test command takes without the fault.
    pub(crate) fn command_seconds(&self) -> Option<f64> {
        self.passing.first().map(|(_, seconds)| *seconds)
    }

    /// The tests that were left out only because they did not pass.
    pub(crate) fn dormant(&self) -> impl Iterator<Item = &str> {
        (self
            .excluded
            .because(&[Exclusion::FailsUnfaulted, Exclusion::Skipped]))
        .map(String::as_str)
    }
}
