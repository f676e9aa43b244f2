//! `regraft improve`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use regraft_core::source::{Level, SourceFile};
use regraft_search::{
    End, Goal, Objective, Operator, Protocol, Strategy, Survey, Task, strategy_named,
};
use serde_json::json;

use super::apply::apply;
use super::machine::MachineArgs;
use super::progress::Progress;
use super::project::{ProjectArgs, seconds};
use super::tuning::{OptionArgs, TimingArgs, one_of, strategy};
use super::{NoPatch, output};
use crate::improve::{Improvement, Request, Stage, improve};
use crate::setup::warn_of_left_out;

/// When only time counts, a candidate that takes this many times as long is not waited for.
const TOO_SLOW: f64 = 4.0;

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
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = strategy())]
    algorithm: Option<&'static dyn Strategy>,
    /// line, statement, expression or all [default: statement, or line unless all targets are Python]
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
    options: OptionArgs,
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
    fn request(&self) -> Result<Request> {
        let wants_front = self.fitness.len() > 1 || self.plot.is_some();
        let usual = strategy_named(if wants_front { "nsga2" } else { "tabu" })?;
        let strategy = self.algorithm.unwrap_or(usual);
        ensure!(
            self.plot.is_none() || strategy.name() == usual.name(),
            "only nsga2 keeps a Pareto front; leave out --plot or --algorithm"
        );
        Ok(Request {
            fitness: self.fitness.clone(),
            strategy,
            options: self.options.0.clone(),
            timing: self.timing.read()?,
            seed: self.seed,
            budget: self.budget as usize,
            deadline: Instant::now() + self.max_time,
        })
    }

    fn protocol(&self, request: &Request) -> Protocol {
        let test_timeout = self.test_timeout.as_secs_f64();
        let mut protocol = Protocol {
            survey: Survey::quick(Some(test_timeout), test_timeout, Vec::new()),
            level: self.level,
            operators: self.operators.clone(),
            goal: Goal::of(&self.fitness).with_timing(request.timing),
            ..Protocol::default()
        };
        if self.fitness == [Objective::Time] {
            protocol.limits.test_timeout = Some(TOO_SLOW);
        }
        protocol
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let request = args.request()?;
    args.project.check_apply(args.apply)?;
    let loaded = args.project.load(args.machine.python.as_deref())?;
    let (root, files) = (loaded.project.root.clone(), loaded.project.targets.clone());
    let (machine, _signals) = args.machine.start()?;
    let faulty = loaded.prepare(&machine)?;
    tracing::info!("Running and profiling the tests");
    let task = Task::open(faulty, args.protocol(&request), Arc::default())?;
    warn_of_left_out(task.baseline().excluded());

    let progress = Progress::new("Evaluations", args.budget.into());
    let report = improve(&task, &request, &|stage| match stage {
        Stage::Evaluating(number) => progress.reach(number as u64),
        Stage::Assessing(evaluations) => {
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

fn no_gain(why: &str, report: &Improvement) -> String {
    let remedy = match report.end {
        End::Budget => "A higher --budget and --max-time would try more.",
        _ => "The search has nothing more to try.",
    };
    format!(
        "No gain in {} evaluations: {why}. {remedy}",
        report.evaluations
    )
}

fn to_json(report: &Improvement, files: &[SourceFile]) -> serde_json::Value {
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
