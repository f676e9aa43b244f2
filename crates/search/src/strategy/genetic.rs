//! Genetic programming, and the breeding that NSGA-II shares with it.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::Result;
use regraft_core::patch::{Patch, Variant};

use super::Strategy;
use crate::evaluator::Evaluator;
use crate::mutation::{PATIENCE, mutant, mutants};
use crate::options::Options;
use crate::options::{Parameter, Values};
use crate::space::Space;
use crate::step::{SearchResult, Step, compare};
use crate::stream::Stream;
use crate::task::Task;

/// Crossover can double a patch's length in each generation.
const MOST_EDITS: usize = 100;
/// NSGA-II compares every pair of a population.
const MOST_PATCHES: usize = 10_000;

const POPULATION: Parameter = Parameter {
    name: "population",
    help: "The patches in each generation of genetic and nsga2",
    default: "40",
    values: Values::Count(2..=MOST_PATCHES),
};
const TOURNAMENT: Parameter = Parameter {
    name: "tournament",
    help: "The patches that compete to be a parent",
    default: "2",
    values: Values::Count(1..=MOST_PATCHES),
};
const CROSSOVER: Parameter = Parameter {
    name: "crossover",
    help: "The chance that a child has two parents",
    default: "0.5",
    values: Values::Number(0.0..=1.0),
};
const MUTATION: Parameter = Parameter {
    name: "mutation",
    help: "The chance that such a child is also mutated",
    default: "0.5",
    values: Values::Number(0.0..=1.0),
};
pub(super) const BREEDING: &[Parameter] = &[POPULATION, TOURNAMENT, CROSSOVER, MUTATION];

/// Tournaments and one-point crossover.
struct Genetic;

inventory::submit!(&Genetic as &dyn Strategy);

impl Strategy for Genetic {
    fn name(&self) -> &'static str {
        "genetic"
    }

    fn parameters(&self) -> &'static [Parameter] {
        BREEDING
    }

    fn ignores(&self, setting: &str, options: &Options) -> bool {
        is_idle(setting, options)
    }

    fn search(
        &self,
        _: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        Ok(evolve(options, by_fitness, evaluator, stream)?.0)
    }
}

pub(super) fn is_idle(setting: &str, options: &Options) -> bool {
    setting == MUTATION.name && options.get::<f64>(&CROSSOVER) == 0.0
}

/// Breeds children and keeps the best of them and their parents, as `rank` orders them. Returns
/// with the result every patch that could have been a parent.
///
/// A child that fails more tests than the unpatched program is dropped, so the engine can stop
/// at that bound. The unpatched program dominates it, and it would be in no Pareto front.
pub(super) fn evolve(
    options: &Options,
    rank: fn(&mut Vec<Step>),
    evaluator: &mut Evaluator,
    stream: &mut Stream,
) -> Result<(SearchResult, Vec<Step>)> {
    let (goal, mut best) = (evaluator.goal().clone(), evaluator.original());
    let (bound, size) = (best.failing + 1, options.get(&POPULATION));
    let (mut population, mut viable) = (vec![best.clone()], vec![best.clone()]);
    let (mut breeder, mut steps) = (Breeder::new(options, evaluator.space()), Vec::new());
    while !evaluator.is_over(&best) {
        let children = (0..size).map_while(|_| breeder.child(&population, stream));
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
        population.truncate(size);
    }
    Ok((SearchResult::new(evaluator.end(&best), steps), viable))
}

/// The fittest first. Among equals, shorter patches curb bloat and newer ones keep a plateau moving.
#[expect(clippy::ptr_arg, reason = "it is a `rank` for `evolve`")]
fn by_fitness(population: &mut Vec<Step>) {
    population.sort_by(|a, b| {
        (a.failing.cmp(&b.failing))
            .then_with(|| compare(&a.values, &b.values))
            .then(a.patch.len().cmp(&b.patch.len()))
            .then(b.evaluation.cmp(&a.evaluation))
    });
}

struct Breeder<'a> {
    options: &'a Options,
    space: &'a Space,
    tried: HashSet<Patch>,
    /// Many edit lists give one text, and a population of those would be a single individual.
    texts: HashSet<blake3::Hash>,
}

impl<'a> Breeder<'a> {
    fn new(options: &'a Options, space: &'a Space) -> Self {
        Self {
            options,
            space,
            tried: HashSet::new(),
            texts: HashSet::from([digest(&Variant::default())]),
        }
    }

    /// A program that has not been tried, unless the population has no such mutant.
    fn child(&mut self, population: &[Step], stream: &mut Stream) -> Option<Patch> {
        let (options, space) = (self.options, self.space);
        let drawn = std::iter::repeat_with(|| breed(population, options, space, stream));
        let all = population.iter().flat_map(|it| mutants(&it.patch, space));
        drawn.take(PATIENCE).chain(all).find(|patch| {
            patch.len() <= MOST_EDITS
                && self.tried.insert(patch.clone())
                && self.texts.insert(digest(&patch.apply(space.program())))
        })
    }
}

/// `population` has the best first.
fn breed(population: &[Step], options: &Options, space: &Space, stream: &mut Stream) -> Patch {
    let parent = |stream: &mut Stream| {
        let rivals = (0..options.get::<usize>(&TOURNAMENT))
            .map(|_| stream.random_range(0..population.len()));
        &population[rivals.min().unwrap_or(0)].patch
    };
    let first = parent(stream);
    if !stream.random_bool(options.get(&CROSSOVER)) {
        return mutant(first, space, stream);
    }
    let child = cross(first, parent(stream), stream);
    match stream.random_bool(options.get(&MUTATION)) {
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
