//! The tables of gains, ablations and Pareto fronts.

use super::prelude::*;
use crate::findings::{Contribution, Findings, Front, MeasuredChange};

inventory::submit! {
    TableSpec::new("improvements", Section::Improvement, 10, |it| improvements(it.all))
}
inventory::submit! {
    TableSpec::new("gains", Section::Improvement, 20, |it| gains(it.all))
}
inventory::submit! {
    TableSpec::new("ablation", Section::Ablation, 10, |it| ablations(it.all))
}

const CHANGE_NOTE: &str = "Medians of interleaved pairs of runs that took no part in the search. \
    Brackets hold 95% intervals.";

/// A row for each cell that improves a program.
pub(crate) fn improvements(analysis: &Analysis) -> Table {
    let mut rows = Vec::from_iter(&analysis.cells);
    rows.retain(|it| it.planned.is_improvement());
    let mut table = TableBuilder::new("Improvements", &rows);
    table.identify(analysis, &analysis.dimensions(), |cell| cell);
    // An axis of that name has given the column already.
    if !analysis.dimensions().contains(&"fitness") {
        table.text("fitness", "Fitness", |it| &it.planned.settings["fitness"]);
    }
    table.successes("Gains", |cell| cell).under("Change %");
    for (index, name) in ["q1", "median", "q3"].into_iter().enumerate() {
        table.number(&format!("{name}_change"), name, percent, |cell| {
            Some(quartiles(&changes_in_first_fitness(cell)?)?[index])
        });
    }
    table.caveats(analysis).notes([
        "Gains are the trials whose patch proved better when measured again. The change is in the \
         first fitness, over all trials; one without a gain counts as 0.",
    ]);
    table.finish()
}

fn changes_in_first_fitness(cell: &MeasuredCell) -> Option<Vec<f64>> {
    let share = |trial: &Trial| match trial.findings.changes.first() {
        Some(change) if trial.succeeded() => Some(change.relative?[0]),
        _ => Some(0.0),
    };
    cell.searched.iter().map(|run| share(run.trial)).collect()
}

/// A row for each fitness of each trial whose patch was measured again.
fn gains(analysis: &Analysis) -> Table {
    let rows = by_trial(analysis, |it| &it.changes);
    let mut table = of_trials("Each trial's patch, measured again", analysis, &rows);
    (table.field("success", |row| row.trial.succeeded())).words("Gain", |row| {
        if row.trial.succeeded() { "yes" } else { "no" }
    });
    change_columns(&mut table, |row| Some(row.item));
    table.notes([CHANGE_NOTE]).finish()
}

/// A row for each edit of a patch that has several, and for each fitness.
fn ablations(analysis: &Analysis) -> Table {
    let rows = by_trial(analysis, effects);
    let mut table = of_trials(ABLATION, analysis, &rows);
    ablation_columns(&mut table, |row| row.item);
    table.finish()
}

/// A row for each objective of each member of each front, for programs alone.
pub(crate) fn fronts(analysis: &Analysis) -> Table {
    let rows = by_trial(analysis, |findings| {
        findings.front.iter().flat_map(|front| {
            (1_u64..).zip(&front.members).flat_map(|(number, member)| {
                let values = front.objectives.iter().zip(&member.values);
                values.map(move |value| (number, &member.patch, value))
            })
        })
    });
    of_trials("Pareto fronts", analysis, &rows)
        .field("member", |row| row.item.0)
        .field("objective", |row| row.item.2.0.as_str())
        .field("value", |row| *row.item.2.1)
        .field("patch", |row| row.item.1.as_str())
        .finish()
}

/// A table for each part of one trial's findings that says something.
pub fn findings_tables(findings: &Findings) -> Vec<Table> {
    let mut changes = TableBuilder::new("The patch, measured again", &findings.changes);
    change_columns(&mut changes, Some);
    changes.notes([CHANGE_NOTE]);
    let effects = Vec::from_iter(effects(findings));
    let mut ablation = TableBuilder::new(ABLATION, &effects);
    ablation_columns(&mut ablation, |effect| *effect);
    let tables = findings.front.iter().map(members);
    let tables = tables.chain([ablation.finish(), changes.finish()]);
    tables.filter(|table| table.height > 0).collect()
}

fn members(front: &Front) -> Table {
    let mut table = TableBuilder::new("The Pareto front", &front.members);
    for (index, name) in front.objectives.iter().enumerate() {
        table.number(name, &format::fitness(name), significant, |it| {
            it.values.get(index).copied()
        });
    }
    table.words("Patch", |it| match &*it.patch {
        "" => "none",
        patch => patch,
    });
    table.finish()
}

const ABLATION: &str = "What each edit contributes";

/// An edit and, if the tests pass without it, its change to one fitness.
type Effect<'a> = (&'a Contribution, Option<&'a MeasuredChange>);

fn effects(findings: &Findings) -> impl Iterator<Item = Effect<'_>> {
    findings.ablation.iter().flat_map(|edit| {
        (0..edit.changes.len().max(1)).map(move |index| (edit, edit.changes.get(index)))
    })
}

fn ablation_columns<'a, R>(table: &mut TableBuilder<'a, R>, effect: impl Fn(&'a R) -> Effect<'a>) {
    table
        .text("edit", "Edit", |row| &effect(row).0.edit)
        .field("failing_without", |row| effect(row).0.failing)
        .digits("Failing without", |row| {
            (effect(row).0.failing).map_or_else(|| "invalid".to_owned(), |it| it.to_string())
        });
    change_columns(table, |row| effect(row).1);
}

fn change_columns<'a, R>(
    table: &mut TableBuilder<'a, R>,
    of: impl Fn(&'a R) -> Option<&'a MeasuredChange>,
) {
    let estimate = |[value, low, high]: [f64; 3]| Estimate::new(value, (low, high));
    let difference = |it: &MeasuredChange| estimate([it.difference, it.low, it.high]);
    let relative = |it: &MeasuredChange| it.relative.map(estimate);
    let shown =
        |row, text: &dyn Fn(&MeasuredChange) -> String| of(row).map(text).unwrap_or_default();
    table
        .field("measure", |row| Some(of(row)?.fitness.as_str()))
        .words("Measure", |row| {
            shown(row, &|it| format::fitness(&it.fitness))
        })
        .field("before", |row| Some(of(row)?.before))
        .digits("Before", |row| shown(row, &|it| significant(it.before)))
        .field("after", |row| Some(of(row)?.after))
        .digits("After", |row| shown(row, &|it| significant(it.after)))
        .estimate_fields("difference", |row| of(row).map(difference))
        .estimate_fields("change", |row| relative(of(row)?))
        .digits("Change %", |row| {
            shown(row, &|it| format::estimate(relative(it), percent))
        });
}

struct TrialRow<'a, T> {
    cell: &'a MeasuredCell<'a>,
    trial: &'a Trial,
    item: T,
}

fn by_trial<'a, Items: IntoIterator>(
    analysis: &'a Analysis,
    items: impl Fn(&'a Findings) -> Items,
) -> Vec<TrialRow<'a, Items::Item>> {
    let rows = analysis.trials.iter().flat_map(|&(trial, cell)| {
        let cell = &analysis.cells[cell];
        (items(&trial.findings).into_iter()).map(move |item| TrialRow { cell, trial, item })
    });
    rows.collect()
}

fn of_trials<'a, T>(
    caption: &str,
    analysis: &Analysis,
    rows: &'a [TrialRow<'a, T>],
) -> TableBuilder<'a, TrialRow<'a, T>> {
    let mut table = TableBuilder::new(caption, rows);
    table
        .identify(analysis, &analysis.dimensions(), |row| row.cell)
        .count("seed", "Seed", |row| row.trial.seed);
    table
}
