//! Which cells look alike in a figure.

use super::canvas::Symbol;
use crate::analysis::{Analysis, MeasuredCell};
use crate::grouping::group_by;

/// The cells that differ only in their fault, and so share a name and a symbol.
pub(super) struct Series<'a> {
    /// The dimensions that tell them apart.
    pub(super) dimensions: Vec<&'a str>,
    pub(super) members: Vec<(String, Vec<&'a MeasuredCell<'a>>)>,
    levels: Vec<&'a str>,
}

impl<'a> Series<'a> {
    pub(super) fn new(analysis: &'a Analysis<'a>) -> Self {
        let mut dimensions = analysis.dimensions();
        dimensions.retain(|&name| name == "level" || analysis.values(name).len() > 1);
        let groups = group_by(&analysis.cells, |cell| [cell.describe(&dimensions)]).into_iter();
        let members = groups
            .map(|cells| (cells[0].describe(&dimensions), cells))
            .collect();
        Self {
            dimensions,
            members,
            levels: analysis.values("level"),
        }
    }

    /// With more series than symbols, a symbol stands for a level.
    pub(super) fn symbol(&self, cell: &MeasuredCell) -> Symbol {
        let name = cell.describe(&self.dimensions);
        let index = match self.members.len() > Symbol::SERIES.len() {
            true => self.levels.iter().position(|&it| it == cell.value("level")),
            false => self.members.iter().position(|it| it.0 == name),
        };
        Symbol::SERIES[index.unwrap_or(0) % Symbol::SERIES.len()]
    }
}
