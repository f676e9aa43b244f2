//! The rewrites of the expression level.

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointId};
use regraft_rewrite::Features;

use super::{Proposal, Proposer};
use crate::space::Space;

struct Rewrites;

inventory::submit!(&Rewrites as &dyn Proposer);

impl Proposer for Rewrites {
    fn name(&self) -> &'static str {
        "rewrites"
    }

    fn best_case(&self) -> Features {
        Features::new("rewrite", Level::Expression)
    }

    fn propose(&self, space: &Space, target: PointId) -> Vec<Proposal> {
        let proposals = space.rewrites().candidates(target).iter().map(|it| {
            let mut features = Features::new(it.family, Level::Expression);
            features.weight = it.weight();
            Proposal {
                patch: Patch::from_iter([it.edit()]),
                features,
                // Whether a guard or an early exit takes anything away shows in the passing tests.
                drops_behaviour: it.drops_clause,
            }
        });
        proposals.collect()
    }
}
