//! `report.html`: everything on one page that loads nothing else.

mod provenance;
mod trials;

use minijinja::{Environment, UndefinedBehavior, Value, context};
use strum::VariantArray;

use crate::analysis::Inputs;
use crate::contents::{Contents, MadeTable};
use crate::error::Error;
use crate::figures::Theme;
use crate::format::counted;
use crate::headline::Headline;
use crate::options::Options;
use crate::tables::Section;

pub(crate) fn html(
    inputs: &Inputs,
    headline: &Headline,
    contents: &Contents,
    theme: &Theme,
    options: &Options,
) -> Result<String, Error> {
    let analysis = inputs.all;
    let sections = Section::VARIANTS.iter().filter_map(|&section| {
        let tables = contents
            .tables
            .iter()
            .filter(|it| it.spec.section == section);
        let tables = Vec::from_iter(tables.map(table_view));
        let figures = contents.figures.iter().filter(|it| it.0 == section);
        let figures =
            Vec::from_iter(figures.map(
                |(_, it)| context! { name => it.name, caption => it.caption, pages => it.pages },
            ));
        let (title, has_faults) = (section.to_string(), section == Section::Results);
        let id = title.to_lowercase().replace(' ', "-");
        (tables.len() + figures.len() > 0 || has_faults)
            .then(|| context! { id, title, tables, figures, has_faults })
    });
    let sizes = [
        (analysis.fault_count(), "fault"),
        (analysis.row_heads().count(), "row"),
        (analysis.plan.seeds.len(), "seed"),
        (analysis.trials.len(), "finished trial"),
    ];
    let page = context! {
        name => options.style.title.as_ref().unwrap_or(&analysis.plan.name),
        sizes => sizes.map(|(count, noun)| counted(count, noun)).join(" · "),
        sentences => headline.sentences,
        caveats => headline.caveats,
        partial => analysis.notes.partial,
        differences => options.differences,
        sections => sections.collect::<Vec<_>>(),
        is_abridged => contents.is_abridged,
        // Text in a figure is then as large as that of a table.
        figure_width => theme.width() / 2,
        quote_source => options.quote_source,
        trials => Value::from_safe_string(trials::json(analysis, options.quote_source)?),
        css => Value::from_safe_string(include_str!("page.css").to_owned()),
        scripts => Value::from_safe_string([include_str!("tables.js"), include_str!("trials.js")].concat()),
        ..provenance::view(analysis)
    };
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_trim_blocks(true);
    // The name's extension turns escaping on.
    templates
        .render_named_str("page.html", include_str!("page.html"), page)
        .map_err(Error::render)
}

fn table_view(
    MadeTable {
        spec,
        table,
        is_for_people,
    }: &MadeTable,
) -> Value {
    let rows = (0..table.height).filter(|_| *is_for_people);
    let mut rows = Vec::from_iter(rows.map(|row| Vec::from_iter(table.row(row))));
    let footer = rows.split_off(rows.len().saturating_sub(table.footer));
    context! {
        name => spec.name,
        caption => table.caption,
        notes => table.notes,
        upper_headings => table.upper_headings(),
        headings => table.headings(),
        height => table.height,
        rows,
        footer,
    }
}
