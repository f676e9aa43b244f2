//! `regraft improve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use regraft_core::source::Level;
use regraft_core::source::SourceFile;
use regraft_engine::{PreparedProject, measure};
use regraft_search::{Algorithm, End, Objective, Operator};
use serde_json::json;

use super::machine::MachineArgs;
use super::progress::Progress;
use super::project::{ProjectArgs, seconds};
use super::tuning::{ParameterArgs, TimingArgs, one_of};
use super::{NoPatch, output};
use crate::exclusions::{exclusions, warn_of_exclusions};
use crate::improve::{Event, Options, Report, improve};
use crate::repair::apply;

/// Find a patch that lowers time, memory, size or a printed value while the tests pass
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft improve --fitness time > faster.diff\n  regraft improve ../shop --fitness value:queries --target src -- tests/test_cart.py\n  regraft improve --fitness time,memory --plot front.svg\n\nExits with 0 if there is a gain, 1 if there is none, and 2 on bad input or if a test fails."
)]
pub(super) struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// time, memory, size, edits, or the NAME of a value that the tests print; exact:NAME if that
    /// never varies. Of several, the first matters most
    #[arg(long, required = true, value_name = "NAME", value_delimiter = ',', value_parser = objective)]
    fitness: Vec<Objective>,
    /// The search [default: tabu, or nsga2 for several kinds of fitness or for --plot]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of::<Algorithm>())]
    algorithm: Option<Algorithm>,
    /// line, statement or expression [default: statement, or line unless all targets are Python]
    #[arg(long)]
    level: Option<Level>,
    /// The kinds of edit
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "delete,replace,insert",
        value_parser = one_of::<Operator>(),
    )]
    operators: Vec<Operator>,
    /// Seeds the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most candidates to evaluate
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Aim to be done after this long. Measuring the result is never cut short
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    max_time: Duration,
    /// A test of the unpatched program with no result after this long counts as hanging
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    test_timeout: Duration,
    /// Draw nsga2's Pareto front into this .svg, .png or .pdf file
    #[arg(long, value_name = "FILE", value_parser = figure)]
    plot: Option<PathBuf>,
    /// Also write the patch into the project's files
    #[arg(long)]
    apply: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    timing: TimingArgs,
    #[command(flatten)]
    parameters: ParameterArgs,
}

/// A bare name that is not built in is that of a printed value.
fn objective(text: &str) -> Result<Objective> {
    ensure!(
        !text.trim().eq_ignore_ascii_case("tests"),
        "to lower the number of failing tests, use `regraft repair`"
    );
    match text.parse() {
        Err(_) if !text.contains(':') => Ok(format!("value:{text}").parse()?),
        parsed => Ok(parsed?),
    }
}

fn figure(text: &str) -> Result<PathBuf> {
    let path = std::path::absolute(text)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        ["svg", "png", "pdf"].iter().any(|it| extension == *it),
        "the name must end in .svg, .png or .pdf"
    );
    ensure!(
        path.parent().is_some_and(|folder| folder.is_dir()),
        "its folder does not exist"
    );
    Ok(path)
}

impl Args {
    fn options(&self) -> Result<Options> {
        let algorithm = match self.algorithm {
            Some(algorithm) => algorithm,
            None if self.fitness.len() > 1 || self.plot.is_some() => Algorithm::Nsga2,
            None => Algorithm::Tabu,
        };
        ensure!(
            self.plot.is_none() || algorithm == Algorithm::Nsga2,
            "only nsga2 keeps a Pareto front; leave out --plot or --algorithm"
        );
        Ok(Options {
            fitness: self.fitness.clone(),
            algorithm,
            parameters: self.parameters.read()?,
            timing: self.timing.read()?,
            level: self.level,
            operators: self.operators.clone(),
            seed: self.seed,
            budget: self.budget as usize,
            deadline: Instant::now() + self.max_time,
            test_timeout: self.test_timeout.as_secs_f64(),
        })
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let options = args.options()?;
    args.project.check_apply(args.apply)?;
    let project = args.project.open(args.machine.python.as_deref())?;
    let (root, files) = (project.root.clone(), project.targets.clone());
    let (machine, _signals) = args.machine.start()?;
    let bench = PreparedProject::new(&machine, project)?;
    tracing::info!("Running and profiling the tests");
    let baseline = measure::quick(&bench, options.test_timeout)?;
    warn_of_exclusions(&exclusions(baseline.excluded()));

    let progress = Progress::new("Evaluations", args.budget.into());
    let report = improve(&bench, &baseline, &options, &|event| match event {
        Event::Evaluating(number) => progress.reach(number as u64),
        Event::Assessing(evaluations) => {
            progress.reach(evaluations as u64);
            progress.finish();
            tracing::info!("Measuring the best patches again");
        }
    })?;
    for table in regraft_report::findings_tables(&report.findings) {
        tracing::info!("\n{}\n{}", table.caption(), table.to_string().trim_end());
    }
    match &report.gain {
        _ if args.json => output::print_json(&to_json(&report, &files))?,
        Ok(variant) => output::print_bytes(&variant.diff(&files))?,
        Err(_) => {}
    }
    if let (Some(path), Some(front)) = (&args.plot, &report.findings.front) {
        regraft_report::plot_front(front, path)?;
        tracing::info!("The Pareto front is in {}", path.display());
    }
    let variant = match &report.gain {
        Ok(variant) => variant,
        Err(why) => bail!(NoPatch(no_gain(why, &report))),
    };
    tracing::info!(
        "A gain, by {}. The patch passes the whole suite, and may change what no test checks.",
        report.patch
    );
    if args.apply {
        apply(&root, &files, variant)?;
        tracing::info!("Applied to {}.", root.display());
    }
    Ok(())
}

fn no_gain(why: &str, report: &Report) -> String {
    let remedy = match report.end {
        End::Budget => "A higher --budget and --max-time would try more.",
        _ => "The search has nothing more to try.",
    };
    format!(
        "No gain in {} evaluations: {why}. {remedy}",
        report.evaluations
    )
}

fn to_json(report: &Report, files: &[SourceFile]) -> serde_json::Value {
    let diff = report.gain.as_ref().ok().map(|variant| variant.diff(files));
    json!({
        "gain": report.gain.is_ok(),
        "reason": report.gain.as_ref().err(),
        "evaluations": report.evaluations,
        "exhausted": report.end == End::Exhausted,
        "patch": report.patch,
        "diff": diff.as_deref().map(String::from_utf8_lossy),
        "changes": report.findings.changes,
        "ablation": report.findings.ablation,
        "front": report.findings.front,
    })
}
