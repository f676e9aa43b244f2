//! Hill climbing, which ends at a local optimum.

use std::collections::HashSet;

use regraft_core::Result;
use regraft_core::patch::Patch;

use super::Strategy;
use crate::evaluator::Evaluator;
use crate::local_search::{Neighbourhood, local_search};
use crate::mutation::{PATIENCE, mutant, mutants};
use crate::options::Options;
use crate::options::{Parameter, Values};
use crate::space::Space;
use crate::step::{SearchResult, Step};
use crate::stream::Stream;
use crate::task::Task;

const NEIGHBOURS: Parameter = Parameter {
    name: "neighbours",
    help: "The neighbours of which best_improvement takes the best",
    default: "50",
    values: Values::Count(1..=10_000),
};

/// Moves to the first better neighbour.
struct FirstImprovement;

inventory::submit!(&FirstImprovement as &dyn Strategy);

impl Strategy for FirstImprovement {
    fn name(&self) -> &'static str {
        "first_improvement"
    }

    fn search(
        &self,
        _: &Task,
        _: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        local_search(Climber::default(), evaluator, stream)
    }
}

/// Moves to the best of a sample of the neighbours, or draws another if none is better.
struct BestImprovement;

inventory::submit!(&BestImprovement as &dyn Strategy);

impl Strategy for BestImprovement {
    fn name(&self) -> &'static str {
        "best_improvement"
    }

    fn parameters(&self) -> &'static [Parameter] {
        &[NEIGHBOURS]
    }

    fn search(
        &self,
        _: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        let (mut best, mut steps) = (evaluator.original(), Vec::new());
        let (mut climber, space) = (Climber::default(), evaluator.space());
        while !evaluator.is_over(&best) {
            let sample = (0..options.get::<usize>(&NEIGHBOURS))
                .map_while(|_| climber.propose(&best.patch, space, stream));
            let sample = Vec::from_iter(sample);
            if sample.is_empty() {
                break;
            }
            take_best(&sample, &mut best, &mut steps, evaluator)?;
        }
        Ok(SearchResult::new(evaluator.end(&best), steps))
    }
}

/// Proposes mutants of the best patch. One that has lost to an earlier patch would lose again.
#[derive(Clone)]
struct Climber {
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

/// Goes through `patches`. Each need only be compared with the best so far, so the engine's bound
/// tightens as it goes.
pub(super) fn take_best(
    mut patches: &[Patch],
    best: &mut Step,
    steps: &mut Vec<Step>,
    evaluator: &mut Evaluator,
) -> Result<()> {
    while !evaluator.goal().is_met_by(best) {
        let before = evaluator.spent();
        let Some(better) = evaluator.first_better(patches.iter().cloned(), best)? else {
            break;
        };
        patches = &patches[better.evaluation - before..];
        steps.push(better.clone());
        *best = better;
    }
    Ok(())
}
