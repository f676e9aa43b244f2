//! Programs, patches, and the engines that test them.

mod cache;
pub mod coverage;
pub mod csv_file;
mod error;
mod file;
pub mod outcome;
pub mod patch;
pub mod project;
pub mod results;
pub mod runner;
pub mod source;
pub mod subject;
pub mod weights;
pub mod yaml;

pub use error::{Error, Result};
