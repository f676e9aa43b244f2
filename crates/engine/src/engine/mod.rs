//! Judges variants by a suite: by a shortcut where one is certain, and otherwise in full.
//!
//! From the top down: [`Engine`] has `stream` hand candidates to a `Judge`, which asks the `cache`,
//! then the `shortcuts`, then the `plain` engine, and last whether a timeout earns a `second_turn`.
//! All of them run tests through a `SuiteRunner`, and only its `TestRunner` starts processes.

mod cache;
mod doctests;
mod impact;
mod judge;
mod plain;
mod profile;
mod retry;
mod retry_policy;
mod runner;
mod second_turn;
mod shortcuts;
mod slow_paths;
mod stream;
mod suite_runner;
#[cfg(test)]
mod tests;
mod warm;
mod workers;

use std::sync::Arc;

use regraft_core::Result;
use regraft_core::patch::Variant;

use self::cache::VerdictCache;
use self::judge::{Ask, Judge};
use self::stream::judge_in_order;
use self::workers::Workers;
use crate::baseline::Baseline;
use crate::metaprogram::Metaprogram;
use crate::outcome::Outcome;
use crate::project::PreparedProject;
use crate::suite::Suite;
use crate::verdict::Verdict;

pub use self::shortcuts::{Sibling, Siblings};

/// Judges variants of one faulty program. Its machine's levers make it plain or fast; either way
/// a candidate is accepted only on a run of all the suite's tests, in order, in a new process.
#[derive(Debug)]
pub struct Engine {
    pub(crate) workers: Arc<Workers>,
    pub(crate) judge: Judge,
}

impl Engine {
    /// Starts no process until one is needed.
    pub fn new(project: &PreparedProject, baseline: &Baseline, suite: &Suite) -> Result<Self> {
        let workers = Arc::new(Workers::new(project, baseline, suite));
        let cache = VerdictCache::open(project, baseline, suite)?;
        let levers = project.machine.levers();
        let judge = Judge::new(workers.clone(), levers, cache, baseline, suite);
        Ok(Self { workers, judge })
    }

    /// Makes every timeout final, for a caller that has its own way of giving more time.
    #[doc(hidden)]
    #[must_use]
    pub fn without_second_turns(mut self) -> Self {
        self.judge.second_turn = None;
        self
    }

    /// Lets a candidate that behaved as one that hung or overflowed the stack be rejected at once,
    /// with a verdict that [is provisional](Verdict::is_provisional). Otherwise each is run.
    #[must_use]
    pub fn deferring_hangs(mut self) -> Self {
        self.judge.equivalence.defers_hangs = true;
        self.without_second_turns()
    }

    /// Runs a failing test without the earlier tests that it might need once it is mended, if they
    /// take longer than it does. A rejection that rests on such a run
    /// [is provisional](Verdict::is_provisional), and only another engine can settle it.
    #[doc(hidden)]
    #[must_use]
    pub fn deferring_earlier_tests(mut self, baseline: &Baseline) -> Self {
        self.judge.defer_earlier_tests(baseline);
        self
    }

    /// Gives a candidate on which the shortcuts find no failure a verdict that
    /// [awaits the plain engine](Verdict::awaits_plain), and stops there as at an accepted one. The
    /// caller [confirms](Self::confirms) it, if it still wants it.
    #[doc(hidden)]
    #[must_use]
    pub fn leaving_acceptance(mut self) -> Self {
        self.judge.leaves_acceptance = true;
        self
    }

    /// Names the candidates that may be asked about, so that one's run can decide others. Only
    /// the first call counts.
    pub fn register_siblings(&self, siblings: Arc<dyn Siblings>) {
        (self.judge.equivalence.families.source).get_or_init(|| siblings);
    }

    /// Lets it judge rewrites of C without a build for each. Only the first call counts.
    #[doc(hidden)]
    pub fn register_metaprogram(&self, metaprogram: &Arc<Metaprogram>) {
        (self.judge.compile_once.metaprogram).get_or_init(|| Arc::clone(metaprogram));
    }

    /// Rejects a rewrite of C, with a verdict that [is provisional](Verdict::is_provisional), if it
    /// takes far more steps than the tests did, and more than `pace` for each second of its limit.
    #[doc(hidden)]
    #[must_use]
    pub fn counting_steps(mut self, pace: f64) -> Self {
        self.judge.compile_once.pace = Some(pace);
        self
    }

    /// The tests by which it judges.
    pub fn suite(&self) -> &Suite {
        &self.judge.tests.suite
    }

    /// How many times a test has been run to judge a candidate.
    pub fn executions(&self) -> u64 {
        self.judge.tests.executions()
    }

    /// Each way in which the project has so far kept candidates from a quicker path, in a sentence.
    #[doc(hidden)]
    pub fn slow_paths(&self) -> Vec<String> {
        slow_paths::explain(&self.judge, &self.workers)
    }

    /// Runs all the suite's tests on the variant in a new process, with no cache or shortcut.
    pub fn run(&self, variant: &Variant) -> Result<Outcome> {
        self.judge.outcome(variant, &mut self.project().admit()?)
    }

    /// Whether a variant that is believed to pass does. No failure is expected of it, so each one
    /// that load may have caused gets further tries.
    #[doc(hidden)]
    pub fn confirms(&self, variant: &Variant) -> Result<bool> {
        self.judge.confirms(variant, &mut self.project().admit()?)
    }

    /// Judges the variants in order, up to and including the first on which fewer than `bound`
    /// tests fail. More variants may be drawn than are judged.
    pub fn judge_until_below(
        &self,
        variants: impl IntoIterator<Item = Variant>,
        bound: usize,
    ) -> Result<Vec<Verdict>> {
        self.stream(variants, Ask::Below(bound), Some(bound))
    }

    /// Finds out, for every variant, whether fewer than `bound` tests fail.
    pub fn judge_each(
        &self,
        variants: impl IntoIterator<Item = Variant>,
        bound: usize,
    ) -> Result<Vec<Verdict>> {
        self.stream(variants, Ask::Below(bound), None)
    }

    /// As [`Self::judge_each`], but where the shortcuts have counted some failures and found that
    /// there are no others, no plain run confirms them. Read the result with [`Verdict::count`].
    pub fn count_each(
        &self,
        variants: impl IntoIterator<Item = Variant>,
        bound: usize,
    ) -> Result<Vec<Verdict>> {
        self.stream(variants, Ask::Count(bound), None)
    }

    /// The plain engine's verdict on every variant.
    pub fn judge_each_in_full(
        &self,
        variants: impl IntoIterator<Item = Variant>,
    ) -> Result<Vec<Verdict>> {
        self.stream(variants, Ask::Full, None)
    }

    pub(crate) fn project(&self) -> &PreparedProject {
        &self.workers.spec().project
    }

    fn stream(
        &self,
        variants: impl IntoIterator<Item = Variant>,
        ask: Ask,
        until_below: Option<usize>,
    ) -> Result<Vec<Verdict>> {
        let limiter = self.project().sandbox().limiter();
        judge_in_order(&self.judge, limiter, variants, ask, until_below)
    }
}
