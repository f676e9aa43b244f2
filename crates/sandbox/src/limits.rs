//! Bounds on memory, files, output and processes.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde::Serialize;

/// The bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;

/// Bounds on what one candidate may use, apart from time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ResourceLimits {
    /// Memory of each process, in MiB.
    pub memory_mb: u64,
    /// Size of any one file, in MiB.
    pub file_mb: u64,
    /// Growth of the copy and the temporary folder together, in MiB.
    pub disk_mb: u64,
    /// Standard output and error together, in MiB.
    pub output_mb: u64,
    /// Processes alive at once.
    pub processes: u64,
    /// The soft limit on open files.
    pub open_files: u64,
}

impl Default for ResourceLimits {
    fn default() -> Self {
        Self {
            memory_mb: 2048,
            file_mb: 128,
            disk_mb: 512,
            output_mb: 32,
            processes: 256,
            open_files: 1024,
        }
    }
}

impl ResourceLimits {
    /// Sets this process's soft limits, as far as the hard ones allow. None of them counts the
    /// memory in use, as opposed to the address space that a sanitizer or a JVM reserves, so that
    /// limit is polled. Does not allocate.
    pub(crate) fn impose(&self) {
        for (resource, wanted) in [
            (libc::RLIMIT_FSIZE, self.file_mb.saturating_mul(MIB)),
            (libc::RLIMIT_NOFILE, self.open_files),
            (libc::RLIMIT_CORE, 0),
        ] {
            change_soft_limit(resource as libc::c_int, |_| wanted);
        }
    }
}

/// Keeps a command and its descendants from making POSIX message queues, which only Linux limits.
pub fn forbid_message_queues(command: &mut Command) {
    let forbid = || {
        #[cfg(target_os = "linux")]
        change_soft_limit(libc::RLIMIT_MSGQUEUE as libc::c_int, |_| 0);
        Ok(())
    };
    // SAFETY: the closure makes only system calls.
    unsafe { command.pre_exec(forbid) };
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
