//! A baseline for a user who is waiting: the whole suite runs twice, and few tests alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::loading::{frames_in_text, unloadable};
use super::probed::{Probed, ProbedRuns};
use super::survey::{PlainRuns, list, order, passes, without_doubts};
use super::trust::{Repeats, Survey, halting};
use super::{Baseline, tolerant, world};
use crate::Result;
use crate::coverage::LineSet;
use crate::outcome::{Ending, TestResult, TestStatus};
use crate::runner::workbench::Workbench;
use crate::runner::worker::attempt::{Case, Run};

/// Seconds after which a test is taken to hang as one that runs the same lines did.
const SECOND_HANG: f64 = 0.5;
/// The most passing tests that run alone too, and the most seconds of each.
const LOOKALIKES: usize = 48;
const LOOKALIKE_SECONDS: f64 = 0.25;
/// How many times slower a test may be with probes.
const PROBE_FACTOR: f64 = 10.0;

impl Baseline {
    /// Measures a project as it stands. A test hangs if it has no result in `patience` seconds.
    ///
    /// Most passing tests are not run alone, so their coverage lacks what a cache or shared fixture did
    /// for them, and one that needs the tests before it is kept. Neither can get a candidate
    /// accepted. If a target keeps the tests from loading, see [`Self::load_error`].
    #[doc(hidden)]
    pub fn quick(bench: &Workbench, patience: f64) -> Result<Self> {
        world::checked(bench, || Self::survey_quickly(bench, patience, None))
    }

    /// As [`Self::quick`], where the tests do not load. `loaded` is the baseline of a variant on
    /// which they do; those of its tests that are missing here count as failing.
    #[doc(hidden)]
    pub fn quick_expecting(bench: &Workbench, patience: f64, loaded: &Self) -> Result<Self> {
        Self::survey_quickly(bench, patience, Some(loaded))
    }

    fn survey_quickly(bench: &Workbench, patience: f64, loaded: Option<&Self>) -> Result<Self> {
        if !bench.has_agent() {
            // A command holds all the tests, and often a build.
            return Self::of_command(bench, None, 2.0 * patience);
        }
        let (plain, probed) = (PlainRuns::new(bench), ProbedRuns::new(bench));
        let listed = list(bench, &probed.cold)?;
        let coverage = probed.before_any_test(&listed);
        let ids = match loaded {
            Some(loaded) => Vec::from_iter(loaded.tests.iter().map(|test| &test.id)),
            None if listed.listing.tests.is_empty() || !listed.outcome.message.is_empty() => {
                return unloadable(bench, &plain, &listed, coverage);
            }
            None => Vec::from_iter(&listed.listing.tests),
        };
        let cases = Vec::from_iter(ids.into_iter().map(|id| tolerant(id, patience)));
        let cases = Vec::from_iter(&cases);

        let [among, covered] = until_one_hangs(bench, &plain, &probed, &cases)?;
        let load_frames = frames_in_text(bench, &among);
        let among = among.outcome;
        let covered = complete(
            bench,
            &probed,
            &cases,
            &among.tests,
            probed.by_test(covered),
        )?;
        let covered = wait_for_the_slow(bench, &probed, &cases, &among.tests, covered)?;
        let covered = with_lookalikes_alone(bench, &probed, &cases, covered)?;
        drop(probed);
        let together = match among.ending {
            Ending::Completed => without_doubts(
                &plain.pool,
                &cases,
                among.tests,
                &mut bench.machine.admit()?,
            )?,
            _ => plain.together(&halting(&cases, &covered))?,
        };
        let survey = Survey {
            listed,
            coverage,
            cases,
            probed: covered,
            together,
            excluded: loaded.map(|it| it.excluded.clone()),
            repeats: Repeats::Brief,
        };
        let mut baseline = survey.conclude(bench, &plain)?;
        (baseline.test_holders).extend(loaded.iter().flat_map(|it| &it.test_holders));
        for test in (baseline.tests.iter()).filter(|it| it.status == TestStatus::Missing) {
            (baseline.tracebacks).insert(test.id.clone(), load_frames.clone());
        }
        Ok(baseline)
    }
}

/// The suite without probes and with them, both at once, up to the first test that does not halt.
fn until_one_hangs(
    bench: &Workbench,
    plain: &PlainRuns,
    probed: &ProbedRuns,
    cases: &[&Case],
) -> Result<[Run; 2]> {
    let cases = Vec::from_iter(cases.iter().map(|&case| Case {
        may_not_halt: false,
        ..case.clone()
    }));
    let cases = Vec::from_iter(&cases);
    let pools = [&plain.pool, &probed.cold];
    let runs = (bench.machine).each(pools, |pool, permit| pool.run(order(Some(&cases)), permit))?;
    Ok(runs.try_into().expect("there is a run for each pool"))
}

/// Every test's coverage, in order. Those that fail, or that `covered` did not get to, run alone.
fn complete(
    bench: &Workbench,
    probed: &ProbedRuns,
    cases: &[&Case],
    among: &[TestResult],
    mut covered: BTreeMap<String, Probed>,
) -> Result<Vec<Probed>> {
    use TestStatus::{Failed, TimedOut};
    let among = BTreeMap::from_iter(among.iter().map(|result| (&result.id, result)));
    let again = Vec::from_iter(cases.iter().filter_map(|case| {
        let among = among.get(&case.id);
        let with_probes = covered.get(&case.id).map(|it| it.result.status);
        let seconds = match (among.map(|it| it.status), with_probes) {
            (Some(TimedOut), Some(TimedOut)) => return None,
            (None | Some(TimedOut), _) => 0.0,
            (Some(Failed), Some(Failed)) | (_, None | Some(TimedOut)) => among?.seconds,
            _ => return None,
        };
        // Alone, it must also set up what others had set up for it.
        let limit = match seconds > 0.0 {
            true => case.limit? + PROBE_FACTOR * seconds,
            false => SECOND_HANG,
        };
        Some(tolerant(&case.id, limit))
    }));
    let alone = probed.each_alone(bench, &Vec::from_iter(&again))?;
    covered.extend(alone.into_iter().map(|it| (it.result.id.clone(), it)));
    let covered = cases.iter().filter_map(|case| covered.remove(&case.id));
    Ok(covered.collect())
}

/// Gives its full time to each test that was cut short and shares no line with the one that hung.
fn wait_for_the_slow(
    bench: &Workbench,
    probed: &ProbedRuns,
    cases: &[&Case],
    among: &[TestResult],
    covered: Vec<Probed>,
) -> Result<Vec<Probed>> {
    let waited_for: HashSet<_> = among.iter().map(|result| &result.id).collect();
    let mut endless = LineSet::default();
    for test in &covered {
        if waited_for.contains(&test.result.id) && test.result.status.abrupt_ending().is_some() {
            endless.union_with(&test.lines);
        }
    }
    let slow = Vec::from_iter((0..covered.len()).filter(|&test| {
        let Probed { result, lines, .. } = &covered[test];
        result.status == TestStatus::TimedOut
            && !waited_for.contains(&result.id)
            && !lines.intersects(&endless)
    }));
    again_alone(bench, probed, cases, slow, covered)
}

/// A failing test that runs alone fills the caches that others fill in company. Those lines would
/// look suspicious unless the passing tests that most resemble it ran alone too.
fn with_lookalikes_alone(
    bench: &Workbench,
    probed: &ProbedRuns,
    cases: &[&Case],
    covered: Vec<Probed>,
) -> Result<Vec<Probed>> {
    let mut suspicious = LineSet::default();
    for test in covered.iter().filter(|it| it.alone && !passes(&it.result)) {
        suspicious.union_with(&test.lines);
    }
    let shared = covered.iter().enumerate().filter_map(|(position, test)| {
        let shared = test.lines.iter().filter(|&line| suspicious.contains(line));
        (passes(&test.result) && !test.alone).then(|| (Reverse(shared.count()), position))
    });
    let mut shared = Vec::from_iter(shared.filter(|&(Reverse(lines), _)| lines > 0));
    shared.sort();
    let is_quick = |&test: &usize| covered[test].result.seconds < LOOKALIKE_SECONDS;
    let chosen = shared.into_iter().map(|(_, test)| test).filter(is_quick);
    let chosen = chosen.take(LOOKALIKES).collect();
    again_alone(bench, probed, cases, chosen, covered)
}

/// Runs the tests at the `chosen` positions alone, in place of the runs that they had.
fn again_alone(
    bench: &Workbench,
    probed: &ProbedRuns,
    cases: &[&Case],
    chosen: Vec<usize>,
    mut covered: Vec<Probed>,
) -> Result<Vec<Probed>> {
    let again = Vec::from_iter(chosen.iter().map(|&test| cases[test]));
    for (test, result) in chosen.into_iter().zip(probed.each_alone(bench, &again)?) {
        covered[test] = result;
    }
    Ok(covered)
}
