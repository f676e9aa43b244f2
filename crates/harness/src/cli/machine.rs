//! The options of every command that runs tests.

use anyhow::Result;
use regraft_engine::{Lever, Levers, Machine};

use super::tuning::one_of;

pub(super) const MOST_JOBS: u16 = 1024;

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// Reject candidates by shortcuts, and confirm each acceptance on `plain`
    Fast,
    /// Run every selected test of every candidate in a new process
    Plain,
}

#[derive(clap::Args)]
pub(super) struct MachineArgs {
    /// The interpreter for the tests
    #[arg(long, value_name = "EXE")]
    pub(super) python: Option<String>,
    /// Processors to keep busy [default: all]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_JOBS)))]
    jobs: Option<u16>,
    /// How candidates are judged
    #[arg(long, value_enum, ignore_case = true, default_value = "fast")]
    engine: EngineName,
    /// Switch off levers of the fast engine
    #[arg(
        long,
        value_name = "LEVER",
        value_delimiter = ',',
        ignore_case = true,
        value_parser = one_of::<Lever>(),
    )]
    without: Vec<Lever>,
}

impl MachineArgs {
    pub(super) fn engine_name(&self) -> &'static str {
        match self.engine {
            EngineName::Fast => "fast",
            EngineName::Plain => "plain",
        }
    }

    /// A machine whose work Ctrl-C, SIGTERM and SIGHUP interrupt until the guard is dropped.
    pub(super) fn start(&self) -> Result<(Machine, super::signals::Guard)> {
        let levers = match self.engine {
            EngineName::Fast => Levers::FAST,
            EngineName::Plain => Levers::PLAIN,
        };
        let levers = self.without.iter().copied().fold(levers, Levers::without);
        let jobs = self.jobs.map_or_else(Machine::all_processors, usize::from);
        let machine = Machine::new(jobs, levers)?;
        let guard = super::signals::interrupt_on_signal(&machine);
        Ok((machine, guard))
    }
}
