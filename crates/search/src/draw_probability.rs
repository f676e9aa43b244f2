//! The chance of a win when drawing by weight, without replacement.
//!
//! Give each item a clock that rings after an exponential time, at a rate equal to its weight. The
//! clocks then ring in the order of such draws. A winner is among the first `n` draws if fewer
//! than `n` losers have rung when the first winner does, and that is an integral over one time.

use std::f64::consts::PI;

/// Chances that are this near to 0 or 1 count as those.
const NEGLIGIBLE: f64 = 1e-10;
/// Of Simpson's rule, and so even.
const INTERVALS: u32 = 400;

/// Items that win or lose, to be drawn by weight.
#[derive(Clone, Debug)]
pub(crate) struct Draws {
    /// The weight of all winners together.
    winning: f64,
    /// Each weight that a loser has, and how many have it.
    losers: Vec<(f64, f64)>,
}

impl Draws {
    /// The weights are probabilities: together they are 1.
    pub(crate) fn new(winning: f64, mut losers: Vec<f64>) -> Self {
        losers.sort_by(f64::total_cmp);
        let alike = losers.chunk_by(|a, b| a == b);
        let losers = alike.map(|run| (run[0], run.len() as f64)).collect();
        Self { winning, losers }
    }

    pub(crate) fn chance_within(&self, draws: usize) -> f64 {
        let (rate, draws) = (self.winning, draws as f64);
        if rate == 0.0 || draws == 0.0 {
            return 0.0;
        }
        if draws > self.losers.iter().map(|(_, count)| count).sum() {
            return 1.0;
        }
        // Weights differ by orders of magnitude, so time is taken on a log scale. The integral is
        // needed only while it is in doubt whether the draws have run out.
        let draws_left = |log_time: f64| self.fewer_have_rung(draws, log_time.exp());
        let (first, last) = (NEGLIGIBLE.ln(), (-NEGLIGIBLE.ln() / rate).ln());
        let start = crossing(first, last, |at| draws_left(at) < 1.0 - NEGLIGIBLE);
        let end = crossing(start, last, |at| draws_left(at) < NEGLIGIBLE);
        let within = simpson(start, end, |log_time| {
            let exposure = rate * log_time.exp();
            exposure * (-exposure).exp() * draws_left(log_time)
        });
        (has_rung(rate, start.exp()) + within).clamp(0.0, 1.0)
    }

    /// The chance that fewer than `bound` losers have rung by `time`. Their number is a sum of
    /// binomials, whose characteristic function is inverted with Dirichlet's kernel.
    fn fewer_have_rung(&self, bound: f64, time: f64) -> f64 {
        let groups = self.losers.iter();
        let groups = Vec::from_iter(groups.map(|&(rate, count)| (has_rung(rate, time), count)));
        let mean: f64 = groups.iter().map(|(p, count)| count * p).sum();
        let variance: f64 = groups.iter().map(|(p, count)| count * p * (1.0 - p)).sum();
        // By Bernstein's inequality, the number is never this far from its mean.
        let reach = (10.0 * variance.sqrt() + 30.0).ceil();
        let threshold = bound - 0.5;
        if (threshold - mean).abs() > reach {
            return f64::from(mean < threshold);
        }
        let mut sum = 0.0;
        for step in 0..reach as u32 {
            let angle = PI * (f64::from(step) + 0.5) / reach;
            let (sin, cos) = angle.sin_cos();
            let (mut log_modulus, mut phase) = (0.0, 0.0);
            for (p, count) in &groups {
                log_modulus += count * (-2.0 * p * (1.0 - p) * (1.0 - cos)).ln_1p() / 2.0;
                phase += count * (p * sin).atan2(1.0 - p + p * cos);
            }
            // The modulus only falls from here on.
            if log_modulus < -35.0 {
                break;
            }
            sum += log_modulus.exp() * (threshold * angle - phase).sin() / (angle / 2.0).sin();
        }
        (1.0 + sum / reach) / 2.0
    }
}

fn has_rung(rate: f64, time: f64) -> f64 {
    -(-rate * time).exp_m1()
}

/// Where `is_past` becomes true, or `high` if it does not.
fn crossing(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    while high - low > 1e-6 {
        let middle = low.midpoint(high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

fn simpson(start: f64, end: f64, function: impl Fn(f64) -> f64) -> f64 {
    let width = (end - start) / f64::from(INTERVALS);
    let term = |index: u32| {
        let weight = match index {
            0 | INTERVALS => 1.0,
            _ if index % 2 == 1 => 4.0,
            _ => 2.0,
        };
        weight * function(start + width * f64::from(index))
    };
    (0..=INTERVALS).map(term).sum::<f64>() * width / 3.0
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;
    use regraft_core::weights::Weights;

    use super::*;
    use crate::stream::stream_for;

    fn urn(winning: f64, losers: &[f64]) -> Draws {
        let total = winning + losers.iter().sum::<f64>();
        Draws::new(
            winning / total,
            losers.iter().map(|it| it / total).collect(),
        )
    }

    /// Follows every order of draws.
    fn brute_force(winning: f64, losers: &[f64], draws: usize) -> f64 {
        if draws == 0 {
            return 0.0;
        }
        let after = |index: usize| {
            let rest = [&losers[..index], &losers[index + 1..]].concat();
            losers[index] * brute_force(winning, &rest, draws - 1)
        };
        (winning + (0..losers.len()).map(after).sum::<f64>())
            / (winning + losers.iter().sum::<f64>())
    }

    #[test]
    fn tiny_urns_agree_with_brute_force() {
        let mut stream = stream_for("urns");
        for _ in 0..12 {
            let mut weight = || 10_f64.powi(stream.random_range(-4..=0));
            let (winning, losers) = (weight(), [(); 6].map(|()| weight()));
            for draws in 0..=7 {
                let ours = urn(winning, &losers).chance_within(draws);
                let exact = brute_force(winning, &losers, draws);
                assert!(
                    (ours - exact).abs() < 1e-6,
                    "{ours} is not {exact}: {draws} draws, {winning}, {losers:?}"
                );
            }
        }
    }

    #[test]
    fn equal_weights_give_the_hypergeometric_chance() {
        let (winners, losers) = (3.0, 999_997);
        let urn = urn(winners, &vec![1.0; losers]);
        for draws in [1, 2000, 500_000, losers] {
            let miss = |winner: f64| 1.0 - draws as f64 / (1e6 - winner);
            let exact = 1.0 - miss(0.0) * miss(1.0) * miss(2.0);
            assert!((urn.chance_within(draws) - exact).abs() < 1e-7, "{draws}");
        }
    }

    #[test]
    fn a_few_heavy_losers_agree_with_a_simulation() {
        const RUNS: usize = 4000;
        // As with deletions, four items hold a third of the weight. The last two win.
        let weights = [vec![50.0; 4], vec![1.0; 400]].concat();
        let wheel = Weights::new(weights.clone()).unwrap();
        let mut stream = stream_for("simulation");
        let needed = [(); RUNS].map(|()| {
            let draws = std::iter::repeat_with(|| wheel.choose(&mut stream).index());
            HashSet::<_>::from_iter(draws.take_while(|&item| item < 402)).len() + 1
        });
        for draws in [5, 30, 100, 300] {
            let chance = urn(2.0, &weights[..402]).chance_within(draws);
            let share = needed.iter().filter(|&&it| it <= draws).count() as f64 / RUNS as f64;
            let error = (chance * (1.0 - chance) / RUNS as f64).sqrt();
            assert!((share - chance).abs() < 3.5 * error, "{share} {chance}");
        }
    }

    #[test]
    fn without_a_winner_there_is_no_chance() {
        assert_eq!(urn(0.0, &[1.0, 2.0]).chance_within(5), 0.0);
    }
}
