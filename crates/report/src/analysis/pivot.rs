//! Cells laid out with their levels side by side.

use super::cell::MeasuredCell;
use crate::grouping::group_by;
use crate::record::ANY_LEVEL;

/// The cells that share a row.
pub(crate) struct PivotRow<'a>(pub(crate) Vec<&'a MeasuredCell<'a>>);

impl<'a> PivotRow<'a> {
    /// The cell whose values name the row.
    pub(crate) fn first(&self) -> &'a MeasuredCell<'a> {
        self.0[0]
    }

    pub(crate) fn at(&self, level: &str) -> Option<&'a MeasuredCell<'a>> {
        self.all_at(level).next()
    }

    /// A row that pools several faults has a cell of each at a level. Cells of any level stand in
    /// where there is none.
    pub(crate) fn all_at(&self, level: &str) -> impl Iterator<Item = &'a MeasuredCell<'a>> {
        let has_own = self.0.iter().any(|cell| cell.value("level") == level);
        let level = if has_own { level } else { ANY_LEVEL };
        let cells = self.0.iter().copied();
        cells.filter(move |cell| cell.value("level") == level)
    }
}

/// A row for each combination of values in `dimensions`. A cell that ignores an axis joins, last,
/// the row of each of its values.
pub(crate) fn pivot<'a>(
    cells: impl IntoIterator<Item = &'a MeasuredCell<'a>>,
    dimensions: &[&str],
) -> Vec<PivotRow<'a>> {
    let groups = group_by(cells, |cell| cell.values(dimensions));
    let joins = |general: &[&MeasuredCell], specific: &[&MeasuredCell]| {
        !std::ptr::eq(general, specific) && general[0].stands_for(specific[0], dimensions)
    };
    let named = (groups.iter()).filter(|row| !groups.iter().any(|other| joins(row, other)));
    let rows = named.map(|row| {
        let joining = groups.iter().filter(|other| joins(other, row)).flatten();
        PivotRow(row.iter().chain(joining).copied().collect())
    });
    rows.collect()
}
