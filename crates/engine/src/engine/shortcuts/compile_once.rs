//! Judges a rewrite of C in the metaprogram, by its own run or by a sibling's.

use std::sync::{Arc, OnceLock};

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::Permit;

use super::question::{Context, Question, Shortcut};
use crate::engine::retry_policy::RetryPolicy;
use crate::engine::suite_runner::SuiteRunner;
use crate::findings::{Decider, Findings};
use crate::levers::Lever;
use crate::metaprogram::Metaprogram;
use crate::time_limits::UNKNOWN_TEST_LIMIT;

/// The steps that a candidate gets for each second of its limit, before a build decides instead.
const USUAL_PACE: f64 = 2e7;

#[derive(Debug, Default)]
pub(crate) struct CompileOnce {
    pub metaprogram: OnceLock<Arc<Metaprogram>>,
    /// If there is one, a candidate that takes more steps than this for each second of its limit is
    /// rejected provisionally.
    pub pace: Option<f64>,
}

impl Shortcut for CompileOnce {
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        let Some(metaprogram) = self
            .metaprogram
            .get()
            .filter(|_| context.has(Lever::CompileOnce))
        else {
            return Ok(None);
        };
        permit.resume()?;
        let Some(member) = metaprogram.member(question.variant, permit)? else {
            return Ok(None);
        };
        let (tests, suite) = (context.tests, &context.tests.suite);
        let shares = context.has(Lever::Equivalence);
        let mut findings = Findings::new(Decider::Lever(if shares {
            Lever::Equivalence
        } else {
            Lever::CompileOnce
        }));
        // Another build may differ where the program's behaviour is undefined.
        findings.lasting = false;
        let mut judged = 0;
        for (number, execution) in member.executions() {
            let positions =
                Vec::from_iter(execution.tests.iter().filter_map(|it| tests.listed(&it.0)));
            judged += positions.len();
            if positions.is_empty() || !member.is_reached_by(execution) {
                execution
                    .tests
                    .iter()
                    .for_each(|(id, status)| note(&mut findings, tests, id, *status));
            } else {
                let limits = positions
                    .iter()
                    .map(|&it| suite.cases[it as usize].limit.unwrap_or(UNKNOWN_TEST_LIMIT));
                let steps = member.most_steps(
                    execution,
                    (limits.fold(0.0, f64::max) * self.pace.unwrap_or(USUAL_PACE)) as u64,
                );
                let mut observed = member.known(number, steps);
                if observed.is_none() {
                    findings.decider = Decider::Lever(Lever::CompileOnce);
                    tests.count_executions(positions.len());
                    observed =
                        member.run(number, &suite.cases_at(&positions), steps, shares, permit)?;
                }
                let Some(observed) =
                    observed.filter(|it| it.hung_at.is_none() || self.pace.is_some())
                else {
                    return Ok(None);
                };
                if observed.hung_at.is_some() {
                    findings.provisional = true;
                    findings.failed.extend(&positions);
                    findings.note_ending(Ending::Timeout);
                    return Ok(Some(findings));
                }
                if observed.tests.is_empty() {
                    findings.note_ending(observed.ending);
                }
                for test in &observed.tests {
                    note(&mut findings, tests, &test.id, test.status);
                    let is_doubted = tests
                        .expected
                        .doubts(test, RetryPolicy::Unexpected(question.bound));
                    findings
                        .doubtful
                        .extend(tests.listed(&test.id).filter(|_| is_doubted));
                }
            }
            if findings.reject(question.bound) {
                return Ok(Some(findings));
            }
        }
        (findings.exhaustive, findings.unjudged) =
            (findings.doubtful.is_empty(), judged < suite.cases.len());
        Ok(Some(findings))
    }
}

fn note(findings: &mut Findings, tests: &SuiteRunner, id: &str, status: TestStatus) {
    let Some(test) = tests.listed(id) else {
        return;
    };
    match status.abrupt_ending() {
        _ if status == TestStatus::Passed => return findings.add_pass(test),
        Some(ending) if !tests.suite.cases[test as usize].may_not_halt => {
            findings.note_ending(ending)
        }
        ending => findings.unhalted = findings.unhalted.or(ending),
    }
    findings.failed.push(test);
}
