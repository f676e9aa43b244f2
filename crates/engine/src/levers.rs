//! The fast engine's shortcuts, each of which can be switched off.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// One way in which the fast engine saves time.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Lever {
    /// Reject bad syntax without the interpreter, and compile only the edited functions.
    Syntax,
    /// Judge each variant once, for all trials.
    Cache,
    /// Keep verdicts between runs.
    DiskCache,
    /// Share one execution among variants that differ only in comments and layout.
    Layout,
    /// Do not run tests that never reach the edit.
    Skip,
    /// Share one execution among edits that begin by reading a name that cannot be bound.
    UnboundName,
    /// Share one execution among edits that only bind a constant to a name that nothing reads.
    Inert,
    /// End a test once it is proven to loop for ever.
    EndlessLoop,
    /// Share one execution among rewritings of an expression that have the same values in it.
    Equivalence,
    /// Run the failing tests first, and stop once the candidate cannot be accepted.
    EarlyStop,
    /// Fork from a process that has imported the test runner.
    Fork,
    /// Fork from a process that has collected the tests, and swap the edited functions' code.
    Swap,
    /// Fork within the tests, just before they first call the edited function.
    LateFork,
    /// Start other candidates while one sleeps.
    Overlap,
    /// Evaluate a trial's next candidates before the current one is decided.
    Speculation,
    /// Build a C program once, and choose a rewrite of it when a test runs.
    CompileOnce,
}

impl Lever {
    /// Every lever.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
}

/// A choice of levers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levers(u32);

impl Levers {
    /// No lever: every candidate runs all its tests in a new process.
    pub const PLAIN: Self = Self(0);
    /// Every lever.
    pub const FAST: Self = Self((1 << Lever::ALL.len()) - 1);

    /// These levers, less one.
    #[must_use]
    pub fn without(self, lever: Lever) -> Self {
        Self(self.0 & !(1 << lever as u32))
    }

    /// Whether `lever` is among them.
    pub fn has(self, lever: Lever) -> bool {
        self.0 & (1 << lever as u32) != 0
    }
}
