//! What a change does to tests that all pass without it.

use super::baseline::tolerant;
use super::engine::Engine;
use super::gate::Permit;
use super::levers::Levers;
use super::survey::{PlainRuns, is_doubtful};
use crate::Result;
use crate::outcome::{Ending, TestResult, TestStatus};
use crate::patch::Variant;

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
        let runs = self.bench.machine.each(variants, |variant, permit| {
            match self.screen(variant, too_many, permit)? {
                Some(effect) => Ok(Err(effect)),
                None => self.failures(variant, too_many, permit),
            }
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
        let mut run = self.run_plainly(variant, too_many, permit)?;
        // Otherwise the load, and so the number of jobs, could decide which faults are kept.
        if run
            .outcome
            .failures()
            .any(|it| is_doubtful(it) && it.disturbed)
        {
            run = permit.quietly(|permit| self.run_plainly(variant, too_many, permit))?;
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

    /// Repeats the failures as a baseline will, so that it trusts them too.
    fn repeat(&self, variant: &Variant, failures: &[TestResult]) -> Result<Effect> {
        let mut targets = self.bench.targets().to_vec();
        for (file, bytes) in variant.changed() {
            targets[*file].bytes.clone_from(bytes);
        }
        let cases = Vec::from_iter(
            failures
                .iter()
                .map(|test| tolerant(&test.id, self.suite.limits.for_surveying(test.seconds))),
        );
        let tests = Vec::from_iter(cases.iter().zip(failures));
        let unstable = PlainRuns::new(&self.bench.with_targets(targets)).unstable(&tests)?;
        Ok(match unstable.is_empty() {
            true => Effect::Fails(failures.iter().map(|it| it.id.clone()).collect()),
            false => Effect::Unrepeatable,
        })
    }
}

fn of_ending(ending: Ending) -> Option<Effect> {
    match ending {
        Ending::Completed | Ending::Stopped => None,
        Ending::SyntaxError => Some(Effect::DoesNotCompile),
        Ending::Timeout | Ending::ResourceLimit | Ending::Crash => Some(Effect::DoesNotHalt),
        _ => Some(Effect::LosesTests),
    }
}
