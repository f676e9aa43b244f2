//! The verdict on one variant: from the cache, by a shortcut, or from the plain engine.

use std::sync::Arc;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use super::cache::{Key, VerdictCache};
use super::impact::ImpactAnalysis;
use super::plain::{judge_in_full, settle};
use super::profile::profiles;
use super::retry_policy::RetryPolicy;
use super::runner::TestRunner;
use super::second_turn::{SecondTurn, Turn};
use super::shortcuts::{CompileOnce, Context, Equivalence, Openings, examine};
use super::suite_runner::SuiteRunner;
use crate::baseline::Baseline;
use crate::findings::Findings;
use crate::levers::{Lever, Levers};
use crate::outcome::Outcome;
use crate::suite::Suite;
use crate::verdict::Verdict;

/// What is wanted of a verdict.
#[derive(Clone, Copy)]
pub(crate) enum Ask {
    /// Whether fewer than so many tests fail.
    Below(usize),
    /// The same, but the shortcuts' own count will do.
    Count(usize),
    /// A run of all the tests.
    Full,
}

#[derive(Debug)]
pub(crate) struct Judge {
    pub tests: SuiteRunner,
    pub impact: ImpactAnalysis,
    pub(super) compile_once: CompileOnce,
    pub(super) equivalence: Equivalence,
    pub(super) second_turn: Option<SecondTurn>,
    pub(super) leaves_acceptance: bool,
    cache: VerdictCache,
    openings: Openings,
}

impl Judge {
    pub(super) fn new(
        runner: Arc<dyn TestRunner>,
        mut levers: Levers,
        cache: VerdictCache,
        baseline: &Baseline,
        suite: &Suite,
    ) -> Self {
        if baseline.introspection.locals {
            levers = levers.without(Lever::Inert);
        }
        Self {
            impact: match levers {
                Levers::PLAIN => ImpactAnalysis::default(),
                _ => ImpactAnalysis::new(&*runner, baseline, suite),
            },
            tests: SuiteRunner::new(runner, levers, baseline, suite),
            compile_once: CompileOnce::default(),
            equivalence: Equivalence::default(),
            second_turn: SecondTurn::new(baseline, suite),
            leaves_acceptance: false,
            cache,
            openings: Openings::default(),
        }
    }

    /// See [`super::Engine::deferring_earlier_tests`].
    pub(super) fn defer_earlier_tests(&mut self, baseline: &Baseline) {
        if self.tests.levers == Levers::PLAIN {
            return;
        }
        let SuiteRunner { runner, suite, .. } = &self.tests;
        let tests = profiles(runner.runs_tests_apart(), true, baseline, suite);
        if tests.iter().any(|it| it.defers_earlier) {
            // No other engine may find its verdicts on the disk.
            (self.impact.tests, self.cache) = (tests, VerdictCache::default());
        }
    }

    /// Calls `promising` when the candidate survives its first tests.
    pub(super) fn verdict(
        &self,
        variant: &Variant,
        ask: Ask,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let tests = &self.tests;
        let work = |permit: &mut Permit| {
            let first = match ask {
                Ask::Below(bound) => self.decide(variant, bound, false, permit, promising)?,
                Ask::Count(bound) => self.decide(variant, bound, true, permit, promising)?,
                Ask::Full => judge_in_full(tests, variant, &tests.suite.cases, permit)?,
            };
            self.with_second_turn(variant, first, ask, permit)
        };
        if !tests.levers.has(Lever::Cache) {
            return work(permit);
        }
        let suffices = |known: &Verdict| match ask {
            _ if known.is_provisional() => false,
            Ask::Below(bound) => known.settles(bound),
            Ask::Count(bound) => known.settles(bound) || known.findings.are_counted(),
            Ask::Full => known.is_full(),
        };
        (self.cache).share(Key::of_text(variant), Lever::Cache, suffices, permit, work)
    }

    /// A run of all the tests, or the second if a timeout earns one.
    pub(super) fn outcome(&self, variant: &Variant, permit: &mut Permit) -> Result<Outcome> {
        let tests = &self.tests;
        let mut run = tests.run_whole(variant, &tests.suite.cases, None, permit)?;
        let timed_out = tests.timed_out(&run);
        if let Turn::Granted(cases) = self.next_turn(variant, &timed_out, usize::MAX, permit)? {
            run = tests.run_whole(variant, cases, None, permit)?;
        }
        Ok(run.outcome)
    }

    /// Whether a variant passes, with further tries of any failure that load may have caused.
    pub(super) fn confirms(&self, variant: &Variant, permit: &mut Permit) -> Result<bool> {
        let cases = &self.tests.suite.cases;
        let first = settle(&self.tests, variant, cases, 1, RetryPolicy::Any, permit)?;
        let verdict = self.with_second_turn(variant, first, Ask::Below(1), permit)?;
        Ok(verdict.is_below(1))
    }

    /// What the shortcuts find in trying to show that `bound` tests fail. None without levers.
    pub(crate) fn screen(
        &self,
        variant: &Variant,
        bound: usize,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Option<Findings>> {
        if self.tests.levers == Levers::PLAIN {
            return Ok(None);
        }
        let context = Context {
            tests: &self.tests,
            impact: &self.impact,
            cache: &self.cache,
            openings: &self.openings,
        };
        examine(
            context,
            &self.compile_once,
            &self.equivalence,
            variant,
            bound,
            permit,
            promising,
        )
    }

    fn decide(
        &self,
        variant: &Variant,
        bound: usize,
        count_will_do: bool,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let (mut policy, mut expected_to_pass) = (RetryPolicy::Unexpected(bound), false);
        if let Some(mut findings) = self.screen(variant, bound, permit, promising)? {
            if findings.reject(bound) || count_will_do && findings.are_counted() {
                let defers = |test: u32| self.impact.tests[test as usize].defers_earlier;
                findings.provisional |= findings.failed.iter().any(|&it| defers(it))
                    && !findings.without(defers).reject(bound);
                return Ok(findings.into());
            }
            if self.leaves_acceptance && findings.are_clean() {
                return Ok(findings.into());
            }
            if findings.exhaustive {
                (policy, expected_to_pass) = (RetryPolicy::Any, !findings.unjudged);
            }
            promising();
            permit.resume()?;
        }
        let cases = &self.tests.suite.cases;
        let mut verdict = settle(&self.tests, variant, cases, bound, policy, permit)?;
        verdict.overturned = expected_to_pass && !verdict.is_below(bound);
        Ok(verdict)
    }

    /// The `first` verdict on a candidate, or the one that it gets with more time.
    fn with_second_turn(
        &self,
        variant: &Variant,
        first: Verdict,
        ask: Ask,
        permit: &mut Permit,
    ) -> Result<Verdict> {
        let bound = match ask {
            Ask::Below(bound) | Ask::Count(bound) => bound,
            Ask::Full => usize::MAX,
        };
        let turn = self.next_turn(variant, &first.findings.timed_out, bound, permit)?;
        let (tests, policy) = (&self.tests, RetryPolicy::Unexpected(bound));
        let mut verdict = match (turn, ask) {
            (Turn::Refused, _) | (Turn::Needless(_), Ask::Full) => return Ok(first),
            (Turn::Needless(findings), _) => findings.into(),
            (Turn::Granted(cases), Ask::Full) => judge_in_full(tests, variant, cases, permit)?,
            (Turn::Granted(cases), _) => settle(tests, variant, cases, bound, policy, permit)?,
        };
        verdict.findings.seconds += first.findings.seconds;
        Ok(verdict)
    }

    fn next_turn(
        &self,
        variant: &Variant,
        timed_out: &[u32],
        bound: usize,
        permit: &mut Permit,
    ) -> Result<Turn<'_>> {
        match &self.second_turn {
            Some(turn) => turn.decide(&self.tests, variant, timed_out, bound, permit),
            None => Ok(Turn::Refused),
        }
    }
}
