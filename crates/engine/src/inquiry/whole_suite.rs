//! The last check of a patch: would the user's own run of the suite pass with it?
//!
//! The engines run only the trusted tests, under an agent that ends the process after the last. So
//! the project's own command runs too. If it fails, the whole suite runs under the agent, to see
//! whether only tests that were left out are to blame, and whether those are any worse than before.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use regraft_core::coverage::{LineSet, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use regraft_core::text::Lines;
use regraft_core::{Error, Result};
use regraft_sandbox::Permit;
use regraft_subject::results::COMMAND;

use crate::baseline::{Baseline, Exclusion, TestRecord};
use crate::outcome::{TestResult, passes};
use crate::project::PreparedProject;
use crate::run::{Case, LOADING, RunRequest, last_words};
use crate::runs::both;
use crate::runs::plain::{PlainRuns, REPEATS, list, results, up_to_last};
use crate::worker::{Pool, WorkerSpec};

/// Further hash seeds under which the mended tests must pass.
const HASH_SEEDS: u32 = 3;
/// The seed of the project's own command, which gives every test one more.
const COMMAND_SEED: u32 = HASH_SEEDS + 1;
/// Seconds of the passing tests that are repeated with the mended ones, and what a runner adds to each.
const NEARBY_SECONDS: f64 = 0.25;
const OVERHEAD: f64 = 0.002;
/// How many times slower the project's own command may be, since it may measure coverage.
const COMMAND_FACTOR: f64 = 10.0;
/// A flaky test is worse if it passes less than a quarter as often. Chance alone makes a coin toss
/// look so in under 2% of comparisons.
const FLAKY_FACTOR: u32 = 4;

/// Why the user's own run of the suite would fail, or be worse than before, on a variant that
/// has passed the trusted tests; None if it would not. Each test gets `hang_timeout` seconds more
/// than it needed before.
pub fn objection(
    baseline: &Baseline,
    project: &PreparedProject,
    variant: &Variant,
    hang_timeout: f64,
) -> Result<Option<String>> {
    match WholeSuite::new(baseline, project, variant, hang_timeout).objection() {
        Err(Error::Input(cannot_load)) => Ok(Some(cannot_load)),
        other => other,
    }
}

/// How the project's own command fails on the program as it stands, where no trusted test does.
pub fn command_failure(
    baseline: &Baseline,
    project: &PreparedProject,
    hang_timeout: f64,
) -> Result<Option<String>> {
    if !project.has_agent() {
        return Ok(None);
    }
    let unpatched = Variant::default();
    let suite = WholeSuite::new(baseline, project, &unpatched, hang_timeout);
    let first = suite.own_command(0, &mut project.admit()?)?;
    first.map_or(Ok(None), |_| suite.lasting_failure())
}

struct WholeSuite<'a> {
    baseline: &'a Baseline,
    original: &'a PreparedProject,
    variant: &'a Variant,
    patched: PreparedProject,
    /// Seconds for each test.
    limit: f64,
}

impl<'a> WholeSuite<'a> {
    fn new(
        baseline: &'a Baseline,
        project: &'a PreparedProject,
        variant: &'a Variant,
        hang_timeout: f64,
    ) -> Self {
        let slowest = baseline.tests.iter().map(TestRecord::halting_seconds);
        Self {
            baseline,
            original: project,
            variant,
            patched: project.with_variant(variant),
            limit: hang_timeout + 2.0 * slowest.fold(0.0, f64::max),
        }
    }

    fn objection(&self) -> Result<Option<String>> {
        // Neither needs the other, and the first keeps only one processor busy.
        let (suite, seeds) = both(|| self.by_whole_suite(), || Ok(self.by_hash_seeds()))?;
        suite.map_or(seeds, |objection| Ok(Some(objection)))
    }

    fn reason(&self, id: &str) -> Option<Exclusion> {
        self.baseline.excluded.reason(id)
    }

    fn any_left_out_as(&self, reasons: &[Exclusion]) -> bool {
        self.baseline.excluded.because(reasons).next().is_some()
    }

    fn by_whole_suite(&self) -> Result<Option<String>> {
        if !self.patched.has_agent() {
            // The engines have run the command itself, and excused only these.
            let has_excused = self.any_left_out_as(&[Exclusion::Flaky, Exclusion::UnstableId]);
            return Ok(match has_excused {
                true => self.by_each_test()?.0,
                false => None,
            });
        }
        if self.any_left_out_as(&[Exclusion::FailsUnnamed, Exclusion::RunsAwayUnnamed]) {
            return Ok(self.by_each_test()?.0);
        }
        if (self.own_command(COMMAND_SEED, &mut self.patched.admit()?)?).is_none() {
            return Ok(None);
        }
        let (objection, any_failed) = self.by_each_test()?;
        if objection.is_some() {
            return Ok(objection);
        }
        match self.by_command_seed()? {
            None if !any_failed => self.lasting_failure(),
            objection => Ok(objection),
        }
    }

    /// Load or a flaky test may have failed the command. If not, it fails outside any test.
    fn lasting_failure(&self) -> Result<Option<String>> {
        let last_seed = if self.any_left_out_as(&[Exclusion::Flaky]) {
            REPEATS
        } else {
            0
        };
        let mut failure = None;
        for seed in 0..=last_seed {
            failure = (self.patched.admit()?).quietly(|it| self.own_command(seed, it))?;
            if failure.is_none() {
                break;
            }
        }
        Ok(failure)
    }

    /// Looks for a trusted test that the patch makes fail under the command's seed.
    fn by_command_seed(&self) -> Result<Option<String>> {
        let tests = &self.baseline.tests;
        let suite = Vec::from_iter(tests.iter().map(|it| Case::tolerant(&it.id, self.limit)));
        let mut counts = BTreeMap::from_iter(tests.iter().map(|it| (it.id.clone(), 0)));
        self.count_passes(&self.patched, COMMAND_SEED, &suite, &mut counts)?;
        counts.retain(|_, passes| *passes == 0);
        let (passing, mended): (Vec<_>, Vec<_>) = (tests.iter())
            .filter(|it| counts.contains_key(&it.id))
            .partition(|it| it.status == TestStatus::Passed);
        if let Some(test) = mended.first() {
            return Ok(Some(needs_luck(&test.id)));
        }
        // One that needed luck before is not the patch's doing.
        let halting = (suite.iter().zip(tests)).filter(|(_, it)| it.status != TestStatus::TimedOut);
        let halting = Vec::from_iter(halting.map(|(case, _)| case.clone()));
        self.count_passes(self.original, COMMAND_SEED, &halting, &mut counts)?;
        let broken = passing.iter().find(|it| counts[&it.id] > 0);
        Ok(broken.map(|it| needs_luck(&it.id)))
    }

    /// Runs the suite with no agent. None if it passes.
    fn own_command(&self, seed: u32, permit: &mut Permit) -> Result<Option<String>> {
        let project = &self.patched;
        let tests = self.baseline.tests.iter();
        let seconds: f64 = tests.map(TestRecord::halting_seconds).sum();
        let limit = self.limit + COMMAND_FACTOR * (self.baseline.load_seconds + seconds);
        let cases = [Case::tolerant(COMMAND, limit)];
        let request = RunRequest {
            load_limit: limit,
            ..RunRequest::of(&cases)
        };
        let spec = WorkerSpec {
            as_user: true,
            hash_seed: Some(seed),
            ..WorkerSpec::new(project)
        };
        let run = Pool::new(spec, None).run(request, permit)?;
        let command = project.test_command().join(" ");
        Ok((!run.outcome.passed()).then(|| format!("`{command}` fails:\n  {}", last_words(&run))))
    }

    /// Runs every test in order. Gives the objection, and whether any test failed.
    fn by_each_test(&self) -> Result<(Option<String>, bool)> {
        let plain = PlainRuns::new(&self.patched);
        let trusted = HashSet::<_>::from_iter(self.baseline.tests.iter().map(|it| &it.id));
        let ids = if self.patched.has_agent() {
            let listed = list(&plain.pool)?;
            if !listed.outcome.message.is_empty() && self.reason(LOADING).is_none() {
                return Ok((Some("some tests cannot be loaded".into()), true));
            }
            listed.listing.tests
        } else {
            let left_out = self.baseline.excluded.iter().map(|(id, _)| id);
            trusted.iter().copied().chain(left_out).cloned().collect()
        };
        let halting = (ids.iter()).filter(|id| self.reason(id) != Some(Exclusion::RunsAwayUnnamed));
        let suite = Vec::from_iter(halting.map(|id| Case::tolerant(id, self.limit)));
        let ids_vary = self.any_left_out_as(&[Exclusion::UnstableId]);
        let (mut flaky, mut any_failed) = (BTreeSet::new(), false);
        for (id, result) in plain.together(&suite)? {
            let is_trusted = trusted.contains(&id);
            let is_excused = match (self.reason(&id), result.status) {
                (_, TestStatus::Passed) => continue,
                (Some(Exclusion::NeedsUnnamed), _) => false,
                _ if is_trusted => false,
                (Some(Exclusion::Flaky), _) | (Some(Exclusion::UnstableId), TestStatus::Failed) => {
                    flaky.insert(id.clone());
                    true
                }
                (_, TestStatus::Skipped) => continue,
                (_, TestStatus::Missing) if ids_vary => continue,
                (Some(Exclusion::FailsUnnamed), status) => status.abrupt_ending().is_none(),
                _ => false,
            };
            if !is_excused {
                return Ok((Some(format!("{id} fails in the whole suite")), true));
            }
            any_failed = true;
        }
        Ok((self.by_flaky_tests(&suite, flaky)?, any_failed))
    }

    /// Compares how often some flaky tests pass with the patch and without it.
    fn by_flaky_tests(&self, suite: &[Case], flaky: BTreeSet<String>) -> Result<Option<String>> {
        let mut with_patch = BTreeMap::from_iter(flaky.into_iter().map(|id| (id, 0)));
        for seed in 0..=REPEATS {
            self.count_passes(&self.patched, seed, suite, &mut with_patch)?;
            with_patch.retain(|_, passes| FLAKY_FACTOR * *passes <= REPEATS);
        }
        let mut without = BTreeMap::from_iter(with_patch.keys().map(|id| (id.clone(), 0)));
        for seed in 0..=REPEATS {
            self.count_passes(self.original, seed, suite, &mut without)?;
            let mut counts = with_patch.iter();
            if let Some((id, _)) = counts.find(|&(id, now)| FLAKY_FACTOR * now < without[id]) {
                return Ok(Some(format!(
                    "{id} is flaky, and fails more often than before"
                )));
            }
        }
        Ok(None)
    }

    fn count_passes(
        &self,
        project: &PreparedProject,
        seed: u32,
        suite: &[Case],
        counts: &mut BTreeMap<String, u32>,
    ) -> Result<()> {
        let pool = Pool::plain(project).reseeded(seed, None);
        let cases = up_to_last(suite, |id| counts.contains_key(id));
        let now = results(&pool, cases, &mut project.admit()?)?;
        for (id, count) in counts {
            // A command may report a test only when it fails.
            let is_absent = |it: &TestResult| {
                it.status == TestStatus::Missing && self.reason(id) == Some(Exclusion::UnstableId)
            };
            *count += u32::from(now.get(id).is_some_and(|it| passes(it) || is_absent(it)));
        }
        Ok(())
    }

    /// The engines fix the hash seed, and the user's run does not.
    fn by_hash_seeds(&self) -> Result<Option<String>> {
        let mut targets = self.patched.targets().iter();
        if !targets.any(|it| it.language().is_interpreted()) {
            return Ok(None);
        }
        let tests = &self.baseline.tests;
        let suite = Vec::from_iter(tests.iter().map(|it| Case::tolerant(&it.id, self.limit)));
        let nearby = self.nearby_tests();
        let chosen = suite.iter().zip(tests).filter(|(_, test)| {
            ![TestStatus::Passed, TestStatus::Missing].contains(&test.status)
                || nearby.contains(&test.id)
        });
        let mut chosen = Vec::from_iter(chosen.map(|(case, _)| (case, true)));
        let varying = |project, chosen: &[(&Case, bool)]| {
            let repeated = PlainRuns::new(project).repeat_times(HASH_SEEDS, chosen, &suite);
            repeated.map(|it| it.varying)
        };
        let now = varying(&self.patched, &chosen)?;
        if let Some(mended) = now.iter().find(|id| !nearby.contains(id)) {
            return Ok(Some(needs_luck(mended)));
        }
        // One that needed luck before is not the patch's doing.
        chosen.retain(|(case, _)| now.contains(&case.id));
        let before = varying(self.original, &chosen)?;
        Ok(now.difference(&before).next().map(|id| needs_luck(id)))
    }

    /// The quickest of the passing tests that reach an edit.
    fn nearby_tests(&self) -> HashSet<&'a String> {
        let (baseline, edited) = (self.baseline, self.edited_lines());
        let lines = |test: &TestRecord| baseline.coverage.tests.get(&test.id);
        // Any test may notice an edit that only importing runs.
        let is_run = (baseline.coverage.tests.values()).any(|it| it.intersects(&edited));
        let mut tests = Vec::from_iter(baseline.tests.iter().filter(|test| {
            test.status == TestStatus::Passed
                && !test.is_order_dependent()
                && (!is_run || lines(test).is_some_and(|it| it.intersects(&edited)))
        }));
        tests.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        let mut total = 0.0;
        let quick = tests.into_iter().take_while(|test| {
            total += test.seconds + OVERHEAD;
            total <= NEARBY_SECONDS
        });
        quick.map(|test| &test.id).collect()
    }

    /// In each file, the original's lines from the statement of the first change to the last change.
    fn edited_lines(&self) -> LineSet {
        let mut edited = LineSet::default();
        for &(file, ref new) in self.variant.changed() {
            let old = &self.original.targets()[file].bytes;
            let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
            let end = old.len() - ends.take_while(|(a, b)| a == b).count();
            let lines = Lines::new(old);
            let at = |offset| lines.spans().partition_point(|it| it.start <= offset) as u32;
            let probed = self.baseline.coverage.files.get(file);
            let probed = probed.iter().flat_map(|it| &it.executable);
            let first = probed.filter(|&&line| line <= at(start)).max();
            for line in *first.unwrap_or(&1)..=at(end) {
                edited.insert(Location { file, line });
            }
        }
        edited
    }
}

fn needs_luck(id: &str) -> String {
    format!("{id} does not pass with every hash seed")
}
