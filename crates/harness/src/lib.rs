//! The `regraft` command: search-based repair of Python programs, and experiments on it.

// Parts of `cli` and `experiment` have no caller until there is a `run` command.
#![allow(dead_code)]

mod cli;
mod experiment;

pub use cli::main;
