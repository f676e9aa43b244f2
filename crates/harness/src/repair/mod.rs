//! Finds a patch that makes a project's failing tests pass.
//!
//! Candidates of all levels are tried in the order of their chance: that of the statement being
//! the fault, times that of the edit being the fix. See `docs/repair.md`.

mod agenda;
mod algorithm;
mod apply;
mod clock;
mod code;
mod copies;
mod edits;
mod fix;
mod judge;
mod lane;
mod ranking;
mod search;

use std::collections::BTreeMap;
use std::time::Duration;

use regraft_core::source::Level;
use regraft_core::{Error, Result};
use regraft_engine::{Baseline, Machine, PreparedProject, QuickSurvey};
use regraft_localise::Suspect;
use regraft_search::{Algorithm, Parameters};
use regraft_subject::project::Project;

pub(crate) use apply::apply;
use clock::Clock;
pub(crate) use code::Code;
pub(crate) use fix::Fix;
pub(crate) use ranking::Repair;

/// The most patches that `all` goes on for.
const MOST_ALTERNATIVES: usize = 20;
/// Unless the user says otherwise, the seconds after which a test may be hanging, and the most that
/// it then gets in case it is only slow.
const PATIENCE: f64 = 10.0;
const LONGEST_WAIT: f64 = 60.0;

/// How to search.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// The levels of edit to try; all if there is none.
    pub levels: Vec<Level>,
    /// Orders candidates that are equally likely, and keys an algorithm's random stream.
    pub seed: u64,
    /// When to give up, baseline included. The machine is then interrupted.
    pub max_time: Duration,
    /// Seconds after which a test without a result counts as hanging.
    pub test_timeout: Option<f64>,
    /// Names of the failing tests to mend; all if there is none.
    pub to_fix: Vec<String>,
    /// Whether to go on for alternatives to the best patch.
    pub all: bool,
    /// A search to run in place of the ordered one.
    pub algorithm: Option<Algorithm>,
    /// Those of `algorithm`.
    pub parameters: Parameters,
}

impl Options {
    fn has(&self, level: Level) -> bool {
        self.levels.is_empty() || self.levels.contains(&level)
    }

    /// How many patches are wanted.
    fn patches(&self) -> usize {
        if self.all { MOST_ALTERNATIVES } else { 1 }
    }
}

/// What happens during a repair.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    /// The tests have been measured: first as they are, and again if an edit lets them load.
    Measured(&'a Baseline),
    /// A candidate at this file and line is being tried.
    Trying(&'a str, u32),
    /// A fix leaves only so many tests failing, and others will be tried on top of it.
    Partial(&'a Fix, usize),
    /// A fix passed the trusted tests, and was dropped for this reason.
    Dropped(&'a Fix, &'a str),
    /// A patch passes the whole suite. A better one may follow.
    Found(&'a Repair),
}

/// Why a repair ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// No test fails.
    NothingFails,
    /// There is a patch, and a better one is unlikely.
    Settled,
    /// Every candidate was tried.
    Exhausted,
    /// The time ran out.
    #[default]
    OutOfTime,
}

/// What a repair found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// Why it ended.
    pub end: End,
    /// What the tests do without a patch, unless the time ran out first.
    pub baseline: Option<Baseline>,
    /// The patches that pass the whole suite, the best first.
    pub repairs: Vec<Repair>,
    /// How many candidates were judged, by level and family.
    pub tried: BTreeMap<(Level, String), usize>,
    /// Where the fault may be, the likeliest first.
    pub suspects: Vec<Suspect>,
    /// The fix that left the fewest tests failing, and how many, if it left some.
    pub partial: Option<(Fix, usize)>,
    /// Which file the failing tests run that cannot be edited, and what to do about it.
    pub out_of_reach: Option<String>,
}

impl Report {
    /// How many candidates were judged.
    pub(crate) fn candidates(&self) -> usize {
        self.tried.values().sum()
    }
}

/// What all the parts of one repair share.
#[derive(Clone, Copy)]
struct Context<'a> {
    options: &'a Options,
    clock: &'a Clock,
    on_event: &'a dyn Fn(Event),
}

impl<'a> Context<'a> {
    fn hang_timeout(&self) -> f64 {
        self.wait(PATIENCE)
    }

    fn survey(&self) -> QuickSurvey<'a> {
        QuickSurvey {
            hang_timeout: self.hang_timeout(),
            longest_wait: self.wait(LONGEST_WAIT),
            to_fix: &self.options.to_fix,
        }
    }

    /// No single test may use up the time.
    fn wait(&self, by_default: f64) -> f64 {
        let most = (self.options.max_time / 3).as_secs_f64().max(1.0);
        self.options.test_timeout.unwrap_or(by_default).min(most)
    }
}

/// Searches for patches. The project's own files are only read.
///
/// Once the time has run out, `machine` can do no more work.
pub(crate) fn repair(
    machine: &Machine,
    project: Project,
    options: &Options,
    on_event: &dyn Fn(Event),
) -> Result<Report> {
    let mut report = Report::default();
    let end = Clock::watch(machine, options.max_time, |clock| {
        let context = Context {
            options,
            clock,
            on_event,
        };
        match search::run(
            context,
            &PreparedProject::new(machine, project)?,
            &mut report,
        ) {
            Err(Error::Interrupted) if clock.has_struck() => Ok(End::OutOfTime),
            other => other,
        }
    })?;
    report.repairs.truncate(options.patches());
    Ok(Report { end, ..report })
}
