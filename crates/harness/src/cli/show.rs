//! `regraft show`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use regraft_report::record::{Experiment, RepairClass, Status, Trial};

use super::output;
use crate::experiment::store::Store;
use crate::experiment::trial_id;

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
        .map(|trial| trial_id(&trial.cell, trial.seed))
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
        "{}{}\n{ending}: {} evaluations, of which {} compile, in {:.1} s on the {} engine",
        trial_id(&trial.cell, trial.seed),
        label.unwrap_or_default(),
        trial.evaluations,
        trial.compiled,
        trial.wall_s,
        trial.engine
    )];
    if let Some(census) = &trial.census {
        let (count, mass) = (census.plausible.len(), census.mass());
        parts.push(format!(
            "Plausible: {count} of {} single edits, with a probability of {mass:.6} a draw",
            census.edits
        ));
    }
    let mut cells = experiment.plan.cells.iter();
    let improves = cells.any(|cell| cell.key == trial.cell && cell.is_improvement());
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
                RepairClass::SameTree => "gives the syntax tree of the unfaulted program",
                RepairClass::WholeSuite => "passes the whole suite",
                RepairClass::SelectedTests => "passes only the selected tests",
            };
            format!(
                "The minimised patch {evidence}: {}\n\n{}",
                repair.patch, repair.diff
            )
        }
        None if trial.diff.is_empty() => "No patch improved on the unpatched program.".to_owned(),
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
