//! The tables with a row for each cell.

use super::records::stored_name;
use super::{audit, successes};
use crate::analysis::{Analysis, FATES, Measures};
use crate::record::RepairClass;
use crate::table::format::{BLANK, amount, percent, tenths};
use crate::table::{Builder, Table};

pub(super) const MEASURES_NOTE: &str = "Evaluations and seconds are means over the successful runs. \
    Seconds are estimates of a run alone on the plain engine. Brackets hold 95% intervals: of a valid \
    rate, for the error of sampling candidates; of seconds, also for the variation between seeds. \
    Patches are distinct plausible ones; in parentheses, those that restore the unfaulted syntax tree.";

pub(crate) fn summary(analysis: &Analysis) -> Table {
    let mut table = by_cell("summary", "Summary", analysis);
    // An axis of that name has given the column already.
    if !analysis.dimensions().contains(&"budget") {
        table.field("budget", |cell| cell.cell.budget);
    }
    table
        .field("planned", |cell| {
            cell.cell.key.seeds(&analysis.plan.seeds).len()
        })
        .field("runs", |cell| cell.runs)
        .field("searched", |cell| cell.searched.len())
        .field("successes", |cell| cell.totals.successes)
        .digits("Successes", successes)
        .estimate_fields("success_rate", |cell| {
            (cell.success().estimate()).filter(|_| !cell.cell.key.is_census())
        })
        .field("compile_rate", |cell| cell.totals.compile_rate)
        .estimate("valid_rate", "Valid %", percent, |cell| cell.valid_rate)
        .number("mean_evaluations", "Evals", tenths, |cell| {
            cell.totals.mean_evaluations
        });
    quartile_fields(&mut table);
    table
        .field("expected_evaluations", Measures::expected_evaluations)
        .estimate("seconds", "Seconds", amount, |cell| cell.seconds)
        .estimate_fields("all_runs_seconds", |cell| cell.seconds_of_all)
        .field("plausible", |cell| cell.patches.len())
        .digits("Patches", patches);
    for class in [
        RepairClass::SameTree,
        RepairClass::WholeSuite,
        RepairClass::SelectedTests,
    ] {
        table.field(&stored_name(class), |cell| cell.patches_of_class(class));
    }
    let has_census = analysis.cells.iter().any(|cell| cell.cell.key.is_census());
    table
        .notes([MEASURES_NOTE])
        .notes(has_census.then_some(
            "A census is one run of every single edit; its patch is the first plausible one.",
        ))
        .notes(audit::verdict(analysis));
    table.finish()
}

pub(super) fn effort(analysis: &Analysis) -> Table {
    let mut table = by_cell("effort", "Success and effort over all runs", analysis);
    table
        .field("searched", |cell| cell.searched.len())
        .field("successes", |cell| cell.totals.successes)
        .digits("Successes", successes)
        .estimate("success_rate", "Success %", percent, |cell| {
            cell.success().estimate()
        });
    quartile_fields(&mut table);
    table
        .group("Evaluations to success")
        .digits("median [quartiles]", quartiles)
        .number(
            "expected_evaluations",
            "expected",
            tenths,
            Measures::expected_evaluations,
        )
        .group("")
        .estimate("all_runs_seconds", "Seconds a run", amount, |cell| {
            cell.seconds_of_all
        })
        .notes([
            "Success has a 95% Wilson interval. Runs without success rank last, and a quartile \
            that falls among them is not reached (n.r.). \
            Expected evaluations are all evaluations spent, divided by the successes. Seconds are \
            estimates of a run alone on the plain engine, with 95% intervals over seeds.",
        ]);
    table.finish()
}

pub(super) fn fates(analysis: &Analysis) -> Table {
    let mut table = by_cell("fates", "What became of the candidates", analysis);
    table
        .count("sampled", "Sampled", |cell| {
            Some(
                cell.searched
                    .iter()
                    .map(|trial| trial.sample.len() as u64)
                    .sum(),
            )
        })
        .group("Candidates (%)");
    for (index, (fate, heading)) in FATES.into_iter().enumerate() {
        table.number(
            &format!("{}_rate", stored_name(fate)),
            heading,
            percent,
            |cell| Some(cell.fates?[index]),
        );
    }
    table.notes(["Means over trials, estimated from the sample of full runs."]);
    table.finish()
}

fn by_cell<'a>(
    name: &'static str,
    caption: &str,
    analysis: &'a Analysis<'a>,
) -> Builder<'a, Measures<'a>> {
    let mut table = Builder::new(name, caption, &analysis.cells);
    table
        .identify(analysis, &analysis.dimensions(), |cell| cell)
        .caveats(analysis);
    table
}

fn quartile_fields(table: &mut Builder<Measures>) {
    for (index, name) in ["q1_evaluations", "median_evaluations", "q3_evaluations"]
        .into_iter()
        .enumerate()
    {
        table.field(name, |cell| {
            Some(cell.evaluation_quartiles()?[index]).filter(|value| value.is_finite())
        });
    }
}

fn quartiles(cell: &Measures) -> String {
    let Some(quartiles) = cell.evaluation_quartiles() else {
        return BLANK.to_owned();
    };
    let [low, median, high] = quartiles.map(|value| {
        if value.is_finite() {
            tenths(value)
        } else {
            "n.r.".to_owned()
        }
    });
    if quartiles[0].is_finite() {
        format!("{median} [{low}, {high}]")
    } else {
        median
    }
}

/// `plausible (correct)`.
pub(super) fn patches(cell: &Measures) -> String {
    match cell.patches.len() {
        0 => BLANK.to_owned(),
        count => format!("{count} ({})", cell.patches_of_class(RepairClass::SameTree)),
    }
}
