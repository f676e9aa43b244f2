//! Real faults: old fixes, reversed on the subject as it now stands.
//!
//! One version means one environment and one baseline, and each reversal is only a variant for the
//! fast engine. The `sifter` cuts a step of the history into `change`s and drops most by their
//! text. It places the rest as `reversal`s, and keeps those that a `witness` could notice. Each
//! `candidate` then goes to the `judge`, which runs it as a seeded fault is run.

mod candidate;
mod change;
mod folder;
mod judge;
mod lineage;
mod reason;
mod reversal;
mod sifter;
mod spelling;
mod text;
mod witness;

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use regraft_core::Error::Interrupted;
use regraft_core::source::SourceFile;
use regraft_engine::{Machine, PreparedProject};
use regraft_subject::history::History;
use regraft_subject::locate;
use serde::Serialize;

use self::candidate::{Candidate, Start};
pub(crate) use self::folder::Folder;
use self::judge::Judge;
pub(crate) use self::reason::{Dropped, Reason};
use self::sifter::{Setting, Sifted, Sifter};
use crate::seeding::account::Discard;

/// Candidates are run in rounds of at most this many, and a kill loses only the last round.
const ROUND: usize = 8;

pub(crate) struct Options {
    pub count: usize,
    /// The lines of code that a change may remove and add, together.
    pub max_lines: usize,
    pub max_failing: usize,
    pub per_release: usize,
}

/// A checked fault.
#[derive(Serialize)]
pub(crate) struct Mined {
    pub path: String,
    pub fixed_in: String,
    /// Its first true line.
    pub file: String,
    pub line: u32,
    pub failing: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Haul {
    pub faults: Vec<Mined>,
    pub dropped: Vec<Dropped>,
    /// The releases or commits that were read.
    pub steps: usize,
}

/// Writes the newest `options.count` faults of the history to the folder. Calls `progress` after
/// each step and round. A round is never larger than what is still wanted, so the result is the same
/// for any number of jobs.
pub(crate) fn mine(
    machine: &Machine,
    bench: &PreparedProject,
    mut history: History,
    folder: &Folder,
    options: &Options,
    progress: &dyn Fn(&Haul),
) -> Result<Haul> {
    let (judge, targets) = (
        Judge::new(bench, folder, options.max_failing)?,
        bench.targets(),
    );
    let mut sifter = Sifter::new(Setting {
        targets,
        baseline: &judge.baseline,
        is_command: bench.tests.is_command(),
        has_commits: history.commit.is_some(),
        most_lines: options.max_lines,
    });
    let (mut haul, mut waiting) = (Haul::default(), VecDeque::<Sifted>::new());
    loop {
        let mut round = Vec::<(Start, Candidate)>::new();
        while round.len() < ROUND.min(options.count - haul.faults.len()) {
            match waiting.pop_front() {
                Some((start, Ok(candidate))) => {
                    let version = &start.step.after.name;
                    let kept = haul.faults.iter().filter(|it| it.fixed_in == *version);
                    let pending = round.iter().filter(|it| it.0.step.after.name == *version);
                    match options.per_release.saturating_sub(kept.count()) {
                        0 => haul.dropped.push(start.dropped(Reason::Surplus)),
                        room if room > pending.count() => round.push((start, candidate)),
                        _ => {
                            waiting.push_front((start, Ok(candidate)));
                            break;
                        }
                    }
                }
                Some((start, Err(reason))) => haul.dropped.push(start.dropped(reason)),
                None => {
                    let Some(step) = history.steps.next() else {
                        break;
                    };
                    let sifted = step.map_err(Into::into).and_then(|it| sifter.sift(&it));
                    // Ctrl-C also ends git, whose failure is then not the cause.
                    ensure!(!machine.is_interrupted(), Interrupted);
                    waiting.extend(sifted?);
                    haul.steps += 1;
                    progress(&haul);
                }
            }
        }
        if round.is_empty() {
            return Ok(haul);
        }
        let verdicts = judge.verdicts(&round)?;
        for ((start, candidate), verdict) in round.into_iter().zip(verdicts) {
            match candidate.witnessed(verdict) {
                // Changes that fail the same tests are parts of one fix.
                Ok(failing)
                    if haul.faults.iter().any(|it| {
                        it.failing == failing && it.fixed_in == start.step.after.name
                    }) =>
                {
                    haul.dropped
                        .push(start.dropped(Reason::Discarded(Discard::Duplicate)));
                }
                Ok(failing) => {
                    haul.faults
                        .push(keep(folder, targets, (&start, &candidate), failing)?)
                }
                Err(reason) => haul.dropped.push(start.dropped(reason)),
            }
        }
        progress(&haul);
    }
}

/// Writes a candidate that has turned out to be a fault.
fn keep(
    folder: &Folder,
    targets: &[SourceFile],
    (start, candidate): (&Start, &Candidate),
    failing: Vec<String>,
) -> Result<Mined> {
    let first = &candidate.reversals[0];
    let lines = locate(targets, &candidate.variant.files(targets));
    let edited = (first.target, first.lines.start as u32 + 1);
    let (file, line) = lines.first().map_or(edited, |it| (it.file, it.line));
    let path = folder.write_fault(start, candidate, targets, &failing)?;
    Ok(Mined {
        path: path.display().to_string(),
        fixed_in: start.step.after.name.clone(),
        file: targets[file].path.clone(),
        line,
        failing,
    })
}
