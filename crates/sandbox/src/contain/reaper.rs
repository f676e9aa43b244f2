//! The process that stands between the harness and a command, so that nothing outlives its run.
//!
//! All of this runs between `fork` and `exec` in a copy of a threaded process, so it may not
//! allocate or take a lock.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};

use libc::{c_int, pid_t};

pub(super) fn check(result: c_int) -> io::Result<c_int> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// Forks. The child returns; the parent only passes on its exit status.
#[cfg(target_os = "linux")]
pub(super) fn continue_in_child() -> io::Result<()> {
    // SAFETY: system calls on valid pointers, in a process that has one thread.
    unsafe {
        let child = check(libc::fork())?;
        if child != 0 {
            close_from(0);
            let mut status = 0;
            libc::waitpid(child, &mut status, 0);
            libc::_exit(exit_code(status));
        }
    }
    Ok(())
}

/// Forks. The child returns, to become the command. The parent waits until the command ends or
/// the harness lets go of `lifeline`, even by dying, and then kills everything below itself.
pub(super) fn stand_by(lifeline: RawFd) -> io::Result<()> {
    extern "C" fn wake(_: c_int) {}
    // SAFETY: system calls on valid pointers, in a process that has one thread.
    unsafe {
        adopt_orphans();
        libc::signal(libc::SIGCHLD, wake as *const () as libc::sighandler_t);
        let command = check(libc::fork())?;
        if command == 0 {
            // Without a PID namespace, a candidate can kill its reaper.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL, 0, 0, 0);
            return check(libc::setpgid(0, 0)).map(drop);
        }
        libc::dup2(lifeline, 0);
        close_from(1);
        let mut all_but_children = all_signals();
        libc::sigdelset(&mut all_but_children, libc::SIGCHLD);
        let mut code = None;
        while code.is_none() {
            let mut status = 0;
            match libc::waitpid(-1, &mut status, libc::WNOHANG) {
                ended if ended == command => code = Some(exit_code(status)),
                0 => {
                    let mut readable = MaybeUninit::zeroed().assume_init();
                    libc::FD_SET(0, &mut readable);
                    let none = null_mut();
                    if libc::pselect(1, &mut readable, none, none, null(), &all_but_children) > 0 {
                        break;
                    }
                }
                -1 => break,
                _ => {}
            }
        }
        // The kernel empties a PID namespace when its first process ends.
        if libc::getpid() != 1 {
            kill_descendants(command);
        }
        libc::_exit(code.unwrap_or(128 + libc::SIGKILL))
    }
}

/// Keeps signals, from a terminal or a candidate, away from the reaper.
pub(super) fn block_signals() {
    // SAFETY: the set is initialised.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &all_signals(), null_mut()) };
}

/// Ignored and blocked signals survive `exec`, and a shell ignores some for background jobs.
pub(super) fn restore_signals() {
    // SAFETY: the set is initialised before it is read.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), null_mut());
    }
}

/// Descriptors that the harness itself inherited would lead a candidate out of its folder.
pub(super) fn withhold_descriptors() {
    // SAFETY: neither call takes a pointer, or closes anything before `exec`.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(
            libc::SYS_close_range,
            3,
            c_int::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        ) == 0
        {
            return;
        }
        for descriptor in 3..libc::getdtablesize() {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
    }
}

/// Makes this process the parent of its orphaned descendants, daemons included.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    }
}

fn all_signals() -> libc::sigset_t {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigfillset` initialises the set.
    unsafe {
        libc::sigfillset(set.as_mut_ptr());
        set.assume_init()
    }
}

fn exit_code(status: c_int) -> c_int {
    if libc::WIFEXITED(status) {
        libc::WEXITSTATUS(status)
    } else {
        128 + libc::WTERMSIG(status)
    }
}

/// A reaper never calls `exec`, so it must itself close the harness's other descriptors.
pub(super) unsafe fn close_from(first: c_int) {
    // SAFETY: the caller uses none of these descriptors again.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::getdtablesize() {
            libc::close(descriptor);
        }
    }
}

/// Kills the command's group, and then each orphan that this brings, until none is left.
unsafe fn kill_descendants(command: pid_t) {
    // SAFETY: only this process's own children are signalled, and they are not yet reaped.
    unsafe {
        libc::killpg(command, libc::SIGKILL);
        loop {
            let mut list = [0_u8; 4096];
            let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
            let length = libc::read(file, list.as_mut_ptr().cast(), list.len());
            libc::close(file);
            if length <= 0 {
                return;
            }
            let mut child: pid_t = 0;
            // Each id is followed by a space, so one that the buffer cut short is left for later.
            for &byte in &list[..length as usize] {
                if byte.is_ascii_digit() {
                    child = child * 10 + pid_t::from(byte - b'0');
                } else if child > 0 {
                    libc::kill(child, libc::SIGKILL);
                    child = 0;
                }
            }
            libc::wait(null_mut());
            while libc::waitpid(-1, null_mut(), libc::WNOHANG) > 0 {}
        }
    }
}
