//! The names of a report's files.

use std::collections::BTreeSet;

use crate::analysis::Inputs;
use crate::figures::{FigureSpec, PARETO};
use crate::record::CellKey;
use crate::table::Table;
use crate::tables::{
    TableSpec, cells, census, differences, findings, has_census, has_fronts, records,
};

pub(crate) const PAGE: &str = "report.html";
pub(crate) const MACROS: &str = "macros.tex";
pub(crate) const COMPARISONS: &str = "comparisons.csv";
pub(crate) const TRIALS: &str = "trials.csv";

/// A file in the way of a later page is noticed only when the report is written.
const MOST_PAGES: usize = 100;

/// A table for programs alone, at the top of the report's folder.
pub(crate) struct CsvFile {
    pub(crate) name: &'static str,
    /// None if the report does not have the file.
    pub(crate) build: fn(&Inputs) -> Option<Table>,
    is_possible: fn(&[&CellKey]) -> bool,
}

impl CsvFile {
    const fn always(name: &'static str, build: fn(&Inputs) -> Option<Table>) -> Self {
        Self {
            name,
            build,
            is_possible: |_| true,
        }
    }
}

pub(crate) const CSV_FILES: [CsvFile; 7] = [
    CsvFile::always(TRIALS, |it| Some(records::trials(it.stored))),
    CsvFile::always("summary.csv", |it| Some(cells::summary(it.stored))),
    CsvFile::always(COMPARISONS, |it| Some(differences::comparisons(it))),
    CsvFile::always("patches.csv", |it| Some(records::patches(it.stored))),
    CsvFile {
        name: "plausible_edits.csv",
        build: |it| {
            it.stored
                .has_census()
                .then(|| census::plausible_edits(it.stored))
        },
        is_possible: has_census,
    },
    CsvFile {
        name: "fronts.csv",
        build: |it| Some(findings::fronts(it.stored)).filter(|fronts| fronts.height > 0),
        is_possible: has_fronts,
    },
    CsvFile::always("evaluations.csv", |it| {
        Some(records::evaluations(it.stored)).filter(|it| it.height > 0)
    }),
];

pub(crate) fn table_paths(name: &str) -> [String; 3] {
    ["csv", "md", "tex"].map(|format| format!("tables/{name}.{format}"))
}

/// Pages count from 1.
pub(crate) fn figure_paths(name: &str, page: usize) -> [String; 3] {
    ["svg", "png", "pdf"].map(|format| match page {
        1 => format!("figures/{name}.{format}"),
        _ => format!("figures/{name}-{page}.{format}"),
    })
}

/// A figure's data, and its float for LaTeX.
pub(crate) fn figure_companions(name: &str) -> [String; 2] {
    ["csv", "tex"].map(|format| format!("figures/{name}.{format}"))
}

/// Which tables have rows, and how many pages a figure has, depends on the trials. So this gives
/// every path that the cells do not rule out.
pub(crate) fn possible_paths(cells: &[&CellKey]) -> Vec<String> {
    let csv_files = CSV_FILES.iter().filter(|it| (it.is_possible)(cells));
    let mut paths = Vec::from_iter(csv_files.map(|it| it.name.to_owned()));
    paths.extend([PAGE, MACROS].map(String::from));
    for table in TableSpec::all().iter().filter(|it| (it.is_possible)(cells)) {
        paths.extend(table_paths(table.name));
    }
    let axes = BTreeSet::from_iter(cells.iter().flat_map(|cell| cell.axes.keys()));
    for figure in FigureSpec::all(axes)
        .iter()
        .filter(|it| it.name != PARETO || has_fronts(cells))
    {
        paths.extend(figure_companions(&figure.name));
        paths.extend(
            (1..=cells.len().min(MOST_PAGES)).flat_map(|page| figure_paths(&figure.name, page)),
        );
    }
    paths
}
