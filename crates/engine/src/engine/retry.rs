//! One further try of the failures that are in doubt.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::patch::Variant;

use super::suite_runner::SuiteRunner;
use crate::outcome::TestResult;
use crate::run::{Run, RunRequest};

/// A race among a test's processes can be lost again, even in quiet.
pub(super) const MOST_TRIES: usize = 5;
/// Other work waits for each try, so a slower test gets another only if it was delayed.
const QUICK_SECONDS: f64 = 1.0;

/// How doubted tests end when they run again in quiet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Retry {
    /// At least one passes.
    Passed,
    /// All fail, but one may have lost its race again.
    MayHaveRaced,
    Failed,
}

/// Has `run` run the `doubted` tests, of which there is at least one.
pub(super) fn try_again(
    tests: &SuiteRunner,
    variant: &Variant,
    doubted: &[u32],
    run: impl FnOnce(RunRequest) -> Result<Run>,
) -> Result<Retry> {
    let suite = &tests.suite;
    let cases = suite.cases_at(doubted);
    // Without the tests that it depends on, a test's result would say nothing.
    let dependent = doubted.iter().zip(&cases);
    let dependent = dependent.filter(|(_, it)| tests.expected.order_dependent.contains(&it.id));
    let last = dependent.map(|(&test, _)| test).max().unwrap_or(0);
    let with_earlier = BTreeSet::from_iter((0..last).chain(doubted.iter().copied()));
    let mut again = run(suite.request(variant, &suite.cases_at(&with_earlier)))?.outcome;
    (again.tests).retain(|test| cases.iter().any(|case| case.id == test.id));
    let (count, failed, first) = (cases.len(), again.failures().count(), &cases[0].id);
    tracing::debug!("of {count} doubted tests, such as {first}, {failed} fail again");
    let may_have_raced =
        |it: &TestResult| it.spawned && (it.disturbed || it.seconds < QUICK_SECONDS);
    Ok(if failed < count {
        Retry::Passed
    } else if again.failures().any(may_have_raced) {
        Retry::MayHaveRaced
    } else {
        Retry::Failed
    })
}
