//! What a search finds, and how its patches compare.

use std::cmp::Ordering;

use regraft_core::patch::Patch;

/// With fewer values than this there would be nothing to trade, so the patch's length is added.
pub(crate) const ENOUGH_VALUES: usize = 2;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// A patch passes every test, and the goal asks no more.
    Repaired,
    /// No evaluation is left.
    Budget,
    /// No patch is left to try.
    Exhausted,
}

/// A valid patch, and how good it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The evaluation that found it, from 1; for the empty patch, 0.
    pub evaluation: usize,
    /// Its failing tests.
    pub failing: usize,
    /// Its value in each [`Fitness`](crate::Fitness), in order. While a test fails, time and
    /// memory are infinite.
    pub values: Vec<f64>,
    /// The patch.
    pub patch: Patch,
}

impl Step {
    pub(crate) fn new(evaluation: usize, failing: usize, patch: Patch) -> Self {
        Self {
            evaluation,
            failing,
            values: Vec::new(),
            patch,
        }
    }

    /// Its value in each of its goal's objectives.
    #[doc(hidden)]
    pub fn objectives(&self) -> Vec<f64> {
        let length = (self.values.len() < ENOUGH_VALUES).then_some(self.patch.len() as f64);
        let values = self.values.iter().copied().chain(length);
        [self.failing as f64].into_iter().chain(values).collect()
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult {
    /// Why it ended.
    pub end: End,
    /// Each improvement; the last is the best.
    pub steps: Vec<Step>,
    /// The patches that no other dominates, if the search keeps them, as NSGA-II does.
    pub front: Vec<Step>,
}

impl SearchResult {
    /// The result of a search that keeps no front.
    pub fn new(end: End, steps: Vec<Step>) -> Self {
        let front = Vec::new();
        Self { end, steps, front }
    }
}

/// Whether `one` is nowhere worse than `other`, and somewhere better.
pub(crate) fn dominates(one: &[f64], other: &[f64]) -> bool {
    covers(one, other) && one != other
}

pub(crate) fn covers(one: &[f64], other: &[f64]) -> bool {
    one.iter().zip(other).all(|(a, b)| a <= b)
}

/// By the first value that differs. No value is NaN.
pub(crate) fn compare(one: &[f64], other: &[f64]) -> Ordering {
    one.partial_cmp(other).unwrap_or(Ordering::Equal)
}
