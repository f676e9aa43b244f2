//! `report.html`: everything on one page that loads nothing else.

use std::collections::BTreeMap;

use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::analysis::{Analysis, Measures, grouped};
use crate::figures::Figure;
use crate::record::{Status, Trial};
use crate::table::Table;
use crate::{Error, Options};

pub(crate) fn html(
    analysis: &Analysis,
    tables: &[Table],
    figures: &[Figure],
    options: Options,
) -> Result<String, Error> {
    let plan = analysis.plan;
    let tables: BTreeMap<_, _> = tables
        .iter()
        .map(|table| (table.name, table_view(table)))
        .collect();
    let engines = grouped(&analysis.trials, |(trial, _)| &trial.engine);
    let page = context! {
        name => plan.name,
        partial => analysis.partial(),
        trials => analysis.trials.len(),
        seeds => plan.seeds,
        tables,
        figures,
        patches => [patches(analysis, options), gains(analysis, options)].concat(),
        quote_source => options.quote_source,
        provenance => plan.provenance,
        engines => engines.iter().map(|(engine, _)| engine).collect::<Vec<_>>(),
        settings => settings(analysis),
        faults => plan.faults.iter().map(|fault| context! { title => fault.title(), ..Value::from_serialize(fault) }).collect::<Vec<_>>(),
    };
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_trim_blocks(true);
    // The name's extension turns escaping on.
    templates
        .render_named_str("page.html", include_str!("page.html"), page)
        .map_err(Error::render)
}

fn table_view(table: &Table) -> Value {
    context! {
        caption => table.caption,
        notes => table.notes,
        groups => table.groups(),
        headings => table.headings().collect::<Vec<_>>(),
        rows => (0..table.height).map(|row| table.aligned_row(row).collect()).collect::<Vec<Vec<_>>>(),
    }
}

/// Each fault's distinct patches, with the cells that found them.
fn patches(analysis: &Analysis, options: Options) -> Vec<Value> {
    let dimensions = analysis.dimensions();
    let of_fault = |cells: Vec<&Measures>| {
        let finds = cells
            .iter()
            .flat_map(|cell| cell.patches.iter().map(move |found| (cell, found)));
        let mut distinct = grouped(finds, |(_, found)| found.patch.number);
        distinct.sort_by_key(|(number, _)| *number);
        let patches = distinct.iter().map(|(number, finds)| {
            let patch = finds[0].1.patch;
            context! {
                number,
                class => patch.class.description(),
                diff => options.quote_source.then(|| diff_lines(&patch.repair.diff)),
                finds => finds.iter().map(|(cell, found)| context! {
                    cell => cell.describe(&dimensions),
                    seeds => found.seeds,
                    edits => found.patch.repair.patch,
                }).collect::<Vec<_>>(),
            }
        });
        (!distinct.is_empty()).then(
            || context! { title => cells[0].fault.title(), patches => patches.collect::<Vec<_>>() },
        )
    };
    let faults = grouped(&analysis.cells, |cell| &cell.fault.id);
    faults
        .into_iter()
        .filter_map(|(_, cells)| of_fault(cells))
        .collect()
}

/// As [`patches`], for the patches that proved to be gains.
fn gains(analysis: &Analysis, options: Options) -> Vec<Value> {
    let dimensions = analysis.dimensions();
    let gains = (analysis.trials.iter()).filter(|(trial, _)| trial.status == Status::Improved);
    let gains = gains.map(|&(trial, cell)| (trial, &analysis.cells[cell]));
    let of_fault = |(title, gains): (String, Vec<(&Trial, &Measures)>)| {
        let distinct = grouped(gains, |&(trial, _)| &trial.diff).into_iter();
        let patches = distinct.zip(1..).map(|((diff, finds), number)| {
            let finds = grouped(finds, |&(trial, cell)| {
                (cell.describe(&dimensions), &trial.patch)
            });
            context! {
                number,
                class => "a gain that passes the whole suite",
                diff => options.quote_source.then(|| diff_lines(diff)),
                finds => finds.iter().map(|((cell, edits), trials)| context! {
                    cell,
                    seeds => trials.iter().map(|(trial, _)| trial.seed).collect::<Vec<_>>(),
                    edits,
                }).collect::<Vec<_>>(),
            }
        });
        context! { title, patches => patches.collect::<Vec<_>>() }
    };
    let faults = grouped(gains, |(_, cell)| cell.fault.title());
    faults.into_iter().map(of_fault).collect()
}

/// Runs of lines of one kind, each with its CSS class.
fn diff_lines(diff: &str) -> Vec<(&'static str, String)> {
    let kind = |line: &str| match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] | [b'@', ..] => "place",
        [b'+', ..] => "added",
        [b'-', ..] => "removed",
        _ => "kept",
    };
    let lines: Vec<&str> = diff.lines().collect();
    lines
        .chunk_by(|a, b| kind(a) == kind(b))
        .map(|run| (kind(run[0]), run.join("\n") + "\n"))
        .collect()
}

/// Each setting's values, with the faults that have a value unless all do.
fn settings(analysis: &Analysis) -> BTreeMap<String, Vec<String>> {
    let all = analysis.cells.iter().flat_map(|cell| {
        cell.cell
            .settings
            .iter()
            .map(move |setting| (setting, cell.fault))
    });
    let mut settings = BTreeMap::<String, Vec<String>>::new();
    for ((name, value), users) in grouped(all, |(setting, _)| *setting) {
        let faults = grouped(users, |(_, fault)| &fault.id);
        settings.entry(name.clone()).or_default().push(
            if faults.len() == analysis.plan.faults.len() {
                value.clone()
            } else {
                let titles: Vec<String> =
                    faults.iter().map(|(_, uses)| uses[0].1.title()).collect();
                format!("{value} for {}", titles.join(", "))
            },
        );
    }
    settings
}
