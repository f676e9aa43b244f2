//! Source files, divided into the points that edits address.

mod file;
mod level;
mod observations;
pub mod plan;
mod program;

pub use file::{
    Ingredient, Language, Parsed, ParsedFile, SourceFile, Tree, check_size, tree_identity,
};
pub use level::Level;
pub use observations::{Observations, Observed, Seen};
pub use program::{Point, PointId, PointOptions, Program};

pub use crate::structure::{Statement, StatementKind, Structure};
