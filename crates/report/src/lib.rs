//! Tables, statistics and figures, made from stored records alone.
//!
//! [`write()`] makes the whole report of an [`Experiment`], and [`summary`] its headline table.
//! Both accept an experiment whose trials have not all finished, and say so in what they make.

mod analysis;
mod error;
mod figures;
pub mod findings;
mod folder;
mod output;
mod page;
pub mod record;
mod stats;
mod table;
mod tables;

use std::path::Path;

use crate::analysis::Analysis;
pub use crate::error::Error;
pub use crate::folder::MANIFEST;
use crate::record::{CellKey, Experiment};
pub use crate::table::Table;

/// What a report may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether to show patches as diffs. Without it they are edit lists alone, so the report can
    /// be published with none of the subject's text.
    pub quote_source: bool,
}

/// Writes `trials.csv`, `summary.csv`, `comparisons.csv`, `patches.csv`, `tables/`, `figures/`
/// and `report.html` into `dir`, and `plausible_edits.csv` and `fronts.csv` where they apply, in
/// place of any earlier report.
///
/// Only files that Regraft wrote, and that are unchanged since, are replaced or removed. If any
/// other is in the way, this fails and writes nothing.
pub fn write(experiment: &Experiment, dir: &Path, options: Options) -> Result<(), Error> {
    output::write(experiment, dir, options)
}

/// Fails if `dir` has a file that could be in the way of a report on these cells. It lets a run
/// stop before its trials, and not after them.
pub fn check_folder(dir: &Path, cells: &[&CellKey]) -> Result<(), Error> {
    output::check_folder(dir, cells)
}

/// The table of `summary.csv`: a row for each cell of the matrix.
pub fn summary(experiment: &Experiment) -> Result<Table, Error> {
    Ok(tables::cells::summary(&Analysis::new(experiment)?))
}

/// What the summary does not tell: the tables of `tables/census.csv` and
/// `tables/improvements.csv`, if they have rows.
pub fn supplements(experiment: &Experiment) -> Result<Vec<Table>, Error> {
    let analysis = Analysis::new(experiment)?;
    let mut tables = vec![
        tables::census::counts(&analysis),
        tables::findings::improvements(&analysis),
    ];
    tables.retain(|table| table.height > 0);
    Ok(tables)
}
