//! More time for a candidate whose tests may be slow because it mends them.
//!
//! Unless a fault was seeded, nobody knows how long the tests take without it: one that fails at
//! once may need seconds when it runs to its end. But most candidates that time out loop for ever,
//! and waiting longer for each would be dear. A loop shows in three ways. It takes the tests to no
//! new line, it holds up both the passing tests and the failing ones, and they have run a `while`.
//! A candidate with all these signs is left at its first limit, and so is one on which a test hangs
//! where it did before. Both engines apply this alike.

use std::collections::HashMap;

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use regraft_languages::python::common_lines::{CommonLines, Version};
use regraft_sandbox::Permit;

use super::retry_policy::RetryPolicy;
use super::suite_runner::{Portion, SuiteRunner};
use crate::baseline::Baseline;
use crate::findings::{Decider, Findings};
use crate::run::{Case, RunRequest};
use crate::runs::probed::loop_headers;
use crate::suite::Suite;

/// The least limit in a second turn, as a multiple of that in the first.
const FLOOR_FACTOR: f64 = 10.0;

#[derive(Debug)]
pub(super) struct SecondTurn {
    /// The suite's, with their longer limits.
    cases: Vec<Case>,
    /// The lines that importing or any test runs on the faulty program.
    executed: LineSet,
    /// The same for each test that hangs there.
    hanging: HashMap<u32, LineSet>,
    /// The tests that halt there, and have been seen to need no other.
    independent: Vec<u32>,
}

/// Whether a candidate that has timed out runs again.
pub(super) enum Turn<'a> {
    Granted(&'a [Case]),
    Refused,
    /// Other tests reject it.
    Needless(Findings),
}

impl SecondTurn {
    /// None where the tests' times on a sound program are known, or the limits are not by test.
    pub(super) fn new(baseline: &Baseline, suite: &Suite) -> Option<Self> {
        let is_timed = (baseline.tests.iter()).all(|it| it.unfaulted_seconds.is_some());
        if is_timed || suite.failing.is_empty() || suite.limits.test_timeout.is_none() {
            return None;
        }
        let floor = FLOOR_FACTOR * suite.limits.test_timeout_floor;
        let cases = suite.cases.iter().map(|case| Case {
            limit: case.limit.map(|limit| limit.max(floor)),
            ..case.clone()
        });
        let known: HashMap<_, _> = baseline.tests.iter().map(|it| (&it.id, it)).collect();
        let (mut hanging, mut independent) = (HashMap::new(), Vec::new());
        for (position, case) in (0..).zip(&suite.cases) {
            let test = known.get(&case.id)?;
            if test.status == TestStatus::TimedOut {
                let mut lines = baseline.coverage.at_import.clone();
                (baseline.coverage.tests.get(&test.id)).inspect(|own| lines.union_with(own));
                hanging.insert(position, lines);
            } else if test.alone_seconds > 0.0 && !test.is_order_dependent() {
                independent.push(position);
            }
        }
        Some(Self {
            cases: cases.collect(),
            executed: baseline.executed(),
            hanging,
            independent,
        })
    }

    /// Whether a candidate on which some tests have `timed_out` runs again.
    pub(super) fn decide(
        &self,
        tests: &SuiteRunner,
        variant: &Variant,
        timed_out: &[u32],
        bound: usize,
        permit: &mut Permit,
    ) -> Result<Turn<'_>> {
        let suite = &tests.suite;
        let gains = |&test: &u32| self.cases[test as usize] != suite.cases[test as usize];
        let Some(last) = timed_out.last().filter(|_| timed_out.iter().any(gains)) else {
            return Ok(Turn::Refused);
        };
        if !tests.runner.runs_tests_apart() {
            return Ok(Turn::Granted(&self.cases));
        }
        permit.resume()?;
        let mut stuck = timed_out.to_vec();
        if !timed_out.iter().all(|it| self.hanging.contains_key(it)) {
            let fails = |test: &u32| suite.failing.contains(test);
            let others = (self.independent.iter()).filter(|it| fails(it) != fails(last));
            let others = run_some(tests, variant, &suite.cases_at(others), bound, permit)?;
            if others.timed_out.is_empty() {
                return Ok(match others.reject(bound) {
                    true => Turn::Needless(others),
                    false => Turn::Granted(&self.cases),
                });
            }
            stuck.extend(others.timed_out);
        }
        for test in stuck {
            if self.may_be_slow(tests, variant, test, permit)? {
                return Ok(Turn::Granted(&self.cases));
            }
        }
        Ok(Turn::Refused)
    }

    /// Whether the variant soon takes a stuck test to a new line of the original, or holds up one
    /// that used to halt without any `while` loop.
    fn may_be_slow(
        &self,
        SuiteRunner { suite, runner, .. }: &SuiteRunner,
        variant: &Variant,
        test: u32,
        permit: &mut Permit,
    ) -> Result<bool> {
        let seconds = suite.limits.test_timeout_floor / 2.0;
        let case = Case::tolerant(&suite.cases[test as usize].id, seconds);
        let lines = runner.lines_run(variant, case, permit)?;
        let hung_at = self.hanging.get(&test);
        if hung_at.is_none() && !lines.intersects(&loop_headers(&variant.files(runner.targets()))) {
            return Ok(true);
        }
        let known = hung_at.unwrap_or(&self.executed);
        let lines = CommonLines::new(runner.targets(), variant).common(&lines, Version::Variant);
        Ok(lines.iter().any(|line| !known.contains(line)))
    }
}

/// Runs some tests in a new process, with their first limits.
fn run_some(
    tests: &SuiteRunner,
    variant: &Variant,
    cases: &[Case],
    bound: usize,
    permit: &mut Permit,
) -> Result<Findings> {
    let mut findings = Findings::new(Decider::Plain);
    if !cases.is_empty() {
        let request = RunRequest {
            stop_after: Some(bound),
            ..tests.suite.request(variant, cases)
        };
        let run = tests.runner.run(request, permit)?;
        tests.record(&mut findings, &run, Portion::Part, RetryPolicy::Any);
        findings.note_ending(run.outcome.ending);
    }
    Ok(findings)
}
