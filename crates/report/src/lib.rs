//! Tables, statistics and figures, made from stored records alone.
//!
//! [`write()`] makes the whole report of an [`Experiment`], and [`summary`] its headline table.
//! Both accept an experiment whose trials have not all finished, and say so in what they make.

mod analysis;
mod error;
mod figures;
pub mod findings;
mod output;
mod page;
mod published;
pub mod record;
mod stats;
mod table;
mod tables;

use std::path::Path;

use crate::analysis::Analysis;
pub use crate::error::Error;
pub use crate::published::read_published;
use crate::record::Experiment;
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
/// place of any earlier report. Other files there are kept.
pub fn write(experiment: &Experiment, dir: &Path, options: Options) -> Result<(), Error> {
    output::write(experiment, dir, options)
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
