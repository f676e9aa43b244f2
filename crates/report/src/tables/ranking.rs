//! The rows over all faults, best first.

use strum::VariantArray;

use super::prelude::*;
use crate::analysis::pool::Pool;

inventory::submit! {
    TableSpec::new("ranking", Section::Ranking, 10, |it| ranking(it.pool))
}

pub(crate) fn ranking(pool: &Pool) -> Table {
    let rows = Vec::from_iter(pool.ranked().into_iter().map(|row| (row, row.tally())));
    let (style, faults) = (pool.analysis.style, pool.faults().len());
    let caption = format!("Ranking over {}", format::counted(faults, "fault"));
    let mut table = TableBuilder::new(&caption, &rows);
    table
        .count("rank", "Rank", |(row, _)| row.rank)
        .row_fields(pool, |(row, _)| row)
        .words("Technique", |(row, _)| &row.marked)
        .field("faults", |_| faults)
        .count("runs", "Runs", |(row, _)| row.runs().count())
        .estimate("success_rate", "Success %", percent, |(row, _)| {
            Some(row.rate)
        })
        .under("Mended");
    let shown = shown_criteria(pool);
    for &criterion in Criterion::VARIANTS {
        table
            .field(&criterion.to_string(), |(_, tally)| tally.faults(criterion))
            .field(&format!("{criterion}_per_run"), |(_, tally)| {
                tally.per_run(criterion)
            });
        if shown.contains(&criterion) {
            table.digits(criterion.heading(), |(_, tally)| {
                format::count(tally.faults(criterion))
            });
        }
    }
    table
        .field("precision", |(_, tally)| tally.precision)
        .under("Median");
    let mut has_times = false;
    for (cost, name, text) in [
        (Cost::Evaluations, "evaluations", tenths as format::Format),
        (Cost::Time, "seconds", amount),
    ] {
        let median = |place: usize| {
            rows.iter()
                .find(|it| it.0.place == place)?
                .0
                .median_cost(cost, pool.criterion)
        };
        table.field(&format!("median_{name}"), |(row, _)| median(row.place));
        if style.costs.contains(&cost) && rows.iter().any(|it| median(it.0.place).is_some()) {
            table.digits(name, |(row, _)| format::optional(median(row.place), text));
            has_times |= cost == Cost::Time;
        }
    }
    table
        .field("repeats_exactly", |(row, _)| row.head().planned.repeats_exactly())
        .notes([format!(
            "Success: the share of runs that give {}, with a 95% interval. Mended: faults, in any run. Medians are of the successful runs.",
            pool.criterion.patch()
        )])
        .notes(shown.iter().filter_map(|&it| criterion_note(pool, it)))
        .notes(has_times.then(|| pool.analysis.notes.time()))
        .notes(&pool.analysis.notes.partial)
        .notes(&pool.analysis.notes.inexact)
        .finish()
}

/// Those that the style wants and anything can tell. Without labels, correct would repeat same tree.
pub(super) fn shown_criteria(pool: &Pool) -> Vec<Criterion> {
    let mut criteria = pool.analysis.style.criteria.clone();
    let repeats = criteria.contains(&Criterion::SameTree) && !pool.has_labels();
    criteria.retain(|&it| pool.told(it) > 0 && !(it == Criterion::Correct && repeats));
    criteria
}

/// What a count of faults means, and among how many it counts.
pub(super) fn criterion_note(pool: &Pool, criterion: Criterion) -> Option<String> {
    let meaning = match criterion {
        Criterion::Plausible => return None,
        Criterion::HeldOut => "Held-out: a patch passes tests that no search saw",
        Criterion::Correct if pool.has_labels() => {
            "Correct: a patch is labelled so or, without a label, has the syntax tree of the fix"
        }
        Criterion::Correct => "Correct: a patch has the syntax tree of the fix",
        Criterion::SameTree => "Same tree: a patch has the syntax tree of the fix",
    };
    Some(match pool.told(criterion) {
        told if told < pool.faults().len() => {
            format!("{meaning} (known for {}).", format::counted(told, "fault"))
        }
        _ => format!("{meaning}."),
    })
}
