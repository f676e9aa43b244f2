//! The tables with a row for each cell.

use strum::VariantArray;

use super::audit;
use super::prelude::*;

inventory::submit! {
    TableSpec::new("effort", Section::Results, 20, |it| effort(it.searches)).by_fault()
}
inventory::submit! {
    TableSpec::new("fates", Section::Search, 30, |it| fates(it.searches)).by_fault()
}

pub(super) fn measures_note(analysis: &Analysis) -> String {
    format!(
        "Evaluations and seconds are means over the successful runs. {} Brackets hold 95% intervals: \
         of a valid rate, for the error of sampling candidates; of seconds, also for the variation \
         between seeds. Patches are distinct plausible ones; in parentheses, those that {}have the \
         same tree as the fix, where anything can tell.",
        analysis.notes.time(),
        match analysis.cells.iter().any(|it| it.fault.has_held_out) {
            true => "pass the held-out tests and then those that ",
            false => "",
        }
    )
}

pub(crate) fn summary(analysis: &Analysis) -> Table {
    let mut table = by_cell("Summary", analysis);
    // An axis of that name has given the column already.
    if !analysis.dimensions().contains(&"budget") {
        table.field("budget", |cell| cell.planned.evaluation_limit());
    }
    table
        .field("planned", |cell| cell.due)
        .field("runs", |cell| cell.runs)
        .successes("Successes", |cell| cell)
        .estimate_fields("success_rate", |cell| {
            (cell.success().estimate()).filter(|_| !cell.planned.is_census())
        })
        .field("compile_rate", |cell| cell.compile_rate)
        .estimate("valid_rate", "Valid %", percent, |cell| cell.valid_rate)
        .number("mean_evaluations", "Evals", tenths, |cell| {
            cell.mean_evaluations
        });
    quartile_fields(&mut table);
    table
        .field("expected_evaluations", |cell| cell.expected_evaluations)
        .estimate("seconds", "Seconds", amount, |cell| cell.seconds)
        .estimate_fields("all_runs_seconds", |cell| cell.seconds_of_all)
        .field("plausible", |cell| cell.patches.len())
        .digits("Patches", patches(analysis));
    table.field("same_tree", |cell| {
        cell.patches_meeting(Criterion::SameTree)
    });
    for class in [RepairClass::WholeSuite, RepairClass::SelectedTests] {
        table.field(&class.to_string(), |cell| cell.patches_of_class(class));
    }
    table
        .field("held_out", |cell| cell.patches_meeting(Criterion::HeldOut))
        .field("correct", |cell| cell.patches_meeting(Criterion::Correct))
        .field("repeats_exactly", |cell| cell.planned.repeats_exactly())
        .notes([measures_note(analysis)])
        .notes(analysis.has_census().then_some(
            "A census is one run of every single edit; its patch is the first plausible one.",
        ))
        .notes(audit::in_one_line(analysis));
    table.finish()
}

fn effort(analysis: &Analysis) -> Table {
    let mut table = by_cell("Success and effort over all runs", analysis);
    table.successes("Successes", |cell| cell).estimate(
        "success_rate",
        "Success %",
        percent,
        |cell| cell.success().estimate(),
    );
    quartile_fields(&mut table);
    table
        .under("Evaluations to success")
        .digits("median [quartiles]", quartiles_in_words)
        .number("expected_evaluations", "expected", tenths, |cell| {
            cell.expected_evaluations
        })
        .under("")
        .estimate("all_runs_seconds", "Seconds a run", amount, |cell| {
            cell.seconds_of_all
        })
        .notes([
            "Success has a 95% Wilson interval. Runs without success rank last, and a quartile \
            that falls among them is not reached (n.r.). \
            Expected evaluations are all evaluations spent, divided by the successes. Seconds have \
            95% intervals over seeds.",
            analysis.notes.time(),
        ])
        .notes(analysis.notes.charging);
    table.finish()
}

fn fates(analysis: &Analysis) -> Table {
    let mut table = by_cell("What became of the candidates", analysis);
    table
        .count("sampled", "Sampled", |cell| -> usize {
            cell.searched.iter().map(|it| it.trial.sample.len()).sum()
        })
        .under("Candidates (%)");
    for (index, fate) in Fate::VARIANTS.iter().enumerate() {
        table.number(&format!("{fate}_rate"), &fate.in_words(), percent, |cell| {
            Some(cell.fates?[index])
        });
    }
    table
        .notes(["Means over trials, estimated from the sample of full runs."])
        .finish()
}

fn by_cell<'a>(caption: &str, analysis: &'a Analysis<'a>) -> TableBuilder<'a, MeasuredCell<'a>> {
    let mut table = TableBuilder::new(caption, &analysis.cells);
    table
        .identify(analysis, &analysis.dimensions(), |cell| cell)
        .caveats(analysis);
    table
}

fn quartile_fields(table: &mut TableBuilder<MeasuredCell>) {
    for (index, name) in ["q1", "median", "q3"].into_iter().enumerate() {
        table.field(&format!("{name}_evaluations"), |cell| {
            Some(cell.evaluation_quartiles?[index]).filter(|value| value.is_finite())
        });
    }
}

fn quartiles_in_words(cell: &MeasuredCell) -> String {
    let shown = |value: f64| match value.is_finite() {
        true => tenths(value),
        false => "n.r.".to_owned(),
    };
    match cell.evaluation_quartiles {
        None => BLANK.to_owned(),
        Some([low, median, _]) if !low.is_finite() => shown(median),
        Some([low, median, high]) => format!("{} [{}, {}]", shown(median), shown(low), shown(high)),
    }
}

/// `plausible (same tree)`, or `plausible (held-out, same tree)` if any fault has such tests.
pub(super) fn patches(analysis: &Analysis) -> impl Fn(&MeasuredCell) -> String + Copy + use<> {
    let has_held_out = analysis.cells.iter().any(|it| it.fault.has_held_out);
    move |cell| {
        let count = |criterion| format::count(cell.patches_meeting(criterion));
        match (cell.patches.len(), has_held_out) {
            (0, _) => BLANK.to_owned(),
            (all, true) => format!(
                "{all} ({}, {})",
                count(Criterion::HeldOut),
                count(Criterion::SameTree)
            ),
            (all, false) => format!("{all} ({})", count(Criterion::SameTree)),
        }
    }
}
