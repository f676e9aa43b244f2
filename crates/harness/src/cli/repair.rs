//! `regraft repair`

mod account;
mod reasons;
mod status;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use regraft_core::source::Level;
use regraft_search::repair::{Answer, Conclusion, Request, repair};
use regraft_search::{Event, Options, Repair, Strategy, left_out};

pub(super) use self::account::Account;
pub(super) use self::status::Status;
use super::apply::apply;
use super::machine::MachineArgs;
use super::project::{ProjectArgs, seconds};
use super::tuning::{OptionArgs, strategy};
use super::{NO_PATCH, NoPatch, NothingToRepair, output};

/// The most patches that `--all` goes on for.
pub(super) const MOST_ALTERNATIVES: usize = 20;
/// In place of its usual default: a user wants the best patch, and a trial counts the first.
const FURTHER: (&str, &str) = ("further", "1000");

/// Find a patch that makes a project's failing tests pass
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft repair\n  regraft repair ../shop --target src --max-time 60 -- tests/test_cart.py > fix.diff\n  regraft repair --fix tests/test_cart.py::test_total --apply\n\nExits with 0 if there is a patch, 1 if none was found or it is too unsure, 2 on bad input, and 3 if no test fails."
)]
#[command(mut_arg(FURTHER.0, |arg| arg.default_value(FURTHER.1)))]
pub(super) struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// Mend only these failing tests, and leave other failures alone. Each is a test's id as pytest
    /// or unittest prints it, or a function, class, file or folder of tests
    #[arg(long, value_name = "TEST", num_args = 1..)]
    fix: Vec<String>,
    /// Try only edits of this level: expression, statement or line [default: all]
    #[arg(long, value_delimiter = ',')]
    level: Vec<Level>,
    /// Orders candidates that are equally likely, and seeds --algorithm
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give up after this long, counting from the start of the command
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    max_time: Duration,
    /// A test with no result after this long, or a third of --max-time, counts as hanging
    /// [default: 10, and up to 60 more for a test that may only be slow]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    test_timeout: Option<Duration>,
    /// Go on for up to 20 patches, and print them all, the best first
    #[arg(long)]
    all: bool,
    /// Also write the best patch into the project's files, unless it is a guess
    #[arg(long)]
    apply: bool,
    /// Leave out patches that are less likely than this to be right [default: 0, and 0.5 for what
    /// --apply writes]
    #[arg(long, value_name = "0..1", value_parser = chance)]
    min_confidence: Option<f64>,
    /// The search
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = strategy(), default_value = "best_first")]
    algorithm: &'static dyn Strategy,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    options: OptionArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let started = Instant::now();
    check_options(&args.options.0, args.algorithm)?;
    args.project.check_apply(args.apply)?;
    let loaded = within_time(args, || args.project.load(args.machine.python.as_deref()))?;
    let root = loaded.project.root.clone();
    let (machine, _signals) = args.machine.start()?;
    let request = Request {
        strategy: args.algorithm,
        options: args.options.0.clone(),
        levels: args.level.clone(),
        seed: args.seed,
        max_time: args.max_time.saturating_sub(started.elapsed()),
        test_timeout: args.test_timeout.map(|it| it.as_secs_f64()),
        to_fix: args.fix.clone(),
        lines: Vec::new(),
        patches: if args.all { MOST_ALTERNATIVES } else { 1 },
    };
    let status = Status::start(&loaded.project, Some(args.max_time));
    let files = loaded.project.targets.clone();
    let has_held_out = loaded.held_out.is_some();
    let first_candidate = OnceLock::new();
    let answer = repair(&machine, || loaded.prepare(&machine), &request, &|event| {
        if matches!(event, Event::Evaluating(..)) {
            first_candidate.get_or_init(|| started.elapsed().as_secs_f64());
        }
        status.show(event)
    });
    drop(status);
    let mut answer = answer?;
    if let (Conclusion::NothingFails, Some(task)) = (answer.conclusion, &answer.task) {
        bail!(NothingToRepair(left_out(task.baseline().excluded())));
    }
    (answer.slow_paths.iter()).for_each(|it| tracing::info!("{it}"));
    let best_guess = leave_out_guesses(&mut answer, args);
    let mut held_out = Vec::new();
    if let Some(task) = answer.task.as_ref().filter(|_| has_held_out) {
        // They come after the search, and so after its time limit, which stops the machine.
        machine.resume();
        for repair in &answer.repairs {
            held_out.extend(task.oracle()?.held_out(&repair.variant)?);
        }
    }
    let account = Account {
        held_out: &held_out,
        answer: &answer,
        files: &files,
        seconds: started.elapsed().as_secs_f64(),
        first_candidate_seconds: first_candidate.into_inner(),
    };
    if args.json {
        output::print_json(&account.json())?;
    }
    let Some(best) = answer.repairs.first() else {
        if let Some(judgement) = best_guess {
            bail!(NoPatch(format!(
                "No patch reaches --min-confidence. The best is {judgement}."
            )));
        }
        if let Some(cause) = &answer.out_of_reach {
            tracing::info!("{}", account.failure());
            bail!("{cause}");
        }
        bail!(NoPatch(account.failure()));
    };
    tracing::info!("{}", account.success());
    if !args.json {
        output::print_bytes(&account.diffs(args.all))?;
    }
    if args.apply {
        let least = args.min_confidence.unwrap_or(reasons::EVEN);
        if reasons::confidence(best) < least {
            bail!(NoPatch(format!(
                "Not applied: its confidence is below {least}. Read the patch; --min-confidence 0 \
                 applies it anyway."
            )));
        }
        apply(&root, &files, &best.variant)?;
        tracing::info!("Applied to {}.", root.display());
    }
    Ok(())
}

/// Those of the search when the user gives none.
pub(super) fn usual_options(strategy: &dyn Strategy) -> Result<Options> {
    let mut options = Options::default();
    for parameter in strategy
        .parameters()
        .iter()
        .filter(|it| it.name == FURTHER.0)
    {
        options.set(parameter, FURTHER.1)?;
    }
    Ok(options)
}

/// Gives the judgement of the best that is left out. One that `--apply` refuses is still shown.
fn leave_out_guesses(answer: &mut Answer, args: &Args) -> Option<String> {
    let least = args.min_confidence?;
    let is_guess = |it: &mut Repair| reasons::confidence(it) < least;
    let shown = usize::from(args.apply).min(answer.repairs.len());
    let guesses = Vec::from_iter(answer.repairs.extract_if(shown.., is_guess));
    answer.rivals.retain_mut(|it| !is_guess(it));
    guesses.first().map(reasons::judgement)
}

fn chance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|it| (0.0..=1.0).contains(it));
    number.ok_or("give a number from 0 to 1, such as 0.8")
}

/// Refuses another strategy's parameter where the user may have forgotten to name that strategy.
fn check_options(options: &Options, strategy: &'static dyn Strategy) -> Result<()> {
    let is_own = |name| strategy.parameters().iter().any(|it| it.name == name);
    match options
        .given()
        .find(|&name| is_own(FURTHER.0) && !is_own(name))
    {
        Some(name) => {
            bail!("{strategy} has no parameter --{name}; leave it out, or give --algorithm")
        }
        None => Ok(()),
    }
}

/// Ends the process if `work` outlasts `--max-time`, as a download can. No candidate is running yet.
fn within_time<T>(args: &Args, work: impl FnOnce() -> T) -> T {
    let (limit, json) = (args.max_time, args.json);
    let (_working, ended) = std::sync::mpsc::channel::<()>();
    std::thread::spawn(move || {
        if ended.recv_timeout(limit) != Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
            return;
        }
        let account = Account {
            held_out: &[],
            answer: &Answer::default(),
            files: &[],
            seconds: limit.as_secs_f64(),
            first_candidate_seconds: None,
        };
        if json && let Err(error) = output::print_json(&account.json()) {
            tracing::error!("{error}");
        }
        tracing::info!(
            "No patch: the time ran out while the project was being prepared; raise --max-time."
        );
        std::process::exit(NO_PATCH.into());
    });
    work()
}
