//! Checks that a measurement shows the tests' own behaviour, and not Regraft's doing.
//!
//! Two things could be taken for a flaky test or a bug: that runs share something and so disturb
//! each other, and that a view or a copy lacks something of the user's world.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{last_words, order, passes};
use super::{Baseline, Reference, proof, tolerant};
use crate::baseline::exclusion::{Exclusion, Exclusions};
use crate::outcome::TestResult;
use crate::prepared::PreparedProject;
use crate::worker::attempt::{Case, Run};
use crate::worker::pool::{Pool, Recipe};
use crate::worker::world::Needs;
use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::Permit;
use regraft_subject::results::COMMAND;

/// Seconds for a test that was not timed, and for any other beyond twice its time.
pub(super) const SPARE_SECONDS: f64 = 30.0;
/// A test that fails by a coin toss is taken to collide once in twenty times, which costs only time.
const ROUNDS: usize = 3;

/// A reference or a baseline.
pub(super) trait Measurement {
    fn left_out(&self) -> &Exclusions;

    /// The tests that end, and reliably fail or are skipped.
    fn unpassed(&self) -> Vec<TestResult>;
}

impl Measurement for Reference {
    fn left_out(&self) -> &Exclusions {
        &self.excluded
    }

    fn unpassed(&self) -> Vec<TestResult> {
        unpassed_among(&self.excluded).collect()
    }
}

impl Measurement for Baseline {
    fn left_out(&self) -> &Exclusions {
        &self.excluded
    }

    fn unpassed(&self) -> Vec<TestResult> {
        let tests = self.tests.iter();
        let failing =
            tests.filter(|it| matches!(it.status, TestStatus::Failed | TestStatus::Missing));
        let failing = failing.map(|it| TestResult {
            seconds: it.longest_seconds(),
            ..TestResult::new(&it.id, it.status, it.error.clone())
        });
        failing.chain(unpassed_among(&self.excluded)).collect()
    }
}

fn unpassed_among(left_out: &Exclusions) -> impl Iterator<Item = TestResult> {
    left_out.iter().filter_map(|(id, why)| {
        let status = match why {
            Exclusion::Skipped => TestStatus::Skipped,
            Exclusion::FailsUnfaulted => TestStatus::Failed,
            _ => return None,
        };
        Some(TestResult::new(id, status, String::new()))
    })
}

/// Measures until the tests turn out to need nothing more than they had.
pub(super) fn checked<T: Measurement>(
    bench: &PreparedProject,
    measure: impl Fn() -> Result<T>,
) -> Result<T> {
    loop {
        let needs = bench.needs();
        let measured = measure();
        if let Ok(measured) = &measured
            && !bench.needs().turns
            && collide(bench, measured)?
        {
            bench.provide(&Needs {
                turns: true,
                ..Needs::default()
            });
        }
        if let Ok(measured) = &measured
            && bench.needs() == needs
            && proof::is_needed(bench)
        {
            proof::prove(bench, measured)?;
            if bench.needs() == needs {
                bench.world.note_proof();
            }
        }
        if bench.needs() == needs {
            return measured;
        }
    }
}

pub(super) type Results = BTreeMap<String, TestResult>;

pub(super) fn results_of(run: &Run) -> Results {
    let tests = run.outcome.tests.iter().cloned().map(|mut test| {
        // An exit code alone says nothing of the cause.
        if test.id == COMMAND && !passes(&test) {
            test.error = format!("{}: {}", test.error, last_words(run));
        }
        (test.id.clone(), test)
    });
    tests.collect()
}

fn results(pool: &Pool, cases: &[&Case], permit: &mut Permit) -> Result<Results> {
    Ok(results_of(&pool.run(order(Some(cases)), permit)?))
}

/// Whether tests that seemed flaky always pass while nothing else runs, and never in two runs at once.
fn collide(bench: &PreparedProject, measured: &impl Measurement) -> Result<bool> {
    let flaky = measured.left_out().because(&[Exclusion::Flaky]);
    let cases = Vec::from_iter(flaky.map(|id| tolerant(id, SPARE_SECONDS)));
    let (cases, pool) = (Vec::from_iter(&cases), Pool::new(Recipe::new(bench), None));
    let mut reliable = BTreeSet::from_iter(cases.iter().map(|case| &case.id));
    for _ in 0..ROUNDS {
        if reliable.is_empty() {
            return Ok(false);
        }
        let pair = bench
            .machine
            .sandbox()
            .each(0..2, |_, permit| results(&pool, &cases, permit))?;
        let passes_in = |run: &Results, id: &String| run.get(id).is_some_and(passes);
        if reliable
            .iter()
            .all(|id| pair.iter().all(|run| passes_in(run, id)))
        {
            return Ok(false);
        }
        let alone = bench
            .machine
            .sandbox()
            .admit()?
            .alone(|permit| results(&pool, &cases, permit))?;
        reliable.retain(|id| passes_in(&alone, id));
        if reliable
            .iter()
            .all(|id| pair.iter().all(|run| passes_in(run, id)))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
