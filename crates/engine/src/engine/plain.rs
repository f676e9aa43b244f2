//! The plain engine: all the tests, in order, in a new process. Nothing else accepts a candidate.
//!
//! In each function, `cases` are the suite's, perhaps with longer limits.

use regraft_core::Result;
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use super::retry::{MOST_TRIES, Retry, try_again};
use super::retry_policy::RetryPolicy;
use super::suite_runner::{Portion, SuiteRunner};
use crate::findings::{Decider, Findings};
use crate::levers::Lever;
use crate::run::{Case, Run};
use crate::verdict::Verdict;

/// The verdict of one run that goes on to the last test.
pub(super) fn judge_in_full(
    tests: &SuiteRunner,
    variant: &Variant,
    cases: &[Case],
    permit: &mut Permit,
) -> Result<Verdict> {
    let run = tests.run_whole(variant, cases, None, permit)?;
    let policy = RetryPolicy::Unexpected(tests.suite.failing());
    Ok(verdict_of(tests, &run, policy))
}

/// Whether fewer than `bound` tests fail. Doubtful failures run again in quiet and, if one passes,
/// all is judged anew. An accepted candidate gets the same, since its failures set the next bound.
pub(super) fn settle(
    tests: &SuiteRunner,
    variant: &Variant,
    cases: &[Case],
    bound: usize,
    policy: RetryPolicy,
    permit: &mut Permit,
) -> Result<Verdict> {
    let stop_after = tests.levers.has(Lever::EarlyStop).then_some(bound);
    let judge = |permit: &mut Permit| -> Result<_> {
        let run = tests.run_whole(variant, cases, stop_after, permit)?;
        Ok((verdict_of(tests, &run, policy), run.outcome))
    };
    let (mut verdict, mut outcome) = judge(permit)?;
    for tries in 1..=MOST_TRIES {
        if verdict.findings.reject(bound) || verdict.findings.doubtful.is_empty() {
            break;
        }
        let retry = try_again(tests, variant, &verdict.findings.doubtful, |request| {
            permit.quietly(|permit| tests.runner.run(request, permit))
        })?;
        // All the tests may take long, so they keep other work waiting only as a last resort.
        if retry == Retry::Passed && tries == 1 {
            (verdict, outcome) = judge(permit)?;
        } else if retry == Retry::Passed {
            (verdict, outcome) = permit.quietly(judge)?;
        }
        if tries == MOST_TRIES || retry == Retry::Failed {
            verdict.findings.doubtful.clear();
        }
    }
    if verdict.is_below(bound) {
        tests.expected.note_accepted(&outcome);
    }
    Ok(verdict)
}

fn verdict_of(tests: &SuiteRunner, run: &Run, policy: RetryPolicy) -> Verdict {
    let mut findings = Findings::new(Decider::Plain);
    findings.note_ending(run.outcome.ending);
    tests.record(&mut findings, run, Portion::Whole, policy);
    match run.outcome.ending {
        Ending::Stopped => findings.credited_to(Lever::EarlyStop).into(),
        _ => Verdict::of_full_run(findings),
    }
}
