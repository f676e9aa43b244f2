//! The arguments of every command that works on a user's project.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use regraft_subject::project::Project;
use regraft_subject::{Fault, discover};

use crate::problem::fault_at;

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
    /// The project, with its fault in its targets if a file describes one.
    pub(super) fn open(&self, python: Option<&str>) -> Result<Project> {
        match self.fault()? {
            Some(fault) => Ok(fault.apply(&fault.subject().prepare(python)?)?),
            None => Ok(discover(&self.path, &self.target, python, &self.test_args)?),
        }
    }

    pub(super) fn check_apply(&self, apply: bool) -> Result<()> {
        ensure!(
            !apply || self.fault()?.is_none(),
            "--apply needs a project's folder; a fault's files exist only in Regraft's copies"
        );
        Ok(())
    }

    /// The fault that the path names, unless it is a folder.
    pub(super) fn fault(&self) -> Result<Option<Fault>> {
        Ok(fault_at(&self.path, &self.target, &self.test_args)?)
    }
}

/// Reads a time limit.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    (seconds.filter(|&it| 0.0 < it && it <= 1e6))
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0 and up to 1000000")
}
