//! `regraft localise`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use regraft_core::runner::{Baseline, Machine, TimeLimits, Workbench};
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_core::subject::{Fault, discover};
use regraft_localise::{CoverageModel, Entry, Formula, Spectrum, TieBreak};
use serde_json::json;

use super::machine::MachineArgs;
use super::{NothingToRepair, output};
use crate::experiment::prepare::{Measurements, apply_faults, exclusions};

/// Rank the lines of a project or a fault by how suspicious they are
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft localise . --target src -- tests/test_parser.py\n  regraft localise faults/demo/fault-01.yaml --formula dstar --json"
)]
pub(super) struct Args {
    /// A project's root, or a fault's file
    #[arg(default_value = ".", value_name = "PROJECT or FAULT")]
    path: PathBuf,
    /// A file, folder or glob of the project to rank [default: all Python files but tests]
    #[arg(long, value_name = "PATH")]
    target: Vec<String>,
    /// ochiai, tarantula, dstar, op2 or jaccard
    #[arg(long, default_value_t)]
    formula: Formula,
    /// The rank that tied lines share: max, min or average
    #[arg(long, default_value_t, value_name = "RULE")]
    ties: TieBreak,
    /// When a line counts as covered: executed, or not_missing as in the PyGGI paper
    #[arg(long, default_value_t, value_name = "MODEL")]
    coverage: CoverageModel,
    /// Show this many lines [default: 20, or all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
    /// Arguments for pytest or unittest
    #[arg(last = true, value_name = "TEST_ARGS")]
    test_args: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (machine, _signals) = args.machine.start()?;
    let (bench, baseline) = measure(args, &machine)?;
    let failing = baseline.failing();
    let left_out = exclusions(baseline.excluded());
    ensure!(!failing.is_empty(), NothingToRepair(left_out));
    if !left_out.is_empty() {
        tracing::warn!("some tests take no part:{left_out}");
    }
    let passing = baseline.passing();
    let spectrum = Spectrum::new(baseline.coverage(), &failing, &passing, args.coverage);
    let ranking = spectrum.rank(args.formula, args.ties);
    let shown = args.top.unwrap_or(if args.json { usize::MAX } else { 20 });
    let entries = ranking.entries().iter().take(shown);
    let file = |entry: &Entry| &bench.targets()[entry.location.file].path;
    if args.json {
        let ranking = entries.map(|it| {
            let rank = if it.rank.fract() == 0.0 {
                json!(it.rank as u64)
            } else {
                json!(it.rank)
            };
            json!({"file": file(it), "line": it.location.line, "score": it.score, "rank": rank})
        });
        return output::print_json(
            &json!({"failing": failing, "ranking": Vec::from_iter(ranking)}),
        );
    }
    tracing::info!(
        "{} failing and {} passing tests",
        failing.len(),
        passing.len()
    );
    let lines = Program::new(
        bench.targets().to_vec(),
        Level::Line,
        PointOptions::default(),
    )?;
    let rows = entries.map(|entry| {
        let at = entry.location;
        let index =
            (lines.points()).partition_point(|it| (it.file, it.first_line) < (at.file, at.line));
        [
            entry.rank.to_string(),
            format!("{:.3}", entry.score),
            format!("{}:{}", file(entry), at.line),
            String::from_utf8_lossy(lines.text(PointId::new(index)))
                .trim()
                .to_owned(),
        ]
    });
    output::print(output::table(["rank", "score", "line", "source"], rows))
}

fn measure(args: &Args, machine: &Machine) -> Result<(Workbench, Baseline)> {
    let (python, limits) = (args.machine.python.as_deref(), TimeLimits::default());
    if args.path.is_dir() {
        let project = discover(&args.path, &args.target, python, &args.test_args)?;
        let bench = Workbench::new(machine, project)?;
        let baseline = Baseline::measure(&bench, None, &limits)?;
        return Ok((bench, baseline));
    }
    ensure!(
        args.target.is_empty() && args.test_args.is_empty(),
        "a fault's targets and tests are its subject's; leave out --target and the test arguments"
    );
    let faults = [Fault::load(&args.path)?];
    let applied = apply_faults(&faults, python, machine)?.remove(0);
    let baseline = Measurements::new(None).baseline(&applied, &limits);
    Ok((
        applied.bench,
        baseline.with_context(|| faults[0].id().to_owned())?,
    ))
}
