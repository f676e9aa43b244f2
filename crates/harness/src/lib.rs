//! The `regraft` command: search-based repair of Python programs, and experiments on it.

mod cli;
mod experiment;
mod improve;
pub mod repair;
mod seeding;

pub use cli::main;
