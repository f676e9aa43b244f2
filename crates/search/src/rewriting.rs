//! Draws the rewrites of the expression level.

use std::sync::{Arc, OnceLock};

use rand::RngExt;
use regraft_core::patch::Edit;
use regraft_core::source::PointId;
use regraft_core::weights::Weights;
use regraft_rewrite::{RewriteCandidate, Rewrites};

use crate::stream::Stream;

/// Targets in a row that have no candidate, after which a draw gives up.
const PATIENCE: usize = 1000;

/// A target is drawn by its weight among those that have candidates, and then one of them by its own.
#[derive(Clone)]
pub(crate) struct Rewriting {
    rewrites: Arc<Rewrites>,
    /// The chance that a target has a candidate. Finding it generates them all.
    fertility: OnceLock<f64>,
}

impl Rewriting {
    pub(crate) fn new(rewrites: Arc<Rewrites>) -> Self {
        Self {
            rewrites,
            fertility: OnceLock::new(),
        }
    }

    pub(crate) fn count(&self, target: PointId) -> usize {
        self.rewrites.peek(target).len()
    }

    /// `first` is a target that was drawn already.
    pub(crate) fn draw(
        &self,
        first: PointId,
        weights: &Weights,
        stream: &mut Stream,
    ) -> Option<Edit> {
        let others = std::iter::repeat_with(|| weights.choose(stream));
        let targets = std::iter::once(first).chain(others).take(PATIENCE);
        let candidates = targets
            .map(|it| self.rewrites.peek(it))
            .find(|it| !it.is_empty())?;
        let mut rest = stream.random::<f64>() * total(&candidates);
        let drawn = candidates.iter().find(|it| {
            rest -= it.weight();
            rest < 0.0
        });
        drawn.or(candidates.last()).map(RewriteCandidate::edit)
    }

    /// Every rewrite with the chance of drawing it, target by target and the cheapest first.
    pub(crate) fn all<'a>(
        &'a self,
        weights: &'a Weights,
    ) -> impl Iterator<Item = (Edit, f64)> + 'a {
        weights.targets().iter().flat_map(move |&target| {
            let mut candidates = self.rewrites.peek(target).into_owned();
            let share = weights.probability(target) / self.fertility(weights) / total(&candidates);
            candidates.sort_by_key(|it| it.cost);
            candidates
                .into_iter()
                .map(move |it| (it.edit(), share * it.weight()))
        })
    }

    fn fertility(&self, weights: &Weights) -> f64 {
        *self.fertility.get_or_init(|| {
            let fertile = weights.targets().iter().filter(|&&it| self.count(it) > 0);
            fertile.map(|&it| weights.probability(it)).sum()
        })
    }
}

fn total(candidates: &[RewriteCandidate]) -> f64 {
    candidates.iter().map(RewriteCandidate::weight).sum()
}
