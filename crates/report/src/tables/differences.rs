//! The tables that test for differences.

use std::collections::HashSet;

use super::prelude::*;
use crate::analysis::compare::{
    AcrossFaults, Comparison, FEW_SUCCESSES, Replication, THIN_FAULTS, THIN_RUNS, across_faults,
    questions, replications,
};

inventory::submit! {
    TableSpec::new("comparisons", Section::Differences, 10, comparisons).by_fault()
}
inventory::submit! {
    TableSpec::new("wilcoxon", Section::Differences, 5, wilcoxon)
}
inventory::submit! {
    TableSpec::new("published", Section::Differences, 30, |it| published(it.searches))
}

pub(crate) fn comparisons(inputs: &Inputs) -> Table {
    let (analysis, pairs) = (inputs.searches, inputs.comparisons);
    let mut table = TableBuilder::new("Differences within each fault", pairs);
    table.fault(|pair| pair.a);
    question_columns(&mut table, analysis, |pair| pair);
    table
        .under("Successes")
        .field("searched_a", |pair| pair.a.searched.len())
        .field("successes_a", |pair| pair.a.successes)
        .digits("a", |pair| pair.a.successes_in_words())
        .field("searched_b", |pair| pair.b.searched.len())
        .field("successes_b", |pair| pair.b.successes)
        .digits("b", |pair| pair.b.successes_in_words())
        .estimate("odds_ratio", "odds ratio", amount, |pair| pair.odds_ratio)
        .number("fisher_p", "p", p_value, |pair| pair.fisher_p)
        .number("fisher_p_holm", "Holm", p_value, |pair| pair.fisher_holm)
        .under("Evaluations")
        .number("mann_whitney_u", "U", tenths, |pair| Some(pair.evaluations?.u))
        .number("a12", "A12", hundredths, |pair| Some(pair.evaluations?.a12))
        .number("mann_whitney_p", "p", p_value, |pair| Some(pair.evaluations?.p))
        .number("mann_whitney_p_holm", "Holm", p_value, |pair| pair.evaluations_holm)
        .under("")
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

fn wilcoxon(inputs: &Inputs) -> Table {
    let analysis = inputs.searches;
    let rows = &across_faults(&questions(analysis, inputs.comparisons), |_| true, false);
    let mut table = TableBuilder::new("Differences across faults", rows);
    signed_rank_columns(&mut table, analysis, |row| row);
    table.caveats(analysis).notes([format!(
        "Wilcoxon's signed-rank test, paired by fault. A difference is a's rate less b's or, for \
             evaluations, A12 less 0.5. Holm adjusts each measure across the rows. Thin: under \
             {THIN_FAULTS} faults differ, so p cannot fall below 0.05."
    )]).notes(rows.iter().any(|it| it.faults > 0 && it.test.is_none()).then_some(
        "Ranks cannot fairly compare one run with many; the table of effects compares such rows.",
    ));
    table.finish()
}

fn published(analysis: &Analysis) -> Table {
    let rows = &replications(analysis);
    let matched: HashSet<_> = rows
        .iter()
        .map(|row| (&row.theirs.fault, &row.theirs.level))
        .collect();
    let unmatched = analysis.plan.published.len() - matched.len();
    TableBuilder::new("These results beside the published ones", rows)
        .identify(analysis, &analysis.dimensions(), |row| row.ours)
        .under("Successes")
        .successes("ours", |row| row.ours)
        .field("published_runs", |row| row.theirs.runs)
        .field("published_successes", |row| row.theirs.successes)
        .digits("theirs", |row| {
            format!("{}/{}", row.theirs.successes, row.theirs.runs)
        })
        .number("fisher_p", "p", p_value, |row| row.fisher_p)
        .number("fisher_p_holm", "Holm", p_value, |row| row.holm)
        .under("Valid %")
        .estimate("valid_rate", "ours", percent, |row| row.ours.valid_rate)
        .number("published_valid_rate", "theirs", percent, |row| {
            Some(row.theirs.valid_percent? / 100.0)
        })
        .under("Evaluations")
        .number("mean_evaluations", "ours", tenths, |row| {
            row.ours.mean_evaluations
        })
        .number("published_mean_evaluations", "theirs", tenths, |row| {
            row.theirs.evaluations
        })
        .under("Seconds")
        .estimate("seconds", "ours", amount, |row| row.ours.seconds)
        .number("published_seconds", "theirs", amount, |row| {
            row.theirs.seconds
        })
        .under("Patches")
        .count("plausible", "ours", |row| {
            row.fisher_p.map(|_| row.ours.patches.len())
        })
        .count("published_plausible", "theirs", |row| row.theirs.plausible)
        .under("")
        .field("thin", Replication::thin)
        .words("Note", |row| thin_note(row.thin()))
        .caveats(analysis)
        .notes([format!(
            "Successes: Fisher's exact test, with Holm's adjustment across faults. Evaluations and \
             seconds are means over the successful runs; seconds also reflect the hardware. Thin: \
             under {THIN_RUNS} runs on a side."
        )])
        .notes((unmatched > 0).then(|| format!("Published rows that match no cell: {unmatched}.")))
        .finish()
}

/// Adds a question that was asked of many faults, and Wilcoxon's answer.
pub(super) fn signed_rank_columns<'a, R>(
    table: &mut TableBuilder<'a, R>,
    analysis: &Analysis,
    asked: impl Fn(&'a R) -> &'a AcrossFaults<'a>,
) {
    let test = |row| asked(row).test;
    question_columns(table, analysis, |row| asked(row).example);
    table
        .text("measure", "Measure", |row| asked(row).measure)
        .under("Faults")
        .count("faults", "paired", |row| asked(row).faults)
        .count("a_higher", "a higher", |row| Some(test(row)?.positive))
        .count("b_higher", "b higher", |row| Some(test(row)?.negative))
        .under("")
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
        .words("Note", |row| thin_note(asked(row).thin()));
}

/// Adds what is held fixed, and the two values that are compared.
fn question_columns<'a, R>(
    table: &mut TableBuilder<'a, R>,
    analysis: &Analysis,
    pair: impl Fn(&'a R) -> &'a Comparison<'a>,
) {
    let a = |row| pair(row).a.value(pair(row).dimension);
    let b = |row| pair(row).b.value(pair(row).dimension);
    table
        .dimensions(analysis, &analysis.dimensions(), |row, name| {
            (name != pair(row).dimension).then(|| pair(row).fixed(name))
        })
        .field("axis", |row| pair(row).dimension)
        .field("a", a)
        .field("b", b)
        .words("Compared (a / b)", |row| {
            let dimension = pair(row).dimension;
            let [a, b] = [a(row), b(row)].map(|it| analysis.style.value_name(dimension, it));
            format!("{dimension}: {a} / {b}")
        });
}

fn thin_note(thin: Option<bool>) -> &'static str {
    if thin == Some(true) { "thin" } else { "" }
}
