//! Failures that load may have caused: which they are, and the further tries that they get.

use std::collections::{BTreeSet, HashMap, HashSet};

use parking_lot::RwLock;

use super::Engine;
use super::shortcut::Question;
use super::verdict::Verdict;
use crate::baseline::Baseline;
use crate::baseline::survey::is_doubtful;
use crate::outcome::{Outcome, TestResult};
use crate::redact::redacted;
use crate::worker::attempt::{Order, Run};
use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

/// A race among a test's processes can be lost again, even in quiet.
const MOST_TRIES: usize = 5;
/// Other work waits for each try, so a slower test gets another only if it was delayed.
const QUICK_SECONDS: f64 = 1.0;

/// Which of the failures that load may have caused need another try.
#[derive(Clone, Copy)]
pub(crate) enum Doubt {
    /// The candidate has just survived the shortcuts.
    Any,
    /// Those that are not [`Expected`] at this bound.
    Unexpected(usize),
}

/// How doubted tests end when they run again in quiet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Retry {
    /// At least one passes.
    Passed,
    /// All fail, but one may have lost its race again.
    MayHaveRaced,
    Failed,
}

/// By test, what it says when it fails.
type Errors = HashMap<String, HashSet<String>>;

/// The failures of the programs that searches stand on, which most of their neighbours share.
#[derive(Debug)]
pub(crate) struct Expected {
    at_baseline: Errors,
    order_dependent: HashSet<String>,
    /// Those of the accepted candidates, by their number, which is the bound for their neighbours.
    by_bound: RwLock<HashMap<usize, Errors>>,
}

impl Expected {
    pub(crate) fn new(baseline: &Baseline) -> Self {
        let failing = (baseline.tests.iter()).filter(|it| it.status != TestStatus::Passed);
        let dependent = baseline.tests.iter().filter(|it| it.is_order_dependent());
        Self {
            order_dependent: dependent.map(|it| it.id.clone()).collect(),
            at_baseline: (failing.map(|it| (it.id.clone(), [redacted(&it.error)].into())))
                .collect(),
            by_bound: RwLock::default(),
        }
    }

    fn note_accepted(&self, outcome: &Outcome) {
        let mut by_bound = self.by_bound.write();
        let errors = by_bound.entry(outcome.failures().count()).or_default();
        for test in outcome.failures() {
            (errors.entry(test.id.clone()).or_default()).insert(redacted(&test.error));
        }
    }

    /// Whether a failure needs another try. One that is expected does only if the test was delayed
    /// and fails on another assertion.
    pub(crate) fn doubts(&self, result: &TestResult, bound: usize) -> bool {
        let by_bound = self.by_bound.read();
        let known = by_bound.get(&bound).into_iter().chain([&self.at_baseline]);
        let mut known = known.filter_map(|errors| errors.get(&result.id));
        let may_be_timing = result.disturbed && result.error.starts_with("Assert");
        is_doubtful(result)
            && !known.any(|it| !may_be_timing || it.contains(&redacted(&result.error)))
    }

    /// Whether a test that ran a process fails on another assertion than at baseline. That is too
    /// common to be tried again, but it may be a mended test that lost a race.
    pub(crate) fn may_be_a_race(&self, result: &TestResult) -> bool {
        let known = self.at_baseline.get(&result.id);
        let is_known = known.is_some_and(|it| it.contains(&redacted(&result.error)));
        result.spawned && result.error.starts_with("Assert") && !is_known
    }
}

impl Engine {
    /// The tests that are likeliest to reject a candidate at `bound`.
    pub(crate) fn expected_to_fail(&self, bound: usize) -> BTreeSet<u32> {
        let by_bound = self.expected.by_bound.read();
        let improved = by_bound
            .get(&bound)
            .filter(|_| bound < self.suite.failing());
        let ids = improved.map(Errors::keys);
        let positions = ids.map(|ids| ids.filter_map(|id| self.positions.get(id).copied()));
        positions.map_or_else(|| self.suite.failing.clone(), Iterator::collect)
    }

    /// Runs the doubtful tests again in quiet and, if one passes, has `again` judge all anew. An
    /// accepted candidate gets the same, since its failures set the next bound.
    pub(crate) fn resolve_doubts(
        &self,
        (mut verdict, mut outcome): (Verdict, Outcome),
        variant: &Variant,
        bound: usize,
        permit: &mut Permit,
        again: impl Fn(&mut Permit) -> Result<(Verdict, Outcome)>,
    ) -> Result<Verdict> {
        for tries in 1..=MOST_TRIES {
            if verdict.rejects(bound) || verdict.doubtful.is_empty() {
                break;
            }
            let retry = self.try_again(variant, &verdict.doubtful, |order| {
                permit.quietly(|permit| self.plain.run(order, permit))
            })?;
            let is_settled = tries == MOST_TRIES || retry == Retry::Failed;
            // All the tests may take long, so they keep other work waiting only as a last resort.
            if retry == Retry::Passed && tries == 1 {
                (verdict, outcome) = again(permit)?;
            } else if retry == Retry::Passed {
                (verdict, outcome) = permit.quietly(&again)?;
            }
            if is_settled {
                verdict.doubtful.clear();
            }
        }
        if verdict.is_below(bound) {
            self.expected.note_accepted(&outcome);
        }
        Ok(verdict)
    }

    /// Whether all of `tests` fail in each further try that they get. Other work waits meanwhile,
    /// so the tries start from a warm process if they can.
    pub(crate) fn keep_failing(
        &self,
        question: Question,
        tests: &[u32],
        permit: &mut Permit,
    ) -> Result<bool> {
        let swaps = question.changes.and_then(|it| self.insight.swaps(it));
        permit.quietly(|permit| {
            for _ in 0..MOST_TRIES {
                let retry = self.try_again(question.variant, tests, |order| {
                    match (self.warm).run(&self.suite, order, swaps.as_deref(), false, permit)? {
                        Some((run, _)) => Ok(run),
                        None => self.plain.run(order, permit),
                    }
                })?;
                if retry != Retry::MayHaveRaced {
                    return Ok(retry == Retry::Failed);
                }
            }
            Ok(true)
        })
    }

    fn try_again(
        &self,
        variant: &Variant,
        tests: &[u32],
        run: impl FnOnce(Order) -> Result<Run>,
    ) -> Result<Retry> {
        let cases = Vec::from_iter(tests.iter().map(|&test| &self.suite.cases[test as usize]));
        // Without the tests that it depends on, a test's result would say nothing.
        let dependent = tests.iter().zip(&cases);
        let dependent = dependent.filter(|(_, it)| self.expected.order_dependent.contains(&it.id));
        let last = dependent.map(|(&test, _)| test).max().unwrap_or(0);
        let company = (0..last).chain(tests.iter().copied());
        let company = BTreeSet::from_iter(company).into_iter();
        let company = Vec::from_iter(company.map(|test| &self.suite.cases[test as usize]));
        let mut alone = run(self.suite.order(variant, &company))?;
        (alone.outcome.tests).retain(|test| cases.iter().any(|case| case.id == test.id));
        let (doubted, failed) = (cases.len(), alone.outcome.failures().count());
        let first = &cases[0].id;
        tracing::debug!("of {doubted} doubted tests, such as {first}, {failed} fail again");
        let may_have_raced =
            |it: &TestResult| it.spawned && (it.disturbed || it.seconds < QUICK_SECONDS);
        Ok(if failed < doubted {
            Retry::Passed
        } else if alone.outcome.failures().any(may_have_raced) {
            Retry::MayHaveRaced
        } else {
            Retry::Failed
        })
    }
}
