//! Runs a suite's tests, and turns their results into findings.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use super::doctests::Doctests;
use super::retry_policy::{ExpectedFailures, RetryPolicy};
use super::runner::TestRunner;
use crate::baseline::Baseline;
use crate::findings::Findings;
use crate::levers::Levers;
use crate::run::{Case, Run, RunRequest};
use crate::suite::Suite;

/// The position of a failing test that a command reports and the suite does not have.
const UNLISTED: u32 = u32::MAX;

/// Which of a suite's tests a run was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Portion {
    Whole,
    /// A teardown's failure then says nothing, since it depends on the test that follows.
    Part,
}

#[derive(Debug)]
pub(crate) struct SuiteRunner {
    pub suite: Suite,
    pub runner: Arc<dyn TestRunner>,
    pub levers: Levers,
    pub expected: ExpectedFailures,
    positions: HashMap<String, u32>,
    doctests: Doctests,
    executions: AtomicU64,
}

impl SuiteRunner {
    pub(crate) fn new(
        runner: Arc<dyn TestRunner>,
        levers: Levers,
        baseline: &Baseline,
        suite: &Suite,
    ) -> Self {
        let ids = suite.cases.iter().map(|case| case.id.clone());
        Self {
            suite: suite.clone(),
            levers,
            expected: ExpectedFailures::new(baseline),
            positions: ids.zip(0..).collect(),
            doctests: Doctests::new(runner.targets(), suite),
            executions: AtomicU64::new(0),
            runner,
        }
    }

    pub(crate) fn executions(&self) -> u64 {
        self.executions.load(Ordering::Relaxed)
    }

    pub(crate) fn position(&self, id: &str) -> u32 {
        self.listed(id).unwrap_or(UNLISTED)
    }

    pub(crate) fn listed(&self, id: &str) -> Option<u32> {
        self.positions.get(id).copied()
    }

    pub(crate) fn count_executions(&self, tests: usize) {
        self.executions.fetch_add(tests as u64, Ordering::Relaxed);
    }

    /// The tests that are likeliest to reject a candidate at `bound`.
    pub(crate) fn expected_to_fail(&self, bound: usize) -> BTreeSet<u32> {
        match self.expected.of_accepted(bound) {
            Some(ids) if bound < self.suite.failing() => {
                ids.iter().map(|id| self.position(id)).collect()
            }
            _ => self.suite.failing.clone(),
        }
    }

    /// Why the variant does not compile, if it does not.
    pub(crate) fn compile_error(&self, variant: &Variant) -> Result<Option<String>> {
        for (file, bytes) in variant.changed() {
            if self.runner.targets()[*file].language().is_interpreted()
                && let Some(error) = self.runner.compile_error(bytes)?
            {
                return Ok(Some(error));
            }
        }
        Ok(None)
    }

    /// Runs all the tests in a new process. `cases` are the suite's, perhaps with other limits.
    pub(crate) fn run_whole(
        &self,
        variant: &Variant,
        cases: &[Case],
        stop_after: Option<usize>,
        permit: &mut Permit,
    ) -> Result<Run> {
        let started = Instant::now();
        let compile_error = self.compile_error(variant)?;
        let compiling = started.elapsed().as_secs_f64();
        let mut run = if let Some(error) = compile_error {
            Run::ended(Ending::SyntaxError, error)
        } else if self.doctests.are_changed_by(variant, self.runner.targets()) {
            Run::ended(Ending::ImportError, "it changes a doctest".into())
        } else {
            let request = RunRequest {
                stop_after,
                ..self.suite.request(variant, cases)
            };
            self.runner.run(request, permit)?
        };
        run.outcome.seconds += compiling;
        Ok(run)
    }

    pub(crate) fn timed_out(&self, run: &Run) -> Vec<u32> {
        let tests = (run.outcome.failures()).filter(|it| it.status == TestStatus::TimedOut);
        Vec::from_iter(tests.filter_map(|it| self.listed(&it.id)))
    }

    /// Adds the results of a run's tests to the findings.
    pub(crate) fn record(
        &self,
        findings: &mut Findings,
        run: &Run,
        portion: Portion,
        policy: RetryPolicy,
    ) {
        self.count_executions(run.outcome.tests.len());
        findings.seconds += run.outcome.seconds as f32;
        // No key covers what a service answers.
        findings.lasting &= !run.used_network;
        findings.lasting &= match run.outcome.ending {
            Ending::Timeout => !run.disturbed,
            // The machine may have run out of memory or disk, or the whole job been signalled.
            Ending::Crash | Ending::ResourceLimit => false,
            _ => true,
        };
        // More time would not help a test that loops for ever.
        let timed_out = self.timed_out(run).into_iter();
        (findings.timed_out).extend(timed_out.skip(usize::from(run.is_endless)));
        for result in &run.outcome.tests {
            let test = self.position(&result.id);
            if result.status == TestStatus::Passed {
                findings.add_pass(test);
            } else if portion == Portion::Whole || !result.in_teardown {
                findings.failed.push(test);
                findings.unhalted = findings.unhalted.or(result.status.abrupt_ending());
                let doubtful = test != UNLISTED && self.expected.doubts(result, policy);
                findings.doubtful.extend(doubtful.then_some(test));
                let may_be_the_machine =
                    matches!(result.status, TestStatus::Crashed | TestStatus::OverLimit)
                        || self.expected.may_be_a_race(result);
                findings.lasting &= !(doubtful || result.disturbed || may_be_the_machine);
            }
        }
    }
}
