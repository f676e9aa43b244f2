//! The tables that list records one by one, for programs alone.

use super::prelude::*;

/// Apart from `wall_s`, nothing here may depend on the engine, the jobs or an interruption.
pub(crate) fn trials(analysis: &Analysis) -> Table {
    let cell = |row: &(_, usize)| &analysis.cells[row.1];
    TableBuilder::new("Trials", &analysis.trials)
        .identify(analysis, &analysis.dimensions(), cell)
        .field("seed", |(trial, _)| trial.seed)
        .field("status", |(trial, _)| trial.status.to_string())
        .field("success", |(trial, _)| trial.succeeded())
        .field("evaluations", |(trial, _)| trial.evaluations)
        .field("compiled", |(trial, _)| trial.compiled)
        .field("best_fitness", |(trial, _)| trial.best_fitness)
        .field("patch", |(trial, _)| trial.patch.as_str())
        .field("wall_s", |(trial, _)| {
            (trial.wall_s * 1000.0).round() / 1000.0
        })
        .finish()
}

pub(crate) fn patches(analysis: &Analysis) -> Table {
    let rows: Vec<_> = analysis
        .cells
        .iter()
        .flat_map(|cell| cell.patches.iter().map(move |found| (cell, found)))
        .collect();
    TableBuilder::new("Distinct plausible patches", &rows)
        .identify(analysis, &analysis.dimensions(), |(cell, _)| cell)
        .field("number", |(_, found)| found.patch.number)
        .field("class", |(_, found)| found.patch.class.to_string())
        .field("runs", |(_, found)| found.seeds.len())
        .field("seeds", |(_, found)| {
            Vec::from_iter(found.seeds.iter().map(u64::to_string)).join(" ")
        })
        .field("patch", |(_, found)| found.patch.repair.patch.as_str())
        .finish()
}
