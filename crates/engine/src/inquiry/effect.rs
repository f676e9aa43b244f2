//! What a change does to tests that all pass without it.

use crate::baseline::survey::{PlainRuns, is_doubtful, manner};
use crate::baseline::tolerant;
use crate::engine::Engine;
use crate::levers::Levers;
use crate::outcome::TestResult;
use crate::worker::attempt::{Case, Order};
use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

/// What became of the tests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The variant does not compile.
    DoesNotCompile,
    /// Some tests no longer load, or are skipped.
    LosesTests,
    /// A test hangs, crashes or reaches a limit.
    DoesNotHalt,
    /// They all pass.
    Unnoticed,
    /// More of them fail than was allowed.
    FailsTooMany,
    /// One that failed passes when it is repeated.
    Unrepeatable,
    /// These fail in a run of the whole suite, and each time that they are repeated by themselves.
    Fails(Vec<String>),
}

impl Engine {
    /// Finds the effect of each variant of a program that passes all the suite's tests. The
    /// shortcuts only discard variants: the failing tests are those of the plain engine.
    pub fn effects(
        &self,
        variants: &[Variant],
        most_failing: Option<usize>,
    ) -> Result<Vec<Effect>> {
        let too_many = most_failing.map(|most| most.saturating_add(1).min(u32::MAX as usize));
        let runs = self
            .bench
            .machine
            .sandbox()
            .each(variants, |variant, permit| {
                if let Some(effect) = self.screen(variant, too_many, permit)? {
                    return Ok(Err(effect));
                }
                Ok(match self.failures(variant, too_many, permit)? {
                    Ok(failures) if self.fail_in_forks(variant, &failures, permit)? => {
                        Err(fails(&failures))
                    }
                    other => other,
                })
            })?;
        let repeated = variants.iter().zip(runs).map(|(variant, run)| match run {
            Ok(failures) => self.repeat(variant, &failures),
            Err(effect) => Ok(effect),
        });
        repeated.collect()
    }

    /// The effect, if the shortcuts show that it is not the wanted one.
    fn screen(
        &self,
        variant: &Variant,
        too_many: Option<usize>,
        permit: &mut Permit,
    ) -> Result<Option<Effect>> {
        if self.levers == Levers::PLAIN {
            return Ok(None);
        }
        let Ok(changes) = self.insight.analyse(variant) else {
            return Ok(Some(Effect::DoesNotCompile));
        };
        if self.complaint(variant, changes.as_ref())?.is_some() {
            return Ok(Some(Effect::DoesNotCompile));
        }
        let bound = too_many.unwrap_or(1);
        let verdict = self.cut_short(variant, changes.as_ref(), bound, permit, &|| ())?;
        permit.resume()?;
        let unnoticed = verdict.exhaustive && !verdict.unjudged && verdict.failed.is_empty();
        Ok(of_ending(verdict.ending)
            .or(unnoticed.then_some(Effect::Unnoticed))
            .or((too_many.is_some() && verdict.rejects(bound)).then_some(Effect::FailsTooMany)))
    }

    /// The tests that fail on the plain engine, unless the effect is already known.
    fn failures(
        &self,
        variant: &Variant,
        too_many: Option<usize>,
        permit: &mut Permit,
    ) -> Result<Result<Vec<TestResult>, Effect>> {
        let cases = &self.suite.cases;
        let mut run = self.run_plainly(variant, cases, too_many, permit)?;
        // Otherwise the load, and so the number of jobs, could decide which faults are kept.
        if run
            .outcome
            .failures()
            .any(|it| is_doubtful(it) && it.disturbed)
        {
            run = permit.quietly(|permit| self.run_plainly(variant, cases, too_many, permit))?;
        }
        let failures = Vec::from_iter(run.outcome.failures().cloned());
        Ok(match of_ending(run.outcome.ending) {
            Some(effect) => Err(effect),
            None if failures.is_empty() => Err(Effect::Unnoticed),
            None if too_many.is_some_and(|it| failures.len() >= it) => Err(Effect::FailsTooMany),
            None if failures.iter().any(|it| it.status != TestStatus::Failed) => {
                Err(Effect::LosesTests)
            }
            None => Ok(failures),
        })
    }

    /// Whether the tests fail again after a swap under each hash seed, which spares the new
    /// processes of [`Self::repeat`].
    fn fail_in_forks(
        &self,
        variant: &Variant,
        failures: &[TestResult],
        permit: &mut Permit,
    ) -> Result<bool> {
        let changes = self.insight.analyse(variant).ok().flatten();
        let Some(swaps) = changes.as_ref().and_then(|it| self.insight.swaps(it)) else {
            return Ok(false);
        };
        let cases = self.cases_to_repeat(failures);
        let cases = Vec::from_iter(&cases);
        let order = Order {
            swaps: &swaps,
            ..self.suite.order(variant, &cases)
        };
        let manner = |test: &TestResult| manner(test.status, &test.error);
        for pool in &self.warm.reseeded {
            let run = pool.try_run(order, permit)?;
            let again = run.iter().flat_map(|run| &run.outcome.tests);
            if !again.map(manner).eq(failures.iter().map(manner)) {
                return Ok(false);
            }
        }
        Ok(!self.warm.reseeded.is_empty())
    }

    fn cases_to_repeat(&self, failures: &[TestResult]) -> Vec<Case> {
        let limit = |test: &TestResult| self.suite.limits.for_surveying(test.seconds);
        Vec::from_iter(failures.iter().map(|test| tolerant(&test.id, limit(test))))
    }

    /// Repeats the failures as a baseline will, so that it trusts them too.
    fn repeat(&self, variant: &Variant, failures: &[TestResult]) -> Result<Effect> {
        let cases = self.cases_to_repeat(failures);
        let tests = Vec::from_iter(cases.iter().zip(failures));
        let repeated = PlainRuns::new(&self.bench.with_variant(variant)).repeat(&tests, &[])?;
        Ok(match repeated.varying.is_empty() {
            true => fails(failures),
            false => Effect::Unrepeatable,
        })
    }
}

fn fails(failures: &[TestResult]) -> Effect {
    Effect::Fails(failures.iter().map(|it| it.id.clone()).collect())
}

fn of_ending(ending: Ending) -> Option<Effect> {
    match ending {
        Ending::Completed | Ending::Stopped => None,
        Ending::SyntaxError => Some(Effect::DoesNotCompile),
        Ending::Timeout | Ending::ResourceLimit | Ending::Crash => Some(Effect::DoesNotHalt),
        _ => Some(Effect::LosesTests),
    }
}
