//! Running tests that are each one run of a program.

use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::{Error, Result};
use regraft_sandbox::Permit;
use regraft_subject::cases::{TestCase, output_mismatch};

use super::command::Invocation;
use super::folder::Folder;
use super::launch::Role;
use super::spec::WorkerSpec;
use super::starter::Starter;
use crate::outcome::TestResult;
use crate::run::{Run, RunRequest};

/// Runs the requested tests in turn, in a folder that has been built.
pub(super) fn run_cases(
    spec: &WorkerSpec,
    folder: &Folder,
    starter: Option<&Starter>,
    request: RunRequest,
    permit: &mut Permit,
) -> Result<Run> {
    let (mut all, mut most) = (Run::default(), f64::INFINITY);
    let mut failures = 0;
    for case in request.cases.unwrap_or_default() {
        let outcome = &mut all.outcome;
        if request.stop_after.is_some_and(|most| failures >= most) {
            outcome.ending = Ending::Stopped;
            break;
        }
        let left = request
            .total_limit
            .map_or(f64::INFINITY, |it| it - outcome.seconds);
        let limit = case.limit.unwrap_or(f64::INFINITY).min(left).min(most);
        let test = spec.project.case(&case.id)?;
        let program = Invocation {
            starter,
            ..Invocation::new(spec, folder, &test.words)
        };
        let (run, status, error) = match run_one(&program, test, limit, permit) {
            // The program may be a product of the targets.
            Err(Error::Input(why)) if !request.variant.changed().is_empty() => {
                return Ok(Run::ended(Ending::NoResult, why));
            }
            ran => ran?,
        };
        outcome.tests.push(TestResult {
            seconds: run.outcome.seconds,
            disturbed: run.disturbed,
            ..TestResult::new(&case.id, status, error)
        });
        outcome.seconds += run.outcome.seconds;
        outcome.peak_memory = outcome.peak_memory.max(folder.peak_memory());
        all.disturbed |= run.disturbed;
        if status != TestStatus::Passed {
            (outcome.output, failures) = (run.outcome.output, failures + 1);
        }
        if status == TestStatus::TimedOut {
            most = request.limit_after_hang.unwrap_or(most);
        }
        if let Some(ending) = status
            .abrupt_ending()
            .filter(|_| !case.may_not_halt || limit == left)
        {
            outcome.ending = ending;
            break;
        }
    }
    Ok(all)
}

fn run_one(
    program @ Invocation { spec, folder, .. }: &Invocation,
    test: &TestCase,
    limit: f64,
    permit: &mut Permit,
) -> Result<(Run, TestStatus, String)> {
    // The files come from where no candidate can change them.
    let [input, expected] = [0, 1].map(|at| {
        test.files
            .as_ref()
            .map(|it| spec.project.snapshot.path().join(&it[at]))
    });
    let role = input.as_deref().map_or(Role::Tests, Role::Filter);
    folder.clear_output()?;
    let (run, exit) = program.execute(role, limit, permit)?;
    let error = match (exit, expected) {
        (Err(silence), _) => {
            let (status, error) = silence.explain();
            return Ok((run, status, error.into()));
        }
        (Ok(0), Some(expected)) => {
            output_mismatch(&folder.whole_output()?, &fs_err::read(expected)?)
        }
        (Ok(0), None) => None,
        (Ok(code), _) => Some(format!("exit code {code}")),
    };
    let status = if error.is_some() {
        TestStatus::Failed
    } else {
        TestStatus::Passed
    };
    Ok((run, status, error.unwrap_or_default()))
}
