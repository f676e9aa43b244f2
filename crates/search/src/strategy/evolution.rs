//! Populations of patches: what genetic programming and NSGA-II have in common.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::Result;
use regraft_core::patch::{Patch, Variant};

use super::mutation::{PATIENCE, mutant, mutants};
use super::pareto::compare;
use crate::{Evaluator, Parameters, SearchResult, Space, Step, Stream};

/// Crossover can double a patch's length in each generation.
const MOST_EDITS: usize = 100;

/// Breeds children and keeps the best of them and their parents, as `rank` orders them. Returns
/// with the result every patch that could have been a parent.
///
/// A child that fails more tests than the unpatched program is dropped, so the engine can stop
/// at that bound. The unpatched program dominates it, and it would be in no Pareto front.
pub(super) fn evolve(
    parameters: &Parameters,
    rank: fn(&mut Vec<Step>),
    space: &Space,
    stream: &mut Stream,
    evaluator: &mut Evaluator,
) -> Result<(SearchResult, Vec<Step>)> {
    let (goal, mut best) = (evaluator.goal().clone(), evaluator.original());
    let bound = best.failing + 1;
    let (mut population, mut viable) = (vec![best.clone()], vec![best.clone()]);
    let (mut breeder, mut steps) = (Breeder::new(parameters, space), Vec::new());
    while !goal.is_met_by(&best) && evaluator.remaining() > 0 {
        let children = (0..parameters.population).map_while(|_| breeder.child(&population, stream));
        let children = Vec::from_iter(children);
        if children.is_empty() {
            break;
        }
        for child in evaluator.score_each(children, bound)?.into_iter().flatten() {
            if goal.prefers(&child, &best) {
                best = child.clone();
                steps.push(child.clone());
            }
            viable.push(child.clone());
            population.push(child);
            if goal.is_met_by(&best) {
                evaluator.end_with(&best);
                break;
            }
        }
        rank(&mut population);
        population.truncate(parameters.population);
    }
    Ok((SearchResult::new(evaluator.end(&best), steps), viable))
}

/// The fittest first. Among equals, shorter patches curb bloat and newer ones keep a plateau moving.
#[expect(clippy::ptr_arg, reason = "it is a `rank` for `evolve`")]
pub(super) fn by_fitness(population: &mut Vec<Step>) {
    population.sort_by(|a, b| {
        (a.failing.cmp(&b.failing))
            .then_with(|| compare(&a.values, &b.values))
            .then(a.patch.len().cmp(&b.patch.len()))
            .then(b.evaluation.cmp(&a.evaluation))
    });
}

struct Breeder<'a> {
    parameters: &'a Parameters,
    space: &'a Space,
    tried: HashSet<Patch>,
    /// Many edit lists give one text, and a population of those would be a single individual.
    texts: HashSet<blake3::Hash>,
}

impl<'a> Breeder<'a> {
    fn new(parameters: &'a Parameters, space: &'a Space) -> Self {
        Self {
            parameters,
            space,
            tried: HashSet::new(),
            texts: HashSet::from([digest(&Variant::default())]),
        }
    }

    /// A program that has not been tried, unless the population has no such mutant.
    fn child(&mut self, population: &[Step], stream: &mut Stream) -> Option<Patch> {
        let (parameters, space) = (self.parameters, self.space);
        let drawn = std::iter::repeat_with(|| breed(population, parameters, space, stream));
        let all = population.iter().flat_map(|it| mutants(&it.patch, space));
        drawn.take(PATIENCE).chain(all).find(|patch| {
            patch.len() <= MOST_EDITS
                && self.tried.insert(patch.clone())
                && self.texts.insert(digest(&patch.apply(space.program())))
        })
    }
}

/// `population` has the best first.
fn breed(
    population: &[Step],
    parameters: &Parameters,
    space: &Space,
    stream: &mut Stream,
) -> Patch {
    let parent = |stream: &mut Stream| {
        let rivals = (0..parameters.tournament).map(|_| stream.random_range(0..population.len()));
        &population[rivals.min().unwrap_or(0)].patch
    };
    let first = parent(stream);
    if !stream.random_bool(parameters.crossover) {
        return mutant(first, space, stream);
    }
    let child = cross(first, parent(stream), stream);
    match stream.random_bool(parameters.mutation) {
        true => mutant(&child, space, stream),
        false => child,
    }
}

/// One-point crossover: the start of one edit list, then the end of the other.
fn cross(first: &Patch, second: &Patch, stream: &mut Stream) -> Patch {
    let head = &first.edits()[..stream.random_range(0..=first.len())];
    let tail = &second.edits()[stream.random_range(0..=second.len())..];
    let new = tail.iter().filter(|edit| !head.contains(edit));
    head.iter().chain(new).cloned().collect()
}

fn digest(variant: &Variant) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (file, bytes) in variant.changed() {
        hasher.update(&file.to_le_bytes());
        hasher.update(blake3::hash(bytes).as_bytes());
    }
    hasher.finalize()
}
