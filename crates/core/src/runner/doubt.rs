//! Further tries for a candidate that would be accepted but for failures that load may have caused.

use super::engine::Engine;
use super::gate::Permit;
use super::verdict::Verdict;
use crate::Result;
use crate::outcome::TestResult;
use crate::patch::Variant;

/// Regraft cannot quieten other programs, so a race among a test's processes can be lost again.
const MOST_TRIES: usize = 5;

impl Engine {
    /// Runs the doubtful tests again in quiet and, if one passes, has `again` judge all anew.
    pub(super) fn resolve_doubts(
        &self,
        mut verdict: Verdict,
        variant: &Variant,
        bound: usize,
        permit: &mut Permit,
        again: impl Fn(&mut Permit) -> Result<Verdict>,
    ) -> Result<Verdict> {
        for _ in 0..MOST_TRIES {
            if verdict.rejects(bound) || verdict.is_below(bound) {
                return Ok(verdict);
            }
            let doubtful = verdict.doubtful.iter();
            let cases = Vec::from_iter(doubtful.map(|&test| &self.suite.cases[test as usize]));
            let order = self.suite.order(variant, &cases);
            let alone = permit.quietly(|permit| self.plain.run(order, permit))?;
            if alone.outcome.failures().count() < cases.len() {
                verdict = permit.quietly(&again)?;
            }
            let raced_under_load = |it: &TestResult| it.spawned && it.disturbed;
            if !alone.outcome.tests.iter().any(raced_under_load) {
                break;
            }
        }
        verdict.doubtful.clear();
        Ok(verdict)
    }
}
