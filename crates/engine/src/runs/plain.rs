//! Runs without probes, each in a new process, and the repeats that find flaky tests.

use std::collections::{BTreeMap, BTreeSet};
use std::slice::from_ref;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::Permit;

use crate::outcome::{ById, TestResult, is_doubtful, passes};
use crate::project::PreparedProject;
use crate::run::{Case, Run, RunRequest, cannot_load};
use crate::worker::Pool;

/// With the two runs that every test gets, these miss a coin toss once in 256 times.
pub(crate) const REPEATS: u32 = 7;
/// Seconds of tests above which fewer repeats are made.
const REPEAT_BUDGET: f64 = 5.0;
/// The most repeats of a test together with all those before it.
const REPEATS_IN_ORDER: u32 = 3;

/// Runs of the program as it stands, each in a new process.
pub(crate) struct PlainRuns {
    pub pool: Pool,
}

impl PlainRuns {
    pub(crate) fn new(project: &PreparedProject) -> Self {
        Self {
            pool: Pool::plain(project),
        }
    }

    pub(crate) fn project(&self) -> &PreparedProject {
        &self.pool.spec.project
    }

    /// The results of the tests run together, in order.
    pub(crate) fn together(&self, cases: &[Case]) -> Result<ById> {
        results(&self.pool, cases, &mut self.project().admit()?)
    }

    /// The result of each test in a process of its own.
    pub(crate) fn each_alone(&self, cases: &[Case]) -> Result<Vec<TestResult>> {
        self.project().each(cases, |case, permit| {
            Ok(results(&self.pool, from_ref(case), permit)?[&case.id].clone())
        })
    }

    /// Runs the tests several times, with other hash seeds, to see whether each always passes, or
    /// always fails, as it did in `suite`.
    pub(crate) fn repeat(
        &self,
        tests: &[(&Case, &TestResult)],
        suite: &[Case],
    ) -> Result<Repetition> {
        let seconds: f64 = tests.iter().map(|(_, result)| result.seconds).sum();
        let repeats = if seconds < REPEAT_BUDGET { REPEATS } else { 2 };
        self.repeat_times(repeats, &expectations(tests), suite)
    }

    /// As [`Self::repeat`], in so many runs. Each test's flag says whether it is to pass.
    pub(crate) fn repeat_times(
        &self,
        repeats: u32,
        tests: &[(&Case, bool)],
        suite: &[Case],
    ) -> Result<Repetition> {
        let cases = Vec::from_iter(tests.iter().map(|&(case, _)| case.clone()));
        let own_files = self.project().test_files(cases.iter().map(|it| &it.id));
        let mut counts = self.contradictions(repeats, tests, &cases, &own_files)?;
        // A test that differs every time may need a file that was not collected.
        if own_files.is_some() && counts.contains(&repeats) {
            counts = self.contradictions(repeats, tests, &cases, &None)?;
        }
        let (mut found, mut always) = (Repetition::default(), Vec::new());
        for (&test, count) in tests.iter().zip(counts) {
            if count == repeats {
                always.push(test);
            } else if count > 0 {
                found.varying.insert(test.0.id.clone());
            }
        }
        // Or it may need the tests before it.
        let ids = BTreeSet::from_iter(always.iter().map(|it| it.0.id.as_str()));
        let in_order = up_to_last(suite, |id| ids.contains(id));
        let is_run = BTreeSet::from_iter(in_order.iter().map(|case| &case.id));
        let counts =
            self.contradictions(repeats.min(REPEATS_IN_ORDER), &always, in_order, &None)?;
        for ((case, _), count) in always.iter().zip(counts) {
            match count == 0 && is_run.contains(&case.id) {
                true => found.order_dependent.insert(case.id.clone()),
                false => found.varying.insert(case.id.clone()),
            };
        }
        Ok(found)
    }

    /// For each test, in how many of `repeats` runs of `cases` it does not do as its flag says.
    fn contradictions(
        &self,
        repeats: u32,
        tests: &[(&Case, bool)],
        cases: &[Case],
        files: &Option<Vec<String>>,
    ) -> Result<Vec<u32>> {
        let seeds = (1..=repeats).filter(|_| !tests.is_empty());
        let runs = self.project().each(seeds, |seed, permit| {
            results(&self.pool.reseeded(seed, files.clone()), cases, permit)
        })?;
        let counts = tests.iter().map(|&(case, passed)| {
            let later = runs.iter().filter_map(|run| run.get(&case.id));
            later.filter(|result| passes(result) != passed).count() as u32
        });
        Ok(counts.collect())
    }
}

/// What repeating some tests showed.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Repetition {
    /// Those that pass in some runs and fail in others.
    pub varying: BTreeSet<String>,
    /// Those that keep their result only after the tests before them.
    pub order_dependent: BTreeSet<String>,
}

/// Each test with whether it passed.
pub(crate) fn expectations<'a>(tests: &[(&'a Case, &TestResult)]) -> Vec<(&'a Case, bool)> {
    Vec::from_iter(tests.iter().map(|&(case, result)| (case, passes(result))))
}

/// The suite as far as its last test that is `wanted`, and one more: a shared fixture whose teardown
/// fails is blamed on whichever test comes last.
pub(crate) fn up_to_last(suite: &[Case], wanted: impl Fn(&str) -> bool) -> &[Case] {
    let last = suite.iter().rposition(|case| wanted(&case.id));
    &suite[..last.map_or(0, |last| suite.len().min(last + 2))]
}

/// The same tests, for a run that ends with the first which does not halt.
pub(crate) fn halted_by_any(cases: &[Case]) -> Vec<Case> {
    Vec::from_iter(cases.iter().map(|case| Case {
        may_not_halt: false,
        ..case.clone()
    }))
}

/// Tries doubtful failures again. A race is lost rarely, but a check of timing needs quiet.
pub(crate) fn retry(
    first: &[TestResult],
    permit: &mut Permit,
    run: impl FnOnce(&mut Permit) -> Result<Run>,
) -> Result<Run> {
    match first.iter().any(|it| is_doubtful(it) && it.disturbed) {
        true => permit.quietly(run),
        false => run(permit),
    }
}

/// Runs the tests in one process. A failure that load may have caused is tried again.
pub(crate) fn results(pool: &Pool, cases: &[Case], permit: &mut Permit) -> Result<ById> {
    if cases.is_empty() {
        return Ok(BTreeMap::new());
    }
    let run = pool.run(RunRequest::of(cases), permit)?;
    if run.outcome.ending != Ending::Completed {
        return Err(cannot_load(&run));
    }
    without_doubts(pool, cases, run.outcome.tests, permit)
}

/// The results of `cases` in one process, once the failures that load may have caused have been
/// tried again.
pub(crate) fn without_doubts(
    pool: &Pool,
    cases: &[Case],
    first: Vec<TestResult>,
    permit: &mut Permit,
) -> Result<ById> {
    let mut results = BTreeMap::from_iter(first.iter().map(|it| (it.id.clone(), it.clone())));
    let doubtful = cases.iter().filter(|it| is_doubtful(&results[&it.id]));
    let doubtful = Vec::from_iter(doubtful.cloned());
    if !doubtful.is_empty() {
        let mut again = retry(&first, permit, |permit| {
            pool.run(RunRequest::of(&doubtful), permit)
        })?;
        // One that passes without the others may depend on them, and not on load.
        if doubtful.len() < cases.len() && again.outcome.tests.iter().any(passes) {
            again = pool.run(RunRequest::of(cases), permit)?;
            (again.outcome.tests).retain(|it| doubtful.iter().any(|case| case.id == it.id));
        }
        let passed = again.outcome.tests.into_iter().filter(passes);
        results.extend(passed.map(|result| (result.id.clone(), result)));
    }
    Ok(results)
}

/// Loads the tests and runs none. Modules in the scratch folder, such as the agent's, are not listed.
pub(crate) fn list(pool: &Pool) -> Result<Run> {
    let sandbox = pool.spec.project.sandbox();
    let mut run = pool.run(RunRequest::listing(), &mut sandbox.admit()?)?;
    (run.listing.modules).retain(|file| !file.starts_with(sandbox.scratch().path()));
    match run.outcome.ending {
        Ending::Completed => Ok(run),
        _ => Err(cannot_load(&run)),
    }
}

/// Whether, of some tests with their statuses and limits, just those pass that are said to. A test
/// that hangs is not waited for again.
pub(crate) fn still_holds<'a>(
    project: &PreparedProject,
    expected: impl Iterator<Item = (&'a str, TestStatus, f64)>,
) -> Result<bool> {
    let halting = expected.filter(|&(_, status, _)| status != TestStatus::TimedOut);
    let (cases, statuses): (Vec<_>, Vec<_>) =
        (halting.map(|(id, status, limit)| (Case::tolerant(id, limit), status))).unzip();
    let now = PlainRuns::new(project).together(&cases)?;
    let passes = |status| status == TestStatus::Passed;
    let mut pairs = cases.iter().zip(statuses);
    Ok(pairs.all(|(case, was)| {
        now.get(&case.id)
            .is_some_and(|it| passes(it.status) == passes(was))
    }))
}
