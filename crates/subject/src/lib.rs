//! Subjects and their faults, as users describe them in YAML, and the projects that they become.

mod answer;
pub mod beyond;
pub mod cache;
pub mod cases;
pub mod csv_file;
mod discover;
mod django;
mod fault;
mod fix;
pub mod folders;
mod held_out;
pub mod history;
pub mod import;
mod lending;
pub mod line_edit;
mod locate;
mod mining;
mod origin;
pub mod project;
mod pyggi;
mod python;
mod relocate;
mod requires;
pub mod results;
mod seeding;
mod selection;
mod setup;
mod subject;
mod targets;
mod test_files;
mod testing;
pub mod weights;
mod written_edit;
pub mod yaml;

pub use answer::Versions;
pub use discover::discover;
pub use fault::Fault;
pub use locate::locate;
pub use python::find_python;
// Languages register themselves, so they need only be linked.
use regraft_languages as _;
pub use relocate::relocate;
pub use seeding::{Seeding, checksum};
pub use subject::Subject;
pub use targets::find_targets;
pub use test_files::PYTEST_SETTINGS;
