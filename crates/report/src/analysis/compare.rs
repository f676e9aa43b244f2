//! Tests of difference: between two cells, across faults, and against published results.

use std::collections::HashMap;

use super::cell::censored;
use super::selection::is_asked;
use super::{Analysis, MeasuredCell};
use crate::grouping::group_by;
use crate::record::Published;
use crate::stats::proportions::{Contingency, Proportion};
use crate::stats::ranks::{MannWhitney, Wilcoxon, mann_whitney, wilcoxon};
use crate::stats::{Estimate, holm, median};
use crate::style::{Cost, Criterion};

/// A test is flagged as thin if either side has fewer runs.
pub(crate) const THIN_RUNS: u64 = 10;

/// A test of evaluations is flagged if both sides together have fewer successes.
pub(crate) const FEW_SUCCESSES: u64 = 5;

/// With fewer faults that differ, Wilcoxon's p-value cannot fall below 0.05.
pub(crate) const THIN_FAULTS: usize = 6;

const SUCCESS_RATE: &str = "success rate";

/// Two cells of a fault that differ in one dimension.
pub(crate) struct Comparison<'a> {
    pub(crate) dimension: &'a str,
    pub(crate) a: &'a MeasuredCell<'a>,
    pub(crate) b: &'a MeasuredCell<'a>,
    pub(crate) fisher_p: Option<f64>,
    pub(crate) fisher_holm: Option<f64>,
    pub(crate) odds_ratio: Option<Estimate>,
    pub(crate) evaluations: Option<MannWhitney>,
    pub(crate) evaluations_holm: Option<f64>,
}

/// Fisher's p-value and the odds ratio by counts. Finding the ratio is slow, and few counts differ.
type CountTests = HashMap<[Proportion; 2], (Option<f64>, Option<Estimate>)>;

impl<'a> Comparison<'a> {
    fn new(
        dimension: &'a str,
        a: &'a MeasuredCell<'a>,
        b: &'a MeasuredCell<'a>,
        tested: &mut CountTests,
    ) -> Self {
        let (fisher_p, odds_ratio) =
            *tested.entry([a.success(), b.success()]).or_insert_with(|| {
                let counts = Contingency::new(a.success(), b.success());
                (
                    counts.as_ref().map(Contingency::fisher_p),
                    counts.and_then(|it| it.odds_ratio()),
                )
            });
        let budget = a.limit(Cost::Evaluations).min(b.limit(Cost::Evaluations));
        let [of_a, of_b] = [a, b].map(|cell| {
            censored(
                &cell
                    .costs(Cost::Evaluations, Criterion::Plausible)
                    .unwrap_or_default(),
                budget,
            )
        });
        Self {
            dimension,
            a,
            b,
            fisher_p,
            fisher_holm: None,
            odds_ratio,
            evaluations: mann_whitney(&of_a, &of_b),
            evaluations_holm: None,
        }
    }

    /// The value that both cells have in another dimension, unless one of them ignores it.
    pub(crate) fn fixed(&self, dimension: &str) -> &'a str {
        if self.a.ignores(dimension) {
            self.b
        } else {
            self.a
        }
        .value(dimension)
    }

    /// Equal for the comparisons that ask the same question of different faults.
    fn question(&self, dimensions: &[&str]) -> Vec<&'a str> {
        [self.a.values(dimensions), self.b.values(dimensions)].concat()
    }

    pub(crate) fn thin(&self) -> Option<bool> {
        self.fisher_p
            .map(|_| self.a.success().runs.min(self.b.success().runs) < THIN_RUNS)
    }

    pub(crate) fn few_successes(&self) -> Option<bool> {
        self.evaluations
            .map(|_| self.a.successes + self.b.successes < FEW_SUCCESSES)
    }
}

/// The pairs of cells that differ in one dimension and that the style compares, by fault. A cell
/// that ignores the level or an axis is compared with the cells of each of its values.
pub(crate) fn pairs<'a>(analysis: &'a Analysis<'a>) -> Vec<Comparison<'a>> {
    let dimensions = analysis.dimensions();
    let (mut pairs, mut tested) = (Vec::new(), CountTests::new());
    // Most faults have the same rows, and so the same pairs.
    let mut layouts = HashMap::new();
    for cells in analysis.by_fault() {
        let rows = Vec::from_iter(cells.iter().map(|it| it.values(&dimensions)));
        let layout = layouts
            .entry(rows)
            .or_insert_with(|| layout(analysis, &cells));
        let compare = |&(dimension, a, b): &(_, usize, usize)| {
            Comparison::new(dimension, cells[a], cells[b], &mut tested)
        };
        pairs.extend(layout.iter().map(compare));
    }
    let families = group_by(0..pairs.len(), |it| pairs[it].question(&dimensions));
    adjust_within(&mut pairs, &families, |pair| {
        Some((pair.fisher_p?, &mut pair.fisher_holm))
    });
    adjust_within(&mut pairs, &families, |pair| {
        Some((pair.evaluations?.p, &mut pair.evaluations_holm))
    });
    pairs
}

/// Each pair of one fault's cells to compare: what differs, and their indices.
fn layout<'a>(analysis: &Analysis<'a>, cells: &[&MeasuredCell]) -> Vec<(&'a str, usize, usize)> {
    let mut pairs = Vec::new();
    for dimension in analysis.dimensions() {
        let fixed = analysis.dimensions_but(dimension);
        let varied = (0..cells.len()).filter(|&it| !cells[it].ignores(dimension));
        let groups = group_by(varied, |it| cells[it].values(&fixed));
        for alike in &groups {
            for (index, &a) in alike.iter().enumerate() {
                pairs.extend(alike[index + 1..].iter().map(|&b| (dimension, a, b)));
            }
        }
        // Groups also meet if their fixed values differ only where one side ignores the dimension.
        let agree = |a: &MeasuredCell, b: &MeasuredCell| {
            (fixed.iter()).all(|it| a.value(it) == b.value(it) || a.ignores(it) || b.ignores(it))
        };
        for (index, left) in groups.iter().enumerate() {
            for right in groups[index + 1..]
                .iter()
                .filter(|it| agree(cells[left[0]], cells[it[0]]))
            {
                for &a in left {
                    let differs =
                        |&&b: &&usize| cells[b].value(dimension) != cells[a].value(dimension);
                    pairs.extend(right.iter().filter(differs).map(|&b| (dimension, a, b)));
                }
            }
        }
    }
    let is_asked = |a: usize, b: usize| is_asked(analysis, cells[a], cells[b]);
    pairs.retain(|&(_, a, b)| analysis.style.compares_all() || is_asked(a, b) || is_asked(b, a));
    pairs
}

/// One question asked of all faults together.
pub(crate) struct AcrossFaults<'a> {
    /// The question as it was asked of the first fault.
    pub(crate) example: &'a Comparison<'a>,
    pub(crate) measure: &'static str,
    /// Faults with the measure on both sides.
    pub(crate) faults: usize,
    pub(crate) median_difference: Option<f64>,
    pub(crate) test: Option<Wilcoxon>,
    pub(crate) holm: Option<f64>,
}

impl AcrossFaults<'_> {
    pub(crate) fn thin(&self) -> Option<bool> {
        self.test
            .map(|test| test.positive + test.negative < THIN_FAULTS)
    }
}

/// The comparisons of each question.
pub(crate) fn questions<'a>(
    analysis: &Analysis,
    pairs: &'a [Comparison<'a>],
) -> Vec<Vec<&'a Comparison<'a>>> {
    let dimensions = analysis.dimensions();
    group_by(pairs, |pair| pair.question(&dimensions))
}

/// Each question, asked of the faults whose cells are `wanted`.
pub(crate) fn across_faults<'a>(
    questions: &[Vec<&'a Comparison<'a>>],
    wanted: impl Fn(&MeasuredCell) -> bool,
    only_success: bool,
) -> Vec<AcrossFaults<'a>> {
    type Difference = fn(&Comparison) -> Option<f64>;
    let measures: [(&str, Difference); 3] = [
        (SUCCESS_RATE, |pair| {
            Some(pair.a.success().rate()? - pair.b.success().rate()?)
        }),
        ("valid rate", |pair| {
            Some(pair.a.valid_rate?.value - pair.b.valid_rate?.value)
        }),
        // Unlike a difference of medians, A12 exists under censoring and has one scale for all faults.
        ("evaluations", |pair| Some(pair.evaluations?.a12 - 0.5)),
    ];
    let mut rows = Vec::new();
    for question in questions {
        let asked = Vec::from_iter(question.iter().copied().filter(|pair| wanted(pair.a)));
        let Some(&example) = asked.first() else {
            continue;
        };
        // The differences of one run from many are lopsided, which the test would take for an effect.
        let is_fair = (example.a.due == 1) == (example.b.due == 1);
        for &(measure, difference) in &measures[..if only_success { 1 } else { 3 }] {
            let differences: Vec<f64> = asked.iter().copied().filter_map(difference).collect();
            rows.push(AcrossFaults {
                example,
                measure,
                faults: differences.len(),
                median_difference: median(&differences),
                test: wilcoxon(&differences).filter(|_| is_fair),
                holm: None,
            });
        }
    }
    adjust(
        &mut rows,
        |row| [row.measure],
        |row| Some((row.test?.p, &mut row.holm)),
    );
    rows
}

/// One of our cells beside the published one for its fault and level.
pub(crate) struct Replication<'a> {
    pub(crate) ours: &'a MeasuredCell<'a>,
    pub(crate) theirs: &'a Published,
    pub(crate) fisher_p: Option<f64>,
    pub(crate) holm: Option<f64>,
}

impl Replication<'_> {
    pub(crate) fn thin(&self) -> Option<bool> {
        self.fisher_p
            .map(|_| self.ours.success().runs.min(self.theirs.runs) < THIN_RUNS)
    }
}

pub(crate) fn replications<'a>(analysis: &'a Analysis<'a>) -> Vec<Replication<'a>> {
    let beside = |ours: &'a MeasuredCell<'a>| {
        let is_its = |it: &&Published| it.fault == ours.fault.id && it.level == ours.value("level");
        let theirs = analysis.plan.published.iter().rfind(is_its)?;
        let counts = Proportion {
            successes: theirs.successes.min(theirs.runs),
            runs: theirs.runs,
        };
        let fisher_p = Contingency::new(ours.success(), counts).map(|counts| counts.fisher_p());
        Some(Replication {
            ours,
            theirs,
            fisher_p,
            holm: None,
        })
    };
    let mut rows: Vec<_> = analysis.cells.iter().filter_map(beside).collect();
    let dimensions = analysis.dimensions();
    adjust(
        &mut rows,
        |row| row.ours.values(&dimensions),
        |row| Some((row.fisher_p?, &mut row.holm)),
    );
    rows
}

/// Applies Holm's method within each family. `test` gives a row's p-value, if it has one, and the
/// place for the adjusted value.
pub(super) fn adjust<T, K: IntoIterator<Item: AsRef<str>>>(
    rows: &mut [T],
    family: impl Fn(&T) -> K,
    test: impl Fn(&mut T) -> Option<(f64, &mut Option<f64>)>,
) {
    let families = group_by(0..rows.len(), |row| family(&rows[row]));
    adjust_within(rows, &families, test);
}

/// The same for families that are given by their indices.
fn adjust_within<T>(
    rows: &mut [T],
    families: &[Vec<usize>],
    test: impl Fn(&mut T) -> Option<(f64, &mut Option<f64>)>,
) {
    let mut tests = Vec::from_iter(rows.iter_mut().map(test));
    for members in families {
        let tested = members.iter().filter_map(|&row| tests[row].take());
        let (raw, places): (Vec<_>, Vec<_>) = tested.unzip();
        for (place, adjusted) in places.into_iter().zip(holm(&raw)) {
            *place = Some(adjusted);
        }
    }
}
