//! Running a project's own programs: its build, and a test command.

use std::collections::HashSet;

use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::{Error, Result};
use regraft_sandbox::{Permit, Reading};
use regraft_subject::results::{ExitCode, ResultParser, Results, TestRun};

use super::folder::Folder;
use super::launch::{Role, start_program};
use super::session::Silence;
use super::spec::WorkerSpec;
use super::starter::Starter;
use crate::outcome::TestResult;
use crate::run::{Run, RunRequest};

/// Seconds for a build that has never been timed, and for the writing of coverage.
pub(crate) const UNKNOWN_HELPER_LIMIT: f64 = 1800.0;

/// One of the project's programs, to be run in a worker's folder.
pub(crate) struct Invocation<'a> {
    pub spec: &'a WorkerSpec,
    pub folder: &'a Folder,
    pub words: &'a [String],
    /// Without one, it is contained anew.
    pub starter: Option<&'a Starter>,
}

impl<'a> Invocation<'a> {
    pub(crate) fn new(spec: &'a WorkerSpec, folder: &'a Folder, words: &'a [String]) -> Self {
        Self {
            spec,
            folder,
            words,
            starter: None,
        }
    }

    /// Runs it for at most `limit` seconds, and returns once nothing of it is left. Gives its exit
    /// code, or why it has none.
    pub(crate) fn execute(
        &self,
        role: Role,
        limit: f64,
        permit: &mut Permit,
    ) -> Result<(Run, Result<i32, Silence>)> {
        let (now, exit) = match self.starter {
            Some(starter) => {
                starter.run(self.spec, self.folder, self.words, role, limit, permit)?
            }
            None => self.run_alone(role, limit, permit)?,
        };
        let mut run = Run::default();
        if let Err(silence) = exit {
            let (status, message) = silence.explain();
            run.outcome.ending = status.abrupt_ending().unwrap_or(Ending::Crash);
            run.outcome.message = message.into();
        }
        run.outcome.seconds = now.own;
        run.outcome.output = self.folder.output_tail()?;
        // A process that lives between two looks takes with it the time that it waited.
        run.disturbed = now.disturbed_since(Reading::default()) || exit == Err(Silence::Deadline);
        Ok((run, exit))
    }

    fn run_alone(
        &self,
        role: Role,
        limit: f64,
        permit: &mut Permit,
    ) -> Result<(Reading, Result<i32, Silence>)> {
        let folder = self.folder;
        let mut session = start_program(self.spec, self.words, role, folder)?;
        session.monitor.begin_phase(permit);
        let silence = session.next(limit, folder, permit)?.err();
        let now = session.monitor.now();
        let exit = match (session.monitor.check_output(folder), silence) {
            (Some(limit), _) => Err(Silence::OverLimit(limit)),
            (None, Some(Silence::Ended) | None) => {
                session.process.exit_code().ok_or(Silence::Ended)
            }
            (None, Some(silence)) => Err(silence),
        };
        Ok((now, exit))
    }

    /// Runs it as the build. The run is completed if the tests can follow.
    pub(crate) fn build(&self, request: RunRequest, permit: &mut Permit) -> Result<Run> {
        let limit =
            (request.total_limit).map_or(request.load_limit, |it| it.min(request.load_limit));
        let (mut run, exit) = self.execute(Role::Helper, limit, permit)?;
        let outcome = &mut run.outcome;
        match exit {
            Ok(0) => self.folder.clear_output()?,
            Ok(code) => {
                outcome.ending = Ending::SyntaxError;
                outcome.message = format!("the build failed with exit code {code}");
            }
            Err(_) => outcome.message = format!("the build did not finish: {}", outcome.message),
        }
        Ok(run)
    }

    /// Runs it as the test command. It runs all its tests, whichever the request asks about.
    pub(crate) fn test(&self, request: RunRequest, permit: &mut Permit) -> Result<Run> {
        let cases = request.cases.unwrap_or_default();
        let limits = cases.iter().map(|it| it.limit.unwrap_or(f64::INFINITY));
        let limit = limits.reduce(f64::max).unwrap_or(request.load_limit);
        let limit = limit.min(request.total_limit.unwrap_or(f64::INFINITY));
        let (mut run, exit) = match self.execute(Role::Tests, limit, permit) {
            // The program may itself be a target, or a product of one.
            Err(Error::Input(why)) if !request.variant.changed().is_empty() => {
                return Ok(Run::ended(Ending::NoResult, why));
            }
            executed => executed?,
        };
        let (seconds, disturbed) = (run.outcome.seconds / cases.len() as f64, run.disturbed);
        let result = |id: &str, (status, error)| TestResult {
            seconds,
            disturbed,
            ..TestResult::new(id, status, error)
        };
        let code = match exit {
            Ok(code) => code,
            Err(silence) => {
                let (status, error) = silence.explain();
                let results = cases
                    .iter()
                    .map(|it| result(&it.id, (status, error.into())));
                run.outcome.tests = results.collect();
                return Ok(run);
            }
        };
        run.outcome.peak_memory = self.folder.peak_memory();
        let results = match self.parse(code)? {
            Ok(results) => results,
            Err(why) => {
                run.outcome.ending = Ending::NoResult;
                run.outcome.message = format!("it exits with {code}, and {why}");
                return Ok(run);
            }
        };
        let explained = |(status, error): (_, String)| match status {
            TestStatus::Failed if error.is_empty() => (status, format!("exit code {code}")),
            _ => (status, error),
        };
        let lookup = results.lookup();
        let asked = cases
            .iter()
            .map(|it| result(&it.id, explained(lookup(&it.id))));
        run.outcome.tests = asked.chain(self.newcomers(request, &results)).collect();
        run.outcome.values.clone_from(&results.values);
        drop(lookup);
        run.reported = Some(results);
        Ok(run)
    }

    fn parse(&self, exit_code: i32) -> Result<Result<Results, String>> {
        let run = TestRun::new(self.folder.whole_output()?, exit_code);
        let results = match &self.spec.project.results {
            Some(parser) if !self.spec.as_user => {
                parser.parse(&run.with_files(&self.folder.files, self.folder.written()))
            }
            _ => ExitCode.parse(&run),
        };
        Ok(results.and_then(Results::checked))
    }

    /// The failing tests that the baseline did not see, as when its run stopped at a failure.
    fn newcomers(&self, request: RunRequest, results: &Results) -> Vec<TestResult> {
        let asked: HashSet<_> = request
            .cases
            .into_iter()
            .flatten()
            .map(|it| &it.id)
            .collect();
        (results.tests().iter())
            .filter(|it| it.status == TestStatus::Failed)
            .filter(|it| !asked.contains(&it.id) && !self.spec.known.contains(&it.id))
            .map(|it| TestResult::new(&it.id, it.status, it.error.clone()))
            .collect()
    }
}
