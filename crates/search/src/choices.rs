//! The names by which a matrix chooses a search.

use strum::{Display, EnumString, VariantNames};

/// A search strategy.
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
}

/// A way to vary a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Operator {
    /// Delete the target.
    Delete,
    /// Replace the target with an ingredient.
    Replace,
    /// Copy an ingredient beside the target.
    Insert,
    /// Move the target beside another point.
    Move,
    /// Exchange the target and another point.
    Swap,
}

/// Where insertions may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Sides {
    /// Before the target.
    Before,
    /// After the target.
    After,
    /// Either side, equally likely.
    Both,
}
