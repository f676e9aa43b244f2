//! Tables, statistics and figures, made from stored records alone.
//!
//! [`write()`] makes the whole report of an [`Experiment`], and [`summary`] its headline table.
//! Both accept an experiment whose trials have not all finished, and say so in what they make.

mod analysis;
mod error;
mod figures;
pub mod findings;
mod folder;
mod format;
mod grouping;
mod layout;
mod output;
mod page;
pub mod record;
mod stats;
mod table;
mod tables;

use crate::analysis::Analysis;
pub use crate::error::Error;
pub use crate::figures::plot_front;
pub use crate::folder::MANIFEST;
pub use crate::output::{check_folder, write};
pub use crate::page::Options;
use crate::record::Experiment;
pub use crate::table::Table;
pub use crate::tables::findings::findings_tables;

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
