//! Tests whose results depend on the tests before them.
//!
//! Such a test is trusted, since the user's own run has the same order. But a shortcut may not run
//! it by itself, and the lines that matter to it include those of the test that it depends on.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::outcome::TestStatus;

use crate::baseline::Baseline;
use crate::outcome::{ById, TestResult, manner, passes};
use crate::run::{Case, RunRequest};
use crate::runs::plain::{PlainRuns, results};
use crate::runs::probed::ProbedRuns;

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

/// Those of some passing tests that do not pass alone.
pub(super) fn failing_alone(plain: &PlainRuns, cases: &[Case]) -> Result<BTreeSet<String>> {
    let forked = ProbedRuns::new(plain.project()).each_alone(cases)?;
    let suspects = cases.iter().zip(forked);
    let suspects = suspects.filter_map(|(case, it)| (!passes(&it.result)).then_some(case));
    let alone = plain.each_alone(&Vec::from_iter(suspects.cloned()))?;
    let failing = alone.into_iter().filter(|it| !passes(it));
    Ok(failing.map(|it| it.id).collect())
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
