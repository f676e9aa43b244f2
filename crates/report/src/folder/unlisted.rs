//! The files of a report that has no manifest, as those of the first release do not.
//!
//! Its page shows every table and every page of every figure, and so gives their exact names. A
//! user's `figures/time-2024.png` or `tables/groups.csv` is not taken for one of them.

use std::path::Path;

use crate::layout::{CSV_FILES, PAGE, figure_paths, table_paths};
use crate::tables::TableSpec;

/// Each figure, and how its caption starts on such a page.
const CAPTIONS: [(&str, &str); 7] = [
    ("successes", "Runs that found a plausible patch"),
    ("success_by_budget", "Runs that had succeeded"),
    ("evaluations", "Evaluations of the"),
    ("time", "Estimated mean time"),
    ("valid_rates", "Candidates that compile"),
    ("fates", "What became of the candidates"),
    ("pareto", "The Pareto front"),
];

/// Their paths from `dir`; none if it holds no report.
pub(super) fn report_files(dir: &Path) -> Vec<String> {
    let page = std::fs::read_to_string(dir.join(PAGE)).unwrap_or_default();
    if !page.contains(": Regraft report</title>") {
        return Vec::new();
    }
    let is_ours = |name: &&str| {
        std::fs::read(dir.join(name)).is_ok_and(|bytes| bytes.starts_with(b"fault,label,"))
    };
    let csv_files = CSV_FILES.iter().map(|it| it.name).filter(is_ours);
    let is_shown = |name: &&str| page.contains(&format!("<h3 id=\"table-{name}\">"));
    let tables = TableSpec::all()
        .into_iter()
        .map(|it| it.name)
        .filter(is_shown);
    let figures = CAPTIONS.into_iter().flat_map(|(name, caption)| {
        let pages = page.matches(&format!("<figcaption>{caption}")).count();
        (1..=pages).flat_map(|page| figure_paths(name, page))
    });
    (csv_files.chain([PAGE]).map(String::from))
        .chain(tables.flat_map(table_paths))
        .chain(figures)
        .collect()
}
