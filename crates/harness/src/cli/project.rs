//! The arguments of every command that works on a user's project.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::setup::{Loaded, names_fault};

#[derive(clap::Args)]
pub(super) struct ProjectArgs {
    /// A project's root, or the file of a subject or a fault
    #[arg(default_value = ".", value_name = "PROJECT")]
    pub(super) path: PathBuf,
    /// A file, folder or glob of the source to work on [default: all Python files but tests]
    #[arg(long, value_name = "PATH")]
    target: Vec<String>,
    /// Arguments for pytest or unittest
    #[arg(last = true, value_name = "TEST_ARGS")]
    test_args: Vec<String>,
}

impl ProjectArgs {
    pub(super) fn load(&self, python: Option<&str>) -> Result<Loaded> {
        Ok(Loaded::new(
            &self.path,
            &self.target,
            &self.test_args,
            python,
        )?)
    }

    pub(super) fn check_apply(&self, apply: bool) -> Result<()> {
        ensure!(
            !apply || !names_fault(&self.path),
            "--apply needs a project's folder; a fault's files exist only in Regraft's copies"
        );
        Ok(())
    }
}

/// Reads a time limit.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    (seconds.filter(|&it| 0.0 < it && it <= 1e6))
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0 and up to 1000000")
}
