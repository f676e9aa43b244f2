//! The tables that test for differences.

use std::collections::HashSet;

use super::successes;
use crate::analysis::Analysis;
use crate::analysis::compare::{
    AcrossFaults, Comparison, FEW_SUCCESSES, Replication, THIN_FAULTS, THIN_RUNS,
};
use crate::table::format::{amount, hundredths, p_value, percent, tenths};
use crate::table::{Builder, Table};

pub(crate) fn comparisons(analysis: &Analysis, pairs: &[Comparison]) -> Table {
    let mut table = Builder::new("comparisons", "Differences within each fault", pairs);
    table
        .fault(|pair| pair.a)
        .question(analysis, |pair| pair)
        .group("Successes")
        .field("searched_a", |pair| pair.a.searched.len())
        .field("successes_a", |pair| pair.a.totals.successes)
        .digits("a", |pair| successes(pair.a))
        .field("searched_b", |pair| pair.b.searched.len())
        .field("successes_b", |pair| pair.b.totals.successes)
        .digits("b", |pair| successes(pair.b))
        .estimate("odds_ratio", "odds ratio", amount, |pair| pair.odds_ratio)
        .number("fisher_p", "p", p_value, |pair| pair.fisher_p)
        .number("fisher_p_holm", "Holm", p_value, |pair| pair.fisher_holm)
        .group("Evaluations")
        .number("mann_whitney_u", "U", tenths, |pair| Some(pair.evaluations?.u))
        .number("a12", "A12", hundredths, |pair| Some(pair.evaluations?.a12))
        .number("mann_whitney_p", "p", p_value, |pair| Some(pair.evaluations?.p))
        .number("mann_whitney_p_holm", "Holm", p_value, |pair| pair.evaluations_holm)
        .group("")
        .field("thin", Comparison::thin)
        .field("few_successes", Comparison::few_successes)
        .words("Note", |pair| match (pair.thin(), pair.few_successes()) {
            (Some(true), _) => "thin",
            (_, Some(true)) => "few successes",
            _ => "",
        })
        .caveats(analysis)
        .notes([format!(
            "Successes: Fisher's exact test; an odds ratio above 1 favours a, and has a 95% interval. \
             Evaluations: Mann-Whitney, with unsuccessful runs tied last; A12 above 0.5 means that a \
             needs more. Holm adjusts each measure across faults. Thin: under {THIN_RUNS} runs on a \
             side. Few successes: under {FEW_SUCCESSES} on both sides together."
        )]);
    table.finish()
}

pub(super) fn wilcoxon(analysis: &Analysis, rows: &[AcrossFaults]) -> Table {
    let mut table = Builder::new("wilcoxon", "Differences across faults", rows);
    table
        .signed_ranks(analysis, |row| row)
        .caveats(analysis)
        .notes([format!(
            "Wilcoxon's signed-rank test, paired by fault. A difference is a's rate less b's or, for \
             evaluations, A12 less 0.5. Holm adjusts each measure across the rows. Thin: under \
             {THIN_FAULTS} faults differ, so p cannot fall below 0.05."
        )]);
    table.finish()
}

pub(super) fn published(analysis: &Analysis, rows: &[Replication]) -> Table {
    let matched: HashSet<_> = rows
        .iter()
        .map(|row| (&row.theirs.fault, &row.theirs.level))
        .collect();
    let unmatched = analysis.plan.published.len() - matched.len();
    let mut table = Builder::new("published", "These results beside the published ones", rows);
    table
        .identify(analysis, &analysis.dimensions(), |row| row.ours)
        .group("Successes")
        .field("searched", |row| row.ours.searched.len())
        .field("successes", |row| row.ours.totals.successes)
        .digits("ours", |row| successes(row.ours))
        .field("published_runs", |row| row.theirs.runs)
        .field("published_successes", |row| row.theirs.successes)
        .digits("theirs", |row| {
            format!("{}/{}", row.theirs.successes, row.theirs.runs)
        })
        .number("fisher_p", "p", p_value, |row| row.fisher_p)
        .number("fisher_p_holm", "Holm", p_value, |row| row.holm)
        .group("Valid %")
        .estimate("valid_rate", "ours", percent, |row| row.ours.valid_rate)
        .number("published_valid_rate", "theirs", percent, |row| {
            Some(row.theirs.valid_percent? / 100.0)
        })
        .group("Evaluations")
        .number("mean_evaluations", "ours", tenths, |row| {
            row.ours.totals.mean_evaluations
        })
        .number("published_mean_evaluations", "theirs", tenths, |row| {
            row.theirs.evaluations
        })
        .group("Seconds")
        .estimate("seconds", "ours", amount, |row| row.ours.seconds)
        .number("published_seconds", "theirs", amount, |row| {
            row.theirs.seconds
        })
        .group("Patches")
        .count("plausible", "ours", |row| {
            row.fisher_p.map(|_| row.ours.patches.len() as u64)
        })
        .count("published_plausible", "theirs", |row| row.theirs.plausible)
        .group("")
        .field("thin", Replication::thin)
        .words("Note", |row| thin_note(row.thin()))
        .caveats(analysis)
        .notes([format!(
            "Successes: Fisher's exact test, with Holm's adjustment across faults. Evaluations and \
             seconds are means over the successful runs; seconds also reflect the hardware. Thin: \
             under {THIN_RUNS} runs on a side."
        )])
        .notes((unmatched > 0).then(|| format!("Published rows that match no cell: {unmatched}.")));
    table.finish()
}

impl<'a, R> Builder<'a, R> {
    /// Adds a question that was asked of many faults, and Wilcoxon's answer.
    pub(super) fn signed_ranks(
        &mut self,
        analysis: &Analysis,
        asked: impl Fn(&'a R) -> &'a AcrossFaults<'a>,
    ) -> &mut Self {
        let test = |row| asked(row).test;
        self.question(analysis, |row| asked(row).example)
            .field("measure", |row| asked(row).measure)
            .words("Measure", |row| asked(row).measure)
            .group("Faults")
            .count("faults", "paired", |row| Some(asked(row).faults as u64))
            .count("a_higher", "a higher", |row| {
                Some(test(row)?.positive as u64)
            })
            .count("b_higher", "b higher", |row| {
                Some(test(row)?.negative as u64)
            })
            .group("")
            .number(
                "median_difference",
                "Median difference",
                hundredths,
                |row| asked(row).median_difference,
            )
            .number("wilcoxon_w", "W", tenths, |row| Some(test(row)?.w))
            .number("wilcoxon_p", "p", p_value, |row| Some(test(row)?.p))
            .number("wilcoxon_p_holm", "Holm", p_value, |row| asked(row).holm)
            .field("thin", |row| asked(row).thin())
            .words("Note", |row| thin_note(asked(row).thin()))
    }

    /// Adds what is held fixed, and the two values that are compared.
    fn question(
        &mut self,
        analysis: &Analysis,
        pair: impl Fn(&'a R) -> &'a Comparison<'a>,
    ) -> &mut Self {
        let a = |row| pair(row).a.value(pair(row).axis);
        let b = |row| pair(row).b.value(pair(row).axis);
        self.dimensions(analysis, &analysis.dimensions(), |row, name| {
            (name != pair(row).axis).then(|| pair(row).fixed(name))
        })
        .field("axis", |row| pair(row).axis)
        .field("a", a)
        .field("b", b)
        .words("Compared (a / b)", |row| {
            format!("{}: {} / {}", pair(row).axis, a(row), b(row))
        })
    }
}

fn thin_note(thin: Option<bool>) -> &'static str {
    if thin == Some(true) { "thin" } else { "" }
}
