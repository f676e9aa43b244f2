//! Judges a search's patches and counts its budget.

use regraft_core::Result;
use regraft_core::patch::Patch;
use regraft_core::runner::{Engine, Verdict};
use regraft_core::source::Program;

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
    engine: &'a Engine,
    program: &'a Program,
    budget: usize,
    log: Vec<Evaluation>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with `budget` evaluations to spend on patches of `program`.
    pub fn new(engine: &'a Engine, program: &'a Program, budget: usize) -> Self {
        Self {
            engine,
            program,
            budget,
            log: Vec::new(),
        }
    }

    /// The failing tests of the empty patch, which are known without an evaluation.
    pub fn initial_fitness(&self) -> usize {
        self.engine.suite().failing()
    }

    /// Evaluations left.
    pub fn remaining(&self) -> usize {
        self.budget - self.log.len()
    }

    /// The evaluations so far, in order.
    pub fn log(&self) -> &[Evaluation] {
        &self.log
    }

    /// Evaluates patches until one has fewer than `bound` failing tests, or the budget or the
    /// patches run out. Patches drawn ahead of that one are not counted.
    pub fn until_below(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        self.spend(patches, bound, true)
    }

    /// Evaluates patches until they or the budget run out.
    pub fn each(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        self.spend(patches, bound, false)
    }

    fn spend(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
        until_below: bool,
    ) -> Result<&[Evaluation]> {
        let mut drawn = Vec::new();
        let variants = patches.into_iter().take(self.remaining()).map(|patch| {
            let variant = patch.apply(self.program);
            drawn.push(patch);
            variant
        });
        let verdicts = match until_below {
            true => self.engine.judge_until_below(variants, bound)?,
            false => self.engine.judge_each(variants, bound)?,
        };
        let before = self.log.len();
        let judged = drawn.into_iter().zip(verdicts);
        (self.log).extend(judged.map(|(patch, verdict)| Evaluation { patch, verdict }));
        Ok(&self.log[before..])
    }
}
