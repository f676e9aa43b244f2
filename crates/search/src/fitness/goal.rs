//! Which of two patches is the better.

use std::sync::Arc;

use regraft_core::Result;

use super::change::FEWEST_PAIRS;
use super::objective::Objective;
use super::{Basis, Fitness};
use crate::options::check_range;
use crate::step::{ENOUGH_VALUES, Step};

const MOST_RUNS: usize = 1000;

/// How a fitness that varies from run to run is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// Runs of a candidate that are thrown away before those that count.
    pub warmup: usize,
    /// Runs whose median is a candidate's value in the search.
    pub repeats: usize,
    /// Pairs of runs, with and without a patch, on which a gain is claimed.
    pub rounds: usize,
    /// The share by which a timed value or memory must fall to count as better.
    pub min_gain: f64,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            warmup: 1,
            repeats: 3,
            rounds: 20,
            min_gain: 0.02,
        }
    }
}

impl Timing {
    /// Fails, naming the field, if one is out of its range.
    pub fn check(&self) -> Result<()> {
        check_range("warmup", self.warmup, 0..=MOST_RUNS)?;
        check_range("repeats", self.repeats, 1..=MOST_RUNS)?;
        check_range("rounds", self.rounds, FEWEST_PAIRS..=MOST_RUNS)?;
        check_range("min_gain", self.min_gain, 0.0..=1.0)
    }
}

/// What a search is after: fewer failing tests and then, in order, a lower value of each fitness.
///
/// The default has no fitness, so its search ends when no test fails.
#[derive(Clone, Default)]
pub struct Goal {
    pub(super) fitnesses: Vec<Arc<dyn Fitness>>,
    pub(super) timing: Timing,
}

impl Goal {
    /// Lowers built-in kinds of fitness, of which the first matters most.
    pub fn of(objectives: &[Objective]) -> Self {
        objectives.iter().cloned().fold(Self::default(), Self::with)
    }

    /// Adds a fitness, which matters less than those before it.
    #[must_use]
    pub fn with(self, fitness: impl Fitness + 'static) -> Self {
        self.with_shared(Arc::new(fitness))
    }

    /// As [`Self::with`], for a fitness that has other owners.
    #[must_use]
    pub fn with_shared(mut self, fitness: Arc<dyn Fitness>) -> Self {
        self.fitnesses.push(fitness);
        self
    }

    /// Sets how its timed values are measured.
    #[must_use]
    pub fn with_timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// The name of each fitness, in the order of [`Step::values`].
    pub fn names(&self) -> Vec<String> {
        self.fitnesses.iter().map(|it| it.name()).collect()
    }

    /// What NSGA-II trades off: `tests`, each fitness and, unless there are several, `edits`.
    pub fn objectives(&self) -> Vec<String> {
        let names = self.names();
        let length = (names.len() < ENOUGH_VALUES).then(|| Objective::Edits.to_string());
        (["tests".into()].into_iter().chain(names).chain(length)).collect()
    }

    /// Whether `one` is better than `other`, by more than [`Timing::min_gain`] where that applies.
    pub(crate) fn prefers(&self, one: &Step, other: &Step) -> bool {
        if one.failing != other.failing {
            return one.failing < other.failing;
        }
        let mut pairs = one.values.iter().zip(&other.values).enumerate();
        let decisive = pairs.find(|&(at, (a, b))| (a - b).abs() > self.margin(at, *b));
        decisive.is_some_and(|(_, (a, b))| a < b)
    }

    /// Whether nothing can be better than `step`, so that a search ends with it.
    pub fn is_met_by(&self, step: &Step) -> bool {
        self.is_repair() && step.failing == 0
    }

    pub(crate) fn is_repair(&self) -> bool {
        self.fitnesses.is_empty()
    }

    pub(crate) fn needs(&self, basis: Basis) -> bool {
        self.fitnesses.iter().any(|it| it.basis() == basis)
    }

    /// The greatest difference from `value` that does not count, for the fitness at `index`.
    pub(super) fn margin(&self, index: usize, value: f64) -> f64 {
        match self.fitnesses[index].basis() {
            Basis::Timed | Basis::Memory => self.timing.min_gain * value.abs(),
            Basis::Text | Basis::Run => 0.0,
        }
    }
}
