//! `regraft localise`

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regraft_core::coverage::Location;
use regraft_core::source::{Level, Program};
use regraft_engine::Machine;
use regraft_localise::{CoverageModel, Entry, Formula, MutationMethod, Ranking, TieBreak};
use regraft_search::{Protocol, Survey, Task, left_out, rank_by_mutants};
use serde_json::json;

use super::machine::MachineArgs;
use super::project::{ProjectArgs, seconds};
use super::{NothingToRepair, output};
use crate::setup::warn_of_left_out;

/// Rank the lines or functions of a project or a fault by how suspicious they are
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft localise . --target src -- tests/test_parser.py\n  regraft localise --functions\n  regraft localise faults/demo/fault-01.yaml --formula dstar --json"
)]
pub(super) struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// Rank functions, each by its most suspicious line
    #[arg(long)]
    functions: bool,
    /// ochiai, tarantula, dstar, op2 or jaccard
    #[arg(long, default_value_t)]
    formula: Formula,
    /// Rank by running mutants: metallaxis, muse or switching. The formula then only breaks ties
    #[arg(long, value_name = "METHOD")]
    mutants: Option<MutationMethod>,
    /// The rank that tied lines share: max, min or average
    #[arg(long, default_value_t, value_name = "RULE")]
    ties: TieBreak,
    /// Do not break ties in favour of the lines in a failing test's traceback
    #[arg(long)]
    no_traceback: bool,
    /// When a line counts as covered: executed, or not_missing as in the PyGGI paper
    #[arg(long, default_value_t, value_name = "MODEL")]
    coverage: CoverageModel,
    /// Show this many [default: 20, or all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// A test with no result after this long counts as hanging [default: 10, and up to 60 more for one that may only be slow]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    test_timeout: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (machine, _signals) = args.machine.start()?;
    let task = open(args, &machine)?;
    let (baseline, program) = (task.baseline(), task.program());
    let (failing, passing) = (baseline.failing(), baseline.passing());
    ensure!(
        !failing.is_empty(),
        NothingToRepair(left_out(baseline.excluded()))
    );
    warn_of_left_out(baseline.excluded());
    match baseline.load_error() {
        Some(error) => tracing::warn!("the tests do not load:\n  {error}"),
        None => tracing::info!(
            "{} failing and {} passing tests",
            failing.len(),
            passing.len()
        ),
    }
    let first_line = |&line: &Location| program.statement_line(line);
    let tracebacks = baseline.tracebacks().filter(|_| !args.no_traceback);
    let tracebacks = Vec::from_iter(tracebacks.map(|it| Vec::from_iter(it.iter().map(first_line))));
    let spectrum = task.spectrum(args.coverage);
    let mut ranking = (spectrum.rank(args.formula, args.ties))
        .with_tracebacks(tracebacks.iter().map(Vec::as_slice), args.ties);
    if let Some(method) = args.mutants {
        ranking = rank_by_mutants(&task, method, &ranking, args.ties)?;
    }
    let function = |Location { file, line }| {
        let structure = program.structure(file)?;
        Some(structure.qualified_name(structure.statements()[structure.at(line)?].function?))
    };
    if args.functions {
        ranking = ranking.best_of_each(|line| (line.file, function(line)), args.ties);
    }
    let traced = HashSet::<Location>::from_iter(tracebacks.into_iter().flatten());
    let view = View {
        program,
        function: &|line| function(line).unwrap_or("<module>".into()),
        traced,
    };
    view.print(args, &ranking, &failing)
}

struct View<'a> {
    program: &'a Program,
    function: &'a dyn Fn(Location) -> String,
    traced: HashSet<Location>,
}

impl View<'_> {
    fn print(&self, args: &Args, ranking: &Ranking, failing: &[String]) -> Result<()> {
        let shown = args.top.unwrap_or(if args.json { usize::MAX } else { 20 });
        let entries = ranking.entries().iter().take(shown);
        let file = |entry: &Entry| &self.program.files()[entry.location.file];
        if args.json {
            let ranking = entries.map(|it| {
                let rank = if it.rank.fract() == 0.0 {
                    json!(it.rank as u64)
                } else {
                    json!(it.rank)
                };
                let mut row = BTreeMap::from([
                    ("file", json!(file(it).path)),
                    ("line", json!(it.location.line)),
                    ("score", json!(it.score)),
                    ("rank", rank),
                ]);
                row.extend(
                    args.functions
                        .then(|| ("function", json!((self.function)(it.location)))),
                );
                row
            });
            return output::print_json(
                &json!({"failing": failing, "ranking": Vec::from_iter(ranking)}),
            );
        }
        let rows = entries.map(|entry| {
            let at = entry.location;
            let mark = if self.traced.contains(&at) {
                " (traceback)"
            } else {
                ""
            };
            [
                entry.rank.to_string(),
                format!("{:.3}", entry.score),
                (self.function)(at),
                format!("{}:{}{mark}", file(entry).path, at.line),
                source_line(self.program, at),
            ]
        });
        output::print(match args.functions {
            true => output::table(["rank", "score", "function", "line", "source"], rows),
            false => output::table(
                ["rank", "score", "line", "source"],
                rows.map(|[rank, score, _, line, source]| [rank, score, line, source]),
            ),
        })
    }
}

/// A line's text, without its indentation.
pub(super) fn source_line(program: &Program, Location { file, line }: Location) -> String {
    let span = program.lines(file).spans().get(line as usize - 1).cloned();
    let text = String::from_utf8_lossy(&program.files()[file].bytes[span.unwrap_or_default()]);
    text.trim().to_owned()
}

/// A fault is measured as an experiment would measure it.
fn open(args: &Args, machine: &Machine) -> Result<Task> {
    let loaded = args.project.load(args.machine.python.as_deref())?;
    let mut protocol = Protocol {
        level: Some(Level::Line),
        ..Protocol::default()
    };
    let fault = loaded.fault.clone();
    if fault.is_none() {
        let given = args.test_timeout.map(|limit| limit.as_secs_f64());
        protocol.survey = Survey::quick(given, f64::INFINITY, Vec::new());
    }
    let task = Task::open(loaded.prepare(machine)?, protocol, Arc::default());
    match fault {
        Some(id) => task.context(id),
        None => Ok(task?),
    }
}
