//! What a change does to tests that all pass without it.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use crate::engine::Engine;
use crate::outcome::{TestResult, is_doubtful, manner, passes};
use crate::run::{Case, RunRequest};
use crate::runs::plain::PlainRuns;

/// What became of the tests.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// The variant does not compile.
    DoesNotCompile,
    /// Some tests no longer load, or are skipped.
    LosesTests,
    /// A test hangs, crashes or reaches a limit.
    DoesNotHalt,
    /// They all pass.
    Unnoticed,
    /// More of them fail than was allowed.
    FailsTooMany,
    /// One that failed passes when it is repeated.
    Unrepeatable,
    /// These fail in a run of the whole suite, and each time that they are repeated by themselves.
    Fails(Vec<TestResult>),
}

/// Finds the effect of each variant of a program that passes all the suite's tests. The
/// shortcuts only discard variants: the failing tests are those of the plain engine.
pub fn effects(
    engine: &Engine,
    variants: &[Variant],
    most_failing: Option<usize>,
) -> Result<Vec<Effect>> {
    let too_many = most_failing.map(|most| most.saturating_add(1).min(u32::MAX as usize));
    screened(engine, variants, too_many, |at, permit| {
        screen(engine, &variants[at], too_many, permit)
    })
}

/// As [`effects`], where a variant is of interest only if it fails one of its `expected` tests.
/// Those run first, and if they all pass it counts as [`Effect::Unnoticed`].
pub fn expected_effects(
    engine: &Engine,
    variants: &[Variant],
    expected: &[&[String]],
    most_failing: usize,
) -> Result<Vec<Effect>> {
    screened(engine, variants, Some(most_failing + 1), |at, permit| {
        let (variant, suite, impact) = (&variants[at], engine.suite(), &engine.judge.impact);
        let cases = suite
            .cases
            .iter()
            .filter(|it| expected[at].contains(&it.id));
        let cases = Vec::from_iter(cases.cloned());
        let changes = impact.analyse(variant).ok().flatten();
        let swaps = changes.as_ref().and_then(|it| impact.swaps(it));
        let request = RunRequest {
            stop_after: Some(1),
            ..suite.request(variant, &cases)
        };
        let warm = match engine.project().can_fork() {
            true => (engine.workers.warm).run(request, swaps.as_deref(), false, permit)?,
            false => None,
        };
        let run = match warm {
            Some((run, _)) => run,
            None => (engine.judge.tests).run_whole(variant, &cases, Some(1), permit)?,
        };
        Ok(run.outcome.passed().then_some(Effect::Unnoticed))
    })
}

/// `screen` gives the effect of the variant at a position, if it shows that it is not the wanted one.
fn screened(
    engine: &Engine,
    variants: &[Variant],
    too_many: Option<usize>,
    screen: impl Fn(usize, &mut Permit) -> Result<Option<Effect>> + Sync,
) -> Result<Vec<Effect>> {
    let runs = engine
        .project()
        .each(variants.iter().enumerate(), |(at, variant), permit| {
            if let Some(effect) = screen(at, permit)? {
                return Ok(Err(effect));
            }
            Ok(match failures(engine, variant, too_many, permit)? {
                Ok(failures) if fail_in_forks(engine, variant, &failures, permit)? => {
                    Err(Effect::Fails(failures))
                }
                other => other,
            })
        })?;
    let repeated = variants.iter().zip(runs).map(|(variant, run)| match run {
        Ok(failures) => repeat(engine, variant, &failures),
        Err(effect) => Ok(effect),
    });
    repeated.collect()
}

/// Those of the tests that variants failed which do not pass every repeat without any variant.
pub fn flaky(engine: &Engine, failures: &[TestResult]) -> Result<BTreeSet<String>> {
    let suite = &engine.suite().cases;
    let failed = suite
        .iter()
        .filter(|case| failures.iter().any(|it| it.id == case.id));
    let cases = Vec::from_iter(failed.cloned());
    if cases.is_empty() || pass_in_forks(engine, &cases)? {
        return Ok(BTreeSet::new());
    }
    let passed = |case: &Case| TestResult::new(&case.id, TestStatus::Passed, String::new());
    let results = Vec::from_iter(cases.iter().map(passed));
    let tests = Vec::from_iter(cases.iter().zip(&results));
    Ok(PlainRuns::new(engine.project())
        .repeat(&tests, suite)?
        .varying)
}

/// As [`fail_in_forks`], for tests that are to pass without a variant.
fn pass_in_forks(engine: &Engine, cases: &[Case]) -> Result<bool> {
    let (pools, unedited) = (&engine.workers.warm.reseeded, Variant::default());
    let permit = &mut engine.project().admit()?;
    for pool in pools {
        let run = pool.try_run(engine.suite().request(&unedited, cases), permit)?;
        let tests = run.iter().flat_map(|run| &run.outcome.tests);
        if tests.filter(|it| passes(it)).count() != cases.len() {
            return Ok(false);
        }
    }
    Ok(!pools.is_empty())
}

/// The effect, if the shortcuts show that it is not the wanted one.
fn screen(
    engine: &Engine,
    variant: &Variant,
    too_many: Option<usize>,
    permit: &mut Permit,
) -> Result<Option<Effect>> {
    let bound = too_many.unwrap_or(1);
    let Some(found) = engine.judge.screen(variant, bound, permit, &|| ())? else {
        return Ok(None);
    };
    permit.resume()?;
    let unnoticed = found.exhaustive && !found.unjudged && found.failed.is_empty();
    Ok((found.fatal().and_then(of_ending))
        .or(unnoticed.then_some(Effect::Unnoticed))
        .or((too_many.is_some() && found.reject(bound)).then_some(Effect::FailsTooMany)))
}

/// The tests that fail on the plain engine, unless the effect is already known.
fn failures(
    engine: &Engine,
    variant: &Variant,
    too_many: Option<usize>,
    permit: &mut Permit,
) -> Result<Result<Vec<TestResult>, Effect>> {
    let (tests, cases) = (&engine.judge.tests, &engine.suite().cases);
    let mut run = tests.run_whole(variant, cases, too_many, permit)?;
    // Otherwise the load, and so the number of jobs, could decide which faults are kept.
    if run
        .outcome
        .failures()
        .any(|it| is_doubtful(it) && it.disturbed)
    {
        run = permit.quietly(|permit| tests.run_whole(variant, cases, too_many, permit))?;
    }
    let failures = Vec::from_iter(run.outcome.failures().cloned());
    Ok(match of_ending(run.outcome.ending) {
        Some(effect) => Err(effect),
        None if failures.is_empty() => Err(Effect::Unnoticed),
        None if too_many.is_some_and(|it| failures.len() >= it) => Err(Effect::FailsTooMany),
        None if failures.iter().any(|it| it.status != TestStatus::Failed) => {
            Err(Effect::LosesTests)
        }
        None => Ok(failures),
    })
}

/// Whether the tests fail again after a swap under each hash seed, which spares the new
/// processes of [`repeat`].
fn fail_in_forks(
    engine: &Engine,
    variant: &Variant,
    failures: &[TestResult],
    permit: &mut Permit,
) -> Result<bool> {
    let changes = engine.judge.impact.analyse(variant).ok().flatten();
    let Some(swaps) = changes
        .as_ref()
        .and_then(|it| engine.judge.impact.swaps(it))
    else {
        return Ok(false);
    };
    let cases = cases_to_repeat(engine, failures);
    let request = RunRequest {
        swaps: &swaps,
        ..engine.suite().request(variant, &cases)
    };
    let manner = |test: &TestResult| manner(test.status, &test.error);
    for pool in &engine.workers.warm.reseeded {
        let run = pool.try_run(request, permit)?;
        let again = run.iter().flat_map(|run| &run.outcome.tests);
        if !again.map(manner).eq(failures.iter().map(manner)) {
            return Ok(false);
        }
    }
    Ok(!engine.workers.warm.reseeded.is_empty())
}

fn cases_to_repeat(engine: &Engine, failures: &[TestResult]) -> Vec<Case> {
    let limit = |test: &TestResult| engine.suite().limits.for_surveying(test.seconds);
    Vec::from_iter(
        failures
            .iter()
            .map(|test| Case::tolerant(&test.id, limit(test))),
    )
}

/// Repeats the failures as a baseline will, so that it trusts them too.
fn repeat(engine: &Engine, variant: &Variant, failures: &[TestResult]) -> Result<Effect> {
    let cases = cases_to_repeat(engine, failures);
    let tests = Vec::from_iter(cases.iter().zip(failures));
    let repeated = PlainRuns::new(&engine.project().with_variant(variant)).repeat(&tests, &[])?;
    Ok(match repeated.varying.is_empty() {
        true => Effect::Fails(failures.to_vec()),
        false => Effect::Unrepeatable,
    })
}

fn of_ending(ending: Ending) -> Option<Effect> {
    match ending {
        Ending::Completed | Ending::Stopped => None,
        Ending::SyntaxError => Some(Effect::DoesNotCompile),
        Ending::Timeout | Ending::ResourceLimit | Ending::Crash => Some(Effect::DoesNotHalt),
        _ => Some(Effect::LosesTests),
    }
}
