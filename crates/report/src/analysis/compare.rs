//! Tests of difference: between two cells, across faults, and against published results.

use super::{Analysis, MeasuredCell};
use crate::grouping::group_by;
use crate::record::Published;
use crate::stats::proportions::{Contingency, Proportion};
use crate::stats::ranks::{MannWhitney, Wilcoxon, mann_whitney, wilcoxon};
use crate::stats::{Estimate, holm, median};

/// A test is flagged as thin if either side has fewer runs.
pub(crate) const THIN_RUNS: u64 = 10;

/// A test of evaluations is flagged if both sides together have fewer successes.
pub(crate) const FEW_SUCCESSES: u64 = 5;

/// With fewer faults that differ, Wilcoxon's p-value cannot fall below 0.05.
pub(crate) const THIN_FAULTS: usize = 6;

pub(super) const SUCCESS_RATE: &str = "success rate";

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

impl<'a> Comparison<'a> {
    fn new(dimension: &'a str, a: &'a MeasuredCell<'a>, b: &'a MeasuredCell<'a>) -> Self {
        let counts = Contingency::new(a.success(), b.success());
        // A success beyond the other side's budget is no better than that side's failures.
        let budget = a.planned.budget.min(b.planned.budget);
        let [of_a, of_b] = [a, b].map(|cell| cell.censored_evaluations(budget));
        Self {
            dimension,
            a,
            b,
            fisher_p: counts.as_ref().map(Contingency::fisher_p),
            fisher_holm: None,
            odds_ratio: counts.as_ref().and_then(Contingency::odds_ratio),
            evaluations: mann_whitney(&of_a, &of_b),
            evaluations_holm: None,
        }
    }

    /// The value that both cells have in another dimension, unless one of them ignores it.
    pub(crate) fn fixed(&self, dimension: &str) -> &'a str {
        self.a.value(dimension).max(self.b.value(dimension))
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

/// Every pair of cells that differ in one dimension, by fault. A cell that ignores an axis is
/// compared with the cells of each of its values.
pub(crate) fn pairs<'a>(analysis: &'a Analysis<'a>) -> Vec<Comparison<'a>> {
    let dimensions = analysis.dimensions();
    let mut pairs = Vec::new();
    for cells in analysis.by_fault() {
        for &dimension in &dimensions {
            let fixed = analysis.dimensions_but(dimension);
            let varied = cells.iter().filter(|it| !it.value(dimension).is_empty());
            let groups = group_by(varied.copied(), |cell| cell.values(&fixed));
            for alike in &groups {
                for (index, a) in alike.iter().enumerate() {
                    let later = alike[index + 1..].iter();
                    pairs.extend(later.map(|b| Comparison::new(dimension, a, b)));
                }
            }
            pairs.extend(across_ignored_axes(dimension, &fixed, &groups));
        }
    }
    let question = |pair: &Comparison<'a>| pair.question(&dimensions);
    adjust(&mut pairs, question, |pair| {
        Some((pair.fisher_p?, &mut pair.fisher_holm))
    });
    adjust(&mut pairs, question, |pair| {
        Some((pair.evaluations?.p, &mut pair.evaluations_holm))
    });
    pairs
}

/// The pairs between groups whose fixed values differ only where one side ignores the axis.
fn across_ignored_axes<'a>(
    dimension: &'a str,
    fixed: &[&str],
    groups: &[Vec<&'a MeasuredCell<'a>>],
) -> Vec<Comparison<'a>> {
    let agree = |a: &MeasuredCell, b: &MeasuredCell| {
        let mut values = fixed.iter().map(|name| (a.value(name), b.value(name)));
        values.all(|(a, b)| a == b || a.is_empty() || b.is_empty())
    };
    let mut pairs = Vec::new();
    for (index, left) in groups.iter().enumerate() {
        let later = groups[index + 1..].iter();
        for right in later.filter(|it| agree(left[0], it[0])) {
            for a in left {
                let differs = |b: &&&MeasuredCell| b.value(dimension) != a.value(dimension);
                pairs.extend(
                    (right.iter().filter(differs)).map(|b| Comparison::new(dimension, a, b)),
                );
            }
        }
    }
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

pub(crate) fn across_faults<'a>(
    analysis: &Analysis,
    pairs: impl IntoIterator<Item = &'a Comparison<'a>>,
) -> Vec<AcrossFaults<'a>> {
    type Difference = fn(&Comparison) -> Option<f64>;
    let measures: [(&str, Difference); 3] = [
        (SUCCESS_RATE, |pair| {
            Some(pair.a.success().estimate()?.value - pair.b.success().estimate()?.value)
        }),
        ("valid rate", |pair| {
            Some(pair.a.valid_rate?.value - pair.b.valid_rate?.value)
        }),
        // Unlike a difference of medians, A12 exists under censoring and has one scale for all faults.
        ("evaluations", |pair| Some(pair.evaluations?.a12 - 0.5)),
    ];
    let dimensions = analysis.dimensions();
    let mut rows = Vec::new();
    for asked in group_by(pairs, |pair| pair.question(&dimensions)) {
        for (measure, difference) in measures {
            let differences: Vec<f64> = asked.iter().copied().filter_map(difference).collect();
            rows.push(AcrossFaults {
                example: asked[0],
                measure,
                faults: differences.len(),
                median_difference: median(&differences),
                test: wilcoxon(&differences),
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
    let mut tests = Vec::from_iter(rows.iter_mut().map(test));
    for members in families {
        let tested = members.into_iter().filter_map(|row| tests[row].take());
        let (raw, places): (Vec<_>, Vec<_>) = tested.unzip();
        for (place, adjusted) in places.into_iter().zip(holm(&raw)) {
            *place = Some(adjusted);
        }
    }
}
