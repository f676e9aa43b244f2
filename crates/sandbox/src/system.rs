//! System calls that the standard library lacks, so that no other crate needs unsafe code.

use std::os::fd::AsRawFd;
use std::time::Duration;

/// Whether there is something to read, or the end, within `wait`.
pub fn is_readable(source: &impl AsRawFd, wait: Duration) -> bool {
    let mut wanted = libc::pollfd {
        fd: source.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    };
    let milliseconds = wait.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: the pointer is to one live value.
    unsafe { libc::poll(&mut wanted, 1, milliseconds) > 0 }
}

/// Has the command sent SIGTERM when the thread that starts it ends.
#[cfg(target_os = "linux")]
pub fn end_with_this_thread(command: &mut std::process::Command) {
    use std::os::unix::process::CommandExt;

    // SAFETY: `prctl` is a bare system call, and takes no pointer here.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM, 0, 0, 0);
            Ok(())
        });
    }
}

/// The processor time of this process and of its children that have ended.
pub fn processor_time() -> Duration {
    let used = |who| {
        // SAFETY: the structure is plain numbers, and the pointer is to a live one.
        unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            time_used(&usage)
        }
    };
    used(libc::RUSAGE_SELF) + used(libc::RUSAGE_CHILDREN)
}

pub(crate) fn time_used(usage: &libc::rusage) -> Duration {
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

pub(crate) fn thread_time() -> Duration {
    read_clock(libc::CLOCK_THREAD_CPUTIME_ID)
}

/// The processor time of a process's own threads. Nothing if it has gone.
pub(crate) fn own_time(process: u32) -> Duration {
    // Linux names a process's clock by the complement of its id, above two bits for "time on a processor".
    read_clock((!process << 3 | 2) as libc::clockid_t)
}

fn read_clock(clock: libc::clockid_t) -> Duration {
    // SAFETY: the structure is plain numbers, and the pointer is to a live one.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(clock, &mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Gives freed memory back to the system. glibc would keep the peak of each of its many arenas.
#[doc(hidden)]
pub fn release_free_memory() {
    // SAFETY: it takes no pointer, and locks each arena.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
