//! The built-in strategies.

mod climbing;
mod evolution;
mod mutation;
mod pareto;
mod tabu;

pub(crate) use mutation::{removals, without};
pub(crate) use pareto::dominates;
use regraft_core::Result;
use regraft_core::patch::Patch;

use self::climbing::{Climber, best_improvement};
use self::evolution::{by_fitness, evolve};
use self::tabu::{Random, Tabu};
use crate::{
    Algorithm, End, Evaluator, Parameters, SearchResult, Space, Step, Stream, local_search,
};

impl Algorithm {
    /// Searches `space` until the evaluator's goal is met or its budget is spent.
    #[doc(hidden)]
    pub fn search(
        self,
        parameters: &Parameters,
        space: &Space,
        stream: &mut Stream,
        evaluator: &mut Evaluator,
    ) -> Result<SearchResult> {
        parameters.check()?;
        match self {
            Self::Tabu => local_search(Tabu::default(), space, stream, evaluator),
            Self::Random => local_search(Random::default(), space, stream, evaluator),
            Self::Exhaustive if evaluator.goal().is_repair() => census(space, evaluator),
            Self::Exhaustive => best_single_edit(space, evaluator),
            Self::FirstImprovement => local_search(Climber::default(), space, stream, evaluator),
            Self::BestImprovement => {
                best_improvement(parameters.neighbours, space, stream, evaluator)
            }
            Self::Genetic => {
                evolve(parameters, by_fitness, space, stream, evaluator).map(|it| it.0)
            }
            Self::Nsga2 => {
                let (found, viable) = evolve(parameters, pareto::rank, space, stream, evaluator)?;
                let front = pareto::front(viable);
                Ok(SearchResult { front, ..found })
            }
        }
    }
}

fn single_edits(space: &Space) -> impl Iterator<Item = Patch> {
    (space.applications()).map(|(edits, _)| Patch::from_iter(edits))
}

/// Goes on after a repair, so that the evaluator's log shows every plausible single edit.
fn census(space: &Space, evaluator: &mut Evaluator) -> Result<SearchResult> {
    let mut patches = single_edits(space);
    let judged = evaluator.each(&mut patches, 1)?;
    let repairs = (1..).zip(judged).filter(|(_, it)| it.verdict.is_below(1));
    let steps = repairs.map(|(evaluation, it)| Step::new(evaluation, 0, it.patch.clone()));
    let steps = Vec::from_iter(steps.take(1));
    let end = match (steps.is_empty(), patches.next()) {
        (false, _) => End::Repaired,
        (true, Some(_)) => End::Budget,
        (true, None) => End::Exhausted,
    };
    Ok(SearchResult::new(end, steps))
}

fn best_single_edit(space: &Space, evaluator: &mut Evaluator) -> Result<SearchResult> {
    let patches = Vec::from_iter(single_edits(space).take(evaluator.remaining()));
    let (mut best, mut steps) = (evaluator.original(), Vec::new());
    climbing::take_best(&patches, &mut best, &mut steps, evaluator)?;
    Ok(SearchResult::new(evaluator.end(&best), steps))
}
