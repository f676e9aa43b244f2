//! Running one variant in a clean view or copy of the project.
//!
//! A [`Pool`](pool::Pool) lends each run a worker: a `Folder` in which the tests see the project,
//! and perhaps a warm process to fork from. Afterwards nothing of the run is left alive, and the
//! folder is either restored or thrown away, so no candidate sees what another did.

mod attempt;
pub(crate) mod command;
pub(crate) mod compiler;
mod copy;
pub(crate) mod folder;
pub(crate) mod launch;
mod layer;
mod layout;
pub(crate) mod pool;
mod session;
pub(crate) mod spec;
mod stamp;
mod trouble;
