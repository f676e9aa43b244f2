//! Running one variant in a clean view or copy of the project.

mod agent;
pub(super) mod attempt;
pub(super) mod command;
pub(super) mod compiler;
mod copy;
pub(super) mod environment;
pub(super) mod folder;
pub(super) mod launch;
mod layer;
pub(super) mod layout;
pub(super) mod pool;
pub(super) mod protocol;
pub(super) mod session;
pub(super) mod stamp;
pub(super) mod template;
mod trouble;
pub(super) mod world;
