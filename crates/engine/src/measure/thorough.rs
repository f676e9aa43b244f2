//! Measurements for an experiment, in which no clock decides what runs.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::outcome::TestStatus;

use super::cases::{cases_baseline, cases_reference};
use super::checks::checked;
use super::command::{command_baseline, command_reference};
use super::company::{FEW_TESTS, cover};
use super::ordering::failing_alone;
use super::trust::{QUICK_TESTS, Repeats, Survey, worth_repeating};
use crate::baseline::{Baseline, Exclusion, Exclusions, Reference};
use crate::outcome::{TestResult, passes};
use crate::project::PreparedProject;
use crate::run::{Case, ENDING, Run, cannot_load};
use crate::runs::both;
use crate::runs::plain::{PlainRuns, list};
use crate::runs::probed::ProbedRuns;
use crate::time_limits::TimeLimits;

/// How the tests behave on a subject before a fault is seeded in it.
pub fn reference(project: &PreparedProject, limits: &TimeLimits) -> Result<Reference> {
    checked(project, || survey_reference(project, limits))
}

fn survey_reference(project: &PreparedProject, limits: &TimeLimits) -> Result<Reference> {
    if project.cases.is_some() {
        return cases_reference(project, limits.for_unknown_test());
    } else if !project.has_agent() {
        return command_reference(project, limits);
    }
    let plain = PlainRuns::new(project);
    let listed = list(&plain.pool)?;
    if listed.listing.tests.is_empty() {
        return Err(cannot_load(&listed));
    }
    if !listed.outcome.message.is_empty() {
        let why = cannot_load(&listed);
        tracing::warn!("some tests are left out, since without any fault {why}");
    }
    let limit = limits.for_unknown_test();
    let ids = listed.listing.tests.iter().filter(|id| *id != ENDING);
    let cases = Vec::from_iter(ids.map(|id| Case::tolerant(id, limit)));
    let together = plain.together(&cases)?;
    let tests = Vec::from_iter(cases.iter().map(|case| (case, &together[&case.id])));
    let halts = |case: &&Case| together[&case.id].status != TestStatus::TimedOut;
    let suite = Vec::from_iter(cases.iter().filter(halts).cloned());
    let passed = tests
        .iter()
        .map(|(_, result)| *result)
        .filter(|it| passes(it));
    let passed = Reference::of(passed.map(|it| (it.id.clone(), it.seconds)).collect());
    let (repeated, failing_alone) = both(
        || plain.repeat(&worth_repeating(&tests, QUICK_TESTS, false), &suite),
        || failing_alone(&plain, &passed.cases(limits)),
    )?;
    let (mut passing, mut excluded) = (Vec::new(), Exclusions::default());
    for (case, result) in tests {
        let reason = match result.status {
            TestStatus::Skipped => Exclusion::Skipped,
            TestStatus::Missing => Exclusion::UnstableId,
            _ if repeated.varying.contains(&case.id) => Exclusion::Flaky,
            TestStatus::Passed => {
                passing.push((case.id.clone(), result.seconds));
                continue;
            }
            TestStatus::TimedOut => Exclusion::HangsUnfaulted,
            _ => Exclusion::FailsUnfaulted,
        };
        excluded.insert(&case.id, reason);
    }
    Ok(Reference {
        excluded,
        modules: listed.listing.modules,
        failing_alone: Some(failing_alone),
        only_some_ran_alone: passed.passing.len() > FEW_TESTS,
        ..Reference::of(passing)
    })
}

/// Runs every test among the others and with coverage. Tests that disagree with themselves, or
/// that `reference` does not trust, are excluded.
///
/// Fails if the tests cannot be loaded, or do not import the targets from the copy.
pub fn baseline(
    project: &PreparedProject,
    reference: Option<&Reference>,
    limits: &TimeLimits,
) -> Result<Baseline> {
    checked(project, || {
        survey_baseline(project, reference, false, limits)
    })
}

/// The baseline of the very program that `reference` describes, whose run of the suite it takes.
pub(super) fn unfaulted_baseline(
    project: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Baseline> {
    checked(project, || {
        survey_baseline(project, Some(reference), true, limits)
    })
}

fn survey_baseline(
    project: &PreparedProject,
    reference: Option<&Reference>,
    is_unfaulted: bool,
    limits: &TimeLimits,
) -> Result<Baseline> {
    if project.cases.is_some() {
        let unknown = || project.every_case(limits.for_unknown_test());
        let cases = reference.map_or_else(unknown, |it| it.cases(limits));
        return cases_baseline(project, reference, &cases, None);
    } else if !project.has_agent() {
        let seconds = reference.and_then(Reference::command_seconds);
        let limit = seconds.map_or(limits.for_unknown_test(), |it| limits.for_surveying(it));
        return command_baseline(project, reference, limit);
    }
    let (plain, probed) = (PlainRuns::new(project), ProbedRuns::new(project));
    let listed = probed.list()?;
    let (cases, unfaulted) = cases_to_survey(&listed, reference, limits)?;
    let as_in_reference = |case: &Case| {
        let result = TestResult {
            seconds: unfaulted[case.id.as_str()],
            ..TestResult::new(&case.id, TestStatus::Passed, String::new())
        };
        (case.id.clone(), result)
    };
    let covered = cover(
        &probed,
        &cases,
        reference.is_some(),
        |suite| match is_unfaulted {
            true => Ok(suite.iter().map(as_in_reference).collect()),
            false => plain.together(suite),
        },
    )?;
    let coverage = probed.before_any_test(&listed);
    drop(probed);
    let survey = Survey {
        together: covered.together,
        listed,
        coverage,
        cases,
        probed: covered.probed,
        excluded: reference.map(|it| it.excluded.clone()),
        repeats: Repeats::Thorough,
    };
    let mut baseline = survey.conclude(&plain, None)?;
    baseline.shared_work = covered.shared_work;
    for test in &mut baseline.tests {
        test.unfaulted_seconds = unfaulted.get(test.id.as_str()).copied();
        if let Some(failing_alone) = reference.and_then(|it| it.failing_alone.as_ref()) {
            let fails_alone = failing_alone.contains(&test.id);
            test.order_dependence = test.order_dependence.given_unfaulted(fails_alone);
        }
    }
    Ok(baseline)
}

/// The tests that the reference trusts, with their times there; without one, all that load.
fn cases_to_survey<'a>(
    listed: &Run,
    reference: Option<&'a Reference>,
    limits: &TimeLimits,
) -> Result<(Vec<Case>, BTreeMap<&'a str, f64>)> {
    let Some(reference) = reference else {
        // Passing the tests that do load would be no repair.
        if listed.listing.tests.is_empty() || !listed.outcome.message.is_empty() {
            return Err(cannot_load(listed));
        }
        let ids = listed.listing.tests.iter();
        let cases = ids.map(|id| Case::tolerant(id, limits.for_unknown_test()));
        return Ok((cases.collect(), BTreeMap::new()));
    };
    let seconds = (reference.passing.iter()).map(|(id, seconds)| (id.as_str(), *seconds));
    Ok((reference.cases(limits), seconds.collect()))
}
