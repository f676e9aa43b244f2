//! The one judge of a finished patch: would the user's own run of the suite pass with it?
//!
//! The engines run only the trusted tests, under an agent that ends the process after the last. So
//! the project's own command runs too. If it fails, the whole suite runs under the agent, to see
//! whether only tests that were left out are to blame, and whether those are any worse than before.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::outcome::{TestResult, TestStatus};
use crate::patch::Variant;
use crate::results::COMMAND;
use crate::runner::baseline::loading::LOADING;
use crate::runner::baseline::survey::{
    PlainRuns, REPEATS, last_words, list, order, passes, results, up_to_last,
};
use crate::runner::baseline::trust::{
    FAILS_UNNAMED, FLAKY, NEEDS_UNNAMED, RUNS_AWAY_UNNAMED, SKIPPED, UNSTABLE_ID,
};
use crate::runner::baseline::{Baseline, tolerant};
use crate::runner::machine::gate::Permit;
use crate::runner::workbench::Workbench;
use crate::runner::worker::attempt::{Case, Order};
use crate::runner::worker::pool::{Pool, Recipe};
use crate::{Error, Result};

/// Further hash seeds under which the mended tests must pass.
const HASH_SEEDS: u32 = 3;
/// How many times slower the project's own command may be, since it may measure coverage.
const COMMAND_FACTOR: f64 = 10.0;
/// A flaky test is worse if it passes less than a quarter as often. Chance alone makes a coin toss
/// look so in under 2% of comparisons.
const FLAKY_FACTOR: u32 = 4;

impl Baseline {
    /// Why the user's own run of the suite would fail, or be worse than before, on a variant that
    /// has passed the trusted tests; None if it would not. Each test gets `patience` seconds more
    /// than it needed before.
    #[doc(hidden)]
    pub fn objection(
        &self,
        bench: &Workbench,
        variant: &Variant,
        patience: f64,
    ) -> Result<Option<String>> {
        let slowest = self.tests.iter().map(|test| test.halting_seconds());
        let oracle = Oracle {
            baseline: self,
            original: bench,
            patched: bench.with_variant(variant),
            limit: patience + 2.0 * slowest.fold(0.0, f64::max),
        };
        match oracle.objection() {
            Err(Error::Input(cannot_load)) => Ok(Some(cannot_load)),
            other => other,
        }
    }

    /// How many of the excluded tests may fail on a variant that meets no [`Self::objection`].
    #[doc(hidden)]
    pub fn unchecked(&self) -> usize {
        let may_fail = |why: &&String| ![SKIPPED, NEEDS_UNNAMED].contains(&why.as_str());
        self.excluded.values().filter(may_fail).count()
    }
}

struct Oracle<'a> {
    baseline: &'a Baseline,
    original: &'a Workbench,
    patched: Workbench,
    /// Seconds for each test.
    limit: f64,
}

impl Oracle<'_> {
    fn objection(&self) -> Result<Option<String>> {
        // Neither needs the other, and the first keeps only one processor busy.
        let (suite, seeds) = std::thread::scope(|scope| {
            let seeds = scope.spawn(|| self.by_hash_seeds());
            (self.by_whole_suite(), seeds.join())
        });
        let seeds = seeds.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        suite?.map_or(seeds, |objection| Ok(Some(objection)))
    }

    fn reason(&self, id: &str) -> Option<&str> {
        self.baseline.excluded.get(id).map(String::as_str)
    }

    fn any_left_out_as(&self, reasons: &[&str]) -> bool {
        (self.baseline.excluded.values()).any(|why| reasons.contains(&why.as_str()))
    }

    fn by_whole_suite(&self) -> Result<Option<String>> {
        if !self.patched.has_agent() {
            // The engines have run the command itself, and excused only these.
            let has_excused = self.any_left_out_as(&[FLAKY, UNSTABLE_ID]);
            return Ok(match has_excused {
                true => self.by_each_test()?.0,
                false => None,
            });
        }
        if self.any_left_out_as(&[FAILS_UNNAMED, RUNS_AWAY_UNNAMED]) {
            return Ok(self.by_each_test()?.0);
        }
        let machine = &self.patched.machine;
        let Some(mut complaint) = self.own_command(&mut machine.admit()?)? else {
            return Ok(None);
        };
        let (objection, any_failed) = self.by_each_test()?;
        if objection.is_some() || any_failed {
            return Ok(objection);
        }
        // Load or a flaky test may have failed the command. If not, it fails outside any test.
        let tries = if self.any_left_out_as(&[FLAKY]) {
            REPEATS
        } else {
            1
        };
        for _ in 0..tries {
            match machine.admit()?.quietly(|it| self.own_command(it))? {
                Some(again) => complaint = again,
                None => return Ok(None),
            }
        }
        Ok(Some(complaint))
    }

    /// Runs the suite with no agent. None if it passes.
    fn own_command(&self, permit: &mut Permit) -> Result<Option<String>> {
        let bench = &self.patched;
        let seconds: f64 = self
            .baseline
            .tests
            .iter()
            .map(|it| it.halting_seconds())
            .sum();
        let limit = self.limit + COMMAND_FACTOR * (self.baseline.load_seconds + seconds);
        let cases = [&tolerant(COMMAND, limit)];
        let order = Order {
            load_limit: limit,
            ..order(Some(&cases))
        };
        let run = Pool::new(
            Recipe {
                as_user: true,
                ..Recipe::new(bench)
            },
            None,
        )
        .run(order, permit)?;
        let command = bench.project.test_command().join(" ");
        Ok((!run.outcome.passed()).then(|| format!("`{command}` fails:\n  {}", last_words(&run))))
    }

    /// Runs every test in order. Gives the objection, and whether any test failed.
    fn by_each_test(&self) -> Result<(Option<String>, bool)> {
        let plain = PlainRuns::new(&self.patched);
        let trusted = HashSet::<_>::from_iter(self.baseline.tests.iter().map(|it| &it.id));
        let ids = if self.patched.has_agent() {
            let listed = list(&self.patched, &plain.pool)?;
            if !listed.outcome.message.is_empty() && self.reason(LOADING).is_none() {
                return Ok((Some("some tests cannot be loaded".into()), true));
            }
            listed.listing.tests
        } else {
            let left_out = self.baseline.excluded.keys();
            trusted.iter().copied().chain(left_out).cloned().collect()
        };
        let halting = (ids.iter()).filter(|id| self.reason(id) != Some(RUNS_AWAY_UNNAMED));
        let suite = Vec::from_iter(halting.map(|id| tolerant(id, self.limit)));
        let suite = Vec::from_iter(&suite);
        let ids_vary = self.any_left_out_as(&[UNSTABLE_ID]);
        let (mut flaky, mut any_failed) = (BTreeSet::new(), false);
        for (id, result) in plain.together(&suite)? {
            let is_trusted = trusted.contains(&id);
            let is_excused = match (self.reason(&id), result.status) {
                (_, TestStatus::Passed) => continue,
                (Some(NEEDS_UNNAMED), _) => false,
                _ if is_trusted => false,
                (Some(FLAKY), _) | (Some(UNSTABLE_ID), TestStatus::Failed) => {
                    flaky.insert(id.clone());
                    true
                }
                (_, TestStatus::Skipped) => continue,
                (_, TestStatus::Missing) if ids_vary => continue,
                (Some(FAILS_UNNAMED), status) => status.abrupt_ending().is_none(),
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
    fn by_flaky_tests(&self, suite: &[&Case], flaky: BTreeSet<String>) -> Result<Option<String>> {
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
        bench: &Workbench,
        seed: u32,
        suite: &[&Case],
        counts: &mut BTreeMap<String, u32>,
    ) -> Result<()> {
        let recipe = Recipe {
            hash_seed: Some(seed),
            ..Recipe::new(bench)
        };
        let cases = up_to_last(suite, |id| counts.contains_key(id));
        let now = results(&Pool::new(recipe, None), cases, &mut bench.machine.admit()?)?;
        for (id, count) in counts {
            // A command may report a test only when it fails.
            let is_absent = |it: &TestResult| {
                it.status == TestStatus::Missing && self.reason(id) == Some(UNSTABLE_ID)
            };
            *count += u32::from(now.get(id).is_some_and(|it| passes(it) || is_absent(it)));
        }
        Ok(())
    }

    /// The engines fix the hash seed, and the user's run does not.
    fn by_hash_seeds(&self) -> Result<Option<String>> {
        if !self.patched.targets().iter().any(|it| it.is_python()) {
            return Ok(None);
        }
        let tests = &self.baseline.tests;
        let suite = Vec::from_iter(tests.iter().map(|it| tolerant(&it.id, self.limit)));
        let mended = suite
            .iter()
            .zip(tests)
            .filter(|(_, test)| ![TestStatus::Passed, TestStatus::Missing].contains(&test.status));
        let mended = Vec::from_iter(mended.map(|(case, _)| (case, true)));
        let plain = PlainRuns::new(&self.patched);
        let mut repeated = plain.repeat_times(HASH_SEEDS, &mended, &Vec::from_iter(&suite))?;
        let lucky = repeated.varying.pop_first();
        Ok(lucky.map(|id| format!("{id} does not pass with every hash seed")))
    }
}
