//! Decides, from the runs of a survey, which tests can be trusted.

use std::collections::{BTreeMap, BTreeSet};

use regraft_core::Result;
use regraft_core::coverage::Coverage;
use regraft_core::outcome::TestStatus;

use super::evidence::with_evidence;
use super::import_check::check_imports;
use super::introspection::introspection;
use super::ordering::{cover_in_order, end_alike, say_the_same};
use super::sharing::Sharing;
use super::sources::Sources;
use crate::baseline::{Baseline, Exclusion, Exclusions, OrderDependence, TestRecord};
use crate::outcome::{ById, TestResult, passes};
use crate::run::{Case, ENDING, Run};
use crate::runs::plain::{PlainRuns, REPEATS, Repetition, expectations};
use crate::runs::probed::{Probed, halting};

/// Seconds of the quickest passing tests that are repeated in search of flaky ones.
pub(super) const QUICK_TESTS: f64 = 1.0;
/// The same where the user is waiting, and the seconds that all the repeats should then take.
const BRIEF_TESTS: f64 = 0.15;
const BRIEF_REPEATS: f64 = 3.0;
const FEWEST_REPEATS: u32 = 3;

/// How hard to look for flaky tests.
#[derive(Clone, Copy)]
pub(super) enum Repeats {
    Thorough,
    Brief,
}

/// What made a test end otherwise when its coverage was taken.
#[derive(Clone, Copy)]
enum Cause {
    /// The tests before it were missing.
    Order,
    ProbesOrFork,
    /// Only its message differs, as when it holds a line's number, which the probes move.
    Text,
}

/// Every test's run with probes, and its run among the others without them.
pub(super) struct Survey {
    pub listed: Run,
    /// Without any test's lines yet.
    pub coverage: Coverage,
    pub cases: Vec<Case>,
    /// One for each case.
    pub probed: Vec<Probed>,
    /// Lacks the tests that hang.
    pub together: ById,
    /// What a run of a sound program excluded. A test that is skipped or missing here, and was not
    /// there, fails.
    pub excluded: Option<Exclusions>,
    pub repeats: Repeats,
}

impl Survey {
    /// Repeats the doubtful tests, and leaves out those that disagree with themselves. Before the
    /// repeats, `on_draft` gets the baseline that is likely to follow, if there is no sign against it.
    pub(super) fn conclude(
        mut self,
        plain: &PlainRuns,
        on_draft: Option<&dyn Fn(Baseline)>,
    ) -> Result<Baseline> {
        // It is no test of the user's, and counts only as something to mend.
        if self.together.get(ENDING).is_some_and(passes) {
            self.cases.retain(|case| case.id != ENDING);
            self.probed.retain(|test| test.result.id != ENDING);
        }
        let tests =
            Vec::from_iter(self.cases.iter().zip(&self.probed).map(|(case, probed)| {
                (case, self.together.get(&case.id).unwrap_or(&probed.result))
            }));
        let suite = halting(&self.cases, &self.probed);
        let causes = self.causes(plain, &tests)?;
        let (disputed, agreeing): (Vec<_>, Vec<_>) =
            (tests.iter().copied()).partition(|(case, _)| {
                (causes.get(&case.id)).is_some_and(|&(_, changes_result)| changes_result)
            });
        let assemble =
            |repetitions: &[Repetition]| self.assemble(plain, &tests, &suite, &causes, repetitions);
        let mut draft = None;
        if let Some(on_draft) = on_draft.filter(|_| disputed.is_empty()) {
            on_draft(draft.insert(assemble(&[])?).clone());
        }
        let repetitions = [
            self.repeat(plain, &agreeing, &suite)?,
            plain.repeat(&disputed, &suite)?,
        ];
        let has_shown_nothing = repetitions.iter().all(|it| *it == Repetition::default());
        (draft.filter(|_| has_shown_nothing)).map_or_else(|| assemble(&repetitions), Ok)
    }

    fn assemble(
        &self,
        plain: &PlainRuns,
        tests: &[(&Case, &TestResult)],
        suite: &[Case],
        causes: &BTreeMap<String, (Cause, bool)>,
        repetitions: &[Repetition],
    ) -> Result<Baseline> {
        let project = plain.project();
        let mut excluded = self.excluded.clone().unwrap_or_default();
        for id in repetitions.iter().flat_map(|it| &it.varying) {
            excluded.insert(id, Exclusion::Flaky);
        }

        let modules = self.listed.listing.modules.clone();
        let sources = Sources::read(project);
        let mut baseline = Baseline {
            introspection: introspection(&sources, &modules),
            excluded,
            coverage: self.coverage.clone(),
            globals: vec![BTreeSet::new(); project.targets().len()],
            load_seconds: self.listed.load_seconds,
            modules,
            test_holders: self.listed.listing.holders.clone(),
            ..Baseline::default()
        };
        let seen = self.probed.iter().map(|it| &it.seen);
        for (target, name) in (seen.chain([&self.listed.seen_loading])).flat_map(|it| &it.globals) {
            (baseline.globals.get_mut(*target)).map(|names| names.insert(name.clone()));
        }
        let mut sharing = Sharing::new(&sources);
        for (&(case, result), probed) in tests.iter().zip(&self.probed) {
            let id = || case.id.clone();
            let reason = match result.status {
                TestStatus::Skipped => Some(Exclusion::Skipped),
                TestStatus::Missing => Some(Exclusion::UnstableId),
                _ => None,
            };
            if let (Some(reason), None) = (reason, &self.excluded) {
                baseline.excluded.insert(&case.id, reason);
            }
            if baseline.excluded.contains(&case.id) {
                continue;
            }
            baseline.coverage.tests.insert(id(), probed.lines.clone());
            if !passes(result) {
                baseline.tracebacks.insert(id(), result.frames.clone());
            }
            let mut known = self.known(result, probed);
            let mut cause = causes.get(&case.id).map(|&(cause, _)| cause);
            if (repetitions.iter()).any(|it| it.order_dependent.contains(&case.id)) {
                cause = cause.or(Some(Cause::Order));
            }
            match cause {
                Some(Cause::Order) => known.order_dependence = OrderDependence::Seen,
                Some(Cause::ProbesOrFork) => known.plain_only = true,
                Some(Cause::Text) => known.opaque = true,
                None => {}
            }
            // A reference tells for certain.
            if !passes(result) && self.excluded.is_none() && !known.is_order_dependent() {
                let earlier = baseline.tests.iter().map(|it| &it.id);
                let earlier = earlier.map(|id| (id.as_str(), &baseline.coverage.tests[id]));
                known.follows = sharing.suppliers(&case.id, &probed.lines, earlier);
            }
            known.opaque |= !passes(result) && sources.reads_line_numbers(&case.id, &probed.lines);
            baseline.tests.push(known);
        }
        cover_in_order(&mut baseline, plain, suite, &self.together)?;
        check_imports(&baseline, plain, suite)?;
        with_evidence(baseline, project)
    }

    /// Why tests ended in one way among the others, and in another alone, forked and with probes;
    /// each with whether that made the difference between passing and failing.
    fn causes(
        &self,
        plain: &PlainRuns,
        tests: &[(&Case, &TestResult)],
    ) -> Result<BTreeMap<String, (Cause, bool)>> {
        let tests = tests.iter().zip(&self.probed);
        let tests = tests.map(|(&(case, among), probed)| (case, among, &probed.result));
        let tests = Vec::from_iter(tests.filter(|(_, among, probed)| !say_the_same(among, probed)));
        let alone = plain.each_alone(&Vec::from_iter(tests.iter().map(|it| it.0.clone())))?;
        let causes = tests.iter().zip(&alone);
        let causes = causes.filter_map(|(&(case, among, probed), alone)| {
            let cause = if !end_alike(alone, among) {
                Cause::Order
            } else if !end_alike(probed, among) {
                Cause::ProbesOrFork
            } else if say_the_same(alone, probed) {
                Cause::Order
            } else if say_the_same(alone, among) {
                Cause::Text
            } else {
                // Its message is another in every run.
                return None;
            };
            Some((case.id.clone(), (cause, passes(among) != passes(probed))))
        });
        Ok(causes.collect())
    }

    fn repeat(
        &self,
        plain: &PlainRuns,
        tests: &[(&Case, &TestResult)],
        suite: &[Case],
    ) -> Result<Repetition> {
        match self.repeats {
            // The reference has repeated the passing tests already.
            _ if self.excluded.is_some() => plain.repeat(&worth_repeating(tests, 0.0, true), suite),
            Repeats::Thorough => plain.repeat(&worth_repeating(tests, QUICK_TESTS, true), suite),
            Repeats::Brief => {
                let tests = worth_repeating(tests, BRIEF_TESTS, true);
                let seconds: f64 = tests.iter().map(|(_, result)| result.seconds).sum();
                let affordable = BRIEF_REPEATS / (self.listed.load_seconds + seconds);
                let repeats = (affordable as u32).clamp(FEWEST_REPEATS, REPEATS);
                plain.repeat_times(repeats, &expectations(&tests), suite)
            }
        }
    }

    fn known(&self, among: &TestResult, probed: &Probed) -> TestRecord {
        let Probed { result, seen, .. } = probed;
        // A linter, say, which judges the text without running any of it.
        let only_reads = probed.lines.is_empty() && seen.ran_process;
        TestRecord {
            error: among.error.clone(),
            raised_at: among.raised_at.clone(),
            seconds: among.seconds,
            alone_seconds: if probed.alone { result.seconds } else { 0.0 },
            // A failing test often prints a traceback, which decides nothing.
            opaque: self.listed.seen_loading.read_source
                || seen.read_source
                || seen.quoted_source && passes(among)
                || !passes(among) && only_reads,
            ..TestRecord::new(&among.id, among.status)
        }
    }
}

/// The quickest tests, up to `quick` seconds of them, and the failing ones if asked, in order.
pub(super) fn worth_repeating<'a>(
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
