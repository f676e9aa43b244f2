//! Running one variant in a clean copy.

mod agent;
pub(super) mod attempt;
pub(super) mod command;
pub(super) mod compiler;
pub(super) mod environment;
pub(super) mod folder;
pub(super) mod launch;
pub(super) mod pool;
pub(super) mod protocol;
pub(super) mod session;
pub(super) mod stamp;
pub(super) mod template;
