//! The loop that local searches share: propose, evaluate, and move on a strict improvement.

use regraft_core::Result;
use regraft_core::patch::Patch;

use crate::evaluator::Evaluator;
use crate::space::Space;
use crate::step::SearchResult;
use crate::stream::Stream;

/// How a local search proposes patches.
///
/// Proposals are drawn ahead of their evaluation from a clone, and those that counted are then
/// drawn again from the original. So they must depend only on `self` and the arguments.
pub trait Neighbourhood: Clone {
    /// The next patch to evaluate, or None if there is none left.
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch>;
}

/// Evaluates `neighbourhood`'s proposals, starting from the empty patch, until the evaluator's
/// goal is met.
pub fn local_search(
    mut neighbourhood: impl Neighbourhood,
    evaluator: &mut Evaluator,
    stream: &mut Stream,
) -> Result<SearchResult> {
    let space = evaluator.space();
    let (mut best, mut steps) = (evaluator.original(), Vec::new());
    while !evaluator.goal().is_met_by(&best) {
        let before = evaluator.spent();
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
