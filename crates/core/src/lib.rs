//! Source files, the edits that patch them, and what tests show of them.
//!
//! Nothing here parses a language or starts a process. A [`source::Language`] supplies the syntax.

pub mod coverage;
pub mod diff;
mod error;
pub mod file;
pub mod names;
pub mod outcome;
pub mod patch;
pub mod source;
mod structure;
pub mod syntax;
pub mod text;
pub mod weights;

pub use error::{Error, Result, last_lines};
