//! How much two rows differ over all faults, and how surely.

use rayon::prelude::*;

use super::cell::censored;
use super::compare::{THIN_FAULTS, THIN_RUNS};
use super::pool::{MOST_ROWS, Pool, Row};
use super::selection::is_asked;
use crate::stats::paired::{mean_difference, permutation_p};
use crate::stats::proportions::{Contingency, Proportion};
use crate::stats::ranks::a12;
use crate::stats::{Estimate, SIGNIFICANT, holm, mean, median};
use crate::style::Cost;

/// Row `a` against row `b`.
#[derive(Clone, Copy)]
pub(crate) struct Effect<'a> {
    pub(crate) a: &'a Row<'a>,
    pub(crate) b: &'a Row<'a>,
    /// Faults on which `a` has the higher rate.
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    /// The rate of `a` less that of `b`. One fault gives no interval.
    pub(crate) difference: Estimate,
    pub(crate) p: f64,
    pub(crate) holm: f64,
    /// Whether the data is too thin for a test to find much.
    pub(crate) thin: bool,
}

/// How what two rows spend on a success differs.
#[derive(Clone, Copy)]
pub(crate) struct CostEffect {
    /// The mean over faults. Above 0.5, `a` spends more.
    pub(crate) a12: f64,
    /// The faults that both mend.
    pub(crate) shared: usize,
    /// The median over those of what a success costs `a`, divided by what it costs `b`.
    pub(crate) ratio: Option<f64>,
}

/// The pairs that the style asks for. By default all pairs or, among very many rows, those of the leader.
pub(crate) fn asked<'a>(pool: &'a Pool<'a>) -> Vec<Effect<'a>> {
    if pool.analysis.style.compares_all() {
        return all(pool);
    }
    let (rows, mut pairs) = (pool.ranked(), Vec::new());
    for (index, &a) in rows.iter().enumerate() {
        for &b in &rows[index + 1..] {
            let mut orders = [(a, b), (b, a)].into_iter();
            pairs.extend(orders.find(|(a, b)| is_asked(pool.analysis, a.head(), b.head())));
        }
    }
    effects(pool, &pairs)
}

/// Whatever the style asks. The better row is `a`.
pub(crate) fn all<'a>(pool: &'a Pool<'a>) -> Vec<Effect<'a>> {
    let (rows, mut pairs) = (pool.ranked(), Vec::new());
    let firsts = if rows.len() > MOST_ROWS {
        1
    } else {
        rows.len()
    };
    for (index, &a) in rows.iter().enumerate().take(firsts) {
        pairs.extend(rows[index + 1..].iter().map(|&b| (a, b)));
    }
    effects(pool, &pairs)
}

fn effects<'a>(pool: &Pool, pairs: &[(&'a Row<'a>, &'a Row<'a>)]) -> Vec<Effect<'a>> {
    let mut effects: Vec<_> = pairs
        .par_iter()
        .map(|&(a, b)| Effect::new(pool, a, b))
        .collect();
    // Selecting the leader after the fact is a choice among all these pairs, so all are one family.
    let adjusted = holm(&Vec::from_iter(effects.iter().map(|it| it.p)));
    effects
        .iter_mut()
        .zip(adjusted)
        .for_each(|(it, holm)| it.holm = holm);
    effects
}

impl<'a> Effect<'a> {
    fn new(pool: &Pool, a: &'a Row<'a>, b: &'a Row<'a>) -> Self {
        let differences = Vec::from_iter(a.rates.iter().zip(&b.rates).map(|(a, b)| a - b));
        let wins = differences.iter().filter(|&&it| it > 0.0).count();
        let losses = differences.iter().filter(|&&it| it < 0.0).count();
        let (difference, p, thin) = match differences[..] {
            [value] => {
                let [a, b] = [a, b].map(|it| Proportion {
                    successes: it.runs().filter(|run| run.meets(pool.criterion)).count() as u64,
                    runs: it.runs().count() as u64,
                });
                let p = Contingency::new(a, b).map_or(1.0, |it| it.fisher_p());
                (
                    Estimate {
                        value,
                        interval: None,
                    },
                    p,
                    a.runs.min(b.runs) < THIN_RUNS,
                )
            }
            _ => (
                mean_difference(&differences),
                permutation_p(&differences),
                wins + losses < THIN_FAULTS,
            ),
        };
        Self {
            a,
            b,
            wins,
            losses,
            difference,
            p,
            holm: p,
            thin,
        }
    }

    /// The test must find a difference, and the interval must agree. The test alone can be misled
    /// by a few faults on which one row has a single run.
    pub(crate) fn is_clear(&self) -> bool {
        self.holm < SIGNIFICANT
            && (self.difference.interval).is_none_or(|(low, high)| low > 0.0 || high < 0.0)
    }

    /// The same with `row` as `a`, if it is one of the two.
    pub(crate) fn seen_from(self, row: &Row) -> Option<Self> {
        let Estimate { value, interval } = self.difference;
        let reversed = Self {
            a: self.b,
            b: self.a,
            wins: self.losses,
            losses: self.wins,
            difference: Estimate {
                value: 0.0 - value,
                interval: interval.map(|(low, high)| (-high, -low)),
            },
            ..self
        };
        [self, reversed]
            .into_iter()
            .find(|it| it.a.place == row.place)
    }

    /// None unless it is measured of both rows.
    pub(crate) fn on_cost(&self, pool: &Pool, cost: Cost) -> Option<CostEffect> {
        let (mut a12s, mut ratios) = (Vec::new(), Vec::new());
        for (a, b) in self.a.cells.iter().zip(&self.b.cells) {
            // A run under a limit of time may end just after it, so equal limits censor nothing more.
            let (of_a, of_b) = (a.limit(cost), b.limit(cost));
            let limit = if of_a == of_b {
                f64::INFINITY
            } else {
                of_a.min(of_b)
            };
            let [a, b] = [
                a.costs(cost, pool.criterion)?,
                b.costs(cost, pool.criterion)?,
            ]
            .map(|costs| {
                let mut costs = censored(&costs, limit);
                costs.sort_by(f64::total_cmp);
                costs
            });
            a12s.push(a12(&a, &b));
            let of_success =
                |costs: &[f64]| mean(costs.iter().copied().take_while(|it| it.is_finite()));
            let both = of_success(&a).zip(of_success(&b));
            ratios.extend(both.map(|(a, b)| (a / b).ln()).filter(|it| it.is_finite()));
        }
        Some(CostEffect {
            a12: mean(a12s)?,
            shared: ratios.len(),
            // Of logarithms, so that swapping the rows gives the reciprocal.
            ratio: median(&ratios).map(f64::exp),
        })
    }
}
