//! Whether a finished patch passes tests that its search was not shown.

use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_core::{Error, Result};
use regraft_sandbox::Permit;
use regraft_subject::results::COMMAND;
use serde::{Deserialize, Serialize};

use crate::outcome::{is_doubtful, passes};
use crate::project::PreparedProject;
use crate::run::{Case, ENDING, Run, RunRequest, cannot_load, last_words};
use crate::runs::plain::{list, results};
use crate::time_limits::UNKNOWN_TEST_LIMIT;
use crate::worker::Pool;

/// A patch gets this multiple of a test's time under the known fix, and at least the floor.
const TIME_FACTOR: f64 = 10.0;
const TIME_FLOOR: f64 = 5.0;
/// Further runs of the known fix, with other hash seeds, that a test must pass in order to count.
const REPEATS: u32 = 2;

/// The held-out tests that count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldOutTests {
    cases: Vec<Case>,
    /// They pass with the known fix, so that even a skip is the patch's doing.
    are_proven: bool,
}

impl HeldOutTests {
    /// Those of its tests that a `fixed` program passes every time. Fails if there is none.
    pub fn passed_by(fixed: &PreparedProject) -> Result<Self> {
        let pool = Pool::plain(fixed);
        let asked = all_cases(&pool, false)?;
        let first = pool.run(RunRequest::of(&asked), &mut fixed.admit()?)?;
        let case =
            |id: &str, seconds: f64| Case::tolerant(id, (TIME_FACTOR * seconds).max(TIME_FLOOR));
        let mut cases = match &first.reported {
            Some(reported) => Vec::from_iter(
                (reported
                    .tests()
                    .iter()
                    .filter(|it| it.status == TestStatus::Passed))
                .map(|it| case(&it.id, first.outcome.seconds)),
            ),
            None => Vec::from_iter(
                (first
                    .outcome
                    .tests
                    .iter()
                    .filter(|it| passes(it) || is_doubtful(it)))
                .map(|it| case(&it.id, it.seconds)),
            ),
        };
        for seed in 1..=REPEATS {
            let now = results(&pool.reseeded(seed, None), &cases, &mut fixed.admit()?)?;
            cases.retain(|case| now.get(&case.id).is_some_and(passes));
        }
        if cases.is_empty() {
            let failure = first.outcome.failures().next();
            let failure = failure.map(|it| format!("{} {}\n  ", it.id, it.error));
            return Err(Error::Input(format!(
                "the known fix passes none of the held-out tests; check `held_out`:\n  {}{}",
                failure.unwrap_or_default(),
                last_words(&first)
            )));
        }
        let are_proven = true;
        Ok(Self { cases, are_proven })
    }

    /// All the tests of a program that has no known fix. Fails if they cannot be loaded or started.
    pub fn all_of(faulty: &PreparedProject) -> Result<Self> {
        let pool = Pool::plain(faulty);
        let cases = all_cases(&pool, true)?;
        if !faulty.has_agent() {
            let run = pool.run(RunRequest::of(&cases), &mut faulty.admit()?)?;
            if run.outcome.ending == Ending::NoResult {
                return Err(unloadable(cannot_load(&run)));
            }
        }
        let are_proven = false;
        Ok(Self { cases, are_proven })
    }

    /// Whether they all pass on a variant of `project`, in a new process.
    pub fn pass(&self, project: &PreparedProject, variant: &Variant) -> Result<bool> {
        let pool = Pool::plain(project);
        let request = RunRequest {
            variant,
            stop_after: self.are_proven.then_some(1),
            ..RunRequest::of(&self.cases)
        };
        let (run, mut permit) = (|it: &mut Permit| pool.run(request, it), project.admit()?);
        let first = run(&mut permit)?;
        let mut failures = first.outcome.failures();
        match self.are_passed_in(&first) {
            false if failures.any(|it| it.disturbed) => {
                Ok(self.are_passed_in(&permit.quietly(run)?))
            }
            passed => Ok(passed),
        }
    }

    fn are_passed_in(&self, run: &Run) -> bool {
        let tests = &run.outcome.tests;
        let statuses = match &run.reported {
            Some(reported) if !self.are_proven => {
                Vec::from_iter(reported.tests().iter().map(|it| it.status))
            }
            // A command's other failures follow those that were asked for.
            _ => Vec::from_iter(tests.iter().take(self.cases.len()).map(|it| it.status)),
        };
        let is_excused = |status| status == TestStatus::Skipped && !self.are_proven;
        tests.len() >= self.cases.len()
            && statuses.contains(&TestStatus::Passed)
            && (statuses.into_iter()).all(|it| it == TestStatus::Passed || is_excused(it))
    }
}

fn all_cases(pool: &Pool, must_all_load: bool) -> Result<Vec<Case>> {
    let case = |id: &str| Case::tolerant(id, UNKNOWN_TEST_LIMIT);
    if pool.spec.project.cases.is_some() {
        return Ok(pool.spec.project.every_case(UNKNOWN_TEST_LIMIT));
    } else if !pool.spec.project.has_agent() {
        return Ok(vec![case(COMMAND)]);
    }
    let listed = list(pool).map_err(unloadable)?;
    if listed.listing.tests.is_empty() || must_all_load && !listed.outcome.message.is_empty() {
        return Err(unloadable(cannot_load(&listed)));
    }
    let ids = listed.listing.tests.iter().filter(|id| *id != ENDING);
    Ok(ids.map(|id| case(id)).collect())
}

fn unloadable(error: Error) -> Error {
    match error {
        Error::Input(why) => Error::Input(format!("in `held_out`, {why}")),
        other => other,
    }
}
