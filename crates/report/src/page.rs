//! `report.html`: everything on one page that loads nothing else.

use std::collections::BTreeMap;

use minijinja::{Environment, UndefinedBehavior, Value, context};
use strum::VariantArray;

use crate::analysis::{Analysis, MeasuredCell};
use crate::error::Error;
use crate::figures::FigureSpec;
use crate::grouping::group_by;
use crate::record::{Status, Trial};
use crate::table::Table;
use crate::tables::{Section, TableSpec};

/// What a report may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether to show patches as diffs. Without it they are edit lists alone, so the report can
    /// be published with none of the subject's text.
    pub quote_source: bool,
}

/// Each figure comes with the SVG of its pages.
pub(crate) fn html(
    analysis: &Analysis,
    tables: &[(&TableSpec, Table)],
    figures: &[(&FigureSpec, Vec<String>)],
    options: Options,
) -> Result<String, Error> {
    let plan = analysis.plan;
    let sections = Section::VARIANTS.iter().filter_map(|&section| {
        let tables = tables.iter().filter(|(spec, _)| spec.section == section);
        let tables = Vec::from_iter(tables.map(|(spec, table)| table_view(spec.name, table)));
        let figures = figures
            .iter()
            .filter(|(_, pages)| section == Section::Figures && !pages.is_empty());
        let figures = Vec::from_iter(
            figures.map(|(spec, pages)| context! { caption => spec.caption, pages }),
        );
        (tables.len() + figures.len() > 0)
            .then(|| context! { title => section.to_string(), tables, figures })
    });
    let engines = group_by(&analysis.trials, |(trial, _)| [&trial.engine]);
    let page = context! {
        name => plan.name,
        partial => analysis.partial(),
        trials => analysis.trials.len(),
        seeds => plan.seeds,
        sections => sections.collect::<Vec<_>>(),
        improves => plan.cells.iter().any(|cell| cell.is_improvement()),
        patches => [patches(analysis, options), gains(analysis, options)].concat(),
        quote_source => options.quote_source,
        provenance => plan.provenance,
        engines => engines.iter().map(|trials| &trials[0].0.engine).collect::<Vec<_>>(),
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

fn table_view(name: &str, table: &Table) -> Value {
    context! {
        name,
        caption => table.caption,
        notes => table.notes,
        upper_headings => table.upper_headings(),
        headings => table.headings(),
        rows => table.aligned_rows(),
    }
}

/// Each fault's distinct patches, with the cells that found them.
fn patches(analysis: &Analysis, options: Options) -> Vec<Value> {
    let dimensions = analysis.dimensions();
    let of_fault = |cells: Vec<&MeasuredCell>| {
        let finds = cells
            .iter()
            .flat_map(|cell| cell.patches.iter().map(move |found| (cell, found)));
        let mut distinct = group_by(finds, |(_, found)| [&found.patch.repair.identity]);
        distinct.sort_by_key(|finds| finds[0].1.patch.number);
        let patches = distinct.iter().map(|finds| {
            let patch = finds[0].1.patch;
            context! {
                number => patch.number,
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
    analysis
        .by_fault()
        .into_iter()
        .filter_map(of_fault)
        .collect()
}

/// As [`patches`], for the patches that proved to be gains.
fn gains(analysis: &Analysis, options: Options) -> Vec<Value> {
    let dimensions = analysis.dimensions();
    let gains = (analysis.trials.iter()).filter(|(trial, _)| trial.status == Status::Improved);
    let gains = gains.map(|&(trial, cell)| (trial, &analysis.cells[cell]));
    let of_fault = |gains: Vec<(&Trial, &MeasuredCell)>| {
        let title = gains[0].1.fault.title();
        let distinct = group_by(gains, |(trial, _)| [&trial.diff]).into_iter();
        let patches = distinct.zip(1..).map(|(same, number)| {
            let diff = &same[0].0.diff;
            let finds = group_by(same, |(trial, cell)| {
                [cell.describe(&dimensions), trial.patch.clone()]
            });
            context! {
                number,
                class => "a gain that passes the whole suite",
                diff => options.quote_source.then(|| diff_lines(diff)),
                finds => finds.iter().map(|trials| context! {
                    cell => trials[0].1.describe(&dimensions),
                    seeds => trials.iter().map(|(trial, _)| trial.seed).collect::<Vec<_>>(),
                    edits => trials[0].0.patch,
                }).collect::<Vec<_>>(),
            }
        });
        context! { title, patches => patches.collect::<Vec<_>>() }
    };
    let faults = group_by(gains, |(_, cell)| [&cell.fault.id]);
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
    let uses = analysis.cells.iter().flat_map(|cell| {
        let settings = cell.planned.settings.iter();
        settings.map(|(name, value)| (name, value, cell.fault))
    });
    let distinct = group_by(uses, |(name, value, fault)| [name, value, &fault.id]);
    let mut settings = BTreeMap::<String, Vec<String>>::new();
    for users in group_by(distinct.iter().map(|it| it[0]), |it| [it.0, it.1]) {
        let (name, value, _) = users[0];
        let titles = Vec::from_iter(users.iter().map(|(_, _, fault)| fault.title()));
        let text = match titles.len() == analysis.plan.faults.len() {
            true => value.clone(),
            false => format!("{value} for {}", titles.join(", ")),
        };
        settings.entry(name.clone()).or_default().push(text);
    }
    settings
}
