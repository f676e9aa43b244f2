//! Checks that a measurement shows the tests' own behaviour, and not Regraft's doing.
//!
//! Two things could be taken for a flaky test or a bug: that runs share something and so disturb
//! each other, and that a view or a copy lacks something of the user's world.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::Permit;

use super::proof::{SPARE_SECONDS, needs_proof, prove, results_of};
use crate::baseline::{Baseline, Exclusion, Exclusions, Reference, TestRecord};
use crate::outcome::{ById, TestResult, passes};
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest};
use crate::worker::Pool;

/// A test that fails by a coin toss is taken to collide once in twenty times, which costs only time.
const ROUNDS: usize = 3;

/// A reference or a baseline.
pub(super) trait Measurement {
    /// The trusted tests, where some may fail, and those that are left out.
    fn tests(&self) -> (&[TestRecord], &Exclusions);
}

impl Measurement for Reference {
    fn tests(&self) -> (&[TestRecord], &Exclusions) {
        (&[], &self.excluded)
    }
}

impl Measurement for Baseline {
    fn tests(&self) -> (&[TestRecord], &Exclusions) {
        (&self.tests, &self.excluded)
    }
}

/// The tests that end, and reliably fail or are skipped.
fn unpassed(tests: &[TestRecord], left_out: &Exclusions) -> Vec<TestResult> {
    let tests = tests.iter();
    let failing = tests.filter(|it| matches!(it.status, TestStatus::Failed | TestStatus::Missing));
    let failing = failing.map(|it| TestResult {
        seconds: it.longest_seconds(),
        ..TestResult::new(&it.id, it.status, it.error.clone())
    });
    let left_out = left_out.iter().filter_map(|(id, why)| {
        let status = match why {
            Exclusion::Skipped => TestStatus::Skipped,
            Exclusion::FailsUnfaulted => TestStatus::Failed,
            _ => return None,
        };
        Some(TestResult::new(id, status, String::new()))
    });
    failing.chain(left_out).collect()
}

/// Measures until the tests turn out to need nothing more than they had.
pub(super) fn checked<T: Measurement>(
    project: &PreparedProject,
    measure: impl Fn() -> Result<T>,
) -> Result<T> {
    loop {
        let needs = project.needs();
        let measured = measure();
        if let Ok((tests, left_out)) = measured.as_ref().map(T::tests) {
            if !project.needs().turns && collide(project, left_out)? {
                project.world.take_turns();
            }
            if project.needs() == needs && needs_proof(project) {
                prove(project, &unpassed(tests, left_out))?;
                if project.needs() == needs {
                    project.world.note_proof();
                }
            }
        }
        if project.needs() == needs {
            return measured;
        }
    }
}

/// Whether tests that seemed flaky always pass while nothing else runs, and never in two runs at once.
fn collide(project: &PreparedProject, left_out: &Exclusions) -> Result<bool> {
    let flaky = left_out.because(&[Exclusion::Flaky]);
    let cases = Vec::from_iter(flaky.map(|id| Case::tolerant(id, SPARE_SECONDS)));
    let pool = Pool::plain(project);
    let run = |permit: &mut Permit| Ok(results_of(&pool.run(RunRequest::of(&cases), permit)?));
    let mut reliable = BTreeSet::from_iter(cases.iter().map(|case| &case.id));
    for _ in 0..ROUNDS {
        if reliable.is_empty() {
            return Ok(false);
        }
        let pair = project.each(0..2, |_, permit| run(permit))?;
        let passes_in = |run: &ById, id: &String| run.get(id).is_some_and(passes);
        let passes_in_both = |id: &&String| pair.iter().all(|run| passes_in(run, id));
        if reliable.iter().all(passes_in_both) {
            return Ok(false);
        }
        let alone = project.admit()?.alone(run)?;
        reliable.retain(|id| passes_in(&alone, id));
        if reliable.iter().all(passes_in_both) {
            return Ok(false);
        }
    }
    Ok(true)
}
