//! Statistics on plain numbers. Tests are two-sided and intervals are at 95%.

pub(crate) mod bootstrap;
pub(crate) mod paired;
pub(crate) mod proportions;
pub(crate) mod ranks;
pub(crate) mod survey;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// The share of a distribution that an interval leaves out on each side.
const TAIL: f64 = 0.025;

/// A difference is called clear only below this p-value.
pub(crate) const SIGNIFICANT: f64 = 2.0 * TAIL;

/// The normal quantile at `1 - TAIL`.
const Z: f64 = 1.959_963_984_540_054;

/// A value and, where one can be given, its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    pub(crate) fn new(value: f64, interval: (f64, f64)) -> Self {
        let interval = Some(interval);
        Self { value, interval }
    }

    /// The same estimate after an increasing transformation.
    pub(crate) fn map(self, transform: impl Fn(f64) -> f64) -> Self {
        Self {
            value: transform(self.value),
            interval: self
                .interval
                .map(|(low, high)| (transform(low), transform(high))),
        }
    }
}

/// The quartiles by linear interpolation. One that touches an infinite value is infinite.
pub(crate) fn quartiles(values: &[f64]) -> Option<[f64; 3]> {
    let last = values.len().checked_sub(1)?;
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    Some([0.25, 0.5, 0.75].map(|share| {
        let place = share * last as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|at| sorted[at as usize]);
        if above.is_infinite() {
            above
        } else {
            below + (above - below) * place.fract()
        }
    }))
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The mean of independent amounts that are positive and skewed, as times are. Its interval is
/// Student's on the log scale. Two amounts get none, since it would span many powers of ten.
pub(crate) fn skewed_mean(amounts: &[f64]) -> Option<Estimate> {
    let (value, count) = (mean(amounts.iter().copied())?, amounts.len() as f64);
    let student = StudentsT::new(0.0, 1.0, count - 1.0).ok();
    let interval = student
        .filter(|_| count > 2.0 && value > 0.0)
        .map(|student| {
            let relative_error = amounts.std_dev() / count.sqrt() / value;
            let factor = (student.inverse_cdf(1.0 - TAIL) * relative_error).exp();
            (value / factor, value * factor)
        });
    Some(Estimate { value, interval })
}

pub(crate) fn median(values: &[f64]) -> Option<f64> {
    quartiles(values).map(|[_, median, _]| median)
}

/// The indices of the values, that of the least first.
fn ascending(values: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

/// Holm's step-down adjustment of one family of p-values, in the order given.
pub(crate) fn holm(raw: &[f64]) -> Vec<f64> {
    let mut adjusted = vec![0.0; raw.len()];
    let mut floor = 0.0_f64;
    for (rank, index) in ascending(raw).into_iter().enumerate() {
        floor = floor.max(raw[index] * (raw.len() - rank) as f64);
        adjusted[index] = floor.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests;
