//! The weights that a subject gives its lines, in a table or as coverage that it measures itself.

mod given;
mod lcov;
mod table;
mod targets;

pub use given::Given;
pub use lcov::Traces;
pub use table::locate;
pub use targets::Targets;
