//! Estimates from stratified samples drawn without replacement.
//!
//! The interval is for the error of sampling alone, so a complete sample gives zero width.

use super::Estimate;
use super::proportions::wilson;

/// A stratum whose sampled members were each a hit or a miss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stratum {
    pub(crate) weight: f64,
    pub(crate) size: u64,
    pub(crate) sampled: u64,
    pub(crate) hits: u64,
}

/// The weighted sum of the strata's shares of hits; none if a stratum with members has no sample.
///
/// What was seen is known. The share among the unseen gets a Wilson interval on Kish's effective
/// sample size, which has width even if the sample holds only hits.
pub(crate) fn weighted_share(strata: &[Stratum]) -> Option<Estimate> {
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
        return Some(Estimate::new(seen_hits, (seen_hits, seen_hits)));
    }
    let share = unseen_hits / unseen;
    let (low, high) = wilson(share, unseen * unseen / unit_variance);
    // Members are whole. Without half of one on each side, a few misses in the sample would
    // wrongly rule out that the unseen hold none.
    let slack = heaviest_member / 2.0 / unseen;
    let interval = ((low - slack).max(0.0), (high + slack).min(1.0));
    Some(Estimate::new(share, interval).map(|share| seen_hits + unseen * share))
}
