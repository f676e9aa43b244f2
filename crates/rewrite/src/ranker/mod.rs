//! From the features of an edit to its chance of being the fix, if the fault is at its target.

mod change;
mod cues;
mod learned;

use regraft_core::source::{Level, PointId, SourceFile};

pub use self::change::Change;
pub use self::cues::Surroundings;
pub use self::learned::Model;
use crate::features::Features;
use crate::proposer::Proposal;
use crate::rewrites::Rewrites;

/// Scores edits. It registers itself with `inventory::submit!(&MyRanker as &dyn Ranker)`.
pub trait Ranker: Sync {
    fn name(&self) -> &'static str;

    /// Above 0, and higher for a likelier edit. A search scores a proposer's best case with it,
    /// to learn when to ask for the proposals.
    fn score(&self, features: &Features) -> f64;

    /// The share of its best case's score at which a proposer is worth asking about `file`. Below 1,
    /// a search gives up the exact order of the candidates, to spend less time on making them.
    fn urgency(&self, _best_case: &Features, _file: &SourceFile) -> f64 {
        1.0
    }

    /// The score of each proposal that one proposer makes at `target`, for a ranker that looks at
    /// more than their features.
    fn chances(&self, _: &Rewrites, _target: PointId, proposals: &[Proposal]) -> Vec<f64> {
        Vec::from_iter(proposals.iter().map(|it| self.score(&it.features)))
    }
}

inventory::collect!(&'static dyn Ranker);

pub fn rankers() -> impl Iterator<Item = &'static dyn Ranker> {
    inventory::iter::<&dyn Ranker>().copied()
}

/// Rough shares of one-place fixes, set by judgement: most change an expression, and about one in
/// twenty each deletes a statement, moves one, or adds one that the file has already.
struct Likelihood;

inventory::submit!(&Likelihood as &dyn Ranker);

impl Ranker for Likelihood {
    fn name(&self) -> &'static str {
        "likelihood"
    }

    fn score(&self, features: &Features) -> f64 {
        let distance = f64::from(features.distance);
        let share = match features.rule {
            _ if features.level == Level::Expression => return features.weight,
            "delete" => 0.03,
            "unwrap" => 0.006,
            "move" => 0.015 / distance.powi(2),
            "swap" => 0.004 / distance.powi(2),
            _ => 0.004 / distance,
        };
        let discounts = [
            (features.empties_block, 0.1),
            (features.at_definition, 0.1),
            (
                features.level == Level::Line && features.has_statements,
                0.2,
            ),
        ];
        let discounts = discounts.into_iter().filter(|(applies, _)| *applies);
        discounts.fold(share, |share, (_, left)| share * left)
    }
}

/// Prefers no edit, and so shows what a ranker adds to localisation.
struct Uniform;

inventory::submit!(&Uniform as &dyn Ranker);

impl Ranker for Uniform {
    fn name(&self) -> &'static str {
        "uniform"
    }

    fn score(&self, _: &Features) -> f64 {
        1.0
    }
}
