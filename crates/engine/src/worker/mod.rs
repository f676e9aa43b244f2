//! Running one variant in a clean view or copy of the project.
//!
//! A [`Pool`] lends each run a worker: a `Folder` in which the tests see the project,
//! and perhaps a warm process to fork from. Afterwards nothing of the run is left alive, and the
//! folder is either restored or thrown away, so no candidate sees what another did.

mod attempt;
mod built;
mod cases;
mod checkpoints;
mod command;
mod compiler;
mod copy;
mod exchange;
mod folder;
mod late_fork;
mod launch;
mod layer;
mod layout;
mod pool;
mod session;
mod spec;
mod stamp;
mod starter;
mod trouble;
mod workspace;

pub(crate) use self::built::Built;
pub(crate) use self::command::{Invocation, UNKNOWN_HELPER_LIMIT};
pub(crate) use self::compiler::Compilers;
pub(crate) use self::folder::Folder;
pub(crate) use self::late_fork::LateFork;
pub(crate) use self::launch::Role;
pub(crate) use self::pool::Pool;
pub(crate) use self::spec::WorkerSpec;
pub(crate) use self::starter::Start;
pub use self::workspace::{Access, Halt, TimeLimit, Workspace};
