//! Tells a run that the machine spoilt from one that failed by itself.
//!
//! Trouble is never a verdict. A full disk or a failed fork looks like any other failure of a test,
//! and taken for one it would lose a repair, and be cached. So after any failure the machine is
//! examined. If it is short of something, the run is repeated, and the last try ends in an error.
//! If only the run's own words suggest trouble, the failure counts once it has come again.

use std::time::{Duration, Instant};

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::shortage::{can_start_threads, is_over_quota, last_killed_for_memory};
use regraft_sandbox::{LEAST_FREE, MIB};

use crate::project::PreparedProject;
use crate::run::{Run, said};

/// What is waited before each try of a run. A shortage is often another candidate's doing.
const PAUSES: [Duration; 4] = [
    Duration::ZERO,
    Duration::ZERO,
    Duration::from_millis(300),
    Duration::from_secs(2),
];

const DISK_FULL: [&str; 2] = ["No space left on device", "database or disk is full"];
const OVER_QUOTA: &str = "Disk quota exceeded";
const NO_PROCESS: [&str; 6] = [
    "Resource temporarily unavailable",
    "can't start new thread",
    "unable to create native thread",
    "Cannot fork",
    "Cannot allocate memory",
    "Too many open files in system",
];
/// How shells, `make`, compilers and Python report that a child was killed.
const KILLED: [&str; 3] = ["Killed", "SIGKILL", "signal 9"];

pub(super) enum Trouble {
    None,
    /// It may be the machine's doing or the candidate's. If it comes so many times, it counts.
    Suspected(usize),
    /// With what to tell the user.
    Found(String),
}

/// The result of the first try that can be believed. Each `attempt` is to wait the given time first.
pub(super) fn until_sound<T>(
    mut attempt: impl FnMut(Duration) -> Result<(T, Trouble)>,
) -> Result<T> {
    let mut cause = String::new();
    for (tries, pause) in (1..).zip(PAUSES) {
        match attempt(pause)? {
            (_, Trouble::Found(found)) => {
                tracing::debug!("a run is repeated: {found}");
                cause = found;
            }
            (_, Trouble::Suspected(times)) if tries < times => {}
            (result, _) => return Ok(result),
        }
    }
    Err(std::io::Error::other(format!("the tests could not be run: {cause}")).into())
}

/// Examines a run that began at `started`, once its files have been removed.
pub(super) fn diagnose(project: &PreparedProject, run: &Run, started: Instant) -> Trouble {
    if run.outcome.passed() && run.outcome.message.is_empty() {
        return Trouble::None;
    }
    let said = said(run);
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let allowed = project.limits.disk_mb.saturating_mul(MIB);
    let needed = if says(&DISK_FULL) {
        allowed.max(LEAST_FREE)
    } else {
        LEAST_FREE
    };
    let has_crashed = run.outcome.ending == Ending::Crash
        || run
            .outcome
            .failures()
            .any(|it| it.status == TestStatus::Crashed);
    let has_children = !project.can_fork() || run.outcome.failures().any(|it| it.spawned);
    if let Some(shortage) = project.sandbox().scratch().shortage(needed) {
        Trouble::Found(shortage)
    } else if says(&[OVER_QUOTA]) && is_over_quota() {
        Trouble::Found(
            "your disk quota is used up; make room, or set TMPDIR to another folder".into(),
        )
    } else if says(&NO_PROCESS) && !can_start_threads() {
        Trouble::Found("this machine allows no more processes; end some, or lower --jobs".into())
    } else if (has_crashed || has_children)
        && last_killed_for_memory().is_some_and(|it| it > started)
    {
        Trouble::Found("this machine ran out of memory; lower --jobs or `limits.memory_mb`".into())
    } else if run.killed {
        Trouble::Suspected(3)
    } else if has_crashed || says(&DISK_FULL) || says(&NO_PROCESS) || has_children && says(&KILLED)
    {
        Trouble::Suspected(2)
    } else {
        Trouble::None
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::Error;

    use super::*;

    /// The number of the try that counts, and the pauses that were asked for.
    fn tries(trouble: impl Fn(usize) -> Trouble) -> (Result<usize>, Vec<Duration>) {
        let mut pauses = Vec::new();
        let result = until_sound(|pause| {
            pauses.push(pause);
            Ok((pauses.len(), trouble(pauses.len())))
        });
        (result, pauses)
    }

    #[test]
    fn a_shortage_is_waited_out_or_is_an_error() {
        let full = || Trouble::Found("the disk is full".into());
        let (passing, _) = tries(|count| if count < 4 { full() } else { Trouble::None });
        assert_eq!(passing.unwrap(), 4);
        let (lasting, pauses) = tries(|_| full());
        assert!(matches!(lasting, Err(Error::Io(it)) if it.to_string().contains("disk is full")));
        assert_eq!(pauses, PAUSES);
    }

    #[test]
    fn a_suspect_failure_counts_once_it_has_come_again() {
        assert_eq!(tries(|_| Trouble::None).0.unwrap(), 1);
        assert_eq!(tries(|_| Trouble::Suspected(2)).0.unwrap(), 2);
        assert_eq!(tries(|_| Trouble::Suspected(3)).0.unwrap(), 3);
    }
}
