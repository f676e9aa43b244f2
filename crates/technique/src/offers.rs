//! The patches that a technique offers, as the evaluator finds them.

use regraft_core::Result;
use regraft_core::patch::Patch;
use regraft_search::{Evaluator, SearchResult, Step};

/// Each patch that was better than all before it.
pub(crate) struct Offers {
    best: Step,
    steps: Vec<Step>,
}

impl Offers {
    pub(crate) fn new(evaluator: &Evaluator) -> Self {
        let (best, steps) = (evaluator.original(), Vec::new());
        Self { best, steps }
    }

    /// Spends an evaluation on `patch`.
    pub(crate) fn judge(&mut self, patch: Patch, evaluator: &mut Evaluator) -> Result<()> {
        let better = evaluator.first_better([patch], &self.best)?;
        self.note(&better, evaluator);
        Ok(())
    }

    /// Takes patches that have been evaluated, in order. Nothing after a repair counts.
    pub(crate) fn note<'a>(
        &mut self,
        steps: impl IntoIterator<Item = &'a Step>,
        evaluator: &mut Evaluator,
    ) {
        for step in steps {
            if evaluator.prefers(step, &self.best) {
                self.best = step.clone();
                self.steps.push(step.clone());
            }
            if evaluator.goal().is_met_by(&self.best) {
                return evaluator.end_with(&self.best);
            }
        }
    }

    pub(crate) fn is_over(&self, evaluator: &Evaluator) -> bool {
        evaluator.is_over(&self.best)
    }

    pub(crate) fn finish(self, evaluator: &Evaluator) -> SearchResult {
        SearchResult::new(evaluator.end(&self.best), self.steps)
    }
}

/// Why the last patch that was evaluated is no repair.
pub(crate) fn why_rejected(evaluator: &Evaluator) -> &'static str {
    match evaluator.log().last() {
        Some(it) if !it.verdict.compiles() => "it does not compile",
        _ => "it does not pass the tests",
    }
}
