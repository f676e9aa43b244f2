//! What an exhaustive search says about the chances of a random one.

use regraft_core::patch::Patch;

use crate::draw_probability::Draws;
use crate::evaluator::Evaluation;
use crate::space::Space;

/// The single edits of a space, sorted into the plausible ones and the rest.
#[derive(Clone, Debug)]
pub struct Census {
    plausible: Vec<(Patch, f64)>,
    /// None unless every edit was tried.
    draws: Option<Draws>,
}

impl Census {
    /// Reads the log of an exhaustive search of `space`.
    pub fn new(space: &Space, log: &[Evaluation]) -> Self {
        let (mut plausible, mut others) = (Vec::new(), Vec::new());
        for ((edits, probability), tried) in space.applications().zip(log) {
            if edits != tried.patch.edits() {
                break;
            } else if tried.verdict.is_below(1) {
                plausible.push((tried.patch.clone(), probability));
            } else {
                others.push(probability);
            }
        }
        let complete = plausible.len() + others.len() == space.size() && space.is_enumerable();
        let mass = plausible.iter().map(|(_, probability)| probability).sum();
        let draws = complete.then(|| Draws::new(mass, others));
        Self { plausible, draws }
    }

    /// Each edit that passes every test, with the probability of drawing it first.
    pub fn plausible(&self) -> &[(Patch, f64)] {
        &self.plausible
    }

    /// The chance that `budget` draws by weight, without replacement, include a plausible edit,
    /// to about six decimal places.
    ///
    /// None if some edit was not tried, as when the space has a custom operator.
    pub fn chance_within(&self, budget: usize) -> Option<f64> {
        Some(self.draws.as_ref()?.chance_within(budget))
    }
}
