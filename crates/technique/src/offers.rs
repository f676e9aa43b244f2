//! The patches that a technique offers, as the evaluator finds them.

use regraft_core::Result;
use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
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

/// What a diff makes of the targets. The diff may stand amid other text.
pub(crate) fn variant_of(text: &[u8], program: &Program) -> Result<Variant, Refusal> {
    let mut files = program.files().to_vec();
    UnifiedDiff::new(diff_in(text).unwrap_or(text))?.apply(&mut files)?;
    let contents = files.into_iter().map(|it| it.bytes).enumerate();
    Ok(Variant::new(program.files(), contents))
}

/// `text` from the first pair of lines that name a diff's files.
pub(crate) fn diff_in(text: &[u8]) -> Option<&[u8]> {
    let (mut rest, mut lines) = (text, text.split_inclusive(|&it| it == b'\n').peekable());
    while let Some(line) = lines.next() {
        if line.starts_with(b"--- ") && lines.peek()?.starts_with(b"+++ ") {
            return Some(rest);
        }
        rest = &rest[line.len()..];
    }
    None
}

/// Why the last patch that was evaluated is no repair.
pub(crate) fn why_rejected(evaluator: &Evaluator) -> &'static str {
    match evaluator.log().last() {
        Some(it) if !it.verdict.compiles() => "it does not compile",
        _ => "it does not pass the tests",
    }
}
