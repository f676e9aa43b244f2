//! Judges a search's patches and counts its budget.

use std::time::Instant;

use regraft_core::Result;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
use regraft_engine::{Engine, Verdict};

use crate::Step;
use crate::fitness::Sampler;

/// One patch that a search spent an evaluation on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The patch.
    pub patch: Patch,
    /// What the engine found.
    pub verdict: Verdict,
}

/// Counts every patch as one evaluation, whether it was run, cached or skipped.
pub struct Evaluator<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) program: &'a Program,
    pub(crate) sampler: Sampler<'a>,
    pub(crate) original: Step,
    pub(crate) log: Vec<Evaluation>,
    budget: usize,
    deadline: Option<Instant>,
    progress: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Evaluator<'a> {
    /// An evaluator with `budget` evaluations to spend on patches of `program`.
    #[doc(hidden)]
    pub fn new(engine: &'a Engine, program: &'a Program, budget: usize) -> Self {
        Self {
            engine,
            program,
            sampler: Sampler::new(engine, program),
            original: Step::new(0, engine.suite().failing(), Patch::default()),
            log: Vec::new(),
            budget,
            deadline: None,
            progress: &|_| {},
        }
    }

    /// Ends the budget at `deadline`, if it lasts so long. Evaluations under way are finished.
    #[must_use]
    #[doc(hidden)]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        let deadline = Some(deadline);
        Self { deadline, ..self }
    }

    /// Calls `progress` with the number of each evaluation as it starts. Those that were started
    /// ahead and not counted have their numbers used again.
    #[must_use]
    #[doc(hidden)]
    pub fn with_progress(self, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The failing tests of the empty patch, which are known without an evaluation.
    #[doc(hidden)]
    pub fn initial_fitness(&self) -> usize {
        self.engine.suite().failing()
    }

    /// Evaluations left.
    pub fn remaining(&self) -> usize {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => 0,
            _ => self.budget - self.log.len(),
        }
    }

    /// The evaluations so far, in order.
    #[doc(hidden)]
    pub fn log(&self) -> &[Evaluation] {
        &self.log
    }

    /// Evaluates patches until one has fewer than `bound` failing tests, or the budget or the
    /// patches run out. Patches drawn ahead of that one are not counted.
    pub(crate) fn until_below(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        self.spend(patches, |engine, all| engine.judge_until_below(all, bound))
    }

    /// Evaluates patches until they or the budget run out.
    pub(crate) fn each(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        self.spend(patches, |engine, all| engine.judge_each(all, bound))
    }

    pub(crate) fn spend(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        judge: impl FnOnce(&Engine, &mut dyn Iterator<Item = Variant>) -> Result<Vec<Verdict>>,
    ) -> Result<&[Evaluation]> {
        let mut drawn = Vec::new();
        let patches = patches.into_iter().take(self.remaining());
        let mut variants = patches.take_while(|_| self.remaining() > 0).map(|patch| {
            let variant = patch.apply(self.program);
            drawn.push(patch);
            (self.progress)(self.log.len() + drawn.len());
            variant
        });
        let verdicts = judge(self.engine, &mut variants)?;
        drop(variants);
        let before = self.log.len();
        let judged = drawn.into_iter().zip(verdicts);
        (self.log).extend(judged.map(|(patch, verdict)| Evaluation { patch, verdict }));
        Ok(&self.log[before..])
    }
}
