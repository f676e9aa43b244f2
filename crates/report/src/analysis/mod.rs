//! From trials to the measures of each cell, which every table and figure then shares.

mod cell;
pub(crate) mod census;
pub(crate) mod compare;
pub(crate) mod groups;
mod inputs;
mod patches;
pub(crate) mod pivot;
mod sampled;

use std::collections::HashMap;

pub(crate) use self::cell::MeasuredCell;
pub(crate) use self::inputs::Inputs;
pub(crate) use self::sampled::FateShares;
use crate::error::Error;
use crate::grouping::group_by;
use crate::record::{Experiment, Plan, Trial};

/// An experiment, measured.
pub(crate) struct Analysis<'a> {
    pub(crate) plan: &'a Plan,
    /// Each finished trial, with the index of its cell.
    pub(crate) trials: Vec<(&'a Trial, usize)>,
    /// Every planned cell, in plan order.
    pub(crate) cells: Vec<MeasuredCell<'a>>,
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(experiment: &'a Experiment) -> Result<Self, Error> {
        let (plan, trials) = (&experiment.plan, place_trials(experiment)?);
        Ok(Self {
            cells: cell::measure(plan, &trials)?,
            plan,
            trials,
        })
    }

    /// A warning, if trials are missing.
    pub(crate) fn partial(&self) -> Option<String> {
        let (finished, planned) = (self.trials.len(), self.plan.trials().count());
        (finished < planned).then(|| format!("Partial results: {finished} of {planned} trials."))
    }

    /// The names of what a matrix varies for a fault: the level, the algorithm and each axis.
    pub(crate) fn dimensions(&self) -> Vec<&'a str> {
        [vec!["level", "algorithm"], self.axes()].concat()
    }

    pub(crate) fn dimensions_but(&self, left_out: &str) -> Vec<&'a str> {
        let mut dimensions = self.dimensions();
        dimensions.retain(|&name| name != left_out);
        dimensions
    }

    pub(crate) fn axes(&self) -> Vec<&'a str> {
        self.plan.axes.iter().map(String::as_str).collect()
    }

    /// The values that a dimension takes, in plan order.
    pub(crate) fn values(&self, dimension: &str) -> Vec<&'a str> {
        let groups = group_by(&self.cells, |cell| [cell.value(dimension)]);
        groups.iter().map(|it| it[0].value(dimension)).collect()
    }

    pub(crate) fn has_census(&self) -> bool {
        self.plan.cells.iter().any(|cell| cell.is_census())
    }

    /// The cells of each fault.
    pub(crate) fn by_fault(&self) -> Vec<Vec<&MeasuredCell<'a>>> {
        group_by(&self.cells, |cell| [&cell.fault.id])
    }
}

fn place_trials(experiment: &Experiment) -> Result<Vec<(&Trial, usize)>, Error> {
    let Experiment { plan, trials } = experiment;
    let places: HashMap<_, usize> = plan.cells.iter().map(|cell| &cell.key).zip(0..).collect();
    let mut placed = Vec::with_capacity(trials.len());
    for trial @ Trial { seed, cell, .. } in trials {
        let damaged = |why| Error::Inconsistent(format!("seed {seed} of {} {why}", cell.fault));
        if trial.compiled > trial.evaluations {
            return Err(damaged("compiled more candidates than it evaluated"));
        }
        let place = places
            .get(cell)
            .ok_or_else(|| damaged("is not in the plan"))?;
        placed.push((trial, *place));
    }
    Ok(placed)
}
