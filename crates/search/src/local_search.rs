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
    /// A patch passes every test.
    Repaired,
    /// No evaluation is left.
    Budget,
    /// No patch is left to try.
    Exhausted,
}

/// A patch that was better than all before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The evaluation that found it, from 1.
    pub evaluation: usize,
    /// Its failing tests.
    pub fitness: usize,
    /// The patch.
    pub patch: Patch,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// Why it ended.
    pub end: End,
    /// Each improvement; the last is the best.
    pub steps: Vec<Step>,
}

/// Evaluates `neighbourhood`'s proposals, starting from the empty patch, until no test fails.
pub fn local_search(
    mut neighbourhood: impl Neighbourhood,
    space: &Space,
    stream: &mut Stream,
    evaluator: &mut Evaluator,
) -> Result<SearchResult> {
    let (mut best, mut fitness) = (Patch::default(), evaluator.initial_fitness());
    let mut steps = Vec::new();
    while fitness > 0 {
        let mut ahead = (neighbourhood.clone(), stream.clone());
        let proposals = std::iter::from_fn(|| ahead.0.propose(&best, space, &mut ahead.1));
        let judged = evaluator.until_below(proposals, fitness)?;
        let Some(better) = judged.last().filter(|it| it.verdict.is_below(fitness)) else {
            let end = if evaluator.remaining() == 0 {
                End::Budget
            } else {
                End::Exhausted
            };
            return Ok(SearchResult { end, steps });
        };
        for _ in judged {
            neighbourhood.propose(&best, space, stream);
        }
        (best, fitness) = (better.patch.clone(), better.verdict.fitness() as usize);
        steps.push(Step {
            evaluation: evaluator.log().len(),
            fitness,
            patch: best.clone(),
        });
    }
    let end = End::Repaired;
    Ok(SearchResult { end, steps })
}
