//! What pairs of measurements say about a difference.

/// The share of repeated experiments whose interval may miss on each side.
const TAIL: f64 = 0.025;
/// With fewer, not even the least and greatest differences bound a 95% interval.
pub(super) const FEWEST_PAIRS: usize = 6;

/// How a patch or an edit changes one fitness.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The median without it.
    pub before: f64,
    /// The median with it.
    pub after: f64,
    /// The median of the differences within pairs of runs. A gain is negative.
    pub difference: f64,
    /// The lower end of a 95% interval for `difference`.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// `[difference, low, high]` for the differences as shares of their pairs' first values.
    /// None if one of those is 0.
    pub relative: Option<[f64; 3]>,
}

impl Change {
    pub(super) fn between(before: &[f64], after: &[f64]) -> Self {
        let pairs = || before.iter().zip(after);
        let [difference, low, high] = interval(pairs().map(|(old, new)| new - old));
        let shares = pairs().map(|(old, new)| (new - old) / old.abs());
        Self {
            before: median(before),
            after: median(after),
            difference,
            low,
            high,
            relative: (!before.contains(&0.0)).then(|| interval(shares)),
        }
    }
}

/// The median and the ends of its interval. That inverts the sign test, so it assumes no
/// distribution and outliers cannot move it far. A single value is taken as exact.
fn interval(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut sorted = Vec::from_iter(values);
    sorted.sort_by(f64::total_cmp);
    let outside = left_outside(sorted.len());
    [
        median(&sorted),
        sorted[outside],
        sorted[sorted.len() - 1 - outside],
    ]
}

/// How many of `count` sorted differences lie beyond each end of the interval.
fn left_outside(count: usize) -> usize {
    let mut chance = 0.5_f64.powi(count as i32);
    let mut tail = chance;
    let within_tail = (1..count).take_while(|&heads| {
        chance *= (count + 1 - heads) as f64 / heads as f64;
        tail += chance;
        tail <= TAIL
    });
    within_tail.count()
}

pub(super) fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stream_for;

    #[test]
    fn the_ends_are_the_critical_values_of_the_sign_test() {
        let outside = [1, 6, 8, 9, 12, 20, 30, 100].map(left_outside);
        assert_eq!(outside, [0, 0, 0, 1, 2, 5, 9, 39]);
    }

    #[test]
    fn the_interval_holds_the_true_difference_despite_drift_and_outliers() {
        let mut stream = stream_for("intervals");
        let holds = |_: &u32| {
            let mut runs = |cost: f64| {
                let noisy = |round| cost + f64::from(round) + 1.0 / stream.random::<f64>();
                Vec::from_iter((0..20).map(noisy))
            };
            let change = Change::between(&runs(10.0), &runs(7.0));
            (change.low..=change.high).contains(&-3.0)
        };
        // Twenty pairs give 95.9%.
        let held = (0..2000).filter(holds).count();
        assert!((1890..1945).contains(&held), "{held}");
    }
}
