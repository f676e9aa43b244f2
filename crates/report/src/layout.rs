//! The names of a report's files.

use crate::analysis::Inputs;
use crate::figures::{FIGURES, PARETO};
use crate::record::CellKey;
use crate::table::Table;
use crate::tables::{
    TableSpec, cells, census, differences, findings, has_census, has_fronts, records,
};

pub(crate) const PAGE: &str = "report.html";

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

pub(crate) const CSV_FILES: [CsvFile; 6] = [
    CsvFile::always("trials.csv", |it| Some(records::trials(it.all))),
    CsvFile::always("summary.csv", |it| Some(cells::summary(it.all))),
    CsvFile::always("comparisons.csv", |it| Some(differences::comparisons(it))),
    CsvFile::always("patches.csv", |it| Some(records::patches(it.all))),
    CsvFile {
        name: "plausible_edits.csv",
        build: |it| it.all.has_census().then(|| census::plausible_edits(it.all)),
        is_possible: has_census,
    },
    CsvFile {
        name: "fronts.csv",
        build: |it| Some(findings::fronts(it.all)).filter(|fronts| fronts.height > 0),
        is_possible: has_fronts,
    },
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

/// Which tables have rows, and how many pages a figure has, depends on the trials. So this gives
/// every path that the cells do not rule out.
pub(crate) fn possible_paths(cells: &[&CellKey]) -> Vec<String> {
    let csv_files = CSV_FILES.iter().filter(|it| (it.is_possible)(cells));
    let mut paths = Vec::from_iter(csv_files.map(|it| it.name.to_owned()));
    paths.push(PAGE.to_owned());
    for table in TableSpec::all().iter().filter(|it| (it.is_possible)(cells)) {
        paths.extend(table_paths(table.name));
    }
    for figure in FIGURES
        .iter()
        .filter(|it| it.name != PARETO || has_fronts(cells))
    {
        paths.extend((1..=cells.len()).flat_map(|page| figure_paths(figure.name, page)));
    }
    paths
}
