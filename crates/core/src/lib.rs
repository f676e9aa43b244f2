//! Programs, patches, and the engines that test them.

pub mod coverage;
mod error;
pub mod patch;
pub mod project;
pub mod source;
pub mod weights;

pub use error::{Error, Result};
