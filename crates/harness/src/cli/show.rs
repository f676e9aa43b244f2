//! `regraft show`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use regraft_report::record::{Cell, Experiment, RepairClass, Status, Tokens, Trial};

use super::output;
use crate::experiment::store::Store;

/// Show one trial's history, and its patch as a diff
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft show results/quick demo/fault-01/line/tabu/0\n  regraft show results/quick 7"
)]
pub(super) struct Args {
    /// A results folder
    dir: PathBuf,
    /// FAULT/LEVEL/ALGORITHM[/AXIS=VALUE...]/SEED, or a row of trials.csv, counting from 1
    trial: String,
    /// Print all that is stored about the trial as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let experiment = Store::read(&args.dir)?;
    let trial = find(&experiment.trials, args.trial.trim())?;
    if args.json {
        return output::print_json(trial);
    }
    output::print(describe(&experiment, trial))
}

fn find<'a>(trials: &'a [Trial], wanted: &str) -> Result<&'a Trial> {
    let count = trials.len();
    if let Ok(row) = wanted.parse::<usize>() {
        let trial = row.checked_sub(1).and_then(|index| trials.get(index));
        return trial.with_context(|| {
            format!("there is no row {row}: rows count from 1, and {count} trials have finished")
        });
    }
    let mut ids: Vec<_> = trials
        .iter()
        .map(|trial| trial.cell.trial_id(trial.seed))
        .collect();
    if let Some(index) = ids.iter().position(|id| id == wanted) {
        return Ok(&trials[index]);
    }
    if ids.is_empty() {
        bail!("no trial has finished yet");
    }
    ids.sort_by_cached_key(|id| (!id.contains(wanted), strsim::levenshtein(id, wanted)));
    ids.truncate(5);
    bail!(
        "no finished trial is named `{wanted}`; the nearest are\n  {}",
        ids.join("\n  ")
    )
}

fn describe(experiment: &Experiment, trial: &Trial) -> String {
    let fault = experiment
        .plan
        .faults
        .iter()
        .find(|fault| fault.id == trial.cell.fault);
    let label = fault
        .and_then(|fault| fault.label.as_ref())
        .map(|label| format!(" ({label})"));
    let cell = experiment
        .plan
        .cells
        .iter()
        .find(|cell| cell.key == trial.cell);
    let ending = match trial.status {
        Status::Repaired => "Repaired",
        Status::Improved => "Improved",
        Status::Budget => "Out of budget",
        Status::Exhausted => "Out of candidates",
        Status::BaselineTimeout => "Not searched, as the faulty program exceeds the time limit",
        Status::Time => "Out of time",
        Status::Failed => "The tool failed",
        Status::NoPatch => "The tool gave no patch",
        Status::Rejected => "The tool's patch was rejected",
    };
    let mut parts = vec![format!(
        "{}{}\n{ending}{}",
        trial.cell.trial_id(trial.seed),
        label.unwrap_or_default(),
        spending(cell, trial),
    )];
    if let Some(census) = &trial.census {
        let (count, mass) = (census.plausible.len(), census.mass());
        parts.push(format!(
            "Plausible: {count} of {} single edits, with a probability of {mass:.6} a draw",
            census.edits
        ));
    }
    let improves = cell.is_some_and(Cell::is_improvement);
    let fitness = if improves { "fitness" } else { "failing tests" };
    if !trial.history.is_empty() {
        let steps = trial.history.iter();
        let rows = steps.map(|step| {
            [
                step.evaluation.to_string(),
                step.fitness.to_string(),
                step.patch.clone(),
            ]
        });
        parts.push(output::table(
            ["evaluation", fitness, "accepted patch"],
            rows,
        ));
    }
    let tables = regraft_report::findings_tables(&trial.findings).into_iter();
    parts.extend(tables.map(|it| format!("{}\n{}", it.caption(), it.to_string().trim_end())));
    parts.push(match &trial.repair {
        Some(repair) => {
            let evidence = match repair.class {
                RepairClass::SameTree => "gives the syntax tree of the known fix",
                RepairClass::WholeSuite => "passes the whole suite",
                RepairClass::SelectedTests => "passes only the selected tests",
            };
            let held_out = match repair.held_out {
                Some(true) => ", and passes the held-out tests",
                Some(false) => ", but fails the held-out tests",
                None => "",
            };
            format!(
                "The minimised patch {evidence}{held_out}: {}\n\n{}",
                repair.patch, repair.diff
            )
        }
        None if trial.diff.is_empty() && trial.patch.is_empty() => {
            "No patch improved on the unpatched program.".to_owned()
        }
        None => {
            let verdict = match improves {
                true if trial.succeeded() => "a gain",
                true => "no gain when measured again",
                false => "not a repair",
            };
            format!(
                "The best patch is {verdict}: {}\n\n{}",
                trial.patch, trial.diff
            )
        }
    });
    let text = parts.join("\n\n");
    text.strip_suffix('\n').unwrap_or(&text).to_owned()
}

/// What the trial spent, and its note.
fn spending(cell: Option<&Cell>, trial: &Trial) -> String {
    let Trial {
        evaluations,
        compiled,
        wall_s,
        engine,
        ..
    } = trial;
    let mut lines = vec![match cell.is_none_or(Cell::counts_evaluations) {
        true => format!(
            ": {evaluations} evaluations, of which {compiled} compile, in {wall_s:.1} s on the {engine} engine"
        ),
        false => format!(", after {wall_s:.1} s"),
    }];
    lines.extend(
        trial
            .cpu_s
            .map(|spent| match cell.and_then(|it| it.max_time) {
                Some(most) => format!("Charged {spent:.2} of {most} CPU seconds"),
                None => format!("Charged {spent:.2} CPU seconds"),
            }),
    );
    lines.extend(trial.tokens.map(
        |Tokens {
             requests,
             prompt,
             completion,
         }| {
            format!("Requests: {requests}, with {prompt} prompt and {completion} completion tokens")
        },
    ));
    lines.extend(
        (!trial.note.is_empty())
            .then(|| format!("Note: {}", trial.note.replace(char::is_control, " "))),
    );
    lines.join("\n")
}
