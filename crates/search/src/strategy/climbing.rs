//! Hill climbing, which ends at a local optimum.

use std::collections::HashSet;

use regraft_core::Result;
use regraft_core::patch::Patch;

use super::mutation::{PATIENCE, mutant, mutants};
use crate::{Evaluator, Neighbourhood, SearchResult, Space, Step, Stream};

/// Proposes mutants of the best patch. One that has lost to an earlier patch would lose again.
#[derive(Clone)]
pub(super) struct Climber {
    tried: HashSet<Patch>,
}

impl Default for Climber {
    fn default() -> Self {
        let tried = HashSet::from([Patch::default()]);
        Self { tried }
    }
}

impl Neighbourhood for Climber {
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        let drawn = std::iter::repeat_with(|| mutant(best, space, stream));
        (drawn.take(PATIENCE).chain(mutants(best, space)))
            .find(|patch| self.tried.insert(patch.clone()))
    }
}

/// Moves to the best of a sample of the neighbours, or draws another if none is better.
pub(super) fn best_improvement(
    neighbours: usize,
    space: &Space,
    stream: &mut Stream,
    evaluator: &mut Evaluator,
) -> Result<SearchResult> {
    let (mut best, mut steps) = (evaluator.original(), Vec::new());
    let mut climber = Climber::default();
    while !evaluator.goal().is_met_by(&best) && evaluator.remaining() > 0 {
        let sample = (0..neighbours).map_while(|_| climber.propose(&best.patch, space, stream));
        let sample = Vec::from_iter(sample);
        if sample.is_empty() {
            break;
        }
        take_best(&sample, &mut best, &mut steps, evaluator)?;
    }
    Ok(SearchResult::new(evaluator.end(&best), steps))
}

/// Goes through `patches`. Each need only be compared with the best so far, so the engine's bound
/// tightens as it goes.
pub(super) fn take_best(
    mut patches: &[Patch],
    best: &mut Step,
    steps: &mut Vec<Step>,
    evaluator: &mut Evaluator,
) -> Result<()> {
    while !evaluator.goal().is_met_by(best) {
        let before = evaluator.log().len();
        let Some(better) = evaluator.first_better(patches.iter().cloned(), best)? else {
            break;
        };
        patches = &patches[better.evaluation - before..];
        steps.push(better.clone());
        *best = better;
    }
    Ok(())
}
