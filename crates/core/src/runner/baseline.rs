//! How each test behaves before any patch, and which tests can be trusted.

mod command;
mod evidence;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::attempt::{Case, Run};
use super::import_check::check_imports;
use super::suite::TimeLimits;
use super::survey::{
    PlainRuns, ProbedRuns, cannot_load, is_doubtful, list, manner, passes, results, retry,
};
use super::workbench::Workbench;
use crate::Result;
use crate::coverage::{Coverage, LineSet};
use crate::outcome::{TestResult, TestStatus};

/// Seconds of the quickest passing tests that are repeated in search of flaky ones.
const QUICK_TESTS: f64 = 1.0;

const FAILS_UNFAULTED: &str = "fails without the fault";
const SKIPPED: &str = "is skipped or expected to fail";
const UNSTABLE_ID: &str = "has another id in each run";
const FLAKY: &str = "is flaky, or depends on the hash seed";
const ORDER_DEPENDENT: &str = "depends on the order of the tests";

/// How the tests behave on a subject before a fault is seeded in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The tests that pass reliably, in order, each with its seconds.
    passing: Vec<(String, f64)>,
    excluded: BTreeMap<String, String>,
}

impl Reference {
    /// Runs the whole suite.
    pub fn measure(bench: &Workbench, limits: &TimeLimits) -> Result<Self> {
        if !bench.has_agent() {
            return command::reference(bench, limits);
        }
        let plain = PlainRuns::new(bench);
        let listed = list(bench, &plain.pool)?;
        if listed.listing.tests.is_empty() {
            return Err(cannot_load(&listed));
        }
        warn_of_load_errors(&listed);
        let limit = limits.for_unknown_test();
        let cases = Vec::from_iter(listed.listing.tests.iter().map(|id| tolerant(id, limit)));
        let together = plain.together(&Vec::from_iter(&cases))?;
        let tests = Vec::from_iter(cases.iter().map(|case| (case, &together[&case.id])));
        let unstable = plain.unstable(&worth_repeating(&tests, true, false))?;
        let (mut passing, mut excluded) = (Vec::new(), BTreeMap::new());
        for (case, result) in tests {
            let reason = match result.status {
                TestStatus::Skipped => SKIPPED,
                TestStatus::Missing => UNSTABLE_ID,
                _ if unstable.contains(&case.id) => FLAKY,
                TestStatus::Passed => {
                    passing.push((case.id.clone(), result.seconds));
                    continue;
                }
                _ => FAILS_UNFAULTED,
            };
            excluded.insert(case.id.clone(), reason.into());
        }
        Ok(Self { passing, excluded })
    }
}

/// One trusted test on the faulty program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub id: String,
    pub status: TestStatus,
    pub error: String,
    /// Its time among the other tests.
    pub seconds: f64,
    /// Its time alone, when it must set up its fixtures itself.
    pub alone_seconds: f64,
    /// Its time without the fault.
    pub unfaulted_seconds: Option<f64>,
    /// It can tell one text of the same program from another, so its coverage says too little.
    pub opaque: bool,
    /// It behaves otherwise alone or in a fork, so only the plain engine may judge it.
    pub needs_company: bool,
}

/// What the tests do on the faulty program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// In the suite's own order.
    pub(super) tests: Vec<Known>,
    pub(super) excluded: BTreeMap<String, String>,
    pub(super) coverage: Coverage,
    /// By target, the global and built-in names seen in any test.
    pub(super) globals: Vec<BTreeSet<String>>,
    /// What localisation goes by, where that is not `coverage`.
    pub(super) evidence: Option<Coverage>,
    pub(super) load_seconds: f64,
    /// The files outside the project that loading the tests imports.
    pub(super) modules: Vec<PathBuf>,
}

impl Baseline {
    /// Runs every test among the others and, with coverage, alone. Tests that disagree with
    /// themselves, or that `reference` does not trust, are excluded.
    ///
    /// Fails if the tests cannot be loaded, or do not import the targets from the copy.
    pub fn measure(
        bench: &Workbench,
        reference: Option<&Reference>,
        limits: &TimeLimits,
    ) -> Result<Self> {
        if !bench.has_agent() {
            return command::baseline(bench, reference, limits)?.completed(bench);
        }
        let (plain, probed) = (PlainRuns::new(bench), ProbedRuns::new(bench));
        let listed = list(bench, &probed.cold)?;
        let (cases, unfaulted) = cases_to_survey(&listed, reference, limits)?;
        let alone = bench.machine.each(&cases, |case, permit| {
            let mut run = probed.alone(case, permit)?;
            if run.outcome.tests.iter().any(is_doubtful) {
                run = retry(&run.outcome.tests, permit, |permit| {
                    probed.alone(case, permit)
                })?;
            }
            let result = run.outcome.tests.pop().ok_or_else(|| cannot_load(&run))?;
            Ok((result, probed.lines(&run), run.seen_testing))
        })?;
        let mut baseline = Self {
            tests: Vec::new(),
            excluded: reference.map(|it| it.excluded.clone()).unwrap_or_default(),
            coverage: Coverage {
                files: probed.files.clone(),
                at_import: probed.lines(&listed),
                ..Coverage::default()
            },
            globals: vec![BTreeSet::new(); bench.targets().len()],
            evidence: None,
            load_seconds: listed.load_seconds,
            modules: listed.listing.modules.clone(),
        };
        drop(probed);
        baseline
            .modules
            .retain(|file| !bench.machine.scratch().holds(file));

        // A test that hangs alone is not waited for a second time.
        let halted = |it: &TestResult| it.status != TestStatus::TimedOut;
        let pairs = || cases.iter().zip(alone.iter().map(|(result, ..)| result));
        let halting = Vec::from_iter(pairs().filter(|it| halted(it.1)).map(|it| it.0));
        let together = plain.together(&halting)?;
        let tests =
            Vec::from_iter(pairs().map(|(it, alone)| (it, together.get(&it.id).unwrap_or(alone))));
        let mut repeated = worth_repeating(&tests, reference.is_none(), true);
        let disagreeing = pairs()
            .zip(&tests)
            .filter(|(alone, among)| passes(alone.1) != passes(among.1));
        let disagreeing = Vec::from_iter(disagreeing.map(|(_, &among)| among));
        let disputed: HashSet<_> = disagreeing.iter().map(|(case, _)| &case.id).collect();
        repeated.retain(|(case, _)| !disputed.contains(&case.id));
        let flaky = plain.unstable(&repeated)?.into_iter();
        baseline.excluded.extend(flaky.map(|id| (id, FLAKY.into())));
        baseline
            .excluded
            .extend(explain(bench, &plain, &disagreeing)?);

        let mut globals = listed.seen_loading.globals.clone();
        for ((case, result), (alone, lines, seen)) in tests.iter().zip(&alone) {
            globals.extend_from_slice(&seen.globals);
            let reason = match result.status {
                TestStatus::Skipped => Some(SKIPPED),
                TestStatus::Missing => Some(UNSTABLE_ID),
                _ => None,
            };
            if let (Some(reason), None) = (reason, reference) {
                baseline.excluded.insert(case.id.clone(), reason.into());
            }
            if baseline.excluded.contains_key(&case.id) {
                continue;
            }
            baseline
                .coverage
                .tests
                .insert(case.id.clone(), lines.clone());
            // Failing in another way, it may have stopped short of lines that it really reaches.
            let fails_otherwise =
                manner(alone.status, &alone.error) != manner(result.status, &result.error);
            // A linter, say, which judges the text without running any of it.
            let only_reads = lines.is_empty() && seen.ran_process;
            baseline.tests.push(Known {
                id: case.id.clone(),
                status: result.status,
                error: result.error.clone(),
                seconds: result.seconds,
                alone_seconds: alone.seconds,
                unfaulted_seconds: unfaulted.get(case.id.as_str()).copied(),
                // A failing test often prints a traceback, which decides nothing.
                opaque: listed.seen_loading.read_source
                    || seen.read_source
                    || seen.quoted_source && passes(result)
                    || !passes(result) && only_reads,
                needs_company: !passes(result) && fails_otherwise || disputed.contains(&case.id),
            });
        }
        for (target, name) in globals {
            (baseline.globals.get_mut(target)).map(|names| names.insert(name));
        }
        check_imports(bench, &baseline, &plain, &halting)?;
        baseline.completed(bench)
    }

    /// The trusted tests that fail, in the suite's order.
    pub fn failing(&self) -> Vec<String> {
        self.ids(|status| status != TestStatus::Passed)
    }

    /// The trusted tests that pass, in the suite's order.
    pub fn passing(&self) -> Vec<String> {
        self.ids(|status| status == TestStatus::Passed)
    }

    /// The tests that are kept out of every verdict, each with the reason.
    pub fn excluded(&self) -> &BTreeMap<String, String> {
        &self.excluded
    }

    /// The lines that each trusted test executes when run alone, or the subject's own evidence.
    pub fn coverage(&self) -> &Coverage {
        self.evidence.as_ref().unwrap_or(&self.coverage)
    }

    /// By target, whether any of its lines was executed.
    pub(super) fn executed_targets(&self) -> Vec<bool> {
        let mut executed = vec![false; self.coverage.files.len()];
        self.executed()
            .iter()
            .for_each(|line| executed[line.file] = true);
        executed
    }

    /// The lines that importing or any test executes.
    pub(super) fn executed(&self) -> LineSet {
        let mut lines = self.coverage.at_import.clone();
        (self.coverage.tests.values()).for_each(|more| lines.union_with(more));
        lines
    }

    fn ids(&self, wanted: impl Fn(TestStatus) -> bool) -> Vec<String> {
        let tests = self.tests.iter().filter(|test| wanted(test.status));
        tests.map(|test| test.id.clone()).collect()
    }
}

fn tolerant(id: &str, limit: f64) -> Case {
    Case {
        id: id.to_owned(),
        limit: Some(limit),
        may_not_halt: true,
        may_not_load: true,
    }
}

/// The tests that the reference trusts, with their times there; without one, all that load.
fn cases_to_survey<'a>(
    listed: &Run,
    reference: Option<&'a Reference>,
    limits: &TimeLimits,
) -> Result<(Vec<Case>, BTreeMap<&'a str, f64>)> {
    let Some(reference) = reference else {
        // Passing the tests that do load would be no repair.
        if listed.listing.tests.is_empty() || !listed.outcome.message.is_empty() {
            return Err(cannot_load(listed));
        }
        let ids = listed.listing.tests.iter();
        let cases = ids.map(|id| tolerant(id, limits.for_unknown_test()));
        return Ok((cases.collect(), BTreeMap::new()));
    };
    let passing = reference.passing.iter();
    let cases = (passing.clone()).map(|(id, seconds)| tolerant(id, limits.for_surveying(*seconds)));
    let seconds = passing.map(|(id, seconds)| (id.as_str(), *seconds));
    Ok((cases.collect(), seconds.collect()))
}

fn warn_of_load_errors(listed: &Run) {
    if !listed.outcome.message.is_empty() {
        tracing::warn!(
            "some tests are left out, since without any fault {}",
            cannot_load(listed)
        );
    }
}

/// The quickest passing tests, the failing ones, or both, in their own order.
fn worth_repeating<'a>(
    tests: &[(&'a Case, &'a TestResult)],
    passing: bool,
    failing: bool,
) -> Vec<(&'a Case, &'a TestResult)> {
    let mut times = Vec::from_iter(tests.iter().map(|(_, result)| result.seconds));
    times.sort_by(f64::total_cmp);
    let mut total = 0.0;
    let affordable = times.into_iter().take_while(|seconds| {
        total += seconds;
        total <= QUICK_TESTS
    });
    let slowest = affordable.last().unwrap_or(0.0);
    let wanted = |(_, result): &(&Case, &TestResult)| match result.status {
        TestStatus::Passed => passing && result.seconds <= slowest,
        TestStatus::Failed => failing || result.seconds <= slowest,
        _ => false,
    };
    tests.iter().copied().filter(wanted).collect()
}

/// Finds out why tests gave one result among the others and another alone, forked and with probes.
/// Returns those to exclude. The rest only notice the fork or the probes.
fn explain(
    bench: &Workbench,
    plain: &PlainRuns,
    disagreeing: &[(&Case, &TestResult)],
) -> Result<Vec<(String, String)>> {
    let alone = bench.machine.each(disagreeing, |(case, _), permit| {
        results(&plain.pool, &[case], permit)
    })?;
    let mut excluded = Vec::new();
    let (mut agreeing, mut differing) = (Vec::new(), Vec::new());
    for (&(case, among), alone) in disagreeing.iter().zip(&alone) {
        match passes(&alone[&case.id]) == passes(among) {
            true => agreeing.push((case, among)),
            false => differing.push((case, &alone[&case.id])),
        }
    }
    excluded.extend(
        plain
            .unstable(&agreeing)?
            .into_iter()
            .map(|id| (id, FLAKY.into())),
    );
    let flaky = plain.unstable(&differing)?;
    for (case, _) in differing {
        let reason = if flaky.contains(&case.id) {
            FLAKY
        } else {
            ORDER_DEPENDENT
        };
        excluded.push((case.id.clone(), reason.into()));
    }
    Ok(excluded)
}
