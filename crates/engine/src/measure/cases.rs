//! The baseline of tests that are each one run of a program.

use std::collections::BTreeSet;

use regraft_core::coverage::Coverage;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::{Error, Result};

use super::evidence::with_evidence;
use super::import_check::check_imports;
use crate::baseline::{Baseline, Exclusion, Exclusions, Reference, TestRecord};
use crate::outcome::{TestResult, passes};
use crate::project::PreparedProject;
use crate::run::{Case, Run, RunRequest, last_words};
use crate::runs::both;
use crate::runs::plain::{PlainRuns, REPEATS};
use crate::runs::probed::ProbedRuns;
use crate::worker::UNKNOWN_HELPER_LIMIT;

/// The seconds that the repeats of all the tests should fit in. There is at least one.
const REPEAT_SECONDS: f64 = 0.5;

pub(super) fn cases_reference(project: &PreparedProject, limit: f64) -> Result<Reference> {
    let (plain, cases) = (PlainRuns::new(project), project.every_case(limit));
    let tests = run(&plain, &cases, None)?.outcome.tests;
    let (mut passing, mut excluded) = (Vec::new(), flaky(&plain, &cases, &tests)?);
    for test in tests {
        match test.status {
            _ if excluded.contains(&test.id) => {}
            TestStatus::Passed => passing.push((test.id, test.seconds)),
            TestStatus::TimedOut => excluded.insert(&test.id, Exclusion::HangsUnfaulted),
            _ => excluded.insert(&test.id, Exclusion::FailsUnfaulted),
        }
    }
    Ok(Reference {
        excluded,
        ..Reference::of(passing)
    })
}

/// Once a test has hung, the later ones get at most `limit_after_hang` seconds.
pub(super) fn cases_baseline(
    project: &PreparedProject,
    reference: Option<&Reference>,
    cases: &[Case],
    limit_after_hang: Option<f64>,
) -> Result<Baseline> {
    let plain = PlainRuns::new(project);
    let first = run(&plain, cases, limit_after_hang)?;
    let unfaulted = |at: usize| Some(reference?.passing.get(at)?.1);
    let tests = first
        .outcome
        .tests
        .iter()
        .enumerate()
        .map(|(at, it)| TestRecord {
            error: it.error.clone(),
            seconds: it.seconds,
            alone_seconds: it.seconds,
            unfaulted_seconds: unfaulted(at),
            opaque: true,
            ..TestRecord::new(&it.id, it.status)
        });
    let baseline = Baseline {
        tests: tests.collect(),
        excluded: reference.map(|it| it.excluded.clone()).unwrap_or_default(),
        coverage: python_coverage(project, cases)?,
        globals: vec![BTreeSet::new(); project.targets().len()],
        load_seconds: first.load_seconds,
        ..Baseline::default()
    };
    let (flaky, mut baseline) = both(
        || flaky(&plain, cases, &first.outcome.tests),
        || with_evidence(baseline, project),
    )?;
    flaky
        .iter()
        .for_each(|(id, why)| baseline.leave_out(id, why));
    // A probe that has fired shows that the tests use the targets.
    if project.weights.is_some() || baseline.coverage().tests.values().all(|it| it.is_empty()) {
        check_imports(&baseline, &plain, &halting(cases, &first.outcome.tests))?;
    }
    Ok(baseline)
}

/// Fails if the build does.
fn run(plain: &PlainRuns, cases: &[Case], limit_after_hang: Option<f64>) -> Result<Run> {
    let request = RunRequest {
        load_limit: UNKNOWN_HELPER_LIMIT,
        limit_after_hang,
        ..RunRequest::of(cases)
    };
    let run = plain.pool.run(request, &mut plain.project().admit()?)?;
    match run.outcome.ending {
        Ending::Completed => Ok(run),
        _ => Err(Error::Input(format!(
            "the program does not build before any patch; check `build`:\n  {}",
            last_words(&run)
        ))),
    }
}

fn halting(cases: &[Case], results: &[TestResult]) -> Vec<Case> {
    let ended = cases
        .iter()
        .zip(results)
        .filter(|it| !it.1.status.runs_away());
    ended.map(|it| it.0.clone()).collect()
}

/// The tests that do not always end as they did. One build serves all the repeats.
fn flaky(plain: &PlainRuns, cases: &[Case], first: &[TestResult]) -> Result<Exclusions> {
    let (cases, passing) = (
        halting(cases, first),
        BTreeSet::from_iter(first.iter().filter(|it| passes(it)).map(|it| &it.id)),
    );
    let seconds: f64 = first
        .iter()
        .filter(|it| it.status != TestStatus::TimedOut)
        .map(|it| it.seconds)
        .sum();
    let repeats = ((REPEAT_SECONDS / seconds) as usize).clamp(1, REPEATS as usize);
    let again = run(plain, &vec![cases; repeats].concat(), None)?
        .outcome
        .tests;
    let mut flaky = Exclusions::default();
    for test in again
        .iter()
        .filter(|it| passes(it) != passing.contains(&it.id))
    {
        flaky.insert(&test.id, Exclusion::Flaky);
    }
    Ok(flaky)
}

/// Only localisation goes by it, so a test that hangs is not waited for.
fn python_coverage(project: &PreparedProject, cases: &[Case]) -> Result<Coverage> {
    const SECONDS: f64 = 3.0;
    let (probed, mut coverage) = (ProbedRuns::new(project), Coverage::default());
    coverage.files.clone_from(&probed.files);
    if probed.files.iter().any(|it| !it.executable.is_empty()) {
        let each = project.each(cases, |case, permit| {
            let run = probed
                .cold
                .run(RunRequest::of(&[Case::tolerant(&case.id, SECONDS)]), permit)?;
            Ok((case.id.clone(), probed.lines(&run)))
        });
        coverage.tests = each?.into_iter().collect();
    }
    Ok(coverage)
}
