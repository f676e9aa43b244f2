//! The built-in strategies.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::Result;
use regraft_core::patch::{Edit, Patch};

use crate::{
    Algorithm, End, Evaluator, Neighbourhood, SearchResult, Space, Step, Stream, local_search,
};

/// Draws in a row that were tried before, after which the rest of the space is gone through in order.
const PATIENCE: usize = 1000;

impl Algorithm {
    /// Searches `space` until a patch passes every test or the evaluator's budget is spent.
    pub fn search(
        self,
        space: &Space,
        stream: &mut Stream,
        evaluator: &mut Evaluator,
    ) -> Result<SearchResult> {
        match self {
            Self::Tabu => local_search(Tabu::default(), space, stream, evaluator),
            Self::Random => local_search(Random::default(), space, stream, evaluator),
            Self::Exhaustive => exhaustive(space, evaluator),
        }
    }
}

/// Removes a random edit from the best patch or adds one to it, and never repeats an edit list.
#[derive(Clone, Default)]
struct Tabu {
    tried: HashSet<Patch>,
}

impl Neighbourhood for Tabu {
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        let with = |edits: Vec<Edit>| best.edits().iter().cloned().chain(edits).collect();
        let without = |index| {
            let mut patch = best.clone();
            patch.remove(index);
            patch
        };
        let drawn = std::iter::repeat_with(|| match !best.is_empty() && stream.random_bool(0.5) {
            true => without(stream.random_range(0..best.len())),
            false => with(space.draw(stream)),
        });
        let additions = space.applications().map(|(edits, _)| with(edits));
        let all = (0..best.len()).map(without).chain(additions);
        (drawn.take(PATIENCE).chain(all)).find(|patch| self.tried.insert(patch.clone()))
    }
}

/// Tries one operator at a time on the unpatched program, whatever was found before.
#[derive(Clone, Default)]
struct Random(Tabu);

impl Neighbourhood for Random {
    fn propose(&mut self, _: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        self.0.propose(&Patch::default(), space, stream)
    }
}

/// Goes on after a repair, so that the evaluator's log shows every plausible single edit.
fn exhaustive(space: &Space, evaluator: &mut Evaluator) -> Result<SearchResult> {
    let mut patches = space
        .applications()
        .map(|(edits, _)| Patch::from_iter(edits));
    let judged = evaluator.each(&mut patches, 1)?;
    let repairs = (1..).zip(judged).filter(|(_, it)| it.verdict.is_below(1));
    let steps = Vec::from_iter(repairs.take(1).map(|(evaluation, it)| Step {
        evaluation,
        fitness: 0,
        patch: it.patch.clone(),
    }));
    let end = match (steps.is_empty(), patches.next()) {
        (false, _) => End::Repaired,
        (true, Some(_)) => End::Budget,
        (true, None) => End::Exhausted,
    };
    Ok(SearchResult { end, steps })
}
