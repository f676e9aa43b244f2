//! Tables 3, 4 and 5 of the PyGGI paper, for any matrix: the levels stand side by side.

use super::cells::{measures_note, patches};
use super::prelude::*;
use crate::analysis::pivot::{PivotRow, pivot};

inventory::submit! {
    TableSpec::new("table3", Section::Search, 10, |it| points(it.all)).by_fault()
}
inventory::submit! {
    TableSpec::new("table4", Section::Search, 20, |it| tests(it.all)).by_fault()
}
inventory::submit! {
    TableSpec::new("table5", Section::Results, 10, |it| results(it.searches)).by_fault()
}

fn points(analysis: &Analysis) -> Table {
    let axes = &analysis.axes();
    let rows = rows(analysis, axes);
    let untargeted =
        (analysis.cells.iter()).any(|it| it.planned.suspicious_points == 0 && !it.ignores("level"));
    TableBuilder::new("Total and suspicious modification points", &rows)
        .identify(analysis, axes, PivotRow::first)
        .by_level("Total points", analysis, |table, level| {
            table.count("total_points", level, |row| {
                Some(row.at(level)?.planned.total_points)
            })
        })
        .by_level("Suspicious points", analysis, |table, level| {
            table.count("suspicious_points", level, |row| {
                Some(row.at(level)?.planned.suspicious_points)
            })
        })
        .notes(untargeted.then_some("With 0 suspicious points, every point is a target."))
        .finish()
}

fn tests(analysis: &Analysis) -> Table {
    let mut dimensions = analysis.axes();
    let selected = |cell: &MeasuredCell| (cell.planned.passing_tests, cell.planned.failing_tests);
    let varies = |row: &PivotRow| row.0.iter().any(|it| selected(it) != selected(row.first()));
    if rows(analysis, &dimensions).iter().any(varies) {
        dimensions.insert(0, "level");
    }
    let rows = rows(analysis, &dimensions);
    let passing = |row: &PivotRow| row.first().planned.passing_tests;
    let failing = |row: &PivotRow| row.first().planned.failing_tests;
    TableBuilder::new("Tests after filtering", &rows)
        .identify(analysis, &dimensions, PivotRow::first)
        .count("passing", "Passing", passing)
        .count("failing", "Failing", failing)
        .count("total", "Total", |row| passing(row) + failing(row))
        .finish()
}

fn results(analysis: &Analysis) -> Table {
    let dimensions = &analysis.dimensions_but("level");
    let rows = rows(analysis, dimensions);
    let patches = patches(analysis);
    let shown = |row: &PivotRow, level: &str, text: &dyn Fn(&MeasuredCell) -> String| {
        row.at(level).map_or_else(|| BLANK.to_owned(), text)
    };
    TableBuilder::new("Repair results by level", &rows)
        .identify(analysis, dimensions, PivotRow::first)
        .by_level("Successful runs", analysis, |table, level| {
            table
                .field("searched", |row| Some(row.at(level)?.searched.len()))
                .field("successes", |row| Some(row.at(level)?.successes))
                .digits(level, |row| {
                    shown(row, level, &|cell| cell.successes_in_words())
                })
        })
        .by_level("Valid %", analysis, |table, level| {
            table.estimate("valid_rate", level, percent, |row| {
                row.at(level)?.valid_rate
            })
        })
        .by_level("Evaluations", analysis, |table, level| {
            table.number("mean_evaluations", level, tenths, |row| {
                row.at(level)?.mean_evaluations
            })
        })
        .by_level("Seconds", analysis, |table, level| {
            table.estimate("seconds", level, amount, |row| row.at(level)?.seconds)
        })
        .by_level("Patches", analysis, |table, level| {
            table
                .field("plausible", |row| Some(row.at(level)?.patches.len()))
                .field("same_tree", |row| {
                    row.at(level)?.patches_meeting(Criterion::SameTree)
                })
                .field("held_out", |row| {
                    row.at(level)?.patches_meeting(Criterion::HeldOut)
                })
                .digits(level, |row| shown(row, level, &patches))
        })
        .caveats(analysis)
        .notes([measures_note(analysis)])
        .notes(analysis.notes.charging)
        .finish()
}

/// A row for each fault and each combination of `dimensions`.
fn rows<'a>(analysis: &'a Analysis<'a>, dimensions: &[&str]) -> Vec<PivotRow<'a>> {
    let faults = analysis.by_fault().into_iter();
    faults.flat_map(|cells| pivot(cells, dimensions)).collect()
}
