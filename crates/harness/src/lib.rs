//! The `regraft` command: search-based repair of Python programs, and experiments on it.

mod cli;
mod experiment;
pub mod repair;

pub use cli::main;
