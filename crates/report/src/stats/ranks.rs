//! Rank tests. Infinite values are allowed: they rank last, tied.

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::erf::erfc;

/// Without ties, Mann-Whitney is exact if a sample is no larger than this, as in SciPy.
const EXACT_SAMPLE: usize = 8;

/// Wilcoxon is exact up to this many differences.
const EXACT_DIFFERENCES: usize = 50;

/// The Mann-Whitney test of two samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MannWhitney {
    /// Pairs in which the first sample's value is the larger, a tie counting half.
    pub(crate) u: f64,
    /// Vargha and Delaney's effect size: `u` as a share of all pairs.
    pub(crate) a12: f64,
    pub(crate) p: f64,
}

/// None if either sample is empty.
pub(crate) fn mann_whitney(a: &[f64], b: &[f64]) -> Option<MannWhitney> {
    if a.is_empty() || b.is_empty() {
        return None;
    }
    let (m, n) = (a.len() as f64, b.len() as f64);
    let (ranks, ties) = midranks(&[a, b].concat());
    let u = ranks[..a.len()].iter().sum::<f64>() - m * (m + 1.0) / 2.0;
    let lesser = u.min(m * n - u);
    let (small, large) = (a.len().min(b.len()), a.len().max(b.len()));
    let p = if ties == 0.0 && small <= EXACT_SAMPLE {
        twice_the_tail(&orderings_by_u(small, large), lesser as usize)
    } else {
        let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
        normal_p(m * n / 2.0 - lesser - 0.5, variance)
    };
    Some(MannWhitney {
        u,
        a12: u / (m * n),
        p,
    })
}

/// The A12 of [`mann_whitney`] alone, for samples that are sorted and not empty.
pub(crate) fn a12(a: &[f64], b: &[f64]) -> f64 {
    let (mut below, mut not_above, mut doubled) = (0, 0, 0);
    for &value in a {
        while below < b.len() && b[below] < value {
            below += 1;
        }
        while not_above < b.len() && b[not_above] <= value {
            not_above += 1;
        }
        doubled += below + not_above;
    }
    doubled as f64 / (2 * a.len() * b.len()) as f64
}

/// How many orderings of two samples give each U: a Gaussian binomial's coefficients.
fn orderings_by_u(small: usize, large: usize) -> Vec<f64> {
    let mut counts = vec![0.0; small * large + 1];
    counts[0] = 1.0;
    for step in 1..=small {
        for u in (large + step..counts.len()).rev() {
            counts[u] -= counts[u - large - step];
        }
        for u in step..counts.len() {
            counts[u] += counts[u - step];
        }
    }
    counts
}

/// Wilcoxon's signed-rank test of paired differences.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wilcoxon {
    pub(crate) positive: usize,
    pub(crate) negative: usize,
    /// The lesser of the two rank sums.
    pub(crate) w: f64,
    pub(crate) p: f64,
}

/// Zero differences are dropped. None if there is no pair.
pub(crate) fn wilcoxon(differences: &[f64]) -> Option<Wilcoxon> {
    if differences.is_empty() {
        return None;
    }
    // 0.95 - 0.90 must tie with 0.10 - 0.05.
    let rounded = differences
        .iter()
        .map(|difference| (difference * 1e9).round());
    let signed: Vec<f64> = rounded.filter(|&difference| difference != 0.0).collect();
    let (ranks, ties) = midranks(&signed.iter().map(|d| d.abs()).collect::<Vec<_>>());
    let n = signed.len() as f64;
    let total = n * (n + 1.0) / 2.0;
    let positive = || signed.iter().zip(&ranks).filter(|(d, _)| **d > 0.0);
    let above = positive().fold(0.0, |sum, (_, rank)| sum + rank);
    let w = above.min(total - above);
    let p = if signed.len() <= EXACT_DIFFERENCES {
        // Doubled, so that midranks are whole.
        let doubled = ranks.iter().map(|rank| (2.0 * rank) as usize);
        twice_the_tail(&signings_by_sum(doubled), (2.0 * w) as usize)
    } else {
        normal_p(
            total / 2.0 - w,
            total * (2.0 * n + 1.0) / 12.0 - ties / 48.0,
        )
    };
    let positive = positive().count();
    Some(Wilcoxon {
        positive,
        negative: signed.len() - positive,
        w,
        p,
    })
}

/// How many choices of signs give each sum of the positive sizes.
pub(super) fn signings_by_sum(sizes: impl IntoIterator<Item = usize>) -> Vec<f64> {
    let mut counts = vec![1.0];
    for size in sizes {
        counts.resize(counts.len() + size, 0.0);
        for sum in (size..counts.len()).rev() {
            counts[sum] += counts[sum - size];
        }
    }
    counts
}

/// Friedman's test of whether some treatments tend to rank above others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Friedman {
    /// Of each treatment, where the least value ranks 1.
    pub(crate) mean_ranks: Vec<f64>,
    /// Corrected for ties.
    pub(crate) chi_squared: f64,
    pub(crate) p: f64,
}

/// Each block has a value for each treatment. None without a block and three treatments.
pub(crate) fn friedman(blocks: &[Vec<f64>]) -> Option<Friedman> {
    let treatments = blocks.first().map(Vec::len).filter(|&it| it > 2)?;
    let (n, k) = (blocks.len() as f64, treatments as f64);
    let (mut sums, mut ties) = (vec![0.0; treatments], 0.0);
    for (ranks, tied) in blocks.iter().map(|block| midranks(block)) {
        sums.iter_mut()
            .zip(ranks)
            .for_each(|(sum, rank)| *sum += rank);
        ties += tied;
    }
    let spread: f64 = sums
        .iter()
        .map(|sum| (sum - n * (k + 1.0) / 2.0).powi(2))
        .sum();
    let chi_squared = match spread {
        0.0 => 0.0,
        _ => 12.0 * spread / (n * k * (k + 1.0) - ties / (k - 1.0)),
    };
    Some(Friedman {
        mean_ranks: sums.iter().map(|sum| sum / n).collect(),
        chi_squared,
        p: ChiSquared::new(k - 1.0).ok()?.sf(chi_squared),
    })
}

/// Each value's rank, ties sharing their mean, and the sum of t³ - t over ties of size t.
fn midranks(values: &[f64]) -> (Vec<f64>, f64) {
    let mut ranks = vec![0.0; values.len()];
    let (mut ranked, mut ties) = (0.0, 0.0);
    for tie in super::ascending(values).chunk_by(|&a, &b| values[a] == values[b]) {
        let size = tie.len() as f64;
        for &index in tie {
            ranks[index] = ranked + (size + 1.0) / 2.0;
        }
        ranked += size;
        ties += size * size * size - size;
    }
    (ranks, ties)
}

pub(super) fn twice_the_tail(counts: &[f64], statistic: usize) -> f64 {
    (2.0 * counts[..=statistic].iter().sum::<f64>() / counts.iter().sum::<f64>()).min(1.0)
}

pub(super) fn normal_p(distance: f64, variance: f64) -> f64 {
    if distance <= 0.0 {
        1.0
    } else {
        erfc(distance / (2.0 * variance).sqrt())
    }
}
