//! From trials to the measures of each cell, which every table and figure then shares.

mod cell;
pub(crate) mod census;
pub(crate) mod compare;
pub(crate) mod effects;
pub(crate) mod groups;
mod inputs;
mod notes;
mod patches;
pub(crate) mod pivot;
pub(crate) mod pool;
mod sampled;
pub(crate) mod selection;

use std::collections::{HashMap, HashSet};

pub(crate) use self::cell::{MeasuredCell, Run};
pub(crate) use self::inputs::Inputs;
pub(crate) use self::notes::Notes;
pub(crate) use self::sampled::FateShares;
use crate::error::Error;
use crate::format::INEXACT;
use crate::grouping::group_by;
use crate::options::Options;
use crate::record::{ANY_LEVEL, Experiment, Plan, Trial};
use crate::style::Style;

/// An experiment, or some of its cells, measured.
pub(crate) struct Analysis<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) style: &'a Style,
    /// Each finished trial, with the index of its cell.
    pub(crate) trials: Vec<(&'a Trial, usize)>,
    pub(crate) cells: Vec<MeasuredCell<'a>>,
    pub(crate) notes: Notes,
    /// The indices of the cells that differ only in their fault.
    rows: Vec<Vec<usize>>,
    /// The indices of the cells of each fault.
    faults: Vec<Vec<usize>>,
}

impl<'a> Analysis<'a> {
    /// Of every cell, in plan order.
    pub(crate) fn new(experiment: &'a Experiment, options: &'a Options) -> Result<Self, Error> {
        let (plan, trials) = (&experiment.plan, place_trials(experiment)?);
        let cells = cell::measure(plan, &trials, options)?;
        Ok(Self::of(plan, &options.style, trials, cells))
    }

    fn of(
        plan: &'a Plan,
        style: &'a Style,
        trials: Vec<(&'a Trial, usize)>,
        cells: Vec<MeasuredCell<'a>>,
    ) -> Self {
        let dimensions = dimensions(plan);
        Self {
            rows: group_by(0..cells.len(), |it| cells[it].values(&dimensions)),
            faults: group_by(0..cells.len(), |it| [&cells[it].fault.id]),
            notes: Notes::new(&cells),
            plan,
            style,
            trials,
            cells,
        }
    }

    /// Of the cells with these indices, in this order.
    pub(crate) fn subset(&self, cells: &[usize]) -> Self {
        let mut places = vec![None; self.cells.len()];
        for (place, &cell) in cells.iter().enumerate() {
            places[cell] = Some(place);
        }
        let trials = (self.trials.iter()).filter_map(|&(trial, cell)| Some((trial, places[cell]?)));
        let cells = cells.iter().map(|&it| self.cells[it].clone());
        Self::of(self.plan, self.style, trials.collect(), cells.collect())
    }

    /// The searches for a repair, which can be compared by success and its cost. A census is no
    /// sample of runs, and an improvement does not end with its success.
    pub(crate) fn repair_searches(&self) -> Self {
        let is_search = |&it: &usize| {
            let cell = self.cells[it].planned;
            !cell.is_census() && !cell.is_improvement()
        };
        self.subset(&Vec::from_iter((0..self.cells.len()).filter(is_search)))
    }

    /// The names of what a matrix varies for a fault: the level, the algorithm and each axis.
    pub(crate) fn dimensions(&self) -> Vec<&'a str> {
        dimensions(self.plan)
    }

    pub(crate) fn dimensions_but(&self, left_out: &str) -> Vec<&'a str> {
        let mut dimensions = self.dimensions();
        dimensions.retain(|&name| name != left_out);
        dimensions
    }

    pub(crate) fn axes(&self) -> Vec<&'a str> {
        self.plan.axes.iter().map(String::as_str).collect()
    }

    /// The values that a dimension takes where it is heeded, in order.
    pub(crate) fn values(&self, dimension: &str) -> Vec<&'a str> {
        let heeding = self.row_heads().filter(|it| !it.ignores(dimension));
        let mut seen = HashSet::new();
        heeding
            .map(|it| it.value(dimension))
            .filter(|it| seen.insert(*it))
            .collect()
    }

    /// Those to set side by side. A row of any level stands under each.
    pub(crate) fn levels(&self) -> Vec<&'a str> {
        Some(self.values("level"))
            .filter(|it| !it.is_empty())
            .unwrap_or(vec![ANY_LEVEL])
    }

    /// The dimensions that tell its rows apart; the algorithm if there is one row.
    pub(crate) fn row_dimensions(&self) -> Vec<&'a str> {
        let mut varied = self.dimensions();
        varied.retain(|name| self.values(name).len() > 1);
        if self.row_heads().any(|it| it.terms(&varied).is_empty()) && !varied.contains(&"algorithm")
        {
            varied.push("algorithm");
        }
        varied
    }

    /// What people are shown for the row of `cell`, given the [`row_dimensions`](Self::row_dimensions).
    pub(crate) fn row_name(&self, cell: &MeasuredCell, dimensions: &[&str]) -> String {
        let mut names = self.style.names.iter();
        let own = names.find(|(of, _)| of.text.contains(',') && cell.is_in_row(of));
        own.map_or_else(|| cell.describe(dimensions), |(_, name)| name.clone())
    }

    /// The same, with a mark if the row does not repeat exactly.
    pub(crate) fn marked_row_name(&self, cell: &MeasuredCell, dimensions: &[&str]) -> String {
        self.row_name(cell, dimensions)
            + if cell.planned.repeats_exactly() {
                ""
            } else {
                INEXACT
            }
    }

    /// The first cell of each row.
    pub(crate) fn row_heads(&self) -> impl Iterator<Item = &MeasuredCell<'a>> {
        self.rows.iter().map(|cells| &self.cells[cells[0]])
    }

    pub(crate) fn has_census(&self) -> bool {
        self.row_heads().any(|cell| cell.planned.is_census())
    }

    /// The cells of each row.
    pub(crate) fn by_row(&self) -> Vec<Vec<&MeasuredCell<'a>>> {
        self.members(&self.rows)
    }

    /// The cells of each fault.
    pub(crate) fn by_fault(&self) -> Vec<Vec<&MeasuredCell<'a>>> {
        self.members(&self.faults)
    }

    pub(crate) fn fault_count(&self) -> usize {
        self.faults.len()
    }

    fn members(&self, groups: &[Vec<usize>]) -> Vec<Vec<&MeasuredCell<'a>>> {
        let cells = |group: &Vec<usize>| group.iter().map(|&it| &self.cells[it]).collect();
        groups.iter().map(cells).collect()
    }
}

fn dimensions(plan: &Plan) -> Vec<&str> {
    let axes = plan.axes.iter().map(String::as_str);
    ["level", "algorithm"].into_iter().chain(axes).collect()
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
