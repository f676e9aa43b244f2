//! Makes and writes the files of a report.

use std::path::Path;

use rayon::prelude::*;

use crate::analysis::{Analysis, Inputs, compare};
use crate::error::Error;
use crate::figures::{Drawing, FIGURES};
use crate::folder::{Files, Folder};
use crate::layout::{CSV_FILES, PAGE, figure_paths, possible_paths, table_paths};
use crate::page::{self, Options};
use crate::record::{CellKey, Experiment};
use crate::table::latex::latex;
use crate::table::markdown::markdown;
use crate::tables::TableSpec;

/// Writes `trials.csv`, `summary.csv`, `comparisons.csv`, `patches.csv`, `tables/`, `figures/`
/// and `report.html` into `dir`, and `plausible_edits.csv` and `fronts.csv` where they apply, in
/// place of any earlier report.
///
/// Only files that Regraft wrote, and that are unchanged since, are replaced or removed. If any
/// other is in the way, this fails and writes nothing.
pub fn write(experiment: &Experiment, dir: &Path, options: Options) -> Result<(), Error> {
    let searches = experiment.repair_searches();
    let searches = &Analysis::new(&searches)?;
    let inputs = Inputs {
        all: &Analysis::new(experiment)?,
        searches,
        comparisons: &compare::pairs(searches),
    };
    let files = render(&inputs, options)?;
    Folder::open(dir)?.replace_report(&files)
}

/// Fails if `dir` has a file that could be in the way of a report on these cells. It lets a run
/// stop before its trials, and not after them.
pub fn check_folder(dir: &Path, cells: &[&CellKey]) -> Result<(), Error> {
    if !dir.is_dir() {
        return Ok(());
    }
    Folder::open(dir)?.check_free(possible_paths(cells).into_iter())
}

fn render(inputs: &Inputs, options: Options) -> Result<Files, Error> {
    let mut files = Files::new();
    for file in CSV_FILES {
        if let Some(table) = (file.build)(inputs) {
            files.insert(file.name.to_owned(), table.to_csv()?);
        }
    }

    let tables = TableSpec::all()
        .into_iter()
        .map(|spec| (spec, (spec.build)(inputs)));
    let tables = Vec::from_iter(tables.filter(|(_, table)| table.height > 0));
    for (TableSpec { name, .. }, table) in &tables {
        let contents = [
            table.to_csv()?,
            markdown(table).into(),
            latex(name, table).into(),
        ];
        files.extend(table_paths(name).into_iter().zip(contents));
    }

    let figures = FIGURES.iter().map(|spec| Ok((spec, (spec.draw)(inputs)?)));
    let figures: Vec<_> = figures.collect::<Result<_, Error>>()?;
    let pages = figures.iter().flat_map(|(spec, pages)| {
        (pages.iter().zip(1..)).map(|(svg, page)| (figure_paths(spec.name, page), svg.as_str()))
    });
    let drawn = Vec::from_iter(pages).into_par_iter().map(|(paths, svg)| {
        let drawing = Drawing::new(svg)?;
        let contents = [svg.into(), drawing.to_png()?, drawing.to_pdf()?];
        Ok(paths.into_iter().zip(contents))
    });
    let drawn: Vec<_> = drawn.collect::<Result<_, Error>>()?;
    files.extend(drawn.into_iter().flatten());

    let page = page::html(inputs.all, &tables, &figures, options)?;
    files.insert(PAGE.to_owned(), page.into());
    Ok(files)
}
