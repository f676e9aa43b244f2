//! Tables 3, 4 and 5 of the PyGGI paper, for any matrix: the levels stand side by side.

use super::cells::{MEASURES_NOTE, patches};
use super::{Section, TableSpec};
use crate::analysis::pivot::{PivotRow, pivot};
use crate::analysis::{Analysis, MeasuredCell};
use crate::format::{BLANK, amount, percent, tenths};
use crate::record::{Cell, RepairClass};
use crate::table::{Table, TableBuilder};

inventory::submit! {
    TableSpec::new("table3", Section::Search, 10, |it| points(it.all))
}
inventory::submit! {
    TableSpec::new("table4", Section::Search, 20, |it| tests(it.all))
}
inventory::submit! {
    TableSpec::new("table5", Section::Results, 10, |it| results(it.searches))
}

type Count = fn(&Cell) -> usize;

fn points(analysis: &Analysis) -> Table {
    let axes = &analysis.axes();
    let (rows, levels) = (rows(analysis, axes), analysis.values("level"));
    let mut table = TableBuilder::new("Total and suspicious modification points", &rows);
    table.identify(analysis, axes, PivotRow::first);
    let counts: [(&str, &str, Count); 2] = [
        ("total_points", "Total points", |cell| cell.total_points),
        ("suspicious_points", "Suspicious points", |cell| {
            cell.suspicious_points
        }),
    ];
    for (name, heading, count) in counts {
        table.by_level(heading, &levels, |table, level| {
            table.count(&format!("{level}_{name}"), level, |row| {
                Some(count(row.at(level)?.planned) as u64)
            })
        });
    }
    let untargeted = analysis
        .cells
        .iter()
        .any(|cell| cell.planned.suspicious_points == 0);
    table.notes(untargeted.then_some("With 0 suspicious points, every point is a target."));
    table.finish()
}

fn tests(analysis: &Analysis) -> Table {
    let mut dimensions = analysis.axes();
    let selected = |cell: &MeasuredCell| (cell.planned.passing_tests, cell.planned.failing_tests);
    if rows(analysis, &dimensions).iter().any(|row| {
        row.0
            .iter()
            .any(|cell| selected(cell) != selected(row.first()))
    }) {
        dimensions.insert(0, "level");
    }
    let rows = rows(analysis, &dimensions);
    let mut table = TableBuilder::new("Tests after filtering", &rows);
    table.identify(analysis, &dimensions, PivotRow::first);
    let counts: [(&str, &str, Count); 3] = [
        ("passing", "Passing", |cell| cell.passing_tests),
        ("failing", "Failing", |cell| cell.failing_tests),
        ("total", "Total", |cell| {
            cell.passing_tests + cell.failing_tests
        }),
    ];
    for (name, heading, count) in counts {
        table.count(name, heading, |row| Some(count(row.first().planned) as u64));
    }
    table.finish()
}

fn results(analysis: &Analysis) -> Table {
    let dimensions = &analysis.dimensions_but("level");
    let rows = rows(analysis, dimensions);
    let levels = analysis.values("level");
    let shown = |row: &PivotRow, level: &str, text: fn(&MeasuredCell) -> String| {
        row.at(level).map_or_else(|| BLANK.to_owned(), text)
    };
    let mut table = TableBuilder::new("Repair results by level", &rows);
    table
        .identify(analysis, dimensions, PivotRow::first)
        .by_level("Successful runs", &levels, |table, level| {
            table
                .field(&format!("{level}_searched"), |row| {
                    Some(row.at(level)?.searched.len())
                })
                .field(&format!("{level}_successes"), |row| {
                    Some(row.at(level)?.successes)
                })
                .digits(level, |row| {
                    shown(row, level, |cell| cell.successes_in_words())
                })
        })
        .by_level("Valid %", &levels, |table, level| {
            table.estimate(&format!("{level}_valid_rate"), level, percent, |row| {
                row.at(level)?.valid_rate
            })
        })
        .by_level("Evaluations", &levels, |table, level| {
            table.number(&format!("{level}_mean_evaluations"), level, tenths, |row| {
                row.at(level)?.mean_evaluations
            })
        })
        .by_level("Seconds", &levels, |table, level| {
            table.estimate(&format!("{level}_seconds"), level, amount, |row| {
                row.at(level)?.seconds
            })
        })
        .by_level("Patches", &levels, |table, level| {
            table
                .field(&format!("{level}_plausible"), |row| {
                    Some(row.at(level)?.patches.len())
                })
                .field(&format!("{level}_same_tree"), |row| {
                    Some(row.at(level)?.patches_of_class(RepairClass::SameTree))
                })
                .digits(level, |row| shown(row, level, patches))
        })
        .caveats(analysis)
        .notes([MEASURES_NOTE]);
    table.finish()
}

/// A row for each fault and each combination of `dimensions`.
fn rows<'a>(analysis: &'a Analysis<'a>, dimensions: &[&str]) -> Vec<PivotRow<'a>> {
    let faults = analysis.by_fault().into_iter();
    faults.flat_map(|cells| pivot(cells, dimensions)).collect()
}
