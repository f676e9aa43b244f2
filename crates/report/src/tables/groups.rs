//! The results of the searches, for groups of faults.

use super::differences::signed_rank_columns;
use super::prelude::*;
use crate::analysis::compare::THIN_FAULTS;
use crate::analysis::groups::{self, FaultGroup};
use crate::analysis::pivot::{PivotRow, pivot};

inventory::submit! {
    TableSpec::new("groups", Section::Groups, 10, |it| results(it.searches))
        .only_if(has_several_faults)
}
inventory::submit! {
    TableSpec::new("group_differences", Section::Groups, 20, differences)
        .only_if(has_several_faults)
}

/// The cells of a group's faults that differ only in their level.
struct GroupRow<'a> {
    group: &'a FaultGroup<'a>,
    cells: PivotRow<'a>,
}

impl<'a> GroupRow<'a> {
    fn searched_at(&self, level: &str) -> impl Iterator<Item = &'a MeasuredCell<'a>> {
        (self.cells.all_at(level)).filter(|cell| !cell.searched.is_empty())
    }
}

type Rate = fn(&MeasuredCell) -> Option<f64>;

fn results(analysis: &Analysis) -> Table {
    let dimensions = &analysis.dimensions_but("level");
    let mut groups = groups::groups(analysis);
    if !groups.is_empty() {
        groups.insert(0, FaultGroup::of_all(analysis));
    }
    let mut rows = Vec::new();
    for group in &groups {
        let holds = group.membership();
        let cells = pivot(analysis.cells.iter().filter(|cell| holds(cell)), dimensions);
        rows.extend(cells.into_iter().map(|cells| GroupRow { group, cells }));
    }
    let mut table = TableBuilder::new("Repair results by group of faults", &rows);
    group_columns(&mut table, |row| row.group);
    table
        .dimensions(analysis, dimensions, |row, name| {
            Some(row.cells.first().value(name))
        })
        .count("faults", "Faults", |row| row.group.faults.len())
        .by_level("", analysis, |table, level| {
            table.field("searched", |row| row.searched_at(level).count())
        });
    for (name, heading, criterion) in [
        ("repaired", "Repaired", Criterion::Plausible),
        ("held_out", "Held-out", Criterion::HeldOut),
        ("restored", "Restored", Criterion::SameTree),
    ] {
        if criterion == Criterion::HeldOut && !analysis.cells.iter().any(|it| it.fault.has_held_out)
        {
            continue;
        }
        table.by_level(heading, analysis, |table, level| {
            table.count(name, level, |row| {
                let told = row
                    .cells
                    .all_at(level)
                    .filter_map(|cell| cell.runs_meeting(criterion));
                told.map(|runs| runs.min(1))
                    .reduce(|sum, count| sum + count)
            })
        });
    }
    let rates: [(&str, &str, Rate); 2] = [
        ("success_rate", "Success %", |cell| cell.success().rate()),
        ("valid_rate", "Valid %", |cell| Some(cell.valid_rate?.value)),
    ];
    for (name, heading, rate) in rates {
        table.by_level(heading, analysis, |table, level| {
            table.number(name, level, percent, |row| {
                mean(row.searched_at(level).filter_map(rate))
            })
        });
    }
    table.caveats(analysis).notes([
        "Repaired: faults for which some run found a plausible patch. Restored: those for which one \
         gave the same tree as the fix, where anything can tell. Rates are means over the searched faults.",
    ]);
    table.finish()
}

fn differences(inputs: &Inputs) -> Table {
    let analysis = inputs.searches;
    let rows = groups::differences(analysis, inputs.comparisons);
    let mut table = TableBuilder::new("Differences within each group", &rows);
    group_columns(&mut table, |(group, _)| group);
    signed_rank_columns(&mut table, analysis, |(_, asked)| asked);
    table
        .caveats(analysis)
        .notes([format!(
            "Wilcoxon's signed-rank test, paired by fault; a row in which no fault differs is left \
             out. Holm adjusts across the rows of each property. Thin: under {THIN_FAULTS} faults differ."
        )]);
    table.finish()
}

pub(super) fn group_columns<'a, R>(
    table: &mut TableBuilder<'a, R>,
    group: impl Fn(&'a R) -> &'a FaultGroup<'a>,
) {
    table
        .field("property", |row| group(row).property)
        .words("By", |row| group(row).property.replace('_', " "))
        .text("group", "Group", |row| &group(row).value);
}
