//! Tables, statistics and figures, made from stored records alone.
//!
//! [`write()`] makes the whole report of an [`Experiment`](record::Experiment), as a [`Style`] says.
//! It accepts an experiment whose trials have not all finished, and says so in what it makes.

mod analysis;
mod contents;
mod error;
mod figures;
pub mod findings;
mod folder;
mod format;
mod grouping;
mod headline;
mod labels;
mod layout;
mod macros;
mod options;
mod output;
mod overview;
mod page;
pub mod record;
mod stats;
mod style;
mod table;
mod tables;

pub use crate::error::Error;
pub use crate::figures::plot_front;
pub use crate::folder::MANIFEST;
pub use crate::headline::Headline;
pub use crate::labels::{Label, PatchName};
pub use crate::options::Options;
pub use crate::output::{check_folder, check_style, write, write_excerpt};
pub use crate::overview::Overview;
pub use crate::style::{Cost, Criterion, Font, Selector, Style};
pub use crate::table::Table;
pub use crate::tables::findings::findings_tables;
