//! `regraft localise`

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regraft_core::coverage::Location;
use regraft_core::source::SourceFile;
use regraft_core::source::Structure;
use regraft_engine::{Baseline, Machine, PreparedProject, QuickSurvey, TimeLimits};
use regraft_localise::{CoverageModel, Entry, Formula, Ranking, Spectrum, TieBreak};
use serde_json::json;

use super::machine::MachineArgs;
use super::project::{ProjectArgs, seconds};
use super::{NothingToRepair, output};
use crate::exclusions::{exclusions, warn_of_exclusions};
use crate::experiment::measurements::Measurements;
use crate::experiment::prepare::apply_faults;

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
    let (bench, baseline) = measure(args, &machine)?;
    let (failing, passing) = (baseline.failing(), baseline.passing());
    let left_out = exclusions(baseline.excluded());
    ensure!(!failing.is_empty(), NothingToRepair(left_out));
    warn_of_exclusions(&left_out);
    match baseline.load_error() {
        Some(error) => tracing::warn!("the tests do not load:\n  {error}"),
        None => tracing::info!(
            "{} failing and {} passing tests",
            failing.len(),
            passing.len()
        ),
    }
    let files = bench.targets();
    let structures = Vec::from_iter(files.iter().map(SourceFile::structure));
    let first_line = |&Location { file, line }: &Location| {
        let structure = structures[file].as_ref();
        let line = structure.map_or(line, |it| it.first_line_at(line));
        Location { file, line }
    };
    let tracebacks = baseline.tracebacks().filter(|_| !args.no_traceback);
    let tracebacks = Vec::from_iter(tracebacks.map(|it| Vec::from_iter(it.iter().map(first_line))));
    let spectrum = Spectrum::new(baseline.coverage(), &failing, &passing, args.coverage);
    let mut ranking = (spectrum.rank(args.formula, args.ties))
        .with_tracebacks(tracebacks.iter().map(Vec::as_slice), args.ties);
    let function = |Location { file, line }| {
        let structure = structures[file].as_ref()?;
        Some(structure.qualified_name(structure.statements()[structure.at(line)?].function?))
    };
    if args.functions {
        ranking = ranking.best_of_each(|line| (line.file, function(line)), args.ties);
    }
    let traced = HashSet::<Location>::from_iter(tracebacks.into_iter().flatten());
    let view = View {
        files,
        function: &|line| function(line).unwrap_or("<module>".into()),
        traced,
    };
    view.print(args, &ranking, &failing)
}

struct View<'a> {
    files: &'a [SourceFile],
    function: &'a dyn Fn(Location) -> String,
    traced: HashSet<Location>,
}

impl View<'_> {
    fn print(&self, args: &Args, ranking: &Ranking, failing: &[String]) -> Result<()> {
        let shown = args.top.unwrap_or(if args.json { usize::MAX } else { 20 });
        let entries = ranking.entries().iter().take(shown);
        let file = |entry: &Entry| &self.files[entry.location.file];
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
                source_line(file(entry), at.line),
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
pub(super) fn source_line(file: &SourceFile, line: u32) -> String {
    let text = String::from_utf8_lossy(&file.bytes).replace("\r\n", "\n");
    let mut lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    lines
        .nth(line as usize - 1)
        .unwrap_or_default()
        .trim()
        .to_owned()
}

/// A fault is measured as an experiment would measure it.
fn measure(args: &Args, machine: &Machine) -> Result<(PreparedProject, Baseline)> {
    let python = args.machine.python.as_deref();
    let Some(fault) = args.project.fault()? else {
        let bench = PreparedProject::new(machine, args.project.open(python)?)?;
        let given = args.test_timeout.map(|limit| limit.as_secs_f64());
        let survey = QuickSurvey {
            hang_timeout: given.unwrap_or(10.0),
            longest_wait: given.unwrap_or(60.0),
            to_fix: &[],
        };
        let baseline = survey.measure(&bench)?;
        return Ok((bench, baseline));
    };
    let applied = apply_faults(std::slice::from_ref(&fault), None, python, machine)?.remove(0);
    let baseline = Measurements::new(None).baseline(&applied, &TimeLimits::default(), true);
    Ok((
        applied.bench,
        baseline.with_context(|| fault.id().to_owned())?,
    ))
}
