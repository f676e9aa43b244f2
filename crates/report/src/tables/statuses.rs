//! How each row's trials ended, and what they spent in all.

use strum::VariantArray;

use super::prelude::*;
use crate::grouping::Groups;
use crate::record::{Status, Tokens};

inventory::submit! {
    TableSpec::new("statuses", Section::Pooled, 30, |it| statuses(it.searches))
}

/// Empty where every trial is a search within its evaluations, of which the ranking tells all.
fn statuses(analysis: &Analysis) -> Table {
    let is_plain =
        |it: &MeasuredCell| it.planned.repeats_exactly() && it.planned.counts_evaluations();
    if analysis.row_heads().all(is_plain) {
        return Table::default();
    }
    let (dimensions, named_by) = (analysis.dimensions(), analysis.row_dimensions());
    let groups = Groups::new(&analysis.trials, |(_, cell)| {
        analysis.cells[*cell].values(&dimensions)
    });
    let members = groups.members();
    let head = |&row: &usize| &analysis.cells[members[row][0].1];
    let mut rows = Vec::from_iter(0..members.len());
    rows.sort_by_key(|row| {
        analysis
            .row_heads()
            .position(|it| it.values(&dimensions) == head(row).values(&dimensions))
    });
    let mut table = TableBuilder::new("How the trials ended", &rows);
    table
        .field("row", |row| head(row).terms(&named_by).join(", "))
        .words("Technique", |row| {
            analysis.marked_row_name(head(row), &named_by)
        })
        .dimension_fields(analysis, head)
        .count("trials", "Trials", |&row| members[row].len())
        .under("Status");
    for &status in Status::VARIANTS {
        let (name, counts) = (
            status.to_string(),
            groups.sums(|(trial, _)| (trial.status == status).into()),
        );
        table.field(&format!("status_{name}"), |&row| counts[row]);
        if counts.iter().any(|&it| it > 0) {
            table.digits(&name.replace('_', " "), |&row| counts[row].to_string());
        }
    }
    let seconds = groups.means(|(trial, _)| trial.cpu_s);
    table
        .under("Mean a trial")
        .number("mean_cpu_s", "CPU seconds", amount, |&row| seconds[row]);
    type Count = fn(Tokens) -> u64;
    let tokens: [(&str, Count); 3] = [
        ("requests", |it| it.requests),
        ("prompt_tokens", |it| it.prompt),
        ("completion_tokens", |it| it.completion),
    ];
    for (name, count) in tokens {
        let means = groups.means(|(trial, _)| Some(count(trial.tokens?) as f64));
        if means.iter().any(Option::is_some) {
            table.number(
                &format!("mean_{name}"),
                &name.replace('_', " "),
                tenths,
                |&row| means[row],
            );
        }
    }
    table
        .caveats(analysis)
        .notes(analysis.notes.charging)
        .finish()
}
