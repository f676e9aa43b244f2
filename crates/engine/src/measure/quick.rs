//! A baseline for a user who is waiting: the whole suite runs twice, and few tests alone.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};

use super::cases::cases_baseline;
use super::checks::checked;
use super::command::command_baseline;
use super::company::lookalikes;
use super::loading::{frames_in_text, unloadable};
use super::narrowing::{names_only_loaded_tests, narrowed, without_unnamed};
use super::slow::Waiting;
use super::trust::{Repeats, Survey};
use crate::baseline::{Baseline, Exclusion};
use crate::outcome::{ById, TestResult};
use crate::project::PreparedProject;
use crate::run::{Case, LOADING, RunRequest};
use crate::runs::both;
use crate::runs::plain::{PlainRuns, halted_by_any, without_doubts};
use crate::runs::probed::{Probed, ProbedRuns};

/// Seconds after which a test that follows one without a result is left to [`Waiting`].
const SECOND_HANG: f64 = 0.5;
/// The most passing tests that run alone too, and the most seconds of each and of all.
const LOOKALIKES: usize = 48;
const LOOKALIKE_SECONDS: f64 = 0.25;
const ALL_LOOKALIKE_SECONDS: f64 = 1.0;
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
        let baseline = checked(project, || self.survey(project, None, None))?;
        narrowed(baseline, project, self.to_fix, self.hang_timeout)
    }

    /// As [`Self::measure`], but `on_draft` may get a baseline before the tests are repeated or
    /// proven to fail for the user too. It holds only if the result equals it.
    pub fn measure_drafting(
        &self,
        project: &PreparedProject,
        on_draft: &dyn Fn(Baseline),
    ) -> Result<Baseline> {
        let on_draft = |draft| {
            // Where runs share ports or take turns, other work would upset or hold up the rest.
            if !project.world.uses_copies() && !project.needs().turns {
                (without_unnamed(draft, project, self.to_fix).into_iter()).for_each(on_draft);
            }
        };
        let baseline = checked(project, || self.survey(project, None, Some(&on_draft)))?;
        narrowed(baseline, project, self.to_fix, self.hang_timeout)
    }

    /// As [`Self::measure`], where the tests do not load. `loaded` is the baseline of a variant on
    /// which they do; those of its tests that are missing here count as failing.
    pub fn measure_expecting(
        &self,
        project: &PreparedProject,
        loaded: &Baseline,
    ) -> Result<Baseline> {
        let baseline = self.survey(project, Some(loaded), None)?;
        narrowed(baseline, project, self.to_fix, self.hang_timeout)
    }

    fn survey(
        &self,
        project: &PreparedProject,
        loaded: Option<&Baseline>,
        on_draft: Option<&dyn Fn(Baseline)>,
    ) -> Result<Baseline> {
        if project.cases.is_some() {
            let cases = project.every_case(self.hang_timeout);
            return cases_baseline(project, None, &cases, Some(SECOND_HANG));
        } else if !project.has_agent() {
            // A command holds all the tests, and often a build.
            let limit = self.longest_wait.max(2.0 * self.hang_timeout);
            return command_baseline(project, None, limit);
        }
        let (plain, probed) = (PlainRuns::new(project), ProbedRuns::new(project));
        let listed = probed.list()?;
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

        let (covered, among) = both(
            || cover_quickly(&probed, &cases),
            || {
                (plain.pool).run(
                    RunRequest::of(&halted_by_any(&cases)),
                    &mut project.admit()?,
                )
            },
        )?;
        let load_frames = frames_in_text(project, &among);
        let among = among.outcome;
        let has_lookalikes = covered.values().any(|it| it.alone);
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
        let mut covered = with_the_slow_covered(&probed, &cases, &together, covered)?;
        if !has_lookalikes {
            run_lookalikes_alone(&probed, &cases, &mut covered)?;
        }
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
        // Such a baseline is amended below.
        let on_draft = on_draft.filter(|_| !has_load_errors);
        let mut baseline = survey.conclude(&plain, on_draft)?;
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

/// The suite with probes, up to the first test that does not halt. If all do, the failing ones and
/// their lookalikes run alone at once, while the run without probes is as a rule still under way.
fn cover_quickly(probed: &ProbedRuns, cases: &[Case]) -> Result<BTreeMap<String, Probed>> {
    let run = probed.until_one_hangs(cases)?;
    let (ending, mut by_id) = (run.outcome.ending, probed.by_test(run));
    if ending != Ending::Completed {
        return Ok(by_id);
    }
    let mut covered = Vec::from_iter(cases.iter().filter_map(|case| by_id.remove(&case.id)));
    let failing = (0..covered.len()).filter(|&at| covered[at].result.status == TestStatus::Failed);
    let timed = cases.iter().zip(&covered);
    let timed = Vec::from_iter(timed.map(|(case, it)| with_time(case, it.result.seconds)));
    probed.again_alone(&timed, &Vec::from_iter(failing), &mut covered)?;
    run_lookalikes_alone(probed, cases, &mut covered)?;
    let covered = covered.into_iter().map(|it| (it.result.id.clone(), it));
    Ok(covered.collect())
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
        let with_probes = covered.get(&case.id);
        let seconds = match (
            among.map(|it| it.status),
            with_probes.map(|it| it.result.status),
        ) {
            (Some(Failed), _) if with_probes.is_some_and(|it| it.alone) => return None,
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
    with_time(case, together.get(&case.id).map_or(0.0, |it| it.seconds))
}

fn with_time(case: &Case, seconds: f64) -> Case {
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
    probed.again_alone(&timed, &failing, &mut covered)?;
    Ok(covered)
}

fn run_lookalikes_alone(probed: &ProbedRuns, cases: &[Case], covered: &mut [Probed]) -> Result<()> {
    let (seconds, mut total) = (|at: usize| covered[at].result.seconds, 0.0);
    let quick = lookalikes(covered).filter(|&at| seconds(at) < LOOKALIKE_SECONDS);
    let affordable = quick.take(LOOKALIKES).take_while(|&at| {
        total += seconds(at);
        total <= ALL_LOOKALIKE_SECONDS
    });
    let chosen = Vec::from_iter(affordable);
    probed.again_alone(cases, &chosen, covered)
}
