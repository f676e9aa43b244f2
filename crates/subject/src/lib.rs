//! Subjects and their faults, as users describe them in YAML, and the projects that they become.

pub mod beyond;
pub mod cache;
pub mod csv_file;
mod diff;
mod discover;
mod django;
mod edit;
mod fault;
mod lending;
mod locate;
mod origin;
pub mod project;
mod pyggi;
mod python;
pub mod results;
mod seeding;
mod subject;
mod targets;
mod testing;
mod text;
pub mod weights;
pub mod yaml;

pub use discover::discover;
pub use fault::{Fault, edited};
pub use locate::locate;
pub use python::find_python;
pub use seeding::{Seeding, checksum};
pub use subject::Subject;
pub use targets::find_targets;
