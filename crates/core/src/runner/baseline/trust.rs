//! Decides, from the runs of a survey, which tests can be trusted.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::import_check::check_imports;
use super::probed::Probed;
use super::survey::{PlainRuns, REPEATS, manner, passes, results};
use super::{Baseline, Known};
use crate::Result;
use crate::coverage::Coverage;
use crate::outcome::{TestResult, TestStatus};
use crate::runner::workbench::Workbench;
use crate::runner::worker::attempt::{Case, Run};

/// Seconds of the quickest passing tests that are repeated in search of flaky ones.
pub(crate) const QUICK_TESTS: f64 = 1.0;
/// The same where the user is waiting, and the seconds that all the repeats should then take.
const BRIEF_TESTS: f64 = 0.15;
const BRIEF_REPEATS: f64 = 3.0;
const FEWEST_REPEATS: u32 = 3;

pub(crate) const SKIPPED: &str = "is skipped or expected to fail";
pub(crate) const UNSTABLE_ID: &str = "has another id in each run";
pub(crate) const FLAKY: &str = "is flaky, or depends on the hash seed";
pub(crate) const FAILS_ALONE: &str = "depends on the order of the tests: it fails alone";
const FAILS_IN_COMPANY: &str = "depends on the order of the tests: it passes alone";

/// How hard to look for flaky tests.
#[derive(Clone, Copy)]
pub(crate) enum Repeats {
    Thorough,
    Brief,
}

/// Every test's run with probes, and its run among the others without them.
pub(crate) struct Survey<'a> {
    pub listed: Run,
    /// Without any test's lines yet.
    pub coverage: Coverage,
    pub cases: Vec<&'a Case>,
    /// One for each case.
    pub probed: Vec<Probed>,
    /// Lacks the tests that hang.
    pub together: BTreeMap<String, TestResult>,
    /// What a run of a sound program excluded. A test that is skipped or missing here, and was not
    /// there, fails.
    pub excluded: Option<BTreeMap<String, String>>,
    pub repeats: Repeats,
}

/// A test that hangs with probes is not waited for a second time.
pub(crate) fn halting<'a>(cases: &[&'a Case], probed: &[Probed]) -> Vec<&'a Case> {
    let pairs = cases.iter().zip(probed);
    let halting = pairs.filter(|(_, it)| it.result.status != TestStatus::TimedOut);
    halting.map(|(&case, _)| case).collect()
}

impl Survey<'_> {
    /// Repeats the doubtful tests, and leaves out those that disagree with themselves.
    pub(crate) fn conclude(self, bench: &Workbench, plain: &PlainRuns) -> Result<Baseline> {
        let tests =
            Vec::from_iter(self.cases.iter().zip(&self.probed).map(|(&case, probed)| {
                (case, self.together.get(&case.id).unwrap_or(&probed.result))
            }));
        let (disagreeing, agreeing): (Vec<_>, Vec<_>) = (tests.iter().copied().zip(&self.probed))
            .partition(|((_, among), probed)| passes(among) != passes(&probed.result));
        let [disagreeing, agreeing] =
            [disagreeing, agreeing].map(|it| Vec::from_iter(it.into_iter().map(|it| it.0)));
        let disputed: HashSet<_> = disagreeing.iter().map(|(case, _)| &case.id).collect();
        let mut excluded = self.excluded.clone().unwrap_or_default();
        excluded.extend((self.flaky(plain, &agreeing)?.into_iter()).map(|id| (id, FLAKY.into())));
        excluded.extend(explain(bench, plain, &disagreeing)?);

        let mut modules = self.listed.listing.modules.clone();
        modules.retain(|file| !bench.machine.scratch().holds(file));
        let mut baseline = Baseline {
            tests: Vec::new(),
            excluded,
            coverage: self.coverage.clone(),
            globals: vec![BTreeSet::new(); bench.targets().len()],
            evidence: None,
            load_seconds: self.listed.load_seconds,
            modules,
            tracebacks: BTreeMap::new(),
            test_holders: self.listed.listing.holders.clone(),
        };
        let seen = self.probed.iter().map(|it| &it.seen);
        for (target, name) in (seen.chain([&self.listed.seen_loading])).flat_map(|it| &it.globals) {
            (baseline.globals.get_mut(*target)).map(|names| names.insert(name.clone()));
        }
        for (&(case, result), probed) in tests.iter().zip(&self.probed) {
            let id = || case.id.clone();
            let reason = match result.status {
                TestStatus::Skipped => Some(SKIPPED),
                TestStatus::Missing => Some(UNSTABLE_ID),
                _ => None,
            };
            if let (Some(reason), None) = (reason, &self.excluded) {
                baseline.excluded.insert(id(), reason.into());
            }
            if baseline.excluded.contains_key(&case.id) {
                continue;
            }
            baseline.coverage.tests.insert(id(), probed.lines.clone());
            if !passes(result) {
                baseline.tracebacks.insert(id(), result.frames.clone());
            }
            let mut known = self.known(result, probed);
            known.needs_company |= disputed.contains(&case.id);
            baseline.tests.push(known);
        }
        check_imports(bench, &baseline, plain, &halting(&self.cases, &self.probed))?;
        baseline.completed(bench)
    }

    fn flaky(&self, plain: &PlainRuns, tests: &[(&Case, &TestResult)]) -> Result<BTreeSet<String>> {
        match self.repeats {
            // The reference has repeated the passing tests already.
            _ if self.excluded.is_some() => plain.unstable(&worth_repeating(tests, 0.0, true)),
            Repeats::Thorough => plain.unstable(&worth_repeating(tests, QUICK_TESTS, true)),
            Repeats::Brief => {
                let tests = worth_repeating(tests, BRIEF_TESTS, true);
                let seconds: f64 = tests.iter().map(|(_, result)| result.seconds).sum();
                let affordable = BRIEF_REPEATS / (self.listed.load_seconds + seconds);
                plain.unstable_in((affordable as u32).clamp(FEWEST_REPEATS, REPEATS), &tests)
            }
        }
    }

    fn known(&self, among: &TestResult, probed: &Probed) -> Known {
        let Probed { result, seen, .. } = probed;
        // Failing in another way, it may have stopped short of lines that it really reaches.
        let fails_otherwise =
            manner(result.status, &result.error) != manner(among.status, &among.error);
        // A linter, say, which judges the text without running any of it.
        let only_reads = probed.lines.is_empty() && seen.ran_process;
        Known {
            error: among.error.clone(),
            seconds: among.seconds,
            alone_seconds: if probed.alone { result.seconds } else { 0.0 },
            // A failing test often prints a traceback, which decides nothing.
            opaque: self.listed.seen_loading.read_source
                || seen.read_source
                || seen.quoted_source && passes(among)
                || !passes(among) && only_reads,
            needs_company: !passes(among) && fails_otherwise,
            ..Known::new(&among.id, among.status)
        }
    }
}

/// The quickest tests, up to `quick` seconds of them, and the failing ones if asked, in order.
pub(crate) fn worth_repeating<'a>(
    tests: &[(&'a Case, &'a TestResult)],
    quick: f64,
    failing: bool,
) -> Vec<(&'a Case, &'a TestResult)> {
    let mut times = Vec::from_iter(tests.iter().map(|(_, result)| result.seconds));
    times.sort_by(f64::total_cmp);
    let mut total = 0.0;
    let affordable = times.into_iter().take_while(|seconds| {
        total += seconds;
        total <= quick
    });
    let slowest = affordable.last().unwrap_or(0.0);
    let wanted = |(_, result): &(&Case, &TestResult)| match result.status {
        TestStatus::Passed => quick > 0.0 && result.seconds <= slowest,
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
    for (case, alone) in differing {
        let reason = match (flaky.contains(&case.id), passes(alone)) {
            (true, _) => FLAKY,
            (false, true) => FAILS_IN_COMPANY,
            (false, false) => FAILS_ALONE,
        };
        excluded.push((case.id.clone(), reason.into()));
    }
    Ok(excluded)
}
