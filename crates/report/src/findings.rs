//! What is measured of a trial's result once its search is over.

use serde::{Deserialize, Serialize};

/// The parts that a trial lacks are empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// How the best patch changes each fitness other than failing tests.
    pub changes: Vec<MeasuredChange>,
    /// What each edit of the minimised patch contributes, if it has several.
    pub ablation: Vec<Contribution>,
    /// The Pareto front, if the search kept one.
    pub front: Option<Front>,
}

impl Findings {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A difference in one fitness, from pairs of runs that took no part in the search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredChange {
    pub fitness: String,
    /// The median without the patch or edit.
    pub before: f64,
    /// The median with it.
    pub after: f64,
    /// The median difference within pairs. A gain is negative.
    pub difference: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// `[difference, low, high]` as shares of each pair's first value, unless one is 0.
    pub relative: Option<[f64; 3]>,
}

/// What a patch loses without one of its edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    /// The edit, as text.
    pub edit: String,
    /// The tests that fail without it. None if the rest does not compile, load or halt.
    pub failing: Option<u64>,
    /// How it changes each fitness, if the tests pass without it.
    pub changes: Vec<MeasuredChange>,
}

/// Patches of which none is better than another in every objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Front {
    pub objectives: Vec<String>,
    pub members: Vec<Member>,
}

/// One patch of a front.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its value in each objective.
    pub values: Vec<f64>,
    /// Its edit list, as text.
    pub patch: String,
    /// The same as a unified diff. It quotes the subject's source.
    pub diff: String,
}
