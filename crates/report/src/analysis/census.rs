//! What each census predicts, and whether the searches bear it out.

use std::collections::HashMap;

use super::compare::adjust;
use super::{Analysis, Measures, grouped, stands_for};
use crate::record::Census;

/// A cell and its census.
pub(crate) struct Counted<'a> {
    pub(crate) cell: &'a Measures<'a>,
    pub(crate) census: &'a Census,
}

/// The censuses that have finished.
pub(crate) fn censuses<'a>(analysis: &'a Analysis<'a>) -> Vec<Counted<'a>> {
    let counted = |cell: &'a Measures<'a>| {
        let census = cell.searched.first()?.census.as_ref()?;
        Some(Counted { cell, census })
    };
    analysis.cells.iter().filter_map(counted).collect()
}

/// A cell of searches beside the census of its fault, level and axes.
pub(crate) struct Prediction<'a> {
    pub(crate) cell: &'a Measures<'a>,
    /// Of one run's success.
    pub(crate) chance: f64,
    /// Whether the search can do nothing but draw single edits.
    pub(crate) exact: bool,
    pub(crate) binomial_p: f64,
    pub(crate) holm: Option<f64>,
}

pub(crate) fn predictions<'a>(analysis: &'a Analysis<'a>) -> Vec<Prediction<'a>> {
    let place = |cell: &Measures<'a>| (&cell.cell.key.fault, &cell.cell.key.level);
    let censuses = HashMap::<_, _>::from_iter(grouped(censuses(analysis), |it| place(it.cell)));
    let axes = analysis.dimensions().split_off(2);
    let predict = |cell: &'a Measures<'a>| {
        let exact = match cell.value("algorithm") {
            "random" => true,
            "tabu" => cell.cell.failing_tests == 1,
            _ => return None,
        };
        let predicts = |it: &&Counted| stands_for(&it.cell.values(&axes), &cell.values(&axes));
        let counted = censuses.get(&place(cell))?.iter().find(predicts)?;
        let chance = counted.census.chance(cell.cell.budget)?;
        Some(Prediction {
            cell,
            chance,
            exact,
            binomial_p: cell.success().binomial_p(chance)?,
            holm: None,
        })
    };
    let mut rows: Vec<_> = analysis.cells.iter().filter_map(predict).collect();
    let dimensions = analysis.dimensions();
    adjust(
        &mut rows,
        |row| row.cell.values(&dimensions),
        |row| Some((row.binomial_p, &mut row.holm)),
    );
    rows
}

impl Census {
    /// The probability that one draw is a plausible edit.
    pub fn mass(&self) -> f64 {
        (self.plausible.iter()).fold(0.0, |mass, edit| mass + edit.probability)
    }

    /// The chance of a plausible edit within `budget` draws, if that is on the stored curve.
    pub fn chance(&self, budget: u64) -> Option<f64> {
        let complete = self.tried == self.edits;
        self.chances.get(&budget).copied().filter(|_| complete)
    }
}
