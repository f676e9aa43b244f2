//! The numbers that tune the built-in strategies.

use std::fmt::Display;
use std::ops::RangeInclusive;

use regraft_core::{Error, Result};

/// NSGA-II compares every pair of a population.
const MOST_PATCHES: usize = 10_000;

/// Each strategy reads only those that concern it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameters {
    /// The neighbours among which best-improvement hill climbing takes the best.
    pub neighbours: usize,
    /// The patches that survive each generation, and the children that it has.
    pub population: usize,
    /// The patches drawn for each choice of a parent, of which the best wins.
    pub tournament: usize,
    /// The chance that a child has two parents. Otherwise it is a mutant of one.
    pub crossover: f64,
    /// The chance that a child of two parents is also mutated.
    pub mutation: f64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            neighbours: 50,
            population: 40,
            tournament: 2,
            crossover: 0.5,
            mutation: 0.5,
        }
    }
}

impl Parameters {
    /// Fails, naming the field, if one is out of its range.
    pub fn check(&self) -> Result<()> {
        check_range("neighbours", self.neighbours, 1..=MOST_PATCHES)?;
        check_range("population", self.population, 2..=MOST_PATCHES)?;
        check_range("tournament", self.tournament, 1..=MOST_PATCHES)?;
        check_range("crossover", self.crossover, 0.0..=1.0)?;
        check_range("mutation", self.mutation, 0.0..=1.0)
    }
}

pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::Input(format!(
        "`{name}` must be from {least} to {most}, not {value}"
    )))
}
