//! A baseline for a user who is waiting: the whole suite runs twice, and few tests alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::{Ending, TestStatus};

use super::checks::checked;
use super::command::command_baseline;
use super::loading::{frames_in_text, unloadable};
use super::narrowing::{names_only_loaded_tests, narrowed};
use super::slow::Waiting;
use super::trust::{Repeats, Survey};
use crate::baseline::{Baseline, Exclusion};
use crate::outcome::{ById, TestResult, passes};
use crate::project::PreparedProject;
use crate::run::{Case, LOADING, Run, RunRequest};
use crate::runs::plain::{PlainRuns, list, without_doubts};
use crate::runs::probed::{Probed, ProbedRuns};

/// Seconds after which a test that follows one without a result is left to [`Waiting`].
const SECOND_HANG: f64 = 0.5;
/// The most passing tests that run alone too, and the most seconds of each.
const LOOKALIKES: usize = 48;
const LOOKALIKE_SECONDS: f64 = 0.25;
/// How many times slower a test may be with probes.
const PROBE_FACTOR: f64 = 10.0;

/// How to measure a project as it stands.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct QuickSurvey<'a> {
    /// Seconds after which a test without a result may be hanging.
    pub hang_timeout: f64,
    /// The most seconds for a test that may only be slow.
    pub longest_wait: f64,
    /// Names of tests. If there are any, the other failing tests are left out.
    pub to_fix: &'a [String],
}

impl QuickSurvey<'_> {
    /// Most passing tests are not run alone, so their coverage lacks what a cache or shared fixture
    /// did for them. If a target keeps the tests from loading, see [`Baseline::load_error`].
    pub fn measure(&self, project: &PreparedProject) -> Result<Baseline> {
        let baseline = checked(project, || self.survey(project, None))?;
        narrowed(baseline, project, self.to_fix, self.hang_timeout)
    }

    /// As [`Self::measure`], where the tests do not load. `loaded` is the baseline of a variant on
    /// which they do; those of its tests that are missing here count as failing.
    pub fn measure_expecting(
        &self,
        project: &PreparedProject,
        loaded: &Baseline,
    ) -> Result<Baseline> {
        let baseline = self.survey(project, Some(loaded))?;
        narrowed(baseline, project, self.to_fix, self.hang_timeout)
    }

    fn survey(&self, project: &PreparedProject, loaded: Option<&Baseline>) -> Result<Baseline> {
        if !project.has_agent() {
            // A command holds all the tests, and often a build.
            let limit = self.longest_wait.max(2.0 * self.hang_timeout);
            return command_baseline(project, None, limit);
        }
        let (plain, probed) = (PlainRuns::new(project), ProbedRuns::new(project));
        let listed = list(&probed.cold)?;
        let coverage = probed.before_any_test(&listed);
        let has_load_errors = !listed.outcome.message.is_empty();
        let ids = match loaded {
            Some(loaded) => Vec::from_iter(loaded.tests.iter().map(|test| &test.id)),
            None if listed.listing.tests.is_empty()
                || has_load_errors && !names_only_loaded_tests(project, self.to_fix, &listed) =>
            {
                return unloadable(&plain, &listed, coverage);
            }
            None => Vec::from_iter(&listed.listing.tests),
        };
        let cases = Vec::from_iter(ids.iter().map(|id| Case::tolerant(id, self.hang_timeout)));

        let [among, covered] = until_one_hangs(&plain, &probed, &cases)?;
        let load_frames = frames_in_text(project, &among);
        let among = among.outcome;
        let covered = probed.by_test(covered);
        let covered = complete(&probed, &cases, &among.tests, covered)?;
        let together = match among.ending {
            Ending::Completed => {
                let permit = &mut project.admit()?;
                without_doubts(&plain.pool, &cases, among.tests, permit)?
            }
            _ => Waiting::new(
                project,
                self.hang_timeout,
                self.longest_wait,
                &among.tests,
                &covered,
            )
            .together(&plain, &covered)?,
        };
        let covered = with_the_slow_covered(&probed, &cases, &together, covered)?;
        let covered = with_lookalikes_alone(&probed, &cases, covered)?;
        drop(probed);
        let cases = Vec::from_iter(cases.iter().map(|case| with_own_time(case, &together)));
        let survey = Survey {
            listed,
            coverage,
            cases,
            probed: covered,
            together,
            excluded: loaded.map(|it| it.excluded.clone()),
            repeats: Repeats::Brief,
        };
        let mut baseline = survey.conclude(&plain)?;
        (baseline.test_holders).extend(loaded.iter().flat_map(|it| &it.test_holders));
        for test in (baseline.tests.iter()).filter(|it| it.status == TestStatus::Missing) {
            (baseline.tracebacks).insert(test.id.clone(), load_frames.clone());
        }
        if has_load_errors && loaded.is_none() {
            baseline.excluded.insert(LOADING, Exclusion::FailsUnnamed);
        }
        Ok(baseline)
    }
}

/// The suite without probes and with them, both at once, up to the first test that does not halt.
fn until_one_hangs(plain: &PlainRuns, probed: &ProbedRuns, cases: &[Case]) -> Result<[Run; 2]> {
    let cases = Vec::from_iter(cases.iter().map(|case| Case {
        may_not_halt: false,
        ..case.clone()
    }));
    let pools = [&plain.pool, &probed.cold];
    let runs = plain.project().each(pools, |pool, permit| {
        pool.run(RunRequest::of(&cases), permit)
    })?;
    Ok(runs.try_into().expect("there is a run for each pool"))
}

/// Every test's coverage, in order. Those that fail, or that `covered` did not get to, run alone.
fn complete(
    probed: &ProbedRuns,
    cases: &[Case],
    among: &[TestResult],
    mut covered: BTreeMap<String, Probed>,
) -> Result<Vec<Probed>> {
    use TestStatus::{Failed, OverLimit, TimedOut};
    let among = BTreeMap::from_iter(among.iter().map(|result| (&result.id, result)));
    let again = Vec::from_iter(cases.iter().filter_map(|case| {
        let among = among.get(&case.id);
        let with_probes = covered.get(&case.id).map(|it| it.result.status);
        let seconds = match (among.map(|it| it.status), with_probes) {
            (Some(TimedOut), Some(TimedOut)) => return None,
            (None | Some(TimedOut | OverLimit), _) => 0.0,
            (Some(Failed), Some(Failed)) | (_, None | Some(TimedOut)) => among?.seconds,
            _ => return None,
        };
        // Alone, it must also set up what others had set up for it.
        let limit = match seconds > 0.0 {
            true => case.limit? + PROBE_FACTOR * seconds,
            false => SECOND_HANG,
        };
        Some(Case::tolerant(&case.id, limit))
    }));
    let alone = probed.each_alone(&again)?;
    for mut test in alone {
        // Which limit ends a test that runs away is chance, and so is how far it has got by then.
        let earlier = covered.get(&test.result.id);
        if let Some(earlier) = earlier.filter(|_| test.result.status.abrupt_ending().is_some()) {
            test.lines.union_with(&earlier.lines);
        }
        if let Some(&result) = among
            .get(&test.result.id)
            .filter(|it| it.status == OverLimit)
        {
            test.result = result.clone();
        }
        covered.insert(test.result.id.clone(), test);
    }
    let covered = cases.iter().filter_map(|case| covered.remove(&case.id));
    Ok(covered.collect())
}

/// The case, with room for what the test has taken.
fn with_own_time(case: &Case, together: &ById) -> Case {
    let seconds = together.get(&case.id).map_or(0.0, |it| it.seconds);
    Case {
        limit: case.limit.map(|limit| limit + PROBE_FACTOR * seconds),
        ..case.clone()
    }
}

/// Mends the coverage of the tests that were cut short with probes, and have ended without them.
/// One that fails runs again. One that passes is not worth the wait, so no shortcut may judge it.
fn with_the_slow_covered(
    probed: &ProbedRuns,
    cases: &[Case],
    together: &ById,
    mut covered: Vec<Probed>,
) -> Result<Vec<Probed>> {
    let mut failing = Vec::new();
    for (position, test) in covered.iter_mut().enumerate() {
        match together.get(&test.result.id) {
            _ if test.result.status != TestStatus::TimedOut => {}
            Some(result) if result.status == TestStatus::Failed => failing.push(position),
            Some(result) if result.status != TestStatus::TimedOut => {
                test.result = result.clone();
                test.seen.read_source = true;
            }
            _ => {}
        }
    }
    let timed = Vec::from_iter(cases.iter().map(|case| with_own_time(case, together)));
    again_alone(probed, &timed, failing, covered)
}

/// A failing test that runs alone fills the caches that others fill in company. Those lines would
/// look suspicious unless the passing tests that most resemble it ran alone too.
fn with_lookalikes_alone(
    probed: &ProbedRuns,
    cases: &[Case],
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
    again_alone(probed, cases, chosen, covered)
}

/// Runs the tests at the `chosen` positions alone, in place of the runs that they had.
fn again_alone(
    probed: &ProbedRuns,
    cases: &[Case],
    chosen: Vec<usize>,
    mut covered: Vec<Probed>,
) -> Result<Vec<Probed>> {
    let again = Vec::from_iter(chosen.iter().map(|&test| cases[test].clone()));
    for (test, result) in chosen.into_iter().zip(probed.each_alone(&again)?) {
        covered[test] = result;
    }
    Ok(covered)
}
