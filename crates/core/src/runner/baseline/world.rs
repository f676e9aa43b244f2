//! Checks that a measurement shows the tests' own behaviour, and not Regraft's doing.
//!
//! Two things could be taken for a flaky test or a bug: that runs share something and so disturb
//! each other, and that a copy lacks something of the user's world.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{last_words, list, manner, order, passes};
use super::trust::FLAKY;
use super::{Baseline, Reference, tolerant};
use crate::cache::cache_dir;
use crate::outcome::{TestResult, TestStatus};
use crate::results::COMMAND;
use crate::runner::machine::gate::Permit;
use crate::runner::workbench::Workbench;
use crate::runner::worker::attempt::Case;
use crate::runner::worker::pool::{Pool, Recipe};
use crate::runner::worker::world::{Needs, Stage};
use crate::{Error, Result};

/// Seconds for a test that was not timed, and for any other beyond twice its time.
const SPARE_SECONDS: f64 = 30.0;
/// A test that fails by a coin toss is taken to collide once in twenty times, which costs only time.
const ROUNDS: usize = 3;

/// A reference or a baseline.
pub(super) trait Measurement {
    /// The tests that it trusts, each with its status and seconds.
    fn trusted(&self) -> Vec<(&String, TestStatus, f64)>;
    fn left_out(&self) -> &BTreeMap<String, String>;
}

impl Measurement for Reference {
    fn trusted(&self) -> Vec<(&String, TestStatus, f64)> {
        let passing = self.passing.iter();
        passing
            .map(|(id, seconds)| (id, TestStatus::Passed, *seconds))
            .collect()
    }

    fn left_out(&self) -> &BTreeMap<String, String> {
        &self.excluded
    }
}

impl Measurement for Baseline {
    fn trusted(&self) -> Vec<(&String, TestStatus, f64)> {
        self.tests
            .iter()
            .map(|it| (&it.id, it.status, it.longest_seconds()))
            .collect()
    }

    fn left_out(&self) -> &BTreeMap<String, String> {
        &self.excluded
    }
}

/// Measures until the tests turn out to need nothing more than they had.
pub(super) fn checked<T: Measurement>(
    bench: &Workbench,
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
        if bench.needs() == needs {
            let measured = measured?;
            if needs_proof(bench) {
                prove(bench, &measured)?;
                bench.world.note_proof();
            }
            return Ok(measured);
        }
    }
}

type Results = BTreeMap<String, TestResult>;

fn results(pool: &Pool, cases: &[&Case], permit: &mut Permit) -> Result<Results> {
    let run = pool.run(order(Some(cases)), permit)?;
    let mut tests = run.outcome.tests.clone();
    // An exit code alone says nothing of the cause.
    for test in tests
        .iter_mut()
        .filter(|it| it.id == COMMAND && !passes(it))
    {
        test.error = format!("{}: {}", test.error, last_words(&run));
    }
    Ok(tests
        .into_iter()
        .map(|test| (test.id.clone(), test))
        .collect())
}

/// Whether tests that seemed flaky always pass while nothing else runs, and never in two runs at once.
fn collide(bench: &Workbench, measured: &impl Measurement) -> Result<bool> {
    let flaky = measured.left_out().iter().filter(|(_, why)| *why == FLAKY);
    let cases = Vec::from_iter(flaky.map(|(id, _)| tolerant(id, SPARE_SECONDS)));
    let (cases, pool) = (Vec::from_iter(&cases), Pool::new(Recipe::new(bench), None));
    let mut reliable = BTreeSet::from_iter(cases.iter().map(|case| &case.id));
    for _ in 0..ROUNDS {
        if reliable.is_empty() {
            return Ok(false);
        }
        let pair = bench
            .machine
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

/// Only a project in a folder of the user's has a world to compare with, and only as it is there.
fn needs_proof(bench: &Workbench) -> bool {
    let is_cached = || {
        cache_dir().is_ok_and(|it| {
            it.canonicalize()
                .is_ok_and(|it| bench.project.root.starts_with(it))
        })
    };
    let mut targets = bench.target_paths.iter().zip(bench.targets());
    bench.world.uses_copies()
        && !bench.world.is_proven()
        && targets.all(|(path, file)| bench.template.holds(path, &file.bytes))
        && !is_cached()
        && (may_write_in_place(bench) || bench.machine.sandbox().confines_writes())
}

/// A build would leave its products in the user's folder, and a command its reports.
fn may_write_in_place(bench: &Workbench) -> bool {
    !bench.builds() && (bench.has_agent() || bench.project.results.is_none())
}

/// Runs the unedited tests in the user's own folder, and fails if they end otherwise than in a copy.
///
/// They run first without leave to write, where the system can withhold it. A test gets that leave
/// only if the result may have come from not having it.
fn prove(bench: &Workbench, measured: &impl Measurement) -> Result<()> {
    let pool = |stage| {
        Pool::new(
            Recipe {
                stage,
                ..Recipe::new(bench)
            },
            None,
        )
    };
    let copy = pool(None);
    let [guarded, free] = [false, true].map(|may_write| pool(Some(Stage::InPlace { may_write })));
    let is_guarded = bench.machine.sandbox().confines_writes();
    let mut order = Vec::from_iter(measured.trusted().into_iter().map(|it| it.0.clone()));
    if bench.has_agent() {
        order = list(bench, &copy)?.listing.tests;
    }
    if bench.can_fork() {
        compare_listings(bench, &order, [&guarded, &free])?;
    }
    let trusted = BTreeMap::from_iter(measured.trusted().into_iter().map(|it| (it.0, it)));
    let cases = Vec::from_iter(order.iter().filter_map(|id| {
        match trusted.get(id) {
            Some((_, TestStatus::Passed, _)) if !is_guarded => None,
            Some((_, status, _)) if status.abrupt_ending().is_some() => None,
            Some((_, _, seconds)) => Some(tolerant(id, SPARE_SECONDS + 2.0 * seconds)),
            None => (measured.left_out().get(id).is_none_or(|why| why != FLAKY))
                .then(|| tolerant(id, SPARE_SECONDS)),
        }
    }));
    if cases.is_empty() {
        return Ok(());
    }
    let permit = &mut bench.machine.admit()?;
    let mut cases = Vec::from_iter(&cases);
    let for_user = results(&guarded, &cases, permit)?;
    let is_known_to_pass = |id| trusted.get(id).is_some_and(|it| it.1 == TestStatus::Passed);
    cases.retain(|case| match for_user.get(&case.id) {
        Some(result) if is_known_to_pass(&case.id) => is_own_failure(result),
        result => result.is_some(),
    });
    if cases.is_empty() {
        return Ok(());
    }
    let in_copy = results(&copy, &cases, permit)?;
    cases.retain(|case| {
        let pair = in_copy.get(&case.id).zip(for_user.get(&case.id));
        pair.is_some_and(|(one, other)| differ(one, other) || is_guarded && was_refused(one))
    });
    if cases.is_empty() {
        return Ok(());
    }
    // Each side runs just these tests again, so that neither their company nor chance decides.
    let needs_leave = |case: &&Case| may_write_in_place(bench) && !passes(&for_user[&case.id]);
    let there = if cases.iter().all(needs_leave) {
        &free
    } else {
        &guarded
    };
    let (for_user, in_copy) = (
        results(there, &cases, permit)?,
        results(&copy, &cases, permit)?,
    );
    let mut pairs = in_copy
        .values()
        .filter_map(|one| Some((one, for_user.get(&one.id)?)));
    match pairs.find(|(one, other)| differ(one, other) && !was_refused(other)) {
        None => Ok(()),
        Some((one, other)) => Err(difference(
            bench,
            &format!(
                "{} {} in a copy of the project, but {} in its own folder",
                one.id,
                account(one),
                account(other)
            ),
        )),
    }
}

fn compare_listings(bench: &Workbench, in_copy: &[String], pools: [&Pool; 2]) -> Result<()> {
    let mut for_user = Vec::new();
    // Loading the tests may itself need leave to write.
    for pool in pools {
        let listed = pool.run(order(None), &mut bench.machine.admit()?)?;
        for_user = listed.listing.tests;
        if listed.outcome.message.is_empty() {
            break;
        }
    }
    if for_user.len() == in_copy.len() {
        return Ok(());
    }
    let counts = format!(
        "{} tests are found in a copy of the project, but {} in its own folder",
        in_copy.len(),
        for_user.len()
    );
    Err(difference(bench, &counts))
}

fn differ(one: &TestResult, other: &TestResult) -> bool {
    manner(one.status, &one.error) != manner(other.status, &other.error)
}

fn was_refused(result: &TestResult) -> bool {
    let signs = [
        "PermissionError",
        "Permission denied",
        "AccessDenied",
        "not permitted",
    ];
    signs.iter().any(|sign| result.error.contains(sign))
}

/// Whether it failed on what it checks, rather than on a write that it was refused.
fn is_own_failure(result: &TestResult) -> bool {
    let kind = manner(result.status, &result.error).1;
    kind == "AssertionError" || kind.ends_with("Warning")
}

fn account(result: &TestResult) -> String {
    match result.status {
        TestStatus::Passed => "passes".into(),
        TestStatus::Skipped => "is skipped".into(),
        TestStatus::Missing => "is not found".into(),
        _ => format!("fails ({})", result.error.trim_end()),
    }
}

fn difference(bench: &Workbench, what: &str) -> Error {
    let remedy = match bench.machine.sandbox().has_views() {
        true => {
            "These tests need a copy, because they rename or write files where an overlay cannot"
        }
        false => {
            "Regraft uses copies because user namespaces are not allowed here, or \
                  REGRAFT_CONTAINMENT is set; with them, tests run at the project's own path"
        }
    };
    Error::Input(format!(
        "{what}, so no patch could be judged.\n  A copy lies at another path, may lack what is \
         around the project, and can write only to itself. {remedy}. Otherwise start from a folder \
         that holds all that the tests need, or leave such tests out after `--`"
    ))
}
