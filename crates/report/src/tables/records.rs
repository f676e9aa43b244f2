//! The tables that list records one by one, for programs alone.

use super::prelude::*;
use crate::labels::patch_id;
use crate::record::Technique;

/// For a row that repeats exactly, only the seconds may depend on the engine, the jobs or an
/// interruption.
pub(crate) fn trials(analysis: &Analysis) -> Table {
    let cell = |row: &(_, usize)| &analysis.cells[row.1];
    let any = |has: fn(&Trial) -> bool| analysis.trials.iter().any(|(trial, _)| has(trial));
    let mut table = TableBuilder::new("Trials", &analysis.trials);
    table
        .fault_fields("label", cell)
        .dimension_fields(analysis, cell)
        .field("seed", |(trial, _)| trial.seed)
        .field("status", |(trial, _)| trial.status.to_string())
        .field("success", |(trial, _)| trial.succeeded())
        .field("evaluations", |(trial, _)| trial.evaluations)
        .field("compiled", |(trial, _)| trial.compiled)
        .field("best_fitness", |(trial, _)| trial.best_fitness)
        .field("patch", |(trial, _)| trial.patch.as_str());
    let is_outside = |it: &MeasuredCell| {
        matches!(
            it.planned.technique,
            Technique::Command | Technique::Patches | Technique::Model
        )
    };
    if analysis.row_heads().any(is_outside) || any(|it| !it.note.is_empty()) {
        table.field("note", |(trial, _)| trial.note.as_str());
    }
    if any(|it| it.tokens.is_some()) {
        table
            .field("requests", |(trial, _)| Some(trial.tokens?.requests))
            .field("prompt_tokens", |(trial, _)| Some(trial.tokens?.prompt))
            .field("completion_tokens", |(trial, _)| {
                Some(trial.tokens?.completion)
            });
    }
    if any(|it| it.cpu_s.is_some()) {
        table.field("cpu_s", |(trial, _)| trial.cpu_s.map(to_milliseconds));
    }
    table
        .field("wall_s", |(trial, _)| to_milliseconds(trial.wall_s))
        .finish()
}

pub(crate) fn patches(analysis: &Analysis) -> Table {
    let rows: Vec<_> = analysis
        .cells
        .iter()
        .flat_map(|cell| cell.patches.iter().map(move |found| (cell, found)))
        .collect();
    TableBuilder::new("Distinct plausible patches", &rows)
        .fault_fields("fault_label", |(cell, _)| cell)
        .dimension_fields(analysis, |(cell, _)| cell)
        .field("number", |(_, found)| found.patch.number)
        .field("class", |(_, found)| found.patch.class.to_string())
        .field("runs", |(_, found)| found.seeds.len())
        .field("seeds", |(_, found)| {
            Vec::from_iter(found.seeds.iter().map(u64::to_string)).join(" ")
        })
        .field("patch", |(_, found)| found.patch.repair.patch.as_str())
        .field("id", |(_, found)| patch_id(found.patch.repair))
        .field("held_out", |(_, found)| found.patch.held_out_word())
        .field("label", |(_, found)| found.patch.label_word())
        .finish()
}

/// A row for each logged evaluation.
pub(crate) fn evaluations(analysis: &Analysis) -> Table {
    let logged = analysis
        .trials
        .iter()
        .filter(|(trial, _)| !trial.log.is_empty());
    let logged =
        Vec::from_iter(logged.map(|(trial, _)| (trial.cell.trial_id(trial.seed), &trial.log)));
    let rows = (logged.iter())
        .flat_map(|(id, log)| (1_u64..).zip(*log).map(move |(index, it)| (id, index, it)));
    TableBuilder::new("Evaluations", &Vec::from_iter(rows))
        .field("trial", |row| row.0.as_str())
        .field("index", |row| row.1)
        .field("edit", |row| row.2.edit.as_str())
        .field("outcome", |row| row.2.outcome.as_str())
        .field("fitness", |row| row.2.fitness)
        .field("time", |row| (row.2.cpu_s * 1e6).round() / 1e6)
        .finish()
}

fn to_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
