//! Which failures get another try, because load may have caused them.
//!
//! A test that checks its timing, or races a process of its own, can fail on a correct patch while
//! the machine is busy. But most candidates fail just as the program that they were made from does,
//! and trying each again would double the work. So such expected failures are believed at once.

use std::collections::{HashMap, HashSet};

use parking_lot::RwLock;

use crate::baseline::{Baseline, TestRecord};
use crate::outcome::{Outcome, TestResult, is_doubtful};
use crate::redact::redacted;

/// Which of the failures that load may have caused need another try.
#[derive(Clone, Copy)]
pub(crate) enum RetryPolicy {
    /// The candidate is believed to pass.
    Any,
    /// Those that are not among the [`ExpectedFailures`] at this bound.
    Unexpected(usize),
}

/// By test, what it says when it fails.
type Errors = HashMap<String, HashSet<String>>;

/// The failures of the faulty program and of accepted candidates, which their neighbours share.
#[derive(Debug)]
pub(crate) struct ExpectedFailures {
    at_baseline: Errors,
    pub order_dependent: HashSet<String>,
    /// Those of the accepted candidates, by their number, which is the bound for their neighbours.
    by_bound: RwLock<HashMap<usize, Errors>>,
}

impl ExpectedFailures {
    pub(crate) fn new(baseline: &Baseline) -> Self {
        let dependent = baseline.tests.iter().filter(|it| it.is_order_dependent());
        let errors = |test: &TestRecord| (test.id.clone(), [redacted(&test.error)].into());
        Self {
            order_dependent: dependent.map(|it| it.id.clone()).collect(),
            at_baseline: baseline.failing_tests().map(errors).collect(),
            by_bound: RwLock::default(),
        }
    }

    pub(crate) fn note_accepted(&self, outcome: &Outcome) {
        let mut by_bound = self.by_bound.write();
        let errors = by_bound.entry(outcome.failures().count()).or_default();
        for test in outcome.failures() {
            (errors.entry(test.id.clone()).or_default()).insert(redacted(&test.error));
        }
    }

    /// The tests that fail on the accepted candidates with `count` failures, if there are any such.
    pub(crate) fn of_accepted(&self, count: usize) -> Option<Vec<String>> {
        Some(self.by_bound.read().get(&count)?.keys().cloned().collect())
    }

    /// Whether a failure needs another try. One that is expected does only if the test was delayed
    /// and fails on another assertion.
    pub(crate) fn doubts(&self, result: &TestResult, policy: RetryPolicy) -> bool {
        let RetryPolicy::Unexpected(bound) = policy else {
            return is_doubtful(result);
        };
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
