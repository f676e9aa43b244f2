//! What a change does to tests that all pass without it.

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use crate::engine::Engine;
use crate::outcome::{TestResult, is_doubtful, manner};
use crate::run::{Case, RunRequest};
use crate::runs::plain::PlainRuns;

/// What became of the tests.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    Fails(Vec<String>),
}

/// Finds the effect of each variant of a program that passes all the suite's tests. The
/// shortcuts only discard variants: the failing tests are those of the plain engine.
pub fn effects(
    engine: &Engine,
    variants: &[Variant],
    most_failing: Option<usize>,
) -> Result<Vec<Effect>> {
    let too_many = most_failing.map(|most| most.saturating_add(1).min(u32::MAX as usize));
    let runs = engine.project().each(variants, |variant, permit| {
        if let Some(effect) = screen(engine, variant, too_many, permit)? {
            return Ok(Err(effect));
        }
        Ok(match failures(engine, variant, too_many, permit)? {
            Ok(failures) if fail_in_forks(engine, variant, &failures, permit)? => {
                Err(fails(&failures))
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
        true => fails(failures),
        false => Effect::Unrepeatable,
    })
}

fn fails(failures: &[TestResult]) -> Effect {
    Effect::Fails(failures.iter().map(|it| it.id.clone()).collect())
}

fn of_ending(ending: Ending) -> Option<Effect> {
    match ending {
        Ending::Completed | Ending::Stopped => None,
        Ending::SyntaxError => Some(Effect::DoesNotCompile),
        Ending::Timeout | Ending::ResourceLimit | Ending::Crash => Some(Effect::DoesNotHalt),
        _ => Some(Effect::LosesTests),
    }
}
