//! What each table holds.

pub(crate) mod audit;
pub(crate) mod cells;
pub(crate) mod census;
pub(crate) mod differences;
mod faults;
pub(crate) mod findings;
mod groups;
pub(crate) mod paper;
pub(crate) mod records;

use crate::analysis::compare::{self, Comparison};
use crate::analysis::{Analysis, Measures};
use crate::table::{Builder, Table};

/// The stem of every table that [`all`] can give.
pub(crate) const NAMES: [&str; 21] = [
    "table3",
    "table4",
    "table5",
    "effort",
    "fates",
    "comparisons",
    "wilcoxon",
    "published",
    "groups",
    "group_differences",
    "faults",
    "localisation",
    "localisation_groups",
    "census",
    "census_curve",
    "census_check",
    "improvements",
    "gains",
    "ablation",
    "audit",
    "levers",
];

/// The tables under `tables/`, but for those with no rows. `searches` is `analysis` without
/// its censuses and improvements.
pub(crate) fn all(analysis: &Analysis, searches: &Analysis, pairs: &[Comparison]) -> Vec<Table> {
    let mut tables = vec![
        paper::points(analysis),
        paper::tests(analysis),
        paper::results(searches),
        cells::effort(searches),
        cells::fates(searches),
        differences::comparisons(searches, pairs),
        differences::wilcoxon(searches, &compare::across_faults(searches, pairs)),
        differences::published(searches, &compare::replications(searches)),
        groups::results(searches),
        groups::differences(searches, pairs),
        faults::list(analysis),
        faults::localisation(analysis),
        faults::localisation_by_group(analysis),
        census::counts(analysis),
        census::curves(analysis),
        census::check(analysis),
        findings::improvements(analysis),
        findings::gains(analysis),
        findings::ablations(analysis),
        audit::contradictions(analysis),
        audit::levers(analysis),
    ];
    tables.retain(|table| table.height > 0);
    tables
}

impl<'a, R> Builder<'a, R> {
    /// Adds the fault, its label and `dimensions`: what tells one row's cell from another's.
    fn identify(
        &mut self,
        analysis: &Analysis,
        dimensions: &[&str],
        cell: impl Fn(&'a R) -> &'a Measures<'a>,
    ) -> &mut Self {
        self.fault(&cell)
            .dimensions(analysis, dimensions, |row, name| {
                Some(cell(row).value(name))
            })
    }

    fn fault(&mut self, cell: impl Fn(&'a R) -> &'a Measures<'a>) -> &mut Self {
        self.field("fault", |row| cell(row).fault.id.as_str())
            .field("label", |row| cell(row).fault.label.as_deref())
            .words("Fault", |row| cell(row).fault.title())
    }

    /// People are spared a column that names the only algorithm.
    fn dimensions(
        &mut self,
        analysis: &Analysis,
        dimensions: &[&str],
        value: impl Fn(&'a R, &str) -> Option<&'a str>,
    ) -> &mut Self {
        for &name in dimensions {
            let heading = match name {
                "level" => "Level",
                "algorithm" => "Algorithm",
                axis => axis,
            };
            self.axis_field(name, |row| value(row, name));
            let sole_algorithm = name == "algorithm" && analysis.values(name).len() == 1;
            if !sole_algorithm {
                self.words(heading, |row| value(row, name).unwrap_or(""));
            }
        }
        self
    }

    /// Says what is missing from the results.
    fn caveats(&mut self, analysis: &Analysis) -> &mut Self {
        let unsearched = analysis
            .cells
            .iter()
            .any(|cell| cell.runs > 0 && cell.searched.is_empty());
        self.notes(analysis.partial()).notes(unsearched.then_some(
            "Not searched: the faulty program's own tests exceed the time limit (baseline_timeout).",
        ))
    }
}

/// `successes/runs`, or why there are none.
fn successes(cell: &Measures) -> String {
    let success = cell.success();
    let census = cell.cell.key.is_census().then_some("census");
    cell.absence().or(census).map_or_else(
        || format!("{}/{}", success.successes, success.runs),
        String::from,
    )
}
