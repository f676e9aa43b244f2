//! The names of the built-in strategies.

use strum::{Display, EnumString, VariantNames};

/// A built-in search strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Algorithm {
    /// Algorithm 1 of the PyGGI paper: strict improvement with a tabu list of edit lists.
    Tabu,
    /// Independent random patches, as a baseline.
    Random,
    /// Every single edit, in order, without stopping at a repair.
    Exhaustive,
    /// Hill climbing that moves to the first better neighbour.
    FirstImprovement,
    /// Hill climbing that moves to the best of a sample of neighbours.
    BestImprovement,
    /// Genetic programming, with tournaments and one-point crossover.
    Genetic,
    /// NSGA-II, which keeps a Pareto front of the objectives.
    Nsga2,
    /// The likeliest edit first, as in `regraft repair`.
    BestFirst,
}
