//! Tables 3, 4 and 5 of the PyGGI paper, for any matrix: the levels stand side by side.

use super::cells::{MEASURES_NOTE, patches};
use super::successes;
use crate::analysis::{Analysis, Measures, grouped, side_by_side};
use crate::record::{Cell, RepairClass};
use crate::table::format::{BLANK, amount, percent, tenths};
use crate::table::{Builder, Table};

/// Cells that share a row.
type Row<'a> = Vec<&'a Measures<'a>>;

type Count = fn(&Cell) -> usize;

pub(super) fn points(analysis: &Analysis) -> Table {
    let axes = &analysis.dimensions()[2..];
    let rows = rows(analysis, axes);
    let mut table = Builder::new("table3", "Total and suspicious modification points", &rows);
    table.identify(analysis, axes, |row| row[0]);
    let counts: [(&str, &str, Count); 2] = [
        ("total_points", "Total points", |cell| cell.total_points),
        ("suspicious_points", "Suspicious points", |cell| {
            cell.suspicious_points
        }),
    ];
    for (name, heading, count) in counts {
        table.group(heading);
        for level in analysis.values("level") {
            table.count(&format!("{level}_{name}"), level, |row| {
                Some(count(at(row, level)?.cell) as u64)
            });
        }
    }
    let untargeted = analysis
        .cells
        .iter()
        .any(|cell| cell.cell.suspicious_points == 0);
    table.notes(untargeted.then_some("With 0 suspicious points, every point is a target."));
    table.finish()
}

pub(super) fn tests(analysis: &Analysis) -> Table {
    let mut dimensions = analysis.dimensions().split_off(2);
    let selected = |cell: &Measures| (cell.cell.passing_tests, cell.cell.failing_tests);
    if rows(analysis, &dimensions)
        .iter()
        .any(|row| row.iter().any(|cell| selected(cell) != selected(row[0])))
    {
        dimensions.insert(0, "level");
    }
    let rows = rows(analysis, &dimensions);
    let mut table = Builder::new("table4", "Tests after filtering", &rows);
    table.identify(analysis, &dimensions, |row| row[0]);
    let counts: [(&str, &str, Count); 3] = [
        ("passing", "Passing", |cell| cell.passing_tests),
        ("failing", "Failing", |cell| cell.failing_tests),
        ("total", "Total", |cell| {
            cell.passing_tests + cell.failing_tests
        }),
    ];
    for (name, heading, count) in counts {
        table.count(name, heading, |row| Some(count(row[0].cell) as u64));
    }
    table.finish()
}

pub(super) fn results(analysis: &Analysis) -> Table {
    let dimensions = &analysis.dimensions()[1..];
    let rows = rows(analysis, dimensions);
    let levels = analysis.values("level");
    let shown = |row: &Row, level, text: fn(&Measures) -> String| {
        at(row, level).map_or_else(|| BLANK.to_owned(), text)
    };
    let mut table = Builder::new("table5", "Repair results by level", &rows);
    table
        .identify(analysis, dimensions, |row| row[0])
        .group("Successful runs");
    for &level in &levels {
        table
            .field(&format!("{level}_searched"), |row| {
                Some(at(row, level)?.searched.len())
            })
            .field(&format!("{level}_successes"), |row| {
                Some(at(row, level)?.totals.successes)
            })
            .digits(level, |row| shown(row, level, successes));
    }
    table.group("Valid %");
    for &level in &levels {
        table.estimate(&format!("{level}_valid_rate"), level, percent, |row| {
            at(row, level)?.valid_rate
        });
    }
    table.group("Evaluations");
    for &level in &levels {
        table.number(&format!("{level}_mean_evaluations"), level, tenths, |row| {
            at(row, level)?.totals.mean_evaluations
        });
    }
    table.group("Seconds");
    for &level in &levels {
        table.estimate(&format!("{level}_seconds"), level, amount, |row| {
            at(row, level)?.seconds
        });
    }
    table.group("Patches");
    for &level in &levels {
        table
            .field(&format!("{level}_plausible"), |row| {
                Some(at(row, level)?.patches.len())
            })
            .field(&format!("{level}_same_tree"), |row| {
                Some(at(row, level)?.patches_of_class(RepairClass::SameTree))
            })
            .digits(level, |row| shown(row, level, patches));
    }
    table.caveats(analysis).notes([MEASURES_NOTE]);
    table.finish()
}

/// A row for each fault and each combination of `dimensions`.
fn rows<'a>(analysis: &'a Analysis<'a>, dimensions: &[&str]) -> Vec<Row<'a>> {
    let faults = grouped(&analysis.cells, |cell| &cell.fault.id).into_iter();
    let rows = faults.flat_map(|(_, cells)| side_by_side(cells, dimensions));
    rows.collect()
}

fn at<'a>(row: &Row<'a>, level: &str) -> Option<&'a Measures<'a>> {
    row.iter()
        .copied()
        .find(|cell| cell.cell.key.level == level)
}
