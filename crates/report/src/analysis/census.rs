//! What each census predicts, and whether the searches bear it out.

use super::compare::adjust;
use super::{Analysis, MeasuredCell};
use crate::record::Census;

/// A cell and its census.
pub(crate) struct CellCensus<'a> {
    pub(crate) cell: &'a MeasuredCell<'a>,
    pub(crate) census: &'a Census,
}

/// The censuses that have finished.
pub(crate) fn censuses<'a>(analysis: &'a Analysis<'a>) -> Vec<CellCensus<'a>> {
    let counted = |cell: &'a MeasuredCell<'a>| {
        let census = cell.searched.first()?.trial.census.as_ref()?;
        Some(CellCensus { cell, census })
    };
    analysis.cells.iter().filter_map(counted).collect()
}

/// A cell of searches beside the census of its fault, level and axes.
pub(crate) struct Prediction<'a> {
    pub(crate) cell: &'a MeasuredCell<'a>,
    /// Of one run's success.
    pub(crate) chance: f64,
    /// Whether the search can do nothing but draw single edits.
    pub(crate) exact: bool,
    pub(crate) binomial_p: f64,
    pub(crate) holm: Option<f64>,
}

pub(crate) fn predictions<'a>(analysis: &'a Analysis<'a>) -> Vec<Prediction<'a>> {
    let (censuses, alike) = (censuses(analysis), analysis.dimensions_but("algorithm"));
    let predict = |cell: &'a MeasuredCell<'a>| {
        let exact = match cell.value("algorithm") {
            _ if cell.planned.max_time.is_some() => return None,
            "random" => true,
            "tabu" => cell.planned.failing_tests == 1,
            _ => return None,
        };
        let predicts = |it: &&CellCensus| {
            it.cell.fault.id == cell.fault.id && it.cell.stands_for(cell, &alike)
        };
        let counted = censuses.iter().find(predicts)?;
        let chance = counted.census.chance(cell.planned.budget)?;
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
