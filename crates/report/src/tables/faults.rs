//! The faults whose true location is known, and how well it is found.

use super::groups::group_columns;
use super::prelude::*;
use crate::analysis::groups::{FaultGroup, FormulaRanks, groups};

inventory::submit! {
    TableSpec::new("localisation", Section::Localisation, 10, |it| localisation(it.all))
}
inventory::submit! {
    TableSpec::new("localisation_groups", Section::Localisation, 20, |it| localisation_by_group(it.all))
        .only_if(has_several_faults)
}
inventory::submit! {
    TableSpec::new("faults", Section::Localisation, 30, |it| list(it.all))
}

const TOPS: [u32; 4] = [1, 3, 5, 10];

const RANK_NOTE: &str = "A fault's rank is that of its best true line. Tied lines share the mean of \
    their positions, and lines that no failing test executes tie last. For omitted code, the true \
    lines are the statements on either side of the gap.";

fn list(analysis: &Analysis) -> Table {
    let all = FaultGroup::of_all(analysis);
    let mut rows = all.faults.clone();
    rows.retain(|cell| seeding(cell).is_some() || localised(cell).is_some());
    let mut table = TableBuilder::new("The faults and their ranks", &rows);
    table.fault(|cell| cell);
    let texts: [(&str, &str, Text); 5] = [
        ("operator", "Operator", |cell| {
            Some(seeding(cell)?.operator.clone())
        }),
        ("family", "Family", |cell| seeding(cell)?.family.clone()),
        ("needs", "Needs", |cell| Some(seeding(cell)?.needs.clone())),
        ("undo", "Undone at", |cell| {
            seeding(cell).map(Seeding::undo_levels)
        }),
        ("location", "Location", |cell| localised(cell).map(location)),
    ];
    for (name, heading, text) in texts {
        table
            .field(name, |cell| text(cell))
            .words(heading, |cell| text(cell).unwrap_or_default());
    }
    table
        .count("failing_tests", "Failing", |cell| {
            cell.planned.failing_tests
        })
        .count("executable", "Lines", |cell| {
            Some(localised(cell)?.executable)
        })
        .under("Rank");
    for FormulaRanks { formula, .. } in all.ranks() {
        let ranked = |cell: &&MeasuredCell| rank(cell, formula).cloned();
        table
            .number(&format!("{formula}_rank"), formula, tenths, |cell| {
                Some(ranked(cell)?.average())
            })
            .field(&format!("{formula}_rank_min"), |it| Some(ranked(it)?.min))
            .field(&format!("{formula}_rank_max"), |it| Some(ranked(it)?.max));
    }
    table.notes([RANK_NOTE]).finish()
}

fn localisation(analysis: &Analysis) -> Table {
    let rows = FaultGroup::of_all(analysis).ranks();
    let mut table = TableBuilder::new("Localisation by formula", &rows);
    rank_columns(&mut table, |ranks| ranks);
    table.finish()
}

fn localisation_by_group(analysis: &Analysis) -> Table {
    let groups = groups(analysis);
    let ranks = (groups.iter()).flat_map(|it| it.ranks().into_iter().map(move |ranks| (it, ranks)));
    let rows = Vec::from_iter(ranks);
    let mut table = TableBuilder::new("Localisation by group of faults", &rows);
    group_columns(&mut table, |(group, _)| group);
    rank_columns(&mut table, |(_, ranks)| ranks);
    table.finish()
}

fn rank_columns<'a, R>(
    table: &mut TableBuilder<'a, R>,
    of: impl Fn(&'a R) -> &'a FormulaRanks<'a>,
) {
    table
        .text("formula", "Formula", |row| of(row).formula)
        .count("faults", "Faults", |row| of(row).ranks.len())
        .under("Faults in the top");
    for top in TOPS {
        table.count(&format!("top_{top}"), &top.to_string(), |row| {
            of(row).ranks.iter().filter(|&&it| it <= top.into()).count()
        });
    }
    table
        .under("")
        .number("median_rank", "Median rank", tenths, |row| {
            median(&of(row).ranks)
        })
        .under("EXAM %")
        .number("mean_exam", "mean", percent, |row| {
            mean(of(row).exams.iter().copied())
        })
        .number("median_exam", "median", percent, |row| {
            median(&of(row).exams)
        })
        .notes([
            RANK_NOTE,
            "EXAM is the rank as a share of the targets' executable lines.",
        ]);
}

type Text = fn(&MeasuredCell) -> Option<String>;

fn seeding<'a>(cell: &MeasuredCell<'a>) -> Option<&'a Seeding> {
    cell.fault.seeding.as_ref()
}

fn localised<'a>(cell: &MeasuredCell<'a>) -> Option<&'a Localisation> {
    cell.fault.localisation.as_ref()
}

fn rank<'a>(cell: &MeasuredCell<'a>, formula: &str) -> Option<&'a Rank> {
    localised(cell)?
        .ranks
        .iter()
        .find(|it| it.formula == formula)
}

/// As `a.py:3,4 b.py:10`.
fn location(localised: &Localisation) -> String {
    let files = localised.lines.chunk_by(|a, b| a.0 == b.0).map(|lines| {
        let numbers = Vec::from_iter(lines.iter().map(|(_, line)| line.to_string()));
        format!("{}:{}", lines[0].0, numbers.join(","))
    });
    Vec::from_iter(files).join(" ")
}
