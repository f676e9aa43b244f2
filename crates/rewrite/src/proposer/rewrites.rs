//! The rewrites of the expression level.

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointId};

use super::{Proposal, Proposer};
use crate::features::Features;
use crate::rewrites::Rewrites;

struct Expressions;

inventory::submit!(&Expressions as &dyn Proposer);

impl Proposer for Expressions {
    fn name(&self) -> &'static str {
        "rewrites"
    }

    fn best_case(&self) -> Features {
        Features::new("rewrite", Level::Expression)
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let proposals = rewrites.candidates(target).iter().map(|it| {
            let mut features = Features::new(it.family, Level::Expression);
            (features.weight, features.cost) = (it.weight(), it.cost);
            Proposal {
                patch: Patch::from_iter([it.edit()]),
                features,
                // Whether a guard or an early exit takes anything away shows in the passing tests.
                drops_behaviour: it.drops_clause,
                needs_build: it.needs_build,
            }
        });
        proposals.collect()
    }
}
