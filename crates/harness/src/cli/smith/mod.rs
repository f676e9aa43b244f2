//! `regraft smith`

mod compare;
mod generate;
mod subject;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{
    BoolishValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use regraft_engine::{Levers, Machine};
use regraft_smith::{Errors, Rules};

pub(super) use self::compare::Disagreement;
use super::machine::MOST_JOBS;
use super::{output, signals};

const MOST_PROGRAMS: usize = 1_000_000;

/// Generate random Python programs, and compare interpreters on them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft smith generate --seed 1 --count 10 --out programs")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Args),
    Compare(compare::Args),
    Subject(subject::Args),
    /// Print the default rules, as a file to edit
    #[command(after_help = "Example:\n  regraft smith rules > rules.yaml")]
    Rules,
}

pub(super) fn run(args: &Args) -> Result<()> {
    match &args.command {
        Command::Generate(args) => generate::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Subject(args) => subject::run(args),
        Command::Rules => output::print(Rules::default()),
    }
}

/// The options of every command that generates.
#[derive(clap::Args)]
struct SharedArgs {
    /// The same seed gives the same programs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Weights and sizes, as `regraft smith rules` prints them
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// About how many statements, nested ones included [default: the rules', or 100]
    #[arg(long, value_name = "N", value_parser = from_one_to(Rules::MOST_STATEMENTS))]
    statements: Option<usize>,
    /// Processors to keep busy [default: all]
    #[arg(long, short, value_name = "N", value_parser = from_one_to(MOST_JOBS.into()))]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The options of the commands that make whole programs.
#[derive(clap::Args)]
struct ProgramArgs {
    /// How many programs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = from_one_to(MOST_PROGRAMS))]
    count: usize,
    /// What becomes of a statement that raises [default: the rules', or drop]
    #[arg(
        long,
        ignore_case = true,
        value_parser = PossibleValuesParser::new(["drop", "keep"]).try_map(|it| it.to_lowercase().parse::<Errors>()),
    )]
    errors: Option<Errors>,
    /// Whether to ask the interpreter which operands fit [default: the rules', or on]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    guards: Option<bool>,
    #[command(flatten)]
    shared: SharedArgs,
}

fn from_one_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

impl SharedArgs {
    fn rules(&self) -> Result<Rules> {
        let mut rules = (self.rules.as_deref()).map_or(Ok(Rules::default()), Rules::load)?;
        rules.statements = self.statements.unwrap_or(rules.statements);
        Ok(rules)
    }

    fn machine(&self) -> Result<(Machine, signals::Guard)> {
        let jobs = self.jobs.unwrap_or_else(Machine::all_processors);
        let machine = Machine::new(jobs, Levers::PLAIN)?;
        let guard = signals::interrupt_on_signal(&machine);
        Ok((machine, guard))
    }
}

impl ProgramArgs {
    fn rules(&self) -> Result<Rules> {
        let mut rules = self.shared.rules()?;
        rules.errors = self.errors.unwrap_or(rules.errors);
        rules.guards = self.guards.unwrap_or(rules.guards);
        Ok(rules)
    }
}
