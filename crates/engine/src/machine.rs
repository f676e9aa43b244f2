//! The sandbox, the levers and the agent's files, which all of a run's engines share.

use std::ffi::OsStr;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use regraft_core::Result;
use regraft_sandbox::Sandbox;

use crate::agent_files::{AGENT, COMPILER, COMPILERS};
use crate::levers::{Lever, Levers};

/// The resources on which candidates run. Clones share them.
#[derive(Clone, Debug)]
pub struct Machine {
    sandbox: Sandbox,
    levers: Levers,
    /// Variables that no test gets.
    secrets: Arc<[String]>,
}

impl Machine {
    /// Keeps `jobs` processors busy, using the given levers; with none, it is the plain engine.
    ///
    /// Logs a warning if this system cannot contain candidates fully. Setting
    /// `REGRAFT_CONTAINMENT` to `copy` does without views, and `basic` also without namespaces and
    /// Landlock.
    pub fn new(jobs: usize, levers: Levers) -> Result<Self> {
        let sandbox = Sandbox::new(jobs, levers.has(Lever::Overlap))?;
        let machine = Self {
            sandbox,
            levers,
            secrets: Arc::default(),
        };
        fs_err::create_dir_all(machine.agent_file("regraft_agent"))?;
        for (path, text) in AGENT {
            fs_err::write(machine.agent_file(path), text)?;
        }
        fs_err::create_dir(machine.agent_file("compilers"))?;
        for name in COMPILERS {
            let path = machine.agent_file("compilers").join(name);
            fs_err::write(&path, COMPILER)?;
            fs_err::set_permissions(path, Permissions::from_mode(0o755))?;
        }
        Ok(machine)
    }

    /// Keeps these variables from the tests of projects that are prepared on it from now on.
    #[doc(hidden)]
    #[must_use]
    pub fn with_secrets(self, names: Vec<String>) -> Self {
        let secrets = names.into();
        Self { secrets, ..self }
    }

    pub(crate) fn is_secret(&self, name: &OsStr) -> bool {
        self.secrets.iter().any(|it| name == it.as_str())
    }

    pub(crate) fn without(&self, lever: Lever) -> Self {
        Self {
            levers: self.levers.without(lever),
            ..self.clone()
        }
    }

    /// How many processors this process may use.
    pub fn all_processors() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    /// How many processors it keeps busy.
    pub fn jobs(&self) -> usize {
        self.sandbox.jobs()
    }

    /// The levers in use.
    pub fn levers(&self) -> Levers {
        self.levers
    }

    /// What a candidate could still do on this system; empty where containment is full.
    pub fn containment_gaps(&self) -> Vec<&'static str> {
        self.sandbox.protections().gaps()
    }

    /// Whether tests can run at their project's own path, and need no copy of it.
    pub fn has_views(&self) -> bool {
        self.sandbox.protections().has_views()
    }

    /// Whether more work could start at once.
    #[doc(hidden)]
    pub fn has_idle_processor(&self) -> bool {
        self.sandbox.limiter().has_vacancy()
    }

    /// Ends all running candidates. Work under way or begun later fails with
    /// [`Error::Interrupted`](regraft_core::Error::Interrupted).
    pub fn interrupt(&self) {
        self.sandbox.limiter().interrupt.set();
    }

    /// Lets new work start after [`Machine::interrupt`], once the interrupted work has ended.
    #[doc(hidden)]
    pub fn resume(&self) {
        self.sandbox.limiter().interrupt.clear();
    }

    /// Whether it is interrupted.
    pub fn is_interrupted(&self) -> bool {
        self.sandbox.is_interrupted()
    }

    /// Where its processes run.
    #[doc(hidden)]
    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub(crate) fn agent_file(&self, name: &str) -> PathBuf {
        self.sandbox.scratch().path().join("agent").join(name)
    }
}
