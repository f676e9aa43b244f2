//! Intervals and tests for counts of successes.

use statrs::distribution::{Binomial, Discrete};
use statrs::function::factorial::ln_binomial;

use super::{Estimate, TAIL, Z};

/// Results that are equally likely may differ by this factor.
const ROUNDING: f64 = 1.0 + 1e-7;

/// Successes among runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Proportion {
    pub(crate) successes: u64,
    pub(crate) runs: u64,
}

impl Proportion {
    /// The share of successes; none without a run.
    pub(crate) fn rate(self) -> Option<f64> {
        (self.runs > 0).then(|| self.successes as f64 / self.runs as f64)
    }

    /// The share of successes with its Wilson interval; none without a run.
    pub(crate) fn estimate(self) -> Option<Estimate> {
        self.rate()
            .map(|it| Estimate::new(it, wilson(it, self.runs as f64)))
    }

    /// The exact binomial test: if each run succeeds with `chance`, the probability of a count no
    /// likelier than this one. None without a run.
    pub(crate) fn binomial_p(self, chance: f64) -> Option<f64> {
        let counts = Binomial::new(chance, self.runs).ok()?;
        let chances = (0..=self.runs).map(|count| counts.pmf(count));
        let limit = counts.pmf(self.successes) * ROUNDING;
        let p: f64 = chances.filter(|&chance| chance <= limit).sum();
        (self.runs > 0).then_some(p.min(1.0))
    }
}

/// Wilson's score interval. `size` may be an effective sample size, and so fractional.
pub(super) fn wilson(share: f64, size: f64) -> (f64, f64) {
    let pull = Z * Z / size;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((share * (1.0 - share) + pull / 4.0) / size).sqrt() / (1.0 + pull);
    // Rounding must not push a share of 0 or 1 out of its own interval.
    (
        (centre - reach).clamp(0.0, share),
        (centre + reach).clamp(share, 1.0),
    )
}

/// The ways to divide the successes of two groups between them, given the totals.
pub(crate) struct Contingency {
    /// The logarithm of the number of ways, for each count that the first group could have.
    ln_ways: Vec<f64>,
    /// The index of the count that it has.
    observed: usize,
}

impl Contingency {
    /// None if either group is empty.
    pub(crate) fn new(a: Proportion, b: Proportion) -> Option<Self> {
        let total = a.successes + b.successes;
        let least = total.saturating_sub(b.runs);
        (a.runs > 0 && b.runs > 0).then(|| Self {
            ln_ways: (least..=total.min(a.runs))
                .map(|count| ln_binomial(a.runs, count) + ln_binomial(b.runs, total - count))
                .collect(),
            observed: (a.successes - least) as usize,
        })
    }

    /// Fisher's exact test: the chance of a division no likelier than the one observed.
    pub(crate) fn fisher_p(&self) -> f64 {
        let chances = self.chances(0.0);
        let limit = chances[self.observed] * ROUNDING;
        let total: f64 = chances.iter().sum();
        chances
            .iter()
            .filter(|&&chance| chance <= limit)
            .sum::<f64>()
            / total
    }

    /// The conditional maximum-likelihood odds ratio with its exact interval; none if all runs
    /// succeeded or none did.
    pub(crate) fn odds_ratio(&self) -> Option<Estimate> {
        let (observed, last) = (self.observed, self.ln_ways.len() - 1);
        if last == 0 {
            return None;
        }
        let mean = |chances: &[f64]| chances.iter().zip(0..).map(|(p, i)| p * f64::from(i)).sum();
        let from = |start: usize| move |chances: &[f64]| chances[start..].iter().sum::<f64>();
        let value = match observed {
            0 => 0.0,
            _ if observed == last => f64::INFINITY,
            _ => self.solve(mean, observed as f64),
        };
        let low = (observed > 0).then(|| self.solve(from(observed), TAIL));
        let high = (observed < last).then(|| self.solve(from(observed + 1), 1.0 - TAIL));
        let interval = (low.unwrap_or(0.0), high.unwrap_or(f64::INFINITY));
        Some(Estimate::new(value, interval))
    }

    /// Fisher's noncentral hypergeometric distribution.
    fn chances(&self, ln_odds_ratio: f64) -> Vec<f64> {
        let tilted = || {
            self.ln_ways
                .iter()
                .zip(0..)
                .map(|(ways, i)| ways + f64::from(i) * ln_odds_ratio)
        };
        let peak = tilted().fold(f64::NEG_INFINITY, f64::max);
        let weights: Vec<f64> = tilted().map(|weight| (weight - peak).exp()).collect();
        let total: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }

    /// The odds ratio at which `measure`, which rises with it, reaches `target`.
    fn solve(&self, measure: impl Fn(&[f64]) -> f64, target: f64) -> f64 {
        let (mut low, mut high) = (-40.0_f64, 40.0_f64);
        while high - low > 1e-9 {
            let middle = low.midpoint(high);
            if measure(&self.chances(middle)) < target {
                low = middle
            } else {
                high = middle
            }
        }
        low.midpoint(high).exp()
    }
}
