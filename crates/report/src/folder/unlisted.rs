//! The files of a report that has no manifest, as those of the first release do not.
//!
//! Its page shows every table and every page of every figure, and so gives their exact names. A
//! user's `figures/time-2024.png` or `tables/groups.csv` is not taken for one of them.

use std::path::Path;

use crate::figures::page_stem;
use crate::output::{FIGURE_FORMATS, PAGE, RECORDS, TABLE_FORMATS, paths};
use crate::tables;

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
    let starts = |name: &str, columns: &[&str]| {
        let bytes = std::fs::read(dir.join(name)).unwrap_or_default();
        columns.iter().any(|it| bytes.starts_with(it.as_bytes()))
    };
    let page = std::fs::read_to_string(dir.join(PAGE)).unwrap_or_default();
    if !page.contains(": Regraft report</title>") {
        return Vec::new();
    }
    let records = RECORDS.into_iter().chain(["plausible_edits", "fronts"]);
    let records = records.map(|name| format!("{name}.csv"));
    let records = records.filter(|name| starts(name, &["fault,label,"]));
    let is_shown = |name: &&str| page.contains(&format!("<h3 id=\"table-{name}\">"));
    let tables = tables::NAMES.into_iter().filter(is_shown);
    let figures = CAPTIONS.into_iter().flat_map(|(name, caption)| {
        let pages = page.matches(&format!("<figcaption>{caption}")).count();
        (1..=pages).map(|page| page_stem(name, page))
    });
    records
        .chain([PAGE.to_owned()])
        .chain(tables.flat_map(|name| paths("tables", name, TABLE_FORMATS)))
        .chain(figures.flat_map(|stem| paths("figures", &stem, FIGURE_FORMATS)))
        .collect()
}
