//! The share of runs that succeed on faults like these, with an interval from a seeded bootstrap.
//!
//! A resample draws faults, and then the runs of each drawn fault. Percentiles of the resamples
//! would give no width where every run succeeded, and too little with few faults. So their
//! variance gives an effective number of runs, and that gives Wilson's interval.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::proportions::wilson;
use super::{Estimate, TAIL, Z};

const RESAMPLES: usize = 400;

/// For each of `limits`, which rise, the mean over faults of the share of runs that cost no more.
/// Each fault has the cost of each of its runs, which is infinite for a run without success.
pub(crate) fn shares_within(faults: &[Vec<f64>], limits: &[f64]) -> Vec<Estimate> {
    let step = |cost: &f64| limits.partition_point(|limit| limit < cost);
    let steps = Vec::from_iter(
        faults
            .iter()
            .map(|runs| Vec::from_iter(runs.iter().map(step))),
    );
    let mut rises = vec![0.0; limits.len() + 1];
    for runs in &steps {
        runs.iter()
            .for_each(|&step| rises[step] += 1.0 / runs.len() as f64);
    }
    accumulate(&mut rises, faults.len());
    let shares = &rises[..limits.len()];
    let (count, runs) = (
        faults.len() as f64,
        faults.iter().map(Vec::len).sum::<usize>() as f64,
    );
    // One fault shows nothing of how faults differ, so its interval is for its own runs.
    let Ok(student) = StudentsT::new(0.0, 1.0, count - 1.0) else {
        return shares
            .iter()
            .map(|&it| Estimate::new(it, wilson(it, runs)))
            .collect();
    };
    // A variance from few faults is both too low and unsure.
    let discount = (count - 1.0) / count * (Z / student.inverse_cdf(1.0 - TAIL)).powi(2);
    let estimate = |(&share, variance): (&f64, f64)| {
        let effective = match share * (1.0 - share) {
            spread if spread > 1e-9 => (spread / variance * discount).clamp(count, runs),
            _ => count,
        };
        Estimate::new(share, wilson(share, effective))
    };
    shares
        .iter()
        .zip(variances(&steps, shares))
        .map(estimate)
        .collect()
}

/// The mean squared error of each share over the resamples. Each run is the index of the first
/// share that counts it.
pub(super) fn variances(faults: &[Vec<usize>], shares: &[f64]) -> Vec<f64> {
    let is_constant =
        |runs: &Vec<usize>| runs.len() == 1 || runs.iter().all(|&it| it == shares.len());
    let faults = Vec::from_iter(
        faults
            .iter()
            .map(|it| if is_constant(it) { &it[..1] } else { it }),
    );
    let (mut draws, mut squares) = (Draws::new(), vec![0.0; shares.len()]);
    for _ in 0..RESAMPLES {
        let rises = &mut vec![0.0; shares.len() + 1][..];
        for _ in 0..faults.len() {
            let runs = faults[draws.below(faults.len())];
            let (mut left, weight) = (runs.len(), 1.0 / runs.len() as f64);
            // This crate is built without optimisation, where a range costs more than the draw.
            while left > 0 {
                rises[runs[draws.below(runs.len())]] += weight;
                left -= 1;
            }
        }
        accumulate(rises, faults.len());
        for ((square, drawn), share) in squares.iter_mut().zip(rises).zip(shares) {
            *square += (*drawn - share).powi(2) / RESAMPLES as f64;
        }
    }
    squares
}

/// Turns the faults that each step adds into the share that it has reached.
fn accumulate(rises: &mut [f64], faults: usize) {
    let mut sum = 0.0;
    for rise in rises {
        sum += *rise;
        *rise = (sum / faults as f64).min(1.0);
    }
}

/// The same random numbers on every platform and in every release.
struct Draws {
    stream: blake3::OutputReader,
    bytes: [u8; 4096],
    used: usize,
}

impl Draws {
    fn new() -> Self {
        let stream = blake3::Hasher::new().update(b"bootstrap").finalize_xof();
        Self {
            stream,
            bytes: [0; 4096],
            used: 4096,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        if self.used == 4096 {
            self.stream.fill(&mut self.bytes);
            self.used = 0;
        }
        let (bytes, at) = (&self.bytes, self.used);
        self.used += 4;
        let word = u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        ((word as u64 * bound as u64) >> 32) as usize
    }
}
