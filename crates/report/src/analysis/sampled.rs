//! The measures that only the sample of full runs can give.

use strum::VariantArray;

use crate::record::{Fate, Sampled, Trial};
use crate::stats::survey::{self, Stratum};
use crate::stats::{Estimate, mean};

/// The share of the candidates that met each fate, in the order of [`Fate`].
pub(crate) type FateShares = [f64; Fate::VARIANTS.len()];

pub(super) fn valid_rate(trials: &[&Trial]) -> Option<Estimate> {
    compiled_share(trials, |fate| {
        matches!(fate, Fate::FailedTests | Fate::Passed)
    })
}

/// Weighted as the valid rate is.
pub(super) fn fates(trials: &[&Trial]) -> Option<FateShares> {
    let mut shares = FateShares::default();
    for (share, &wanted) in shares.iter_mut().zip(Fate::VARIANTS).skip(1) {
        *share = compiled_share(trials, |fate| fate == wanted)?.value;
    }
    shares[0] = (1.0 - shares.iter().sum::<f64>()).max(0.0);
    Some(shares)
}

/// The mean over trials of the share of candidates that compile and meet a wanted fate.
fn compiled_share(trials: &[&Trial], wanted: impl Fn(Fate) -> bool) -> Option<Estimate> {
    if trials.iter().all(|trial| trial.sample.is_empty()) {
        return None;
    }
    let counted = |trial: &&Trial| {
        Some(Stratum {
            weight: trial.compile_rate()?,
            size: trial.compiled,
            sampled: stratum(trial, true).count() as u64,
            hits: stratum(trial, true).filter(|run| wanted(run.fate)).count() as u64,
        })
    };
    let strata: Vec<Stratum> = trials.iter().filter_map(counted).collect();
    Some(survey::weighted_share(&strata)?.map(|sum| (sum / strata.len() as f64).min(1.0)))
}

/// The time that a trial would take alone on the plain engine. None if a stratum with members has
/// no sample.
pub(super) fn seconds(trial: &Trial) -> Option<f64> {
    let uncompiled = trial.evaluations - trial.compiled;
    let strata = [(true, trial.compiled), (false, uncompiled)].into_iter();
    let total = |(compiled, size): (bool, u64)| {
        Some(size as f64 * mean(stratum(trial, compiled).map(|run| run.seconds))?)
    };
    strata.filter(|&(_, size)| size > 0).map(total).sum()
}

fn stratum(trial: &Trial, compiled: bool) -> impl Iterator<Item = &Sampled> {
    trial
        .sample
        .iter()
        .filter(move |run| run.compiled == compiled)
}
