//! `regraft mine`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use regraft_engine::PreparedProject;
use serde_json::json;

use super::machine::MachineArgs;
use super::output;
use super::progress::Progress;
use super::seed::{MOST_FAULTS, NoFault, load_subject};
use crate::mining::{Folder, Haul, Mined, Options, Reason, mine};

/// Find real bugs in a subject's git history or earlier PyPI releases, and write them as faults
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft mine faults/real/subjects/semver.yaml --count 5 --out bugs\n  regraft mine subject.yaml --count 50 --max-lines 4 --depth 500 --out bugs"
)]
pub(super) struct Args {
    /// A subject's file, whose source is a git repository or a PyPI release
    subject: PathBuf,
    /// How many faults to find, from the newest fix back
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..=MOST_FAULTS))]
    count: u16,
    /// The folder for the fault files, subject.yaml and matrix.yaml. The same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep only the fixes that remove and add at most this many lines of code
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    max_lines: u16,
    /// Keep only the faults that fail at most this many tests
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
    max_failing: u16,
    /// Take at most this many faults from one release [default: any number]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    per_release: Option<u16>,
    /// How far back to go [default: 60 releases, or 3000 commits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    depth: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let subject = load_subject(&args.subject)?;
    let folder = Folder::open(&args.out)?;
    let (machine, _signals) = args.machine.start()?;
    let python = args.machine.python.as_deref();
    let project = subject.prepare(python)?;
    let history = subject.history(python, args.depth.map(|it| it as usize))?;
    let unit = history.commit.as_ref().map_or("releases", |_| "commits");
    let bench = PreparedProject::new(&machine, project)?;
    folder.adopt(&args.subject, history.commit.as_deref(), bench.targets())?;
    let options = Options {
        count: args.count.into(),
        max_lines: args.max_lines.into(),
        max_failing: args.max_failing.into(),
        per_release: args.per_release.unwrap_or(args.count).into(),
    };
    let progress = Progress::new("Faults", args.count.into());
    let haul = mine(&machine, &bench, history, &folder, &options, &|so_far| {
        progress.message(format!("{} read", counted(so_far.steps, unit)));
        progress.reach(so_far.faults.len() as u64);
    })?;
    progress.finish();

    let matrix = (!haul.faults.is_empty()).then(|| folder.write_matrix(bench.targets(), python));
    let (matrix, list) = (matrix.transpose()?, folder.write_dropped(&haul.dropped)?);
    let mut dropped = BTreeMap::<Reason, usize>::new();
    for change in &haul.dropped {
        *dropped.entry(change.reason).or_default() += 1;
    }
    if args.json {
        output::print_json(&json!({
            "wanted": args.count,
            "found": haul.faults.len(),
            unit: haul.steps,
            "dropped": dropped,
            "matrix": matrix.as_ref().map(|it| it.display().to_string()),
            "faults": haul.faults,
        }))?;
    } else if matrix.is_some() {
        let header = ["fault", "fixed in", "location", "failing"];
        output::print(output::table(header, haul.faults.iter().map(row)))?;
    }
    let account = account(&haul, &dropped, options.count, unit);
    let account = format!(
        "{account}\n{} lists those that were dropped.",
        list.display()
    );
    let Some(matrix) = matrix else {
        return Err(NoFault(account).into());
    };
    match haul.faults.len() < options.count {
        true => tracing::warn!("{account}"),
        false => tracing::info!("{account}"),
    }
    tracing::info!("The matrix is {}", matrix.display());
    Ok(())
}

fn account(haul: &Haul, dropped: &BTreeMap<Reason, usize>, wanted: usize, unit: &str) -> String {
    let (found, steps) = (haul.faults.len(), haul.steps);
    let changes = found + haul.dropped.len();
    let lines = dropped
        .iter()
        .map(|(why, count)| format!("\n{count:>6} {why}"));
    let lines = String::from_iter(lines);
    let kept = match found < wanted {
        true => format!("found only {found} of {wanted} faults"),
        false => format!("Found {}", counted(found, "faults")),
    };
    let (changes, steps) = (counted(changes, "changes"), counted(steps, unit));
    let colon = if lines.is_empty() { "" } else { ":" };
    format!("{kept} among the {changes} of {steps}{colon}{lines}")
}

fn counted(count: usize, plural: &str) -> String {
    match count {
        1 => format!("1 {}", plural.trim_end_matches('s')),
        _ => format!("{count} {plural}"),
    }
}

fn row(fault: &Mined) -> [String; 4] {
    [
        fault.path.clone(),
        fault.fixed_in.clone(),
        format!("{}:{}", fault.file, fault.line),
        fault.failing.len().to_string(),
    ]
}
