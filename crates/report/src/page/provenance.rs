//! Where the results came from, and under which settings.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use minijinja::{Value, context};

use crate::analysis::{Analysis, MeasuredCell};
use crate::format::listed;

pub(super) fn view(analysis: &Analysis) -> Value {
    let faults = Vec::from_iter(analysis.by_fault().iter().map(|cells| cells[0]));
    let mut excluded = BTreeMap::<_, Vec<_>>::new();
    for cell in &faults {
        for test in &cell.fault.excluded {
            excluded.entry(test).or_default().push(*cell);
        }
    }
    let excluded = excluded.iter().map(|((test, reason), cells)| {
        let titles = if cells.len() == faults.len() {
            "all".to_owned()
        } else {
            listed(cells.iter().map(|it| it.title()))
        };
        [(*test).clone(), (*reason).clone(), titles]
    });
    context! {
        provenance => analysis.plan.provenance,
        engines => BTreeSet::from_iter(analysis.trials.iter().map(|(trial, _)| &trial.engine)),
        interpreters => BTreeSet::from_iter(faults.iter().map(|it| &it.fault.interpreter)),
        seeds => analysis.plan.seeds,
        settings => settings(analysis),
        excluded => excluded.collect::<Vec<_>>(),
    }
}

/// Each setting's values, with the rows or faults that have a value unless all do.
fn settings(analysis: &Analysis) -> BTreeMap<String, Vec<String>> {
    let (rows, dimensions) = (analysis.by_row(), analysis.row_dimensions());
    let mut users = BTreeMap::<_, BTreeMap<usize, Vec<&MeasuredCell>>>::new();
    for (row, cells) in rows.iter().enumerate() {
        let mut alike = HashMap::<_, Vec<&MeasuredCell>>::new();
        for run in cells.chunk_by(|a, b| a.planned.settings == b.planned.settings) {
            alike
                .entry(&run[0].planned.settings)
                .or_default()
                .extend(run);
        }
        for (settings, cells) in alike {
            for setting in settings {
                users
                    .entry(setting)
                    .or_default()
                    .entry(row)
                    .or_default()
                    .extend(&cells);
            }
        }
    }
    let mut settings = BTreeMap::<String, Vec<String>>::new();
    for ((name, value), users) in users {
        let is_by_row = users
            .iter()
            .all(|(&row, cells)| cells.len() == rows[row].len());
        let text = if is_by_row && users.len() == rows.len() {
            value.clone()
        } else if is_by_row {
            format!(
                "{value} for {}",
                listed(
                    users
                        .values()
                        .map(|it| analysis.row_name(it[0], &dimensions))
                )
            )
        } else {
            format!(
                "{value} for {}",
                listed(BTreeSet::from_iter(
                    users.values().flatten().map(|it| it.title())
                ))
            )
        };
        settings.entry(name.clone()).or_default().push(text);
    }
    settings
}
