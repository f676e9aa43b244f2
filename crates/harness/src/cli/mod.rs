//! The command line: a file for each command. Nothing else prints.

mod apply;
mod f1x;
mod import;
mod improve;
mod init;
mod localise;
mod logging;
mod machine;
mod merge;
mod mine;
mod new_files;
mod output;
mod pack;
mod points;
mod progress;
mod project;
mod repair;
mod report;
mod run;
mod seed;
mod show;
mod signals;
mod smith;
mod tuning;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

const NO_PATCH: u8 = 1;
const INTERPRETERS_DIFFER: u8 = 1;
const BAD_INPUT: u8 = 2;
const NOTHING_TO_REPAIR: u8 = 3;
const INTERRUPTED: u8 = 130;

/// A project whose tests all pass, with a list of those that were left out.
#[derive(Debug, thiserror::Error)]
#[error("no test fails, so there is nothing to repair{0}")]
struct NothingToRepair(String);

/// A search that ended without a patch. The text says why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct NoPatch(String);

/// Search-based repair of programs, and experiments on it.
#[derive(Parser)]
#[command(
    name = "regraft",
    version,
    after_help = "Example:\n  regraft init demo && regraft run demo/quick.yaml"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Repair(repair::Args),
    F1x(f1x::Args),
    Improve(improve::Args),
    Run(run::Args),
    Init(init::Args),
    Merge(merge::Args),
    Report(report::Args),
    Show(show::Args),
    Pack(pack::Args),
    Seed(seed::Args),
    Mine(mine::Args),
    Import(import::Args),
    Points(points::Args),
    Localise(localise::Args),
    Smith(smith::Args),
}

/// The parser of the arguments.
pub fn command_line() -> clap::Command {
    Cli::command()
}

/// Runs the command that `args` name, and returns its exit code. It takes over the process: it
/// handles signals, and exits at once for `--help` or a mistake in `args`.
pub fn run_command(args: impl IntoIterator<Item = OsString>) -> u8 {
    logging::start();
    if let Err(error) = crate::experiment::matrix::check_strategies() {
        tracing::error!("{error}");
        return BAD_INPUT;
    }
    let cli = Cli::parse_from(std::iter::once("regraft".into()).chain(args));
    let resumes = matches!(
        cli.command,
        Command::Run(_) | Command::Mine(_) | Command::Import(_)
    );
    let outcome = match cli.command {
        Command::Run(args) => run::run(&args),
        Command::Repair(args) => repair::run(&args),
        Command::F1x(args) => f1x::run(&args),
        Command::Improve(args) => improve::run(&args),
        Command::Localise(args) => localise::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Seed(args) => seed::run(&args),
        Command::Mine(args) => mine::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Points(args) => points::run(&args),
        Command::Smith(args) => smith::run(&args),
    };
    match outcome {
        Ok(()) => 0,
        Err(error) => {
            let code = exit_code(&error);
            // Whichever trial met the interruption first is not its cause.
            match code {
                INTERRUPTED if resumes => tracing::info!("Interrupted. The same command resumes."),
                INTERRUPTED => tracing::info!("Interrupted."),
                _ if code == NO_PATCH || error.is::<f1x::Unrepaired>() => {
                    tracing::info!("{error:#}")
                }
                _ => tracing::error!("{error:#}"),
            }
            code
        }
    }
}

fn exit_code(error: &anyhow::Error) -> u8 {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref());
    if causes.any(|cause| matches!(cause, regraft_core::Error::Interrupted)) {
        INTERRUPTED
    } else if error.is::<NoPatch>() || error.is::<seed::NoFault>() {
        NO_PATCH
    } else if let Some(f1x::Unrepaired { code, .. }) = error.downcast_ref() {
        *code
    } else if error.is::<NothingToRepair>() {
        NOTHING_TO_REPAIR
    } else if error.is::<smith::Disagreement>() {
        INTERPRETERS_DIFFER
    } else {
        BAD_INPUT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example_of_itself() {
        for command in Cli::command().get_subcommands() {
            let example = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            let name = command.get_name();
            assert!(example.contains(&format!("regraft {name} ")), "{name}");
        }
    }

    #[test]
    fn an_interruption_keeps_its_exit_code_under_any_context() {
        let interrupted = anyhow::Error::from(regraft_core::Error::Interrupted);
        assert_eq!(exit_code(&interrupted.context("in a trial")), 130);
        assert_eq!(exit_code(&anyhow::anyhow!("a bad matrix")), 2);
    }
}
