//! Containment for a command that is no candidate's tests.

use std::io::{ErrorKind, Read};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use regraft_core::{Error, Result};

use super::contain::{Contained, Workplace, Yard};
use super::limits::{MIB, ResourceLimits, change_soft_limit};
use super::sandbox::Sandbox;
use super::scratch::OwnedFolder;

const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

/// A temporary folder, and one command at a time that is contained in it as a candidate is.
///
/// Dropping it ends the command with all its descendants, and removes the folder.
#[derive(Debug)]
pub struct SandboxedCommand {
    // Dropped in this order.
    running: Option<Contained>,
    folder: OwnedFolder,
    sandbox: Sandbox,
}

/// How the command of a [`SandboxedCommand`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// By itself, with this code.
    Code(i32),
    /// By a signal.
    Signal,
    /// It was ended at its time limit.
    Timeout,
}

impl SandboxedCommand {
    /// An empty folder, with nothing running.
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        Ok(Self {
            running: None,
            folder: sandbox.scratch().folder()?,
            sandbox: sandbox.clone(),
        })
    }

    /// The folder: where a command starts, and the only place where it may write.
    pub fn path(&self) -> &Path {
        &self.folder.0
    }

    /// Starts `command`, after ending the last one. The limits on reserved memory, file size and
    /// open files hold; the others need the polling that only candidates get.
    pub fn start(&mut self, mut command: Command, limits: &ResourceLimits) -> Result<()> {
        self.running = None;
        let folder = &self.folder.0;
        command.current_dir(folder).env("TMPDIR", folder);
        let bytes = limits.memory_mb.saturating_mul(MIB);
        // SAFETY: the closure makes only system calls.
        unsafe {
            command.pre_exec(move || {
                change_soft_limit(libc::RLIMIT_DATA as libc::c_int, |_| bytes);
                Ok(())
            })
        };
        let place = Workplace::Folder(Yard::new(folder));
        self.running = Some(self.sandbox.protections().spawn(command, place, limits)?);
        Ok(())
    }

    /// Gives the command `limit` to end, and then ends it.
    ///
    /// # Panics
    ///
    /// If no command has been started since the last wait.
    pub fn wait(&mut self, limit: Duration) -> Result<Exit> {
        let mut running = self.running.take().expect("a command was started");
        let mut end = running.end_signal()?;
        end.set_read_timeout(Some(INTERRUPT_CHECK))?;
        let start = Instant::now();
        while !self.sandbox.is_interrupted() {
            match end.read(&mut [0]).map_err(|error| error.kind()) {
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) if start.elapsed() < limit => {}
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => return Ok(Exit::Timeout),
                _ => return Ok(running.exit_code().map_or(Exit::Signal, Exit::Code)),
            }
        }
        Err(Error::Interrupted)
    }
}
