//! The baseline of a test command, whose tests can only be run all together.

use std::collections::{BTreeSet, HashSet};

use regraft_core::coverage::Coverage;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_core::{Error, Result};
use regraft_sandbox::Permit;
use regraft_subject::results::{COMMAND, Results};

use super::evidence::with_evidence;
use super::import_check::{all_broken, check_imports};
use crate::baseline::{Baseline, Exclusion, Exclusions, Reference, TestRecord};
use crate::project::PreparedProject;
use crate::run::{Case, Run, RunRequest, UNEDITED, last_words};
use crate::runs::plain::{PlainRuns, REPEATS};
use crate::runs::probed::ProbedRuns;
use crate::time_limits::TimeLimits;
use crate::worker::{Pool, UNKNOWN_HELPER_LIMIT};

/// Seconds for a build and its tests, above which fewer repeats are made.
const QUICK_COMMAND: f64 = 2.0;
/// Seconds in which a command that hangs has, as a rule, run all the lines that it ever will.
const SECOND_HANG: f64 = 3.0;

fn run_once(pool: &Pool, variant: &Variant, limit: f64, permit: &mut Permit) -> Result<Run> {
    let cases = [Case::tolerant(COMMAND, limit)];
    let request = RunRequest {
        variant,
        load_limit: UNKNOWN_HELPER_LIMIT,
        ..RunRequest::of(&cases)
    };
    pool.run(request, permit)
}

/// One run of the program as it stands.
struct CommandRun(Run);

impl CommandRun {
    /// Fails if the build does.
    fn take(pool: &Pool, limit: f64, permit: &mut Permit) -> Result<Self> {
        let run = run_once(pool, &UNEDITED, limit, permit)?;
        if run.outcome.tests.is_empty() && run.outcome.ending != Ending::NoResult {
            return Err(Error::Input(format!(
                "the program does not build before any patch; check `build`:\n  {}",
                last_words(&run)
            )));
        }
        Ok(Self(run))
    }

    /// Its time without the build's.
    fn seconds(&self) -> f64 {
        self.0.outcome.seconds - self.0.load_seconds
    }

    fn ids(&self) -> impl Iterator<Item = &String> {
        (self.0.reported.iter().flat_map(Results::tests)).map(|test| &test.id)
    }

    /// What became of the command, if it reported nothing. All its tests share that fate.
    fn fate(&self) -> TestStatus {
        let whole = self.0.outcome.tests.first();
        whole.map_or(TestStatus::Crashed, |it| it.status)
    }

    fn hangs(&self) -> bool {
        self.fate() == TestStatus::TimedOut
    }

    fn results(&self, ids: &[&String]) -> Vec<(TestStatus, String)> {
        // A command that names no error has at least an exit code, and perhaps last words.
        let explained = |(status, error): (_, String)| match self.0.outcome.failures().next() {
            Some(whole)
                if status == TestStatus::Failed && error.is_empty() && whole.status == status =>
            {
                let said = last_words(&self.0);
                let last = said.lines().last().unwrap_or("no output").trim();
                (status, format!("{}: {last}", whole.error))
            }
            _ => (status, error),
        };
        match self.0.reported.as_ref().map(Results::lookup) {
            Some(lookup) => ids.iter().map(|id| explained(lookup(id))).collect(),
            None => vec![(self.fate(), self.0.outcome.message.clone()); ids.len()],
        }
    }

    fn without_result(&self) -> Error {
        let remedy = match self.hangs() {
            true => "raise `test_timeout_floor` if it needs longer",
            false => "check the command and how its results are read",
        };
        Error::Input(format!(
            "the test command gives no result before any patch; {remedy}:\n  {}",
            last_words(&self.0)
        ))
    }

    /// Runs the command again with other hash seeds, and returns the tests whose results vary.
    fn unstable(&self, pool: &Pool, limit: f64) -> Result<Exclusions> {
        // One that hangs is not waited for a second time.
        let count = match self.0.outcome.seconds {
            _ if self.hangs() => 0,
            ..QUICK_COMMAND => REPEATS,
            _ => 2,
        };
        let others = pool.spec.project.each(1..=count, |seed, permit| {
            Self::take(&pool.reseeded(seed, None), limit, permit)
        })?;
        let ids: BTreeSet<_> = others.iter().chain([self]).flat_map(Self::ids).collect();
        let ids = Vec::from_iter(ids);
        let first = self.results(&ids);
        let mut unstable = Exclusions::default();
        for other in &others {
            for ((&id, (before, _)), (now, _)) in ids.iter().zip(&first).zip(other.results(&ids)) {
                if (*before == TestStatus::Passed) != (now == TestStatus::Passed) {
                    let vanishes = [*before, now].contains(&TestStatus::Missing);
                    let reason = if vanishes {
                        Exclusion::UnstableId
                    } else {
                        Exclusion::Flaky
                    };
                    unstable.insert(id, reason);
                }
            }
        }
        Ok(unstable)
    }

    /// Refuses a command by which no candidate can be judged. Of tests that are only counted,
    /// none can be left out, since another's failure would then be taken for its own.
    fn check_trust(&self, trusted: usize, excluded: &Exclusions) -> Result<()> {
        let is_nameless = self.0.reported.as_ref().is_some_and(Results::is_nameless);
        match excluded.iter().next() {
            Some((_, reason)) if is_nameless => Err(Error::Input(format!(
                "the test command {reason}; mend that, or have it name its tests by `junit` or \
                 `pattern`, so that those can be left out:\n  {}",
                last_words(&self.0)
            ))),
            Some((id, reason)) if trusted == 0 => Err(Error::Input(format!(
                "none of the command's tests can be trusted; for one, {id} {reason}"
            ))),
            _ => Ok(()),
        }
    }
}

pub(super) fn command_reference(
    project: &PreparedProject,
    limits: &TimeLimits,
) -> Result<Reference> {
    let (plain, limit) = (PlainRuns::new(project), limits.for_unknown_test());
    let seen = CommandRun::take(&plain.pool, limit, &mut project.admit()?)?;
    let Some(reported) = &seen.0.reported else {
        return Err(seen.without_result());
    };
    let (mut passing, mut excluded) = (Vec::new(), seen.unstable(&plain.pool, limit)?);
    for test in reported.tests() {
        match test.status {
            _ if excluded.contains(&test.id) => {}
            TestStatus::Passed => passing.push((test.id.clone(), seen.seconds())),
            TestStatus::Skipped => excluded.insert(&test.id, Exclusion::Skipped),
            _ => excluded.insert(&test.id, Exclusion::FailsUnfaulted),
        }
    }
    seen.check_trust(passing.len(), &excluded)?;
    Ok(Reference {
        passing,
        excluded,
        ..Reference::default()
    })
}

/// The command hangs if it has no result in `limit` seconds.
pub(super) fn command_baseline(
    project: &PreparedProject,
    reference: Option<&Reference>,
    limit: f64,
) -> Result<Baseline> {
    let trusted = reference.map_or(&[][..], |it| &it.passing);
    let plain = PlainRuns::new(project);
    let seen = CommandRun::take(&plain.pool, limit, &mut project.admit()?)?;
    let whole = COMMAND.to_owned();
    let mut ids = Vec::from_iter(trusted.iter().map(|(id, _)| id).chain(seen.ids()));
    if ids.is_empty() {
        // An orderly exit without a result is far more often a mistake in the set-up than a fault.
        if seen.0.outcome.ending == Ending::NoResult {
            return Err(seen.without_result());
        }
        let (cause, seconds) = (&seen.0.outcome.message, seen.seconds());
        tracing::warn!(
            "the test command counts as one failing test: after {seconds:.1} s, {cause}"
        );
        ids.push(&whole);
    }
    let mut excluded = reference.map(|it| it.excluded.clone()).unwrap_or_default();
    for (id, reason) in seen.unstable(&plain.pool, limit)?.iter() {
        excluded.insert(id, reason);
    }
    let mut listed = HashSet::new();
    ids.retain(|&id| !excluded.contains(id) && listed.insert(id));

    let unfaulted_seconds = match reference {
        None if seen.hangs() => Some(start_up_seconds(project, &plain.pool, limit)?),
        _ => reference.and_then(Reference::command_seconds),
    };
    let (mut coverage, is_traced) = cover(project, &seen, &ids, limit)?;
    let mut tests = Vec::new();
    for (position, (&id, (status, error))) in ids.iter().zip(seen.results(&ids)).enumerate() {
        if status == TestStatus::Skipped && position >= trusted.len() {
            excluded.insert(id, Exclusion::Skipped);
            coverage.tests.remove(id);
            continue;
        }
        tests.push(TestRecord {
            error,
            seconds: seen.seconds() / ids.len() as f64,
            alone_seconds: seen.seconds(),
            unfaulted_seconds,
            opaque: !is_traced,
            ..TestRecord::new(id, status)
        });
    }
    seen.check_trust(tests.len(), &excluded)?;
    let baseline = Baseline {
        tests,
        excluded,
        coverage,
        globals: vec![BTreeSet::new(); project.targets().len()],
        load_seconds: seen.0.load_seconds,
        ..Baseline::default()
    };
    let case = Case::tolerant(COMMAND, limit);
    let halting = Vec::from_iter((!seen.hangs()).then_some(case));
    check_imports(&baseline, &plain, &halting)?;
    with_evidence(baseline, project)
}

/// What the command takes to find its targets broken, in starting a runner or a compiler. Nothing
/// else tells how long one that hangs may take once it is mended.
fn start_up_seconds(project: &PreparedProject, pool: &Pool, limit: f64) -> Result<f64> {
    let run = run_once(pool, &all_broken(project), limit, &mut project.admit()?)?;
    Ok(run.outcome.seconds)
}

/// Gives every test the Python lines that the whole command executes. True if shortcuts may rely
/// on them, which they may not if the command runs none, hangs or notices the probes.
fn cover(
    project: &PreparedProject,
    seen: &CommandRun,
    ids: &[&String],
    limit: f64,
) -> Result<(Coverage, bool)> {
    let probed = ProbedRuns::new(project);
    let mut coverage = Coverage::default();
    coverage.files.clone_from(&probed.files);
    if probed.files.iter().all(|it| it.executable.is_empty()) {
        return Ok((coverage, false));
    }
    let limit = if seen.hangs() {
        limit.min(SECOND_HANG)
    } else {
        limit
    };
    let run = run_once(&probed.cold, &UNEDITED, limit, &mut project.admit()?)?;
    let lines = probed.lines(&run);
    coverage.tests = ids.iter().map(|&id| (id.clone(), lines.clone())).collect();
    let statuses = |it: &CommandRun| Vec::from_iter(it.results(ids).into_iter().map(|it| it.0));
    let is_whole = !lines.is_empty() && !seen.hangs() && !ProbedRuns::ran_compiled_code(&run);
    let is_traced = is_whole && statuses(&CommandRun(run)) == statuses(seen);
    Ok((coverage, is_traced))
}
