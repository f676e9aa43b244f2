//! Tests whose results depend on the tests before them.
//!
//! Such a test is trusted, since the user's own run has the same order. But a shortcut may not run
//! it by itself, and the lines that matter to it include those of the test that it depends on.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::outcome::TestStatus;

use super::company::FEW_TESTS;
use crate::baseline::{Baseline, OrderDependence, Reference};
use crate::outcome::{ById, TestResult, manner, passes};
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest};
use crate::runs::plain::{PlainRuns, results};
use crate::runs::probed::ProbedRuns;
use crate::time_limits::TimeLimits;

/// The most failing tests for which the test that they depend on is looked for.
const MOST_TRACED: usize = 4;
/// So many digits in a row are an address or a clock's reading.
const LONG_NUMBER: usize = 9;

/// Whether two runs of a test have the same status and type of exception. Which limit a test that
/// runs away reaches first is chance.
pub(super) fn end_alike(one: &TestResult, other: &TestResult) -> bool {
    let runs_away = |it: &TestResult| it.status.abrupt_ending().is_some();
    runs_away(one) && runs_away(other)
        || manner(one.status, &one.error) == manner(other.status, &other.error)
}

/// Whether they also have the same message, apart from the words that differ in any two runs.
pub(super) fn say_the_same(one: &TestResult, other: &TestResult) -> bool {
    fn lasting_words(result: &TestResult) -> impl Iterator<Item = &str> {
        result.error.split_whitespace().filter(|word| {
            let mut numbers = word.split(|it: char| !it.is_ascii_digit());
            !(word.contains("0x")
                || word.contains("/pytest-")
                || numbers.any(|it| it.len() >= LONG_NUMBER))
        })
    }
    // The wording of an overflow depends on the depth at which the test starts.
    let has_message = one.status == TestStatus::Failed && !one.error.starts_with("RecursionError");
    end_alike(one, other) && (!has_message || lasting_words(one).eq(lasting_words(other)))
}

/// Those of some passing tests that do not pass alone. Of many, only those are tried that fail in
/// reverse order.
pub(super) fn failing_alone(plain: &PlainRuns, cases: &[Case]) -> Result<BTreeSet<String>> {
    let first = if cases.len() <= FEW_TESTS {
        let forked = ProbedRuns::new(plain.project()).each_alone(cases)?;
        ById::from_iter((forked.into_iter()).map(|it| (it.result.id.clone(), it.result)))
    } else {
        plain.together(&Vec::from_iter(cases.iter().rev().cloned()))?
    };
    let suspects = cases.iter().filter(|case| !passes(&first[&case.id]));
    let alone = plain.each_alone(&Vec::from_iter(suspects.cloned()))?;
    let failing = alone.into_iter().filter(|it| !passes(it));
    Ok(failing.map(|it| it.id).collect())
}

/// Marks the failing tests that need the tests before them without the fault, where `reference`
/// has not tried each alone. The shortcuts would otherwise reject the fix.
pub fn check_order(
    baseline: &mut Baseline,
    unfaulted: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<()> {
    if !reference.only_some_ran_alone {
        return Ok(());
    }
    let (failing, mut cases) = (
        BTreeSet::from_iter(baseline.failing()),
        reference.cases(limits),
    );
    cases.retain(|case| failing.contains(&case.id));
    let plain = PlainRuns::new(unfaulted);
    let mut dependent = BTreeSet::new();
    for some in cases.chunks(FEW_TESTS) {
        dependent.extend(failing_alone(&plain, some)?);
    }
    for test in (baseline.tests.iter_mut()).filter(|it| dependent.contains(&it.id)) {
        test.order_dependence = OrderDependence::Seen;
    }
    Ok(())
}

/// Gives each order-dependent test the lines that it runs in its place in `suite`, and a failing
/// one those of the test that it depends on, where the fault may lie.
pub(super) fn cover_in_order(
    baseline: &mut Baseline,
    plain: &PlainRuns,
    suite: &[Case],
    together: &ById,
) -> Result<()> {
    let dependent = (baseline.tests.iter()).filter(|it| it.is_order_dependent());
    let dependent = BTreeSet::from_iter(dependent.map(|it| &it.id));
    let dependent = (0..suite.len()).filter(|&at| dependent.contains(&suite[at].id));
    let dependent = Vec::from_iter(dependent);
    let Some(&last) = dependent.last() else {
        return Ok(());
    };
    let project = plain.project();
    let probed = ProbedRuns::new(project);
    let run = (probed.cold).run(RunRequest::of(&suite[..=last]), &mut project.admit()?)?;
    let in_order = probed.by_test(run);
    let failing = dependent.iter().filter_map(|&at| {
        let result = together.get(&suite[at].id).filter(|it| !passes(it))?;
        Some((at, result))
    });
    let causes = project.each(failing.take(MOST_TRACED), |(at, result), permit| {
        // The test ends as it does in the suite if it follows `enough`, and not from `too_few`.
        let (mut enough, mut too_few) = (0, at);
        while too_few - enough > 1 {
            let start = enough.midpoint(too_few);
            let now = results(&plain.pool, &suite[start..=at], permit)?;
            match say_the_same(&now[&result.id], result) {
                true => enough = start,
                false => too_few = start,
            }
        }
        Ok((at, enough))
    })?;
    for (test, source) in dependent.iter().map(|&at| (at, at)).chain(causes) {
        if let Some(lines) = baseline.coverage.tests.get_mut(&suite[test].id)
            && let Some(source) = in_order.get(&suite[source].id)
        {
            lines.union_with(&source.lines);
        }
    }
    Ok(())
}
