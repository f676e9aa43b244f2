//! How far the fast engine's shortcuts were used, and whether full runs bore them out.

use super::prelude::*;
use crate::grouping::Groups;

inventory::submit! {
    TableSpec::new("audit", Section::Audit, 10, |it| contradictions(it.all))
}
inventory::submit! {
    TableSpec::new("levers", Section::Audit, 20, |it| decisions(it.all))
}

/// What it decides is a full run already, and is not run again.
const NO_SHORTCUT: &str = "plain";

/// The full runs that checked one shortcut, or all of them.
struct Checks<'a> {
    shortcut: &'a str,
    sampled: u64,
    contradicted: u64,
    /// Recorded for trials, not for shortcuts.
    overturned: Option<u64>,
}

fn full_runs<'a>(analysis: &Analysis<'a>) -> impl Iterator<Item = &'a Sampled> {
    let runs = analysis.trials.iter().flat_map(|(trial, _)| &trial.sample);
    runs.filter(|run| run.decided_by != NO_SHORTCUT)
}

fn total(analysis: &Analysis) -> Checks<'static> {
    let overturned = analysis.trials.iter().map(|(trial, _)| trial.overturned);
    Checks {
        shortcut: "total",
        sampled: full_runs(analysis).count() as u64,
        contradicted: full_runs(analysis).filter(|run| run.contradicted).count() as u64,
        overturned: overturned.reduce(|sum, count| sum + count),
    }
}

fn by_shortcut<'a>(analysis: &Analysis<'a>) -> Vec<Checks<'a>> {
    let checked = full_runs(analysis).map(|run| (run.decided_by.as_str(), 1, run.contradicted));
    // A shortcut that the sample missed must show as unchecked, not vanish.
    let used = evaluations(analysis)
        .into_iter()
        .map(|(name, _)| (name, 0, false));
    let rows = checked.chain(used.filter(|row| row.0 != NO_SHORTCUT));
    let groups = Groups::new(rows, |row| [row.0]);
    let (sampled, contradicted) = (groups.sums(|row| row.1), groups.sums(|row| row.2.into()));
    let checks = |(group, rows): (usize, Vec<(&'a str, _, _)>)| Checks {
        shortcut: rows[0].0,
        sampled: sampled[group],
        contradicted: contradicted[group],
        overturned: None,
    };
    let mut checks = Vec::from_iter(groups.members().into_iter().enumerate().map(checks));
    checks.sort_by_key(|it| it.shortcut);
    checks
}

/// How many evaluations each shortcut decided, by its name.
fn evaluations<'a>(analysis: &Analysis<'a>) -> Vec<(&'a str, u64)> {
    let counts = analysis
        .trials
        .iter()
        .flat_map(|(trial, _)| &trial.decided_by);
    let groups = Groups::new(counts, |(name, _)| [name]);
    let names = groups.members().into_iter().map(|rows| rows[0].0.as_str());
    let mut rows = Vec::from_iter(names.zip(groups.sums(|(_, &count)| count)));
    rows.sort_unstable();
    rows
}

/// None before any trial has finished.
pub(super) fn in_one_line(analysis: &Analysis) -> Option<String> {
    let total = total(analysis);
    Some(format!(
        "Audit: {} of {} full runs contradicted a shortcut; acceptances overturned: {}.",
        total.contradicted, total.sampled, total.overturned?
    ))
}

fn contradictions(analysis: &Analysis) -> Table {
    let mut rows = by_shortcut(analysis);
    rows.push(total(analysis));
    let note = "Sampled evaluations were run again in full on the plain engine. Contradicted: that \
        run disagreed with the lever. Overturned: the fast engine would have accepted a candidate \
        that the plain engine rejected.";
    TableBuilder::new("Audit of the shortcuts", &rows)
        .text("lever", "Lever", |row| row.shortcut)
        .count("sampled", "Sampled", |row| row.sampled)
        .count("contradicted", "Contradicted", |row| row.contradicted)
        .count("overturned", "Overturned", |row| row.overturned)
        .notes(&analysis.notes.partial)
        .notes([note])
        .finish()
}

fn decisions(analysis: &Analysis) -> Table {
    let rows = evaluations(analysis);
    let total: u64 = rows.iter().map(|(_, count)| count).sum();
    TableBuilder::new("Evaluations by the lever that decided them", &rows)
        .text("lever", "Lever", |row| row.0)
        .count("evaluations", "Evaluations", |row| row.1)
        .number("share", "%", percent, |row| {
            (total > 0).then(|| row.1 as f64 / total as f64)
        })
        .notes(&analysis.notes.partial)
        .notes(["These counts depend on the cache and on the order in which trials ran."])
        .finish()
}
