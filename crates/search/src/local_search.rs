//! The loop that local searches share: propose, evaluate, and move on a strict improvement.

use regraft_core::Result;
use regraft_core::patch::Patch;

use crate::{Evaluator, Space, Stream};

/// How a local search proposes patches.
///
/// Proposals are drawn ahead of their evaluation from a clone, and those that counted are then
/// drawn again from the original. So they must depend only on `self` and the arguments.
pub trait Neighbourhood: Clone {
    /// The next patch to evaluate, or None if there is none left.
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch>;
}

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

/// Evaluates `neighbourhood`'s proposals, starting from the empty patch, until the evaluator's
/// goal is met.
pub fn local_search(
    mut neighbourhood: impl Neighbourhood,
    space: &Space,
    stream: &mut Stream,
    evaluator: &mut Evaluator,
) -> Result<SearchResult> {
    let (mut best, mut steps) = (evaluator.original(), Vec::new());
    while !evaluator.goal().is_met_by(&best) {
        let before = evaluator.log().len();
        let mut ahead = (neighbourhood.clone(), stream.clone());
        let proposals = std::iter::from_fn(|| ahead.0.propose(&best.patch, space, &mut ahead.1));
        let Some(better) = evaluator.first_better(proposals, &best)? else {
            break;
        };
        for _ in before..better.evaluation {
            neighbourhood.propose(&best.patch, space, stream);
        }
        steps.push(better.clone());
        best = better;
    }
    Ok(SearchResult::new(evaluator.end(&best), steps))
}
