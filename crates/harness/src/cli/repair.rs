//! `regraft repair`

mod account;
mod status;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use regraft_core::source::Level;
use regraft_search::{Algorithm, Parameters};

use self::account::Account;
use self::status::Status;
use super::machine::MachineArgs;
use super::project::{ProjectArgs, seconds};
use super::tuning::{ParameterArgs, one_of};
use super::{NO_PATCH, NoPatch, NothingToRepair, output};
use crate::exclusions::exclusions;
use crate::repair::{End, Options, Report, apply, repair};

/// Find a patch that makes a project's failing tests pass
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft repair\n  regraft repair ../shop --target src --max-time 60 -- tests/test_cart.py > fix.diff\n  regraft repair --fix tests/test_cart.py::test_total --apply\n\nExits with 0 if there is a patch, 1 if none was found, 2 on bad input, and 3 if no test fails."
)]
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
    /// Also write the best patch into the project's files
    #[arg(long)]
    apply: bool,
    /// Run this search in place of the ordered one
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of::<Algorithm>())]
    algorithm: Option<Algorithm>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    parameters: ParameterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let started = Instant::now();
    let parameters = args.parameters.read()?;
    ensure!(
        args.algorithm.is_some() || parameters == Parameters::default(),
        "the ordered search has no parameters; leave them out, or give --algorithm"
    );
    args.project.check_apply(args.apply)?;
    let project = within_time(args, || args.project.open(args.machine.python.as_deref()))?;
    let (root, files) = (project.root.clone(), project.targets.clone());
    let (machine, _signals) = args.machine.start()?;
    let options = Options {
        levels: args.level.clone(),
        seed: args.seed,
        max_time: args.max_time.saturating_sub(started.elapsed()),
        test_timeout: args.test_timeout.map(|it| it.as_secs_f64()),
        to_fix: args.fix.clone(),
        all: args.all,
        algorithm: args.algorithm,
        parameters,
    };
    let status = Status::start(&project, args.max_time);
    let report = repair(&machine, project, &options, &|event| status.show(event));
    drop(status);
    let report = report?;
    if let (End::NothingFails, Some(baseline)) = (report.end, &report.baseline) {
        bail!(NothingToRepair(exclusions(baseline.excluded())));
    }
    let account = Account {
        report: &report,
        files: &files,
        seconds: started.elapsed().as_secs_f64(),
    };
    if args.json {
        output::print_json(&account.json())?;
    }
    let Some(best) = report.repairs.first() else {
        if let Some(cause) = &report.out_of_reach {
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
        apply(&root, &files, &best.variant)?;
        tracing::info!("Applied to {}.", root.display());
    }
    Ok(())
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
            report: &Report::default(),
            files: &[],
            seconds: limit.as_secs_f64(),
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
