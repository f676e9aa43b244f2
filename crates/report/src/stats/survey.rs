//! Estimates from stratified samples drawn without replacement.
//!
//! The intervals are for the error of sampling alone, so a complete sample gives zero width.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::proportions::wilson;
use super::{Estimate, TAIL};

/// A stratum whose sampled members were each a hit or a miss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counted {
    pub(crate) weight: f64,
    pub(crate) size: u64,
    pub(crate) sampled: u64,
    pub(crate) hits: u64,
}

/// The weighted sum of the strata's shares of hits; none if a stratum with members has no sample.
///
/// What was seen is known. The share among the unseen gets a Wilson interval on Kish's effective
/// sample size, which has width even if the sample holds only hits.
pub(crate) fn weighted_share(strata: &[Counted]) -> Option<Estimate> {
    let (mut seen_hits, mut unseen, mut unseen_hits, mut unit_variance) = (0.0, 0.0, 0.0, 0.0);
    let mut heaviest_member = 0.0_f64;
    for stratum in strata.iter().filter(|stratum| stratum.size > 0) {
        if stratum.sampled == 0 {
            return None;
        }
        let (size, sampled) = (stratum.size as f64, stratum.sampled as f64);
        seen_hits += stratum.weight * (stratum.hits as f64 / size);
        if sampled < size {
            let weight = stratum.weight * (size - sampled) / size;
            unseen += weight;
            heaviest_member = heaviest_member.max(stratum.weight / size);
            unseen_hits += weight * (stratum.hits as f64 / sampled);
            unit_variance += stratum.weight.powi(2) * (size - sampled) / ((size - 1.0) * sampled);
        }
    }
    if unseen == 0.0 {
        return Some(Estimate {
            value: seen_hits,
            interval: Some((seen_hits, seen_hits)),
        });
    }
    let share = unseen_hits / unseen;
    let (low, high) = wilson(share, unseen * unseen / unit_variance);
    // Members are whole. Without half of one on each side, a few misses in the sample would
    // wrongly rule out that the unseen hold none.
    let slack = heaviest_member / 2.0 / unseen;
    let interval = Some(((low - slack).max(0.0), (high + slack).min(1.0)));
    Some(
        Estimate {
            value: share,
            interval,
        }
        .map(|share| seen_hits + unseen * share),
    )
}

/// A stratum whose sampled members were each measured, as numbers that are never negative.
#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub(crate) size: u64,
    pub(crate) sample: Vec<f64>,
}

/// The total over all strata; none if a stratum with members has no sample.
///
/// The strata come in families of like ones: a sample of one shows no spread, and borrows its
/// family's. Times are skewed, so the interval is Student's on the log scale, with
/// Satterthwaite's degrees of freedom.
pub(crate) fn total(families: &[Vec<Measured>]) -> Option<Estimate> {
    let (mut value, mut seen, mut variance, mut instability) = (0.0, 0.0, 0.0, 0.0);
    for family in families {
        let pooled = family.iter().flat_map(|stratum| &stratum.sample).variance();
        for stratum in family.iter().filter(|stratum| stratum.size > 0) {
            if stratum.sample.is_empty() {
                return None;
            }
            let (size, sampled) = (stratum.size as f64, stratum.sample.len() as f64);
            let sum: f64 = stratum.sample.iter().sum();
            value += sum * (size / sampled);
            seen += sum;
            if sampled < size {
                let spread = if sampled > 1.0 {
                    stratum.sample.iter().variance()
                } else {
                    pooled
                };
                let part = size * (size - sampled) * spread / sampled;
                variance += part;
                instability += part * part / (sampled - 1.0).max(1.0);
            }
        }
    }
    if variance == 0.0 {
        return Some(Estimate {
            value,
            interval: Some((value, value)),
        });
    }
    // The variance is NaN if there was no spread to borrow, and then there is no interval.
    let interval = StudentsT::new(0.0, 1.0, variance * variance / instability)
        .ok()
        .map(|student| {
            let factor = (student.inverse_cdf(1.0 - TAIL) * variance.sqrt() / value).exp();
            ((value / factor).max(seen), value * factor)
        });
    Some(Estimate { value, interval })
}
