//! Starting a command so that it harms nothing and leaves nothing behind.

mod enclosure;
mod keeper;
#[cfg(target_os = "linux")]
mod linux;

use std::io;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

pub use enclosure::{Enclosure, Exit};

use crate::project::ResourceLimits;

pub(crate) const MIB: u64 = 1 << 20;

/// The protections that this system offers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sandbox {
    namespaces: bool,
    write_rules: bool,
}

impl Sandbox {
    /// Process groups and resource limits, which every system has.
    pub(crate) const BASIC: Self = Self {
        namespaces: false,
        write_rules: false,
    };

    /// Tries each protection on a command that does nothing.
    pub(crate) fn strongest(folder: &Path) -> Self {
        let works = |sandbox: Self| {
            let mut nothing = Command::new("/bin/sh");
            nothing.args(["-c", ":"]);
            let started = sandbox.spawn(nothing, folder, &ResourceLimits::default());
            cfg!(target_os = "linux") && started.is_ok_and(|mut it| it.exit_code() == Some(0))
        };
        Self {
            namespaces: works(Self {
                namespaces: true,
                ..Self::BASIC
            }),
            write_rules: works(Self {
                write_rules: true,
                ..Self::BASIC
            }),
        }
    }

    /// What a candidate can still do here.
    pub(crate) fn gaps(self) -> Vec<&'static str> {
        let mut gaps = Vec::new();
        if !self.namespaces {
            gaps.push("see and signal your other processes (no PID namespace)");
        }
        if !self.write_rules {
            gaps.push("write outside its copy by an absolute path (no Landlock)");
        }
        if !cfg!(target_os = "linux") {
            gaps.push("leave a daemon running, or exceed the limits on memory and processes");
        }
        gaps
    }

    /// Starts `command` with leave to write only in `folder`.
    pub(crate) fn spawn(
        self,
        mut command: Command,
        folder: &Path,
        limits: &ResourceLimits,
    ) -> io::Result<Contained> {
        let (lifeline, far_end) = UnixStream::pair()?;
        let limits = *limits;
        #[cfg(target_os = "linux")]
        let (namespaces, rules) = (
            self.namespaces.then(|| linux::Namespaces::new(folder)),
            (self.write_rules)
                .then(|| linux::WriteRules::new(folder, self.namespaces))
                .map(|rules| rules.ok_or_else(|| io::Error::other("Landlock is not available")))
                .transpose()?,
        );
        let prepare = move || {
            keeper::block_signals();
            // SAFETY: the call takes no pointer.
            unsafe { libc::setsid() };
            #[cfg(target_os = "linux")]
            if let Some(namespaces) = &namespaces {
                namespaces.enter()?;
            }
            keeper::keep(far_end.as_raw_fd())?;
            keeper::restore_signals();
            keeper::adopt_orphans();
            keeper::withhold_descriptors();
            set_limits(&limits);
            #[cfg(target_os = "linux")]
            if let Some(rules) = &rules {
                rules.enforce()?;
            }
            Ok(())
        };
        // SAFETY: `prepare` makes only system calls; it neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        Ok(Contained {
            keeper: command.spawn()?,
            keepers: 1 + usize::from(self.namespaces),
            lifeline,
        })
    }
}

/// Sets the soft limits, as far as the hard ones allow.
fn set_limits(limits: &ResourceLimits) {
    for (resource, wanted) in [
        (libc::RLIMIT_DATA, limits.memory_mb.saturating_mul(MIB)),
        (libc::RLIMIT_FSIZE, limits.file_mb.saturating_mul(MIB)),
        (libc::RLIMIT_NOFILE, limits.open_files),
        (libc::RLIMIT_CORE, 0),
    ] {
        change_soft_limit(resource as libc::c_int, |_| wanted);
    }
}

pub(crate) fn change_soft_limit(resource: libc::c_int, change: impl Fn(u64) -> u64) {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the pointers are to a live value.
    unsafe {
        libc::getrlimit(resource as _, &mut limit);
        limit.rlim_cur = change(limit.rlim_cur).min(limit.rlim_max);
        libc::setrlimit(resource as _, &limit);
    }
}

/// A running command. Dropping it ends the command and all its descendants.
#[derive(Debug)]
pub(crate) struct Contained {
    keeper: Child,
    keepers: usize,
    lifeline: UnixStream,
}

impl Contained {
    /// The process at the top, and how many generations below it the command is.
    pub(crate) fn root(&self) -> (u32, usize) {
        (self.keeper.id(), self.keepers)
    }

    /// A socket that reaches its end when the command has ended.
    pub(crate) fn end_signal(&self) -> io::Result<UnixStream> {
        self.lifeline.try_clone()
    }

    /// Waits for the command. None if a signal ended it.
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        let code = self.keeper.wait().ok()?.code()?;
        (!(129..160).contains(&code)).then_some(code)
    }
}

impl Drop for Contained {
    fn drop(&mut self) {
        // Either fails only if the keeper has gone already.
        let _ = self.lifeline.shutdown(Shutdown::Both);
        if let Ok(None) = self.keeper.try_wait() {
            // Without a PID namespace, a candidate can stop its keeper.
            // SAFETY: the call takes no pointer, and the keeper is a child not yet reaped.
            unsafe { libc::kill(self.keeper.id() as libc::pid_t, libc::SIGCONT) };
        }
        let _ = self.keeper.wait();
    }
}
