//! The rows over all faults together.
//!
//! Rows are pooled over the faults that all of them have searched, and each fault weighs the same.
//! A row's rate is that of one run, so it gains nothing from having more seeds than another.

use rayon::prelude::*;

use super::{Analysis, MeasuredCell, Run};
use crate::grouping::{Groups, pivot};
use crate::stats::bootstrap::shares_within;
use crate::stats::ranks::{Friedman, friedman};
use crate::stats::{Estimate, median};
use crate::style::{Cost, Criterion};

/// With more rows, a figure or table with a place for each would not fit a page.
pub(crate) const MOST_ROWS: usize = 24;

pub(crate) struct Pool<'a> {
    pub(crate) analysis: &'a Analysis<'a>,
    /// What a success is.
    pub(crate) criterion: Criterion,
    /// In the style's order. Empty if they have no fault in common.
    pub(crate) rows: Vec<Row<'a>>,
    /// The names of the rows that have searched nothing.
    pub(crate) idle: Vec<String>,
    /// Faults that some row has not searched.
    pub(crate) unsearched: usize,
    /// Other faults, of which nothing can tell whether a patch meets the criterion.
    pub(crate) untold: usize,
}

pub(crate) struct Row<'a> {
    /// As a style would name it.
    pub(crate) key: String,
    /// As the author would.
    pub(crate) name: String,
    /// With any mark.
    pub(crate) marked: String,
    /// Its place among all rows, which decides its symbol.
    pub(crate) place: usize,
    /// One for each pooled fault.
    pub(crate) cells: Vec<&'a MeasuredCell<'a>>,
    /// The share of successful runs on each.
    pub(crate) rates: Vec<f64>,
    /// Their mean.
    pub(crate) rate: Estimate,
    /// From 1. Rows with the same rate share one.
    pub(crate) rank: usize,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(analysis: &'a Analysis<'a>) -> Self {
        let (criterion, dimensions) = (analysis.style.rank_by, analysis.dimensions());
        let named_by = analysis.row_dimensions();
        let cells = Vec::from_iter(&analysis.cells);
        let (mut lines, mut idle) = (Vec::new(), Vec::new());
        let grid = pivot(&cells, |it| it.values(&dimensions), |it| [&it.fault.id]);
        for ((place, line), head) in grid.into_iter().enumerate().zip(analysis.row_heads()) {
            let line = Vec::from_iter(
                line.into_iter()
                    .map(|it| it.filter(|it| it.absence().is_none())),
            );
            match line.iter().any(Option::is_some) {
                true => lines.push((place, line)),
                false => idle.push(analysis.row_name(head, &named_by)),
            }
        }
        let is_common =
            |&fault: &usize| !lines.is_empty() && lines.iter().all(|it| it.1[fault].is_some());
        let mut faults = Vec::from_iter((0..analysis.fault_count()).filter(is_common));
        let common = faults.len();
        faults.retain(|&it| lines[0].1[it].is_some_and(|it| it.runs_meeting(criterion).is_some()));
        let row = |(place, line): &(usize, Vec<Option<&'a MeasuredCell<'a>>>)| {
            let cells = Vec::from_iter(faults.iter().filter_map(|&it| line[it]));
            let cost = |run: &Run| {
                if run.meets(criterion) {
                    0.0
                } else {
                    f64::INFINITY
                }
            };
            let costs = Vec::from_iter(
                cells
                    .iter()
                    .map(|it| it.searched.iter().map(cost).collect()),
            );
            let head = cells.first()?;
            Some(Row {
                key: head.terms(&named_by).join(", "),
                name: analysis.row_name(head, &named_by),
                marked: analysis.marked_row_name(head, &named_by),
                place: *place,
                rates: cells.iter().filter_map(|it| rate(it, criterion)).collect(),
                rate: shares_within(&costs, &[0.0])[0],
                rank: 0,
                cells,
            })
        };
        let mut rows: Vec<Row> = lines.par_iter().filter_map(row).collect();
        let rates = Vec::from_iter(rows.iter().map(|it| it.rate.value));
        for row in &mut rows {
            row.rank = 1 + rates
                .iter()
                .filter(|&&it| it > row.rate.value + 1e-9)
                .count();
        }
        Self {
            analysis,
            criterion,
            rows,
            idle,
            unsearched: analysis.fault_count() - common,
            untold: common - faults.len(),
        }
    }

    /// A cell of each pooled fault.
    pub(crate) fn faults(&self) -> &[&'a MeasuredCell<'a>] {
        self.rows.first().map_or(&[], |row| &row.cells)
    }

    /// The rows, best first.
    pub(crate) fn ranked(&self) -> Vec<&Row<'a>> {
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by_key(|it| it.rank);
        rows
    }

    /// Whether there are rows and faults to set against each other, and few enough rows to draw.
    pub(crate) fn is_grid(&self) -> bool {
        (2..=MOST_ROWS).contains(&self.rows.len()) && self.faults().len() > 1
    }

    /// Of the rows' ranks on each fault, where the highest rate ranks 1.
    pub(crate) fn friedman(&self) -> Option<Friedman> {
        let block = |fault: usize| self.rows.iter().map(|row| -row.rates[fault]).collect();
        friedman(&Vec::from_iter((0..self.faults().len()).map(block))).filter(|_| self.is_grid())
    }

    /// The pooled faults on which anything can tell whether a patch meets `criterion`.
    pub(crate) fn told(&self, criterion: Criterion) -> usize {
        self.faults()
            .iter()
            .filter(|it| it.runs_meeting(criterion).is_some())
            .count()
    }

    pub(crate) fn has_labels(&self) -> bool {
        let mut patches = self
            .rows
            .iter()
            .flat_map(|it| &it.cells)
            .flat_map(|it| &it.patches);
        patches.any(|it| it.patch.label.is_some())
    }

    /// Whether some rows have more runs on a fault than others.
    pub(crate) fn has_unequal_runs(&self) -> bool {
        self.rows
            .iter()
            .any(|it| it.runs().count() != self.rows[0].runs().count())
    }

    /// For each fault, the indices of the rows that succeeded on it in some run.
    pub(crate) fn menders(&self) -> Vec<Vec<usize>> {
        let mends =
            |fault: usize| (0..self.rows.len()).filter(move |&it| self.rows[it].rates[fault] > 0.0);
        (0..self.faults().len())
            .map(|it| mends(it).collect())
            .collect()
    }

    /// For each row, the faults on which no other succeeded.
    pub(crate) fn unique(&self) -> Vec<u64> {
        let menders = self.menders();
        let only = |row: usize| menders.iter().filter(|it| it[..] == [row]).count() as u64;
        (0..self.rows.len()).map(only).collect()
    }
}

impl<'a> Row<'a> {
    pub(crate) fn head(&self) -> &'a MeasuredCell<'a> {
        self.cells[0]
    }

    /// Its name in a sentence, where a comma in it would mislead.
    pub(crate) fn mention(&self) -> String {
        match self.name.contains(',') {
            true => format!("“{}”", self.name),
            false => self.name.clone(),
        }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = &'a Run<'a>> {
        self.cells.iter().flat_map(|it| &it.searched)
    }

    /// The costs of each fault's runs, if all were measured.
    pub(crate) fn costs(&self, cost: Cost, criterion: Criterion) -> Option<Vec<Vec<f64>>> {
        self.cells
            .iter()
            .map(|it| it.costs(cost, criterion))
            .collect()
    }

    /// Of its successful runs.
    pub(crate) fn median_cost(&self, cost: Cost, criterion: Criterion) -> Option<f64> {
        let mut costs = self.costs(cost, criterion)?.concat();
        costs.retain(|it| it.is_finite());
        median(&costs)
    }

    /// Over all its faults.
    pub(crate) fn tally(&self) -> Tally {
        self.tallies(|_| "").remove(0)
    }

    /// For each group of its faults, in the order of their first faults.
    pub(crate) fn tallies<'k>(
        &self,
        group: impl Fn(&'a MeasuredCell<'a>) -> &'k str,
    ) -> Vec<Tally> {
        use Criterion::{Correct, HeldOut, Plausible, SameTree};

        let groups = Groups::new(self.cells.iter().copied(), |cell| [group(cell)]);
        let is_met =
            |cell: &MeasuredCell, criterion| cell.runs_meeting(criterion).is_some_and(|it| it > 0);
        let columns = [Plausible, HeldOut, SameTree, Correct].map(|criterion| {
            (
                groups.sums(|cell| is_met(cell, criterion).into()),
                groups.sums(|cell| cell.runs_meeting(criterion).is_some().into()),
                groups.means(|cell| rate(cell, criterion)),
            )
        });
        let judged = groups.means(|it| rate(it, Correct).and(rate(it, Plausible)));
        let tally = |(at, judged): (usize, Option<f64>)| Tally {
            met: (columns.each_ref())
                .map(|(met, told, rates)| Some((met[at], told[at] as f64 * rates[at]?))),
            precision: columns[Correct as usize].2[at]
                .zip(judged.filter(|&it| it > 0.0))
                .map(|(correct, plausible)| correct / plausible),
        };
        judged.into_iter().enumerate().map(tally).collect()
    }
}

/// The faults of a group that a row mends. Each count is absent where nothing can tell.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    met: [Option<(u64, f64)>; 4],
    /// The share of the runs' plausible patches that are correct. As a share of the faults that
    /// any run mends, it would rise with the number of runs.
    pub(crate) precision: Option<f64>,
}

impl Tally {
    /// In any of its runs.
    pub(crate) fn faults(&self, criterion: Criterion) -> Option<u64> {
        Some(self.met[criterion as usize]?.0)
    }

    /// On average, with one run on each fault.
    pub(crate) fn per_run(&self, criterion: Criterion) -> Option<f64> {
        Some(self.met[criterion as usize]?.1)
    }
}

fn rate(cell: &MeasuredCell, criterion: Criterion) -> Option<f64> {
    Some(cell.runs_meeting(criterion)? as f64 / cell.searched.len() as f64)
}
