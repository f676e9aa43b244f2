//! The files of a report.

use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;

use crate::analysis::{Analysis, compare};
use crate::figures::{self, Drawing, Figure};
use crate::folder::{Files, Folder};
use crate::record::{CellKey, Experiment};
use crate::{Error, Options, page, tables};

pub(crate) const PAGE: &str = "report.html";
/// The tables that every report has at its top.
pub(crate) const RECORDS: [&str; 4] = ["trials", "summary", "comparisons", "patches"];
pub(crate) const TABLE_FORMATS: [&str; 3] = ["csv", "md", "tex"];
pub(crate) const FIGURE_FORMATS: [&str; 3] = ["svg", "png", "pdf"];

pub(crate) fn write(experiment: &Experiment, dir: &Path, options: Options) -> Result<(), Error> {
    let files = render(experiment, options)?;
    Folder::open(dir)?.replace_report(&files)
}

fn render(experiment: &Experiment, options: Options) -> Result<Files, Error> {
    let searches = experiment.repair_searches();
    let (analysis, searches) = (&Analysis::new(experiment)?, &Analysis::new(&searches)?);
    let pairs = compare::pairs(searches);
    let has_census = analysis.cells.iter().any(|it| it.cell.key.is_census());
    let records = [
        Some(tables::records::trials(analysis)),
        Some(tables::cells::summary(analysis)),
        Some(tables::differences::comparisons(searches, &pairs)),
        Some(tables::records::patches(analysis)),
        has_census.then(|| tables::census::plausible_edits(analysis)),
        Some(tables::findings::fronts(analysis)).filter(|fronts| fronts.height > 0),
    ];
    let mut files = Files::new();
    for table in records.into_iter().flatten() {
        files.insert(format!("{}.csv", table.name), table.to_csv()?);
    }
    let tables = tables::all(analysis, searches, &pairs);
    for table in &tables {
        let (markdown, latex) = (table.to_markdown().into(), table.to_latex().into());
        let names = paths("tables", table.name, TABLE_FORMATS);
        files.extend(names.into_iter().zip([table.to_csv()?, markdown, latex]));
    }
    let mut figures = figures::all(searches)?;
    figures.push(figures::pareto(analysis)?);
    let page = page::html(analysis, &tables, &figures, options)?;
    files.insert(PAGE.to_owned(), page.into());
    let pages: Vec<_> = figures.iter().flat_map(Figure::files).collect();
    let drawn = pages.into_par_iter().map(|(stem, svg)| {
        let drawing = Drawing::new(svg)?;
        let contents = [svg.into(), drawing.to_png()?, drawing.to_pdf()?];
        let names = paths("figures", &stem, FIGURE_FORMATS);
        Ok(names.into_iter().zip(contents))
    });
    files.extend(
        drawn
            .collect::<Result<Vec<_>, Error>>()?
            .into_iter()
            .flatten(),
    );
    Ok(files)
}

/// The paths of one table or figure, from the report's folder.
pub(crate) fn paths(folder: &str, stem: &str, formats: [&str; 3]) -> [String; 3] {
    formats.map(|format| format!("{folder}/{stem}.{format}"))
}

/// Which tables have rows, and how many pages a figure has, depends on the trials. So this checks
/// every name that the cells do not rule out.
pub(crate) fn check_folder(dir: &Path, cells: &[&CellKey]) -> Result<(), Error> {
    if !dir.is_dir() {
        return Ok(());
    }
    let has_census = cells.iter().any(|cell| cell.is_census());
    let has_fronts = cells.iter().any(|cell| cell.algorithm == "nsga2");
    let has_groups = HashSet::<&str>::from_iter(cells.iter().map(|it| &*it.fault)).len() > 1;
    let records = (RECORDS.into_iter())
        .chain(has_census.then_some("plausible_edits"))
        .chain(has_fronts.then_some("fronts"));
    let tables = tables::NAMES.into_iter().filter(|name| {
        (has_census || !name.contains("census")) && (has_groups || !name.contains("group"))
    });
    let figures = figures::NAMES.into_iter();
    let pages = figures
        .chain(has_fronts.then_some("pareto"))
        .flat_map(|name| (1..=cells.len()).map(move |page| figures::page_stem(name, page)));
    let names = (records.map(|name| format!("{name}.csv")))
        .chain([PAGE.to_owned()])
        .chain(tables.flat_map(|name| paths("tables", name, TABLE_FORMATS)))
        .chain(pages.flat_map(|stem| paths("figures", &stem, FIGURE_FORMATS)));
    Folder::open(dir)?.check_free(names)
}
