//! How far the fast engine's shortcuts were used, and whether full runs bore them out.

use std::collections::BTreeMap;

use crate::analysis::Analysis;
use crate::table::format::percent;
use crate::table::{Builder, Table};

/// What it decides is a full run already, and is not run again.
const NO_LEVER: &str = "plain";

#[derive(Clone, Copy, Default)]
struct Checks {
    sampled: u64,
    contradicted: u64,
    /// Recorded for trials, not for levers.
    overturned: Option<u64>,
}

/// The checks of each lever, and of all together.
fn checks<'a>(analysis: &Analysis<'a>) -> (BTreeMap<&'a str, Checks>, Checks) {
    let mut levers: BTreeMap<&str, Checks> = BTreeMap::new();
    let mut total = Checks::default();
    for (trial, _) in &analysis.trials {
        *total.overturned.get_or_insert(0) += trial.overturned;
        // A lever that the sample missed must show as unchecked, not vanish.
        for lever in trial.decided_by.keys().filter(|it| *it != NO_LEVER) {
            levers.entry(lever).or_default();
        }
        for run in trial.sample.iter().filter(|it| it.decided_by != NO_LEVER) {
            for checks in [levers.entry(&run.decided_by).or_default(), &mut total] {
                checks.sampled += 1;
                checks.contradicted += u64::from(run.contradicted);
            }
        }
    }
    (levers, total)
}

/// The audit in one line; none before any trial has finished.
pub(super) fn verdict(analysis: &Analysis) -> Option<String> {
    let (
        _,
        Checks {
            sampled,
            contradicted,
            overturned,
        },
    ) = checks(analysis);
    Some(format!(
        "Audit: {contradicted} of {sampled} full runs contradicted a shortcut; acceptances overturned: {}.",
        overturned?
    ))
}

pub(super) fn contradictions(analysis: &Analysis) -> Table {
    let (levers, total) = checks(analysis);
    let rows: Vec<_> = levers.into_iter().chain([("total", total)]).collect();
    let mut table = Builder::new("audit", "Audit of the shortcuts", &rows);
    table
        .field("lever", |row| row.0)
        .words("Lever", |row| row.0)
        .count("sampled", "Sampled", |row| Some(row.1.sampled))
        .count("contradicted", "Contradicted", |row| Some(row.1.contradicted))
        .count("overturned", "Overturned", |row| row.1.overturned)
        .notes(analysis.partial())
        .notes(["Sampled evaluations were run again in full on the plain engine. Contradicted: that run \
            disagreed with the lever. Overturned: the fast engine would have accepted a candidate \
            that the plain engine rejected."]);
    table.finish()
}

pub(super) fn levers(analysis: &Analysis) -> Table {
    let mut counts: BTreeMap<&str, u64> = BTreeMap::new();
    for (lever, count) in analysis
        .trials
        .iter()
        .flat_map(|(trial, _)| &trial.decided_by)
    {
        *counts.entry(lever).or_default() += count;
    }
    let total: u64 = counts.values().sum();
    let rows: Vec<_> = counts.into_iter().collect();
    let mut table = Builder::new(
        "levers",
        "Evaluations by the lever that decided them",
        &rows,
    );
    table
        .field("lever", |row| row.0)
        .words("Lever", |row| row.0)
        .count("evaluations", "Evaluations", |row| Some(row.1))
        .number("share", "%", percent, |row| {
            (total > 0).then(|| row.1 as f64 / total as f64)
        })
        .notes(analysis.partial())
        .notes(["These counts depend on the cache and on the order in which trials ran."]);
    table.finish()
}
