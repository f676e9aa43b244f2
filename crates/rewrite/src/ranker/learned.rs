//! A log-linear model of which edit is the fix, trained on real ones.

use std::sync::LazyLock;

use regraft_core::source::{Level, PointId, SourceFile};
use rustc_hash::FxHashMap;

use super::cues::Surroundings;
use super::{Likelihood, Ranker};
use crate::features::Features;
use crate::proposer::Proposal;
use crate::rewrites::Rewrites;

/// A statement's likeliest edit is seldom likelier than this, as a multiple of [`Likelihood`]'s.
const HEADROOM: f64 = 2.0;
/// The likeliest rewrite usually has a fifth of that, and ranking a statement's rewrites takes as
/// long as judging five. So it pays to judge a few at each statement before going to the next.
const REWRITE_URGENCY: f64 = 1.0 / 16.0;

static TRAINED: LazyLock<Model> = LazyLock::new(|| {
    Model::parse(include_str!("weights.tsv")).expect("the training wrote the weights")
});

/// A weight for each cue.
pub struct Model(FxHashMap<Box<[u8]>, f32>);

impl Model {
    /// Reads lines of a weight, a tab and a cue.
    pub fn parse(text: &str) -> Option<Self> {
        let entry = |line: &str| {
            let (weight, cue) = line.split_once('\t')?;
            Some((cue.as_bytes().into(), weight.parse().ok()?))
        };
        text.lines().map(entry).collect::<Option<_>>().map(Self)
    }

    /// The chance of each of one proposer's proposals. What they leave of 1 is the chance that
    /// none is the fix.
    pub fn chances(&self, surroundings: &Surroundings, proposals: &[Proposal]) -> Vec<f64> {
        let mut odds = Vec::from_iter(proposals.iter().map(|proposal| {
            let mut score = 0.0;
            surroundings.describe(proposal, &mut |cue, value| {
                score += value * self.0.get(cue).unwrap_or(&0.0);
            });
            power_of_two(score)
        }));
        let total = 1.0 + odds.iter().sum::<f64>();
        odds.iter_mut().for_each(|it| *it /= total);
        odds
    }
}

/// Within a thousandth. Unlike `exp2`, it rounds alike on every platform, as a seeded search needs.
fn power_of_two(exponent: f32) -> f64 {
    let exponent = f64::from(exponent).clamp(-200.0, 200.0);
    let (whole, rest) = (exponent.floor(), exponent - exponent.floor());
    let fraction = 1.0 + rest * (0.695_1 + rest * (0.226_9 + rest * 0.078));
    fraction * f64::from_bits(((whole as i64 + 1023) as u64) << 52)
}

struct Learned;

inventory::submit!(&Learned as &dyn Ranker);

impl Ranker for Learned {
    fn name(&self) -> &'static str {
        "learned"
    }

    fn score(&self, features: &Features) -> f64 {
        HEADROOM * Likelihood.score(features)
    }

    fn urgency(&self, best_case: &Features, file: &SourceFile) -> f64 {
        match best_case.level == Level::Expression && file.language().expressions().is_some() {
            true => REWRITE_URGENCY,
            false => 1.0,
        }
    }

    fn chances(&self, rewrites: &Rewrites, target: PointId, proposals: &[Proposal]) -> Vec<f64> {
        let is_learnt = proposals.iter().any(|it| !it.features.invents_name);
        match is_learnt
            .then(|| Surroundings::new(rewrites, target))
            .flatten()
        {
            Some(surroundings) => TRAINED.chances(&surroundings, proposals),
            // It was trained on Python, and on edits that a real fix can match.
            None => Likelihood.chances(rewrites, target, proposals),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_near_the_true_ones() {
        for exponent in (-400..400).map(|it| it as f32 / 13.0) {
            let ratio = power_of_two(exponent) / f64::from(exponent).exp2();
            assert!((ratio - 1.0).abs() < 1e-3, "{exponent}");
        }
    }
}
