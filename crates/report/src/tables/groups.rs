//! The results of the searches, for groups of faults.

use crate::analysis::compare::{Comparison, THIN_FAULTS};
use crate::analysis::groups::{self, Group};
use crate::analysis::{Analysis, Measures, side_by_side};
use crate::record::RepairClass;
use crate::stats::mean;
use crate::table::format::percent;
use crate::table::{Builder, Table};

/// The cells of a group's faults that differ only in their level.
struct Row<'a> {
    group: Group<'a>,
    cells: Vec<&'a Measures<'a>>,
}

impl<'a> Row<'a> {
    fn searched_at(&self, level: &str) -> impl Iterator<Item = &'a Measures<'a>> {
        let cells = self.cells.iter().copied();
        cells.filter(move |cell| cell.cell.key.level == level && !cell.searched.is_empty())
    }
}

type Counted = fn(&Measures) -> bool;
type Rate = fn(&Measures) -> Option<f64>;

pub(super) fn results(analysis: &Analysis) -> Table {
    let dimensions = &analysis.dimensions()[1..];
    let parts = groups::groups(analysis);
    let whole = (!parts.is_empty()).then(|| Group::of_all(analysis));
    let mut rows = Vec::new();
    for group in whole.into_iter().chain(parts) {
        let holds = group.membership();
        let cells = analysis.cells.iter().filter(|cell| holds(cell));
        for cells in side_by_side(cells, dimensions) {
            let group = group.clone();
            rows.push(Row { group, cells });
        }
    }
    let levels = analysis.values("level");
    let mut table = Builder::new("groups", "Repair results by group of faults", &rows);
    table
        .name_group(|row| &row.group)
        .dimensions(analysis, dimensions, |row, name| {
            Some(row.cells[0].value(name))
        })
        .count(
            "faults",
            "Faults",
            |row| Some(row.group.faults.len() as u64),
        );
    for &level in &levels {
        table.field(&format!("{level}_searched"), |row| {
            row.searched_at(level).count()
        });
    }
    let counts: [(&str, &str, Counted); 2] = [
        ("repaired", "Repaired", |cell| cell.totals.successes > 0),
        ("restored", "Restored", |cell| {
            cell.patches_of_class(RepairClass::SameTree) > 0
        }),
    ];
    for (name, heading, counted) in counts {
        table.group(heading);
        for &level in &levels {
            table.count(&format!("{level}_{name}"), level, |row| {
                Some(row.searched_at(level).filter(|cell| counted(cell)).count() as u64)
            });
        }
    }
    let rates: [(&str, &str, Rate); 2] = [
        ("success_rate", "Success %", |cell| {
            Some(cell.success().estimate()?.value)
        }),
        ("valid_rate", "Valid %", |cell| Some(cell.valid_rate?.value)),
    ];
    for (name, heading, rate) in rates {
        table.group(heading);
        for &level in &levels {
            table.number(&format!("{level}_{name}"), level, percent, |row| {
                mean(row.searched_at(level).filter_map(rate))
            });
        }
    }
    table.caveats(analysis).notes([
        "Repaired: faults for which some run found a plausible patch. Restored: those for which one \
         gave the unfaulted syntax tree. Rates are means over the searched faults.",
    ]);
    table.finish()
}

pub(super) fn differences(analysis: &Analysis, pairs: &[Comparison]) -> Table {
    let rows = groups::differences(analysis, pairs);
    let mut table = Builder::new("group_differences", "Differences within each group", &rows);
    table
        .name_group(|(group, _)| group)
        .signed_ranks(analysis, |(_, asked)| asked)
        .caveats(analysis)
        .notes([format!(
            "Wilcoxon's signed-rank test, paired by fault; a row in which no fault differs is left \
             out. Holm adjusts across the rows of each property. Thin: under {THIN_FAULTS} faults differ."
        )]);
    table.finish()
}

impl<'a, R> Builder<'a, R> {
    pub(super) fn name_group(&mut self, group: impl Fn(&'a R) -> &'a Group<'a>) -> &mut Self {
        self.field("property", |row| group(row).property)
            .words("By", |row| group(row).property.replace('_', " "))
            .field("group", |row| group(row).value.as_str())
            .words("Group", |row| &group(row).value)
    }
}
