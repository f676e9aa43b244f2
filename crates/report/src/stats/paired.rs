//! The mean difference between two rows' success rates, paired by fault.
//!
//! Ranks would not do here. A row with one run a fault has rates of 0 and 1 alone, so a rank test
//! tells it from a row with many runs even when both succeed equally often.

use super::ranks::{normal_p, signings_by_sum, twice_the_tail};
use super::{Estimate, Z};

/// The permutation test is exact if that takes no more steps than this.
const EXACT_STEPS: usize = 200_000;

/// Differences are counted in parts of a whole, of which there are at most this many.
const FINEST: usize = 200;

/// The mean of differences that lie from -1 to 1. Its interval is Agresti and Min's, which adds half
/// a fault to each way that a pair of runs can end, and so has a width even if no fault differs.
pub(crate) fn mean_difference(differences: &[f64]) -> Estimate {
    let count = differences.len() as f64;
    let sum: f64 = differences.iter().sum();
    let squares = differences
        .iter()
        .fold(1.0, |squares, it| squares + it * it);
    let (value, centre) = (sum / count, sum / (count + 2.0));
    let reach = Z * (squares - sum * centre).sqrt() / (count + 2.0);
    let (low, high) = ((centre - reach).min(value), (centre + reach).max(value));
    Estimate::new(value, (low.max(-1.0), high.min(1.0)))
}

/// The paired permutation test: if each difference were as likely to have the other sign, the
/// chance of a mean so far from 0.
pub(crate) fn permutation_p(differences: &[f64]) -> f64 {
    let mut differing = differences.to_vec();
    differing.retain(|it| it.abs() > 1e-9);
    let is_whole = |it: f64| (it - it.round()).abs() < 1e-6;
    let fits = |&parts: &usize| differing.iter().all(|it| is_whole(it * parts as f64));
    let parts = (1..FINEST).find(fits).unwrap_or(FINEST) as f64;
    let size = |it: &f64| (it.abs() * parts).round() as usize;
    let sizes = Vec::from_iter(differing.iter().map(size));
    let total: usize = sizes.iter().sum();
    if total * sizes.len() > EXACT_STEPS {
        let squares = differing.iter().map(|it| it * it).sum();
        return normal_p(differing.iter().sum::<f64>().abs(), squares);
    }
    let above: usize = differing.iter().filter(|&&it| it > 0.0).map(size).sum();
    twice_the_tail(&signings_by_sum(sizes), above.min(total - above))
}
