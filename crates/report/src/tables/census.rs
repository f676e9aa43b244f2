//! The tables of the censuses.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::analysis::census::{CellCensus, censuses, predictions};

inventory::submit! {
    TableSpec::new("census", Section::Census, 10, |it| counts(it.all))
        .only_if(has_census)
}
inventory::submit! {
    TableSpec::new("census_curve", Section::Census, 20, |it| curves(it.all))
        .only_if(has_census)
}
inventory::submit! {
    TableSpec::new("census_check", Section::Census, 30, |it| check(it.all))
        .only_if(has_census)
}

const CHANCE_NOTE: &str =
    "Chance: that a budget of draws, by weight and without replacement, includes a plausible edit.";

pub(crate) fn counts(analysis: &Analysis) -> Table {
    let rows = censuses(analysis);
    let dimensions = analysis.dimensions_but("algorithm");
    let mut table = TableBuilder::new("Census of the single edits", &rows);
    table
        .identify(analysis, &dimensions, |row| row.cell)
        .count("edits", "Edits", |row| row.census.edits)
        .count("tried", "Tried", |row| row.census.tried)
        .count("plausible", "Plausible", |row| row.census.plausible.len())
        .number(
            "mass",
            "Mass %",
            |mass| amount(mass * 100.0),
            |row| Some(row.census.mass()),
        );
    let varies_budget = analysis.dimensions().contains(&"budget");
    let serves_all = |row: &CellCensus| varies_budget && row.cell.value("budget").is_empty();
    // An axis of that name has given the column already.
    if !varies_budget {
        table.count("budget", "Budget", |row| row.cell.planned.budget);
    }
    table
        .number("chance", "Chance %", percent, |row| {
            row.census
                .chance(row.cell.planned.budget)
                .filter(|_| !serves_all(row))
        })
        .caveats(analysis)
        .notes(
            rows.iter()
                .any(serves_all)
                .then_some("One census serves every budget; census_curve has the chance for each."),
        )
        .notes([
            "Plausible edits pass the selected tests; several may give one program. Mass: their \
             share of the probability of a draw.",
            CHANCE_NOTE,
        ]);
    table.finish()
}

fn curves(analysis: &Analysis) -> Table {
    let rows = censuses(analysis);
    let dimensions = analysis.dimensions_but("algorithm");
    let mut table = TableBuilder::new("Chance (%) of a plausible edit by budget", &rows);
    table.identify(analysis, &dimensions, |row| row.cell);
    table.under("Budget");
    for &budget in BTreeSet::from_iter(rows.iter().flat_map(|row| row.census.chances.keys())) {
        let heading = budget.to_string();
        table.number(&format!("chance_{budget}"), &heading, percent, |row| {
            row.census.chance(budget)
        });
    }
    table.notes([CHANCE_NOTE]).finish()
}

fn check(analysis: &Analysis) -> Table {
    let rows = predictions(analysis);
    let caption = "Successes beside those that the census predicts";
    TableBuilder::new(caption, &rows)
        .identify(analysis, &analysis.dimensions(), |row| row.cell)
        .number("chance", "Chance %", percent, |row| Some(row.chance))
        .under("Successes")
        .number("expected_successes", "expected", tenths, |row| {
            Some(row.chance * row.cell.searched.len() as f64)
        })
        .successes("observed", |row| row.cell)
        .number("binomial_p", "p", p_value, |row| Some(row.binomial_p))
        .number("binomial_p_holm", "Holm", p_value, |row| row.holm)
        .under("")
        .field("exact", |row| row.exact)
        .words("Note", |row| if row.exact { "" } else { "not exact" })
        .caveats(analysis)
        .notes([
            "The exact binomial test, with Holm's adjustment across faults. The prediction is exact \
             for random search, and for tabu only when one test fails: with more, tabu can accept \
             a partial repair and build on it.",
        ])
        .finish()
}

/// Every plausible edit, for programs alone.
pub(crate) fn plausible_edits(analysis: &Analysis) -> Table {
    let censuses = censuses(analysis);
    let rows: Vec<_> = censuses
        .iter()
        .flat_map(|it| it.census.plausible.iter().map(|edit| (it.cell, edit)))
        .collect();
    let dimensions = analysis.dimensions_but("algorithm");
    TableBuilder::new("Plausible single edits", &rows)
        .identify(analysis, &dimensions, |(cell, _)| cell)
        .field("probability", |(_, edit)| edit.probability)
        .field("patch", |(_, edit)| edit.patch.as_str())
        .finish()
}
