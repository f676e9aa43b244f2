//! More time for a candidate whose tests may be slow because it mends them.
//!
//! Unless a fault was seeded, nobody knows how long the tests take without it: one that fails at
//! once may need seconds when it runs to its end. But most candidates that time out loop for ever,
//! and waiting longer for each would be dear. A loop shows in three ways. It takes the tests to no
//! new line, it holds up both the passing tests and the failing ones, and they have run a `while`.
//! A candidate with all these signs is left at its first limit, and so is one on which a test hangs
//! where it did before. Both engines apply this alike.

use std::collections::HashMap;

use super::doubt::Doubt;
use super::verdict::{Decider, Verdict};
use super::{Ask, Engine};
use crate::baseline::probed::ProbedRuns;
use crate::baseline::slow::loop_headers;
use crate::baseline::survey::order;
use crate::baseline::{Baseline, tolerant};
use crate::suite::Suite;
use crate::worker::attempt::{Case, Order};
use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_languages::python::twins::{Side, Twins};
use regraft_sandbox::Permit;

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
    Needless(Verdict),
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
}

impl Engine {
    /// Makes every timeout final, for a caller that has its own way of giving more time.
    #[doc(hidden)]
    #[must_use]
    pub fn without_second_turns(mut self) -> Self {
        self.second_turn = None;
        self
    }

    /// The `first` verdict on a candidate, or the one that it gets with more time.
    pub(super) fn with_second_turn(
        &self,
        variant: &Variant,
        first: Verdict,
        ask: Ask,
        permit: &mut Permit,
    ) -> Result<Verdict> {
        let bound = match ask {
            Ask::Below(bound) | Ask::Count(bound) => bound,
            Ask::Full => usize::MAX,
        };
        let mut verdict = match (
            self.next_turn(variant, &first.timed_out, bound, permit)?,
            ask,
        ) {
            (Turn::Refused, _) | (Turn::Needless(_), Ask::Full) => return Ok(first),
            (Turn::Needless(verdict), _) => verdict,
            (Turn::Granted(cases), Ask::Full) => self.judge_in_full(variant, cases, permit)?,
            (Turn::Granted(cases), _) => {
                self.settle(variant, cases, bound, Doubt::Unexpected(bound), permit)?
            }
        };
        verdict.seconds += first.seconds;
        Ok(verdict)
    }

    pub(super) fn next_turn(
        &self,
        variant: &Variant,
        timed_out: &[u32],
        bound: usize,
        permit: &mut Permit,
    ) -> Result<Turn<'_>> {
        let (Some(turn), Some(last)) = (&self.second_turn, timed_out.last()) else {
            return Ok(Turn::Refused);
        };
        let limit = |cases: &[Case], test: u32| cases[test as usize].limit;
        if (timed_out.iter()).all(|&it| limit(&turn.cases, it) == limit(&self.suite.cases, it)) {
            return Ok(Turn::Refused);
        }
        // A command's tests cannot be run apart.
        if !self.bench.has_agent() {
            return Ok(Turn::Granted(&turn.cases));
        }
        permit.resume()?;
        let mut stuck = timed_out.to_vec();
        if !timed_out.iter().all(|it| turn.hanging.contains_key(it)) {
            let fails = |test: &u32| self.suite.failing.contains(test);
            let others = (turn.independent.iter()).filter(|it| fails(it) != fails(last));
            let others = self.judge_some(variant, others.copied(), bound, permit)?;
            if others.timed_out.is_empty() {
                return Ok(match others.rejects(bound) {
                    true => Turn::Needless(others),
                    false => Turn::Granted(&turn.cases),
                });
            }
            stuck.extend(others.timed_out);
        }
        for test in stuck {
            if self.may_be_slow(variant, test, turn, permit)? {
                return Ok(Turn::Granted(&turn.cases));
            }
        }
        Ok(Turn::Refused)
    }

    /// Runs some tests in a new process, with their first limits.
    fn judge_some(
        &self,
        variant: &Variant,
        tests: impl Iterator<Item = u32>,
        bound: usize,
        permit: &mut Permit,
    ) -> Result<Verdict> {
        let cases = Vec::from_iter(tests.map(|test| &self.suite.cases[test as usize]));
        let mut verdict = Verdict::new(Ending::Stopped, Decider::Plain);
        if !cases.is_empty() {
            let order = Order {
                stop_after: Some(bound),
                ..self.suite.order(variant, &cases)
            };
            let run = self.plain.run(order, permit)?;
            self.absorb(&mut verdict, &run, Doubt::Any);
            if run.outcome.ending != Ending::Completed {
                verdict.ending = run.outcome.ending;
            }
        }
        Ok(verdict)
    }

    /// Whether the variant soon takes a stuck test to a new line of the original, or holds up one
    /// that used to halt without any `while` loop.
    fn may_be_slow(
        &self,
        variant: &Variant,
        test: u32,
        turn: &SecondTurn,
        permit: &mut Permit,
    ) -> Result<bool> {
        let seconds = self.suite.limits.test_timeout_floor / 2.0;
        let case = tolerant(&self.suite.cases[test as usize].id, seconds);
        let bench = self.bench.with_variant(variant);
        let probed = ProbedRuns::new(&bench);
        let run = probed.cold.run(order(Some(&[&case])), permit)?;
        let (lines, hung_at) = (probed.lines(&run), turn.hanging.get(&test));
        if hung_at.is_none() && !lines.intersects(&loop_headers(&bench)) {
            return Ok(true);
        }
        let known = hung_at.unwrap_or(&turn.executed);
        let twins = Twins::new(self.bench.targets(), variant);
        let lines = twins.common(&lines, Side::Variant);
        Ok(lines.iter().any(|line| !known.contains(line)))
    }
}
