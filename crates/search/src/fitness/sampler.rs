//! Runs candidates as each fitness needs, and collects the measurements.

use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_core::source::Program;
use regraft_core::{Error, Result};
use regraft_engine::Outcome;
use regraft_engine::{Engine, Meters, Start};

use super::change::{FEWEST_PAIRS, median};
use super::{Basis, Candidate, Change, Goal};
use crate::step::Step;

/// For each fitness, its measurements of one candidate.
type Samples = Vec<Vec<f64>>;

/// How many measurements to make.
#[derive(Clone, Copy)]
struct Effort {
    /// Of a timed value.
    timed: usize,
    /// Of one that should not vary.
    steady: usize,
    start: Start,
}

pub(crate) struct Sampler<'a> {
    pub(crate) goal: Goal,
    program: &'a Program,
    meters: Meters,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(engine: &Engine, program: &'a Program) -> Self {
        Self {
            goal: Goal::default(),
            program,
            meters: Meters::new(engine),
        }
    }

    /// Takes up `goal`, and gives the unpatched program its values.
    pub(crate) fn pursue(&mut self, goal: Goal, original: Step) -> Result<Step> {
        goal.timing.check()?;
        self.goal = goal;
        let valued = self.value(vec![original])?.pop().flatten();
        valued.ok_or_else(|| {
            Error::Input(format!(
                "the unpatched program has no value for {}; check that the tests pass in every \
                 run, and that they print each named value as `NAME: 1.5`",
                self.goal.names().join(" or ")
            ))
        })
    }

    /// The steps with values measured anew. None for one that proves invalid.
    pub(crate) fn value(&self, steps: Vec<Step>) -> Result<Vec<Option<Step>>> {
        let effort = Effort {
            timed: self.goal.timing.repeats,
            steady: 1,
            start: Start::Forked,
        };
        let samples = self.sample(&Vec::from_iter(&steps), effort)?;
        let valued = steps.into_iter().zip(samples).map(|(step, samples)| {
            let values = samples?.iter().map(|it| median(it)).collect();
            Some(Step { values, ..step })
        });
        Ok(valued.collect())
    }

    /// For each fitness, how `after` differs from `before`. None if either proves invalid.
    pub(super) fn compare(
        &self,
        before: &Step,
        after: &Step,
        start: Start,
    ) -> Result<Option<Vec<Change>>> {
        let effort = Effort {
            timed: self.goal.timing.rounds,
            steady: FEWEST_PAIRS,
            start,
        };
        let [Some(before), Some(after)] = &self.sample(&[before, after], effort)?[..] else {
            return Ok(None);
        };
        let pairs = before.iter().zip(after);
        Ok(Some(pairs.map(|(a, b)| Change::between(a, b)).collect()))
    }

    fn sample(&self, steps: &[&Step], effort: Effort) -> Result<Vec<Option<Samples>>> {
        let fitnesses = &self.goal.fitnesses;
        let mut all = vec![Some(vec![Vec::new(); fitnesses.len()]); steps.len()];
        for basis in [Basis::Text, Basis::Run, Basis::Memory, Basis::Timed] {
            if !self.goal.needs(basis) {
                continue;
            }
            let wanted = || (fitnesses.iter().enumerate()).filter(|(_, it)| it.basis() == basis);
            let mut measured = Vec::new();
            for (at, (step, samples)) in steps.iter().zip(&mut all).enumerate() {
                let Some(samples) = samples else { continue };
                // A program that stops at a failure is quick and small for the wrong reason.
                if step.failing > 0 && matches!(basis, Basis::Memory | Basis::Timed) {
                    wanted().for_each(|(index, _)| samples[index].push(f64::INFINITY));
                } else {
                    measured.push((at, step.patch.apply(self.program)));
                }
            }
            let variants = Vec::from_iter(measured.iter().map(|(_, variant)| variant));
            for (which, outcome) in self.run(basis, &variants, effort)? {
                let (at, variant) = &measured[which];
                let candidate = Candidate {
                    program: self.program,
                    patch: &steps[*at].patch,
                    variant,
                    outcome: outcome.as_ref(),
                };
                let is_sound = outcome.as_ref().is_none_or(|it| {
                    it.passed() || it.ending == Ending::Completed && steps[*at].failing > 0
                });
                for (index, fitness) in wanted() {
                    let value = is_sound.then(|| fitness.measure(&candidate)).transpose()?;
                    match (value.flatten(), &mut all[*at]) {
                        (Some(value), Some(it)) if value.is_finite() => it[index].push(value),
                        (_, samples) => *samples = None,
                    }
                }
            }
        }
        Ok(all)
    }

    /// The runs that count, each with the position of its variant.
    fn run(
        &self,
        basis: Basis,
        variants: &[&Variant],
        effort: Effort,
    ) -> Result<Vec<(usize, Option<Outcome>)>> {
        let count = variants.len();
        let (discarded, rounds) = match basis {
            Basis::Timed => (self.goal.timing.warmup, effort.timed),
            _ => (0, effort.steady),
        };
        // Every other round goes backwards, so that neither drift nor going first favours one.
        let round = |round| (0..count).map(move |at| [at, count - 1 - at][round % 2]);
        let order = Vec::from_iter((0..discarded + rounds).flat_map(round));
        let runs = order.iter().map(|&at| variants[at]);
        let outcomes = match basis {
            Basis::Text => return Ok((0..count).map(|at| (at, None)).collect()),
            Basis::Run => self.meters.run_each(runs)?,
            Basis::Memory => self.meters.weigh_each(runs)?,
            Basis::Timed => self.meters.time_each(runs, effort.start)?,
        };
        let runs = order.iter().copied().zip(outcomes.into_iter().map(Some));
        Ok(runs.skip(discarded * count).collect())
    }
}
