//! Runs only the tests that can notice the change, in a fork, and first those that are expected to
//! fail. The other shortcuts come here for the runs that they share.

use std::collections::HashSet;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_languages::python::stand_in::NO_SUCH_NAME;
use regraft_sandbox::Permit;

use super::opening::quickest;
use super::question::{Context, Question, Shortcut};
use crate::engine::impact::Changes;
use crate::engine::retry::{MOST_TRIES, Retry, try_again};
use crate::engine::retry_policy::RetryPolicy;
use crate::engine::suite_runner::{Portion, SuiteRunner};
use crate::findings::{Decider, Findings};
use crate::levers::Lever;
use crate::run::{Case, Run, RunRequest, UNEDITED};

/// Tests that take longer than this together gain little from a warm start.
const SLOW_SECONDS: f64 = 2.0;

pub(super) struct Selection;

impl Shortcut for Selection {
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        permit.resume()?;
        run_selected(context, question, permit).map(Some)
    }
}

/// Doubted failures that would reject the variant are tried again here, so that the variants which
/// share these findings need not each have them tried.
pub(super) fn run_selected(
    context: Context,
    question: Question,
    permit: &mut Permit,
) -> Result<Findings> {
    let (mut findings, bound) = (run_stages(context, question, permit)?, question.bound);
    if question.watcher.is_none()
        && findings.fitness() >= bound as f64
        && !findings.reject(bound)
        && keep_failing(context, question, &findings.doubtful, permit)?
    {
        findings.doubtful.clear();
    }
    Ok(findings)
}

fn run_stages(context: Context, question: Question, permit: &mut Permit) -> Result<Findings> {
    let (suite, impact) = (&context.tests.suite, context.impact);
    let reach = (question.changes).and_then(|it| it.lines(|site| site.reached_through));
    let reach = impact.after_import(reach);
    let lever = match &reach {
        Some(lines) if lines.is_empty() => Lever::Layout,
        _ => Lever::Skip,
    };
    let reach = reach.filter(|_| context.has(lever));
    let mut findings = match question.known {
        Some(known) => (known.without(|_| false)).credited_to(Lever::Equivalence),
        None => Findings::new(Decider::Lever(lever)),
    };
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    let (expected, mut unjudged) = (context.tests.expected_to_fail(question.bound), false);
    for (test, profile) in (0..).zip(&impact.tests) {
        match (&profile.coverage, &reach) {
            _ if findings.has_result(test) => {}
            _ if !profile.forkable => unjudged = true,
            (None, _) if question.changes.is_some() => unjudged = true,
            (Some(lines), Some(reach)) if !lines.intersects(reach) => {
                findings.failed.extend(suite.failing.get(&test));
            }
            _ if expected.contains(&test) => failing.push(test),
            _ => passing.push(test),
        }
    }
    let seconds = passing.iter().map(|&it| impact.tests[it as usize].seconds);
    if !context.has(Lever::EarlyStop) {
        failing.append(&mut passing);
        failing.sort_unstable();
    } else if seconds.sum::<f64>() > SLOW_SECONDS.max(suite.seconds() / 2.0) {
        // A survivor must run them on the plain engine anyway, and that too can stop early.
        passing.clear();
        unjudged = true;
    }
    let place = question.changes.and_then(Changes::place);
    for (stage, mut chosen) in [failing, passing].into_iter().enumerate() {
        if findings.reject(question.bound) {
            return Ok(findings);
        }
        if stage > 0 {
            (question.promising)();
        }
        let needed = needed(question, &findings);
        let proven = place.filter(|_| needed == 1);
        let opening = (proven.and_then(|it| context.openings.proven(it, &chosen)))
            .or_else(|| quickest(impact, &chosen, needed).filter(|_| stage == 0));
        if let Some(test) = opening.filter(|_| chosen.len() > 1 && context.has(Lever::EarlyStop)) {
            let is_whole = run_stage(context, question, &[test], &mut findings, permit)?;
            if findings.reject(question.bound) || !is_whole {
                return Ok(findings);
            }
            chosen.retain(|&it| !findings.has_result(it));
        }
        let goes_on =
            chosen.is_empty() || run_stage(context, question, &chosen, &mut findings, permit)?;
        if let (Some(place), Some(&test), 1) = (place, findings.failed.last(), needed)
            && chosen.contains(&test)
        {
            context.openings.note(place, test);
        }
        if !goes_on {
            return Ok(findings);
        }
    }
    findings.exhaustive = findings.doubtful.is_empty();
    findings.unjudged |= unjudged;
    Ok(findings)
}

/// How many more failures would reject the variant.
fn needed(question: Question, findings: &Findings) -> usize {
    question.bound + findings.doubtful.len() - findings.failed.len()
}

/// Adds the results of the `chosen` tests to the findings. False if they were not all run.
fn run_stage(
    context: Context,
    question: Question,
    chosen: &[u32],
    findings: &mut Findings,
    permit: &mut Permit,
) -> Result<bool> {
    let Context { tests, impact, .. } = context;
    let (suite, runner) = (&tests.suite, &tests.runner);
    let chosen = &impact.with_prerequisites(chosen);
    if !(chosen.iter()).all(|&test| impact.tests[test as usize].forkable) {
        return Ok(false);
    }
    findings.forget(chosen);
    let cases = suite.cases_at(chosen);
    let needed = needed(question, findings);
    let watch = question.watcher.map(|it| it.borrow().watch());
    let swaps = question.changes.and_then(|it| impact.swaps(it));
    let outlines = match (question.changes, &swaps) {
        (Some(_), None) => impact.outlines(question.variant),
        _ => Vec::new(),
    };
    let request = RunRequest {
        watch: watch.as_ref(),
        outlines: &outlines,
        levers: tests.levers,
        stop_after: context.has(Lever::EarlyStop).then_some(needed),
        ..suite.request(question.variant, &cases)
    };
    let only_failing = chosen.iter().all(|test| suite.failing.contains(test));
    let (run, lever) = match runner.run_warm(request, swaps.as_deref(), only_failing, permit)? {
        Some(warm) => warm,
        None if only_failing && request.stop_after.is_some() && runner.runs_tests_apart() => {
            (runner.run(request, permit)?, Lever::EarlyStop)
        }
        None => return Ok(false),
    };
    let policy = RetryPolicy::Unexpected(question.bound);
    if (question.watcher).is_some_and(|it| !it.borrow_mut().absorb(&run, chosen)) {
        tests.record(findings, &run, Portion::Part, policy);
        return Ok(false);
    }
    if !only_failing && has_aged(tests, &run, &cases, permit)? {
        return Ok(false);
    }
    tests.record(findings, &run, Portion::Part, policy);
    findings.decider = Decider::Lever(if run.is_endless {
        Lever::EndlessLoop
    } else {
        lever
    });
    // A failure in a teardown is no result.
    findings.unjudged |= !chosen.iter().all(|&test| findings.has_result(test));
    findings.name_escaped &= name_escaped(&run);
    findings.note_ending(run.outcome.ending);
    Ok(run.outcome.ending == Ending::Completed)
}

/// Whether tests that passed at baseline, and failed in `run`, now fail in a warm process even
/// without the edit. They do if they compare the clock with a time that was taken at import,
/// or depend on which tests come before them.
fn has_aged(tests: &SuiteRunner, run: &Run, cases: &[Case], permit: &mut Permit) -> Result<bool> {
    let passed_before = |id: &String| !tests.suite.failing.contains(&tests.position(id));
    let failed = run.outcome.failures().map(|it| &it.id);
    let failed: HashSet<_> = failed.filter(|id| passed_before(id)).collect();
    let Some(last) = cases.iter().rposition(|it| failed.contains(&it.id)) else {
        return Ok(false);
    };
    let cases = cases[..=last].iter();
    let cases = Vec::from_iter(cases.filter(|it| passed_before(&it.id)).cloned());
    let request = RunRequest {
        levers: tests.levers,
        ..tests.suite.request(&UNEDITED, &cases)
    };
    let control = tests.runner.run_warm(request, Some(&[]), false, permit)?;
    Ok(!control.is_some_and(|(run, _)| run.outcome.passed()))
}

/// Whether all the `doubted` tests fail in each further try that they get. Other work waits
/// meanwhile, so the tries start from a warm process if they can.
fn keep_failing(
    Context { tests, impact, .. }: Context,
    question: Question,
    doubted: &[u32],
    permit: &mut Permit,
) -> Result<bool> {
    let swaps = question.changes.and_then(|it| impact.swaps(it));
    permit.quietly(|permit| {
        for _ in 0..MOST_TRIES {
            let retry = try_again(tests, question.variant, doubted, |request| {
                match (tests.runner).run_warm(request, swaps.as_deref(), false, permit)? {
                    Some((run, _)) => Ok(run),
                    None => tests.runner.run(request, permit),
                }
            })?;
            if retry != Retry::MayHaveRaced {
                return Ok(retry == Retry::Failed);
            }
        }
        Ok(true)
    })
}

/// Whether no test can have failed over the wording of an error that it caught.
fn name_escaped(run: &Run) -> bool {
    let (outcome, quoted) = (&run.outcome, format!("'{NO_SUCH_NAME}'"));
    let is_the_error = |line: &str| {
        // pytest puts a letter before the lines of an error that it quotes.
        let line = line.trim_start_matches(['E', ' ']);
        (line.starts_with("NameError: ") || line.starts_with("AttributeError: "))
            && line.contains(&quoted)
    };
    if outcome.ending == Ending::ImportError {
        let output = String::from_utf8_lossy(&outcome.output);
        return outcome
            .message
            .lines()
            .chain(output.lines())
            .any(is_the_error);
    }
    (outcome.failures()).all(|test| test.status != TestStatus::Failed || is_the_error(&test.error))
}
