//! Makes and writes the files of a report.

use std::path::Path;

use rayon::prelude::*;

use crate::analysis::pool::Pool;
use crate::analysis::{Analysis, Inputs, compare, effects, selection};
use crate::contents::{Contents, MadeTable, check_names};
use crate::error::Error;
use crate::figures::{Drawing, Figure, Theme};
use crate::folder::{Files, Folder};
use crate::layout::{
    COMPARISONS, CSV_FILES, MACROS, PAGE, TRIALS, figure_companions, figure_paths, possible_paths,
    table_paths,
};
use crate::options::Options;
use crate::overview::Overview;
use crate::record::{CellKey, Experiment, Plan};
use crate::style::Style;
use crate::table::latex::latex;
use crate::table::markdown::markdown;
use crate::{macros, page};

/// Writes the CSV files, `tables/`, `figures/`, `macros.tex` and `report.html` into `dir`, in place
/// of any earlier report.
///
/// Only files that Regraft wrote, and that are unchanged since, are replaced or removed. If any
/// other is in the way, this fails and writes nothing.
pub fn write(experiment: &Experiment, dir: &Path, options: &Options) -> Result<Overview, Error> {
    write_report(experiment, dir, options, false)
}

/// The same with `trials.csv` alone, and those tables and figures that the style lists by name.
pub fn write_excerpt(
    experiment: &Experiment,
    dir: &Path,
    options: &Options,
) -> Result<Overview, Error> {
    write_report(experiment, dir, options, true)
}

/// Fails if `dir` has a file that could be in the way of a report on these cells. It lets a run
/// stop before its trials, and not after them.
pub fn check_folder(dir: &Path, cells: &[&CellKey]) -> Result<(), Error> {
    if !dir.is_dir() {
        return Ok(());
    }
    Folder::open(dir)?.check_free(possible_paths(cells).into_iter())
}

/// Fails if the style does not fit the plan, for the same reason.
pub fn check_style(plan: &Plan, options: &Options) -> Result<(), Error> {
    if options.style == Style::default() {
        return Ok(());
    }
    let experiment = Experiment {
        plan: plan.clone(),
        trials: Vec::new(),
    };
    with_inputs(&experiment, options, |_, _| Ok(()))
}

fn with_inputs<T>(
    experiment: &Experiment,
    options: &Options,
    then: impl FnOnce(&Inputs, &Theme) -> Result<T, Error>,
) -> Result<T, Error> {
    check_names(&options.style, &experiment.plan)?;
    let theme = Theme::new(&options.style)?;
    let stored = &Analysis::new(experiment, options)?;
    let all = &selection::shown(stored)?;
    let searches = &all.repair_searches();
    selection::check_comparisons(searches)?;
    let (comparisons, pool) = &rayon::join(|| compare::pairs(searches), || Pool::new(searches));
    let effects = &effects::asked(pool);
    then(
        &Inputs {
            stored,
            all,
            searches,
            comparisons,
            pool,
            effects,
        },
        &theme,
    )
}

fn write_report(
    experiment: &Experiment,
    dir: &Path,
    options: &Options,
    is_excerpt: bool,
) -> Result<Overview, Error> {
    let (overview, files) = with_inputs(experiment, options, |inputs, theme| {
        let (overview, contents) = rayon::join(
            || Overview::new(inputs),
            || Contents::new(inputs, theme, is_excerpt),
        );
        let (mut files, two_columns) = (Files::new(), options.style.two_columns);
        let lists = CSV_FILES
            .par_iter()
            .filter(|it| !is_excerpt || it.name == TRIALS)
            .filter(|it| contents.has_comparisons || it.name != COMPARISONS);
        let lists = lists.map(|it| {
            let csv = (it.build)(inputs).map(|table| table.to_csv()).transpose()?;
            Ok(Files::from_iter(csv.map(|csv| (it.name.to_owned(), csv))))
        });
        let tables = contents
            .tables
            .par_iter()
            .map(|it| table_files(it, two_columns));
        let figures = contents
            .figures
            .par_iter()
            .map(|(_, it)| figure_files(it, theme, two_columns));
        let parts = figures.with_max_len(1).chain(lists).chain(tables);
        let (parts, page) = rayon::join(
            || parts.collect::<Result<Vec<_>, _>>(),
            || {
                (!is_excerpt)
                    .then(|| page::html(inputs, &overview.headline, &contents, theme, options))
            },
        );
        files.extend(parts?.into_iter().flatten());
        if let Some(page) = page {
            files.insert(PAGE.to_owned(), page?.into());
            files.insert(
                MACROS.to_owned(),
                macros::latex(inputs, &overview.headline).into(),
            );
        }
        Ok((overview, files))
    })?;
    Folder::open(dir)?.replace_report(&files)?;
    Ok(overview)
}

fn table_files(
    MadeTable {
        spec,
        table,
        is_for_people,
    }: &MadeTable,
    two_columns: bool,
) -> Result<Files, Error> {
    let mut contents = vec![table.to_csv()?];
    if *is_for_people {
        contents.extend([
            markdown(table).into(),
            latex(spec.name, table, two_columns).into(),
        ]);
    }
    Ok(table_paths(spec.name).into_iter().zip(contents).collect())
}

fn figure_files(figure: &Figure, theme: &Theme, two_columns: bool) -> Result<Files, Error> {
    let pages = figure.pages.par_iter().enumerate().map(|(index, svg)| {
        let drawing = Drawing::new(svg, theme)?;
        let contents = [svg.as_str().into(), drawing.to_png()?, drawing.to_pdf()?];
        Ok(figure_paths(&figure.name, index + 1)
            .into_iter()
            .zip(contents))
    });
    let pages: Vec<_> = pages.collect::<Result<_, Error>>()?;
    let pdfs = (1..=pages.len()).map(|page| {
        let [_, _, pdf] = figure_paths(&figure.name, page);
        pdf
    });
    let companions = [
        figure.data.to_csv()?,
        figure.latex(pdfs, two_columns).into(),
    ];
    let companions = figure_companions(&figure.name).into_iter().zip(companions);
    Ok(pages.into_iter().flatten().chain(companions).collect())
}
