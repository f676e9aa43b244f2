//! `regraft seed`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use regraft_core::source::SourceFile;
use regraft_engine::PreparedProject;
use regraft_subject::Subject;
use serde_json::{Value, json};

use super::machine::MachineArgs;
use super::output;
use super::progress::Progress;
use crate::seeding::files::Folder;
use crate::seeding::{Batch, Mix, Options, Seeded, seed};

pub(super) const MOST_FAULTS: i64 = 10_000;

/// A subject in which no fault could be seeded or mined, or a collection that gives none.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct NoFault(pub(super) String);

/// Write a batch of checked faults for a subject, and a matrix that runs them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft seed faults/demo/subject.yaml --count 20 --seed 0 --out batch\n  regraft seed subject.yaml --count 50 --mix delete=2,expression=1 --plastic-surgery --out batch"
)]
pub(super) struct Args {
    /// A subject's file, in YAML
    subject: PathBuf,
    /// How many faults to find
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..=MOST_FAULTS))]
    count: u16,
    /// The same seed gives the same batch
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the fault files and matrix.yaml
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Weights for delete, insert, replace, move and expression, as in delete=2,move [default: equal]
    #[arg(long, value_name = "WEIGHTS")]
    mix: Option<Mix>,
    /// Keep only the faults that one edit from the faulty file's own material undoes
    #[arg(long)]
    plastic_surgery: bool,
    /// Keep only the faults that fail at most this many tests
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_failing: Option<u32>,
    /// Give up on an operator after this many of its candidates in a row are discarded
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let subject = load_subject(&args.subject)?;
    let folder = Folder::new(&args.out, &args.subject)?;
    let (machine, _signals) = args.machine.start()?;
    let python = args.machine.python.as_deref();
    let bench = PreparedProject::new(&machine, subject.prepare(python)?)?;
    let options = Options {
        count: args.count.into(),
        seed: args.seed,
        mix: args.mix.clone().unwrap_or_default(),
        plastic_surgery: args.plastic_surgery,
        max_failing: args.max_failing.map(|it| it as usize),
        patience: args.patience as usize,
    };
    let progress = Progress::new("Faults", args.count.into());
    let batch = seed(&machine, &bench, &options, &|| progress.advance(1))?;
    progress.finish();

    let (faults, targets) = (&batch.faults, bench.targets());
    let paths = folder.write_faults(faults, targets, args.seed)?;
    let matrix = (!faults.is_empty()).then(|| folder.write_matrix(faults, targets, python));
    let matrix = matrix.transpose()?;
    let written = paths.iter().map(|it| it.display().to_string()).zip(faults);
    if args.json {
        output::print_json(&json!({
            "wanted": args.count,
            "found": faults.len(),
            "sites": batch.sites,
            "operators": batch.accounts,
            "matrix": matrix.as_ref().map(|it| it.display().to_string()),
            "faults": Vec::from_iter(written.map(|(path, it)| object(&path, it, &targets[it.file]))),
        }))?;
    } else if !faults.is_empty() {
        let header = [
            "fault",
            "operator",
            "location",
            "failing",
            "needs",
            "undone at",
        ];
        output::print(output::table(
            header,
            written.map(|(path, it)| row(path, it, &targets[it.file])),
        ))?;
    }
    let account = account(&batch, options.count);
    let Some(matrix) = matrix else {
        return Err(NoFault(account).into());
    };
    match faults.len() < options.count {
        true => tracing::warn!("{account}"),
        false => tracing::info!("{account}"),
    }
    tracing::info!("The matrix is {}", matrix.display());
    Ok(())
}

pub(super) fn load_subject(path: &Path) -> Result<Subject> {
    ensure!(
        !path.is_dir(),
        "{} is a folder; name a subject's file, which gives its `source`, `targets` and `tests`",
        path.display()
    );
    Ok(Subject::load(path)?)
}

fn account(batch: &Batch, wanted: usize) -> String {
    let (found, sites) = (batch.faults.len(), batch.sites);
    let lines = batch
        .accounts
        .iter()
        .map(|(operator, it)| format!("\n  {operator}: {it}"));
    let lines = String::from_iter(lines);
    match found < wanted {
        true => {
            format!("found only {found} of {wanted} faults in {sites} covered statements:{lines}")
        }
        false => format!("Candidates in {sites} covered statements:{lines}"),
    }
}

fn row(path: String, fault: &Seeded, file: &SourceFile) -> [String; 6] {
    let family = fault.family.iter().map(|it| format!(" ({it})"));
    let lines = Vec::from_iter(fault.lines.iter().map(u32::to_string));
    [
        path,
        format!("{}{}", fault.operator, String::from_iter(family)),
        format!("{}:{}", file.path, lines.join(",")),
        fault.failing.len().to_string(),
        fault.needs().to_string(),
        Vec::from_iter(fault.undos.iter().map(|it| it.level.to_string())).join(", "),
    ]
}

fn object(path: &str, fault: &Seeded, file: &SourceFile) -> Value {
    let undo = fault
        .undos
        .iter()
        .map(|it| (it.level.to_string(), it.patch.as_str()));
    json!({
        "path": path,
        "operator": fault.operator,
        "family": fault.family,
        "location": {"file": file.path, "lines": fault.lines},
        "failing": fault.failing,
        "needs": fault.needs(),
        "undo": Value::from_iter(undo),
    })
}
