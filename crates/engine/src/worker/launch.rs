//! Starting one of the project's own programs in a worker's folder.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::folder::Folder;
use super::pool::Recipe;
use super::session::Session;
use regraft_core::{Error, Result};

/// What one of the project's programs is run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Tests,
    /// A build, or the writing of coverage.
    Helper,
}

impl Recipe {
    /// Starts one of the project's own programs in `folder`.
    pub(crate) fn start_program(
        &self,
        words: &[String],
        role: Role,
        folder: &Folder,
    ) -> Result<Session> {
        let Some((program, args)) = words.split_first() else {
            return Err(Error::Input("the test command is empty".into()));
        };
        let (bench, mut tries) = (&self.bench, 0);
        loop {
            let mut command;
            if role == Role::Tests && bench.measures_memory {
                command = bench.environment.command(&bench.project.python, folder)?;
                command
                    .args(["-I", "-S"])
                    .arg(bench.machine.agent_file("peak_memory.py"));
                command.arg(folder.peak_memory_file()).args(words);
            } else {
                command = bench.environment.command(Path::new(program), folder)?;
                command.args(args);
            }
            match self.spawn(command, false, folder) {
                // A process forked while the program was being written holds it open for a moment.
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < 100 => {
                    tries += 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                started => return started.map_err(|error| cannot_start(program, error)),
            }
        }
    }

    pub(super) fn spawn(
        &self,
        mut command: Command,
        is_agent: bool,
        folder: &Folder,
    ) -> io::Result<Session> {
        command.envs(
            self.hash_seed
                .map(|seed| ("PYTHONHASHSEED", seed.to_string())),
        );
        let (sandbox, limits) = (
            self.bench.machine.sandbox().protections(),
            &self.bench.project.limits,
        );
        Session::start(sandbox, command, is_agent, folder, limits)
    }
}

/// Only a program that is at fault is bad input. A failed fork is the machine's doing.
fn cannot_start(program: &str, error: io::Error) -> Error {
    use libc::{EACCES, EISDIR, ELOOP, ENOENT, ENOEXEC, ENOTDIR};
    if !matches!(
        error.raw_os_error(),
        Some(EACCES | EISDIR | ELOOP | ENOENT | ENOEXEC | ENOTDIR)
    ) {
        return io::Error::new(error.kind(), format!("cannot start `{program}`: {error}")).into();
    }
    let remedy = match error.kind() {
        ErrorKind::PermissionDenied => "; make it executable with `chmod +x`",
        ErrorKind::NotFound if program.contains('/') => {
            "; give its path from the project's root, and check a script's `#!` line and line endings"
        }
        ErrorKind::NotFound => "; install it, or write `./` before a program in the project",
        _ => "",
    };
    Error::Input(format!("cannot start `{program}`: {error}{remedy}"))
}
