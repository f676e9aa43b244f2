//! Tells a run that the machine spoilt from one that failed by itself.
//!
//! A full disk or a failed fork looks like any other failure of a test. So a failure with a sign of
//! one is never taken at once: the run is repeated, and if the sign stays, the machine is examined.

use std::time::{Duration, Instant};

use regraft_sandbox::shortage::{can_start_threads, is_over_quota, last_killed_for_memory};

use super::attempt::Run;
use crate::prepared::PreparedProject;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::LEAST_FREE;
use regraft_sandbox::MIB;

/// What is waited before each try of a run. A shortage is often another candidate's doing.
pub(super) const PAUSES: [Duration; 4] = [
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

/// What went wrong in a run, in its own words. Nothing if it passed.
pub(super) fn said(run: &Run) -> String {
    let outcome = &run.outcome;
    if outcome.passed() && outcome.message.is_empty() {
        return String::new();
    }
    let printed = &run.printed[run.printed.len().saturating_sub(64 << 10)..];
    let streams = [&outcome.output[..], printed].map(String::from_utf8_lossy);
    let errors = outcome.failures().map(|test| &*test.error);
    Vec::from_iter(errors.chain([&*outcome.message, &streams[0], &streams[1]])).join("\n")
}

/// Examines a run that began at `started`, once its files have been removed.
pub(super) fn diagnose(bench: &PreparedProject, run: &Run, started: Instant) -> Trouble {
    if run.outcome.passed() && run.outcome.message.is_empty() {
        return Trouble::None;
    }
    let said = said(run);
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let allowed = bench.project.limits.disk_mb.saturating_mul(MIB);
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
    let has_children = !bench.can_fork() || run.outcome.failures().any(|it| it.spawned);
    if let Some(shortage) = bench.machine.sandbox().scratch().shortage(needed) {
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
