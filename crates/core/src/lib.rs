//! Programs, patches, and the engines that test them.

mod error;
pub mod project;

pub use error::{Error, Result};
