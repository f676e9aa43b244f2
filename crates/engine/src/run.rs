//! What is asked of one run of the tests, and all that comes back.

use std::path::PathBuf;
use std::sync::LazyLock;

use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_core::{Error, last_lines};
use regraft_subject::results::Results;
use serde::{Deserialize, Serialize};

use crate::levers::Levers;
use crate::outcome::Outcome;
use crate::protocol::{FileOutline, Listing, Metered, Observation, Swap, Use, Watch, WatchReport};

/// The id of a test that no runner has, and that passes if all the others load.
pub(crate) const LOADING: &str = "(loading the tests)";
/// The id of a test that passes if, after the last real one, the runner exits with 0. The agent
/// lists it only where a hook, a warning or a custom runner can prevent that.
pub(crate) const ENDING: &str = "(ending the session)";

/// Seconds for loading the tests, before it is known how long that takes.
const LOAD_LIMIT: f64 = 120.0;

/// About what a fork with little to do takes.
pub(crate) const FORK_SECONDS: f64 = 0.005;

pub(crate) static UNEDITED: LazyLock<Variant> = LazyLock::new(Variant::default);

/// A test to run, and what to allow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub id: String,
    /// Seconds.
    pub limit: Option<f64>,
    /// If it hangs or crashes, that is one failure and the other tests go on.
    pub may_not_halt: bool,
    /// If it cannot be loaded, that is one failure and the other tests go on.
    pub may_not_load: bool,
}

impl Case {
    /// One after which the others go on, whatever becomes of it.
    pub(crate) fn tolerant(id: &str, limit: f64) -> Self {
        Self {
            id: id.to_owned(),
            limit: Some(limit),
            may_not_halt: true,
            may_not_load: true,
        }
    }
}

/// What to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunRequest<'a> {
    pub variant: &'a Variant,
    /// How a process that has collected the tests becomes the variant.
    pub swaps: &'a [Swap<'a>],
    /// What the agent does at the calls that have been written into the variant.
    pub watch: Option<&'a Watch>,
    /// How a process that is yet to import the variant can compile it quickly.
    pub outlines: &'a [FileOutline],
    /// With any, the run can only reject, and the agent takes what shortcuts they allow.
    pub levers: Levers,
    /// The checkpoint to fork from.
    pub resume: Option<u32>,
    /// None lists the tests and runs none.
    pub cases: Option<&'a [Case]>,
    pub stop_after: Option<usize>,
    /// Seconds for loading the tests.
    pub load_limit: f64,
    /// Seconds for everything.
    pub total_limit: Option<f64>,
    /// The most seconds for each run of a program that follows one which hung.
    pub limit_after_hang: Option<f64>,
}

impl<'a> RunRequest<'a> {
    /// Loads the unedited program's tests, and runs none.
    pub(crate) fn listing() -> Self {
        Self {
            variant: &UNEDITED,
            swaps: &[],
            watch: None,
            outlines: &[],
            levers: Levers::PLAIN,
            resume: None,
            cases: None,
            stop_after: None,
            load_limit: LOAD_LIMIT,
            total_limit: None,
            limit_after_hang: None,
        }
    }

    /// Runs some tests on the unedited program.
    pub(crate) fn of(cases: &'a [Case]) -> Self {
        Self {
            cases: Some(cases),
            ..Self::listing()
        }
    }

    pub(crate) fn ids(self) -> Option<Vec<&'a str>> {
        Some(self.cases?.iter().map(|it| it.id.as_str()).collect())
    }
}

/// An outcome, with what a survey also wants to know.
#[derive(Debug, Default)]
pub(crate) struct Run {
    pub outcome: Outcome,
    pub listing: Listing,
    pub seen_loading: Observation,
    /// One for each test that ran to its end.
    pub seen_testing: Vec<Observation>,
    pub probes: Vec<u8>,
    pub reports: Vec<WatchReport>,
    pub used: Vec<Use>,
    /// What the agent's runner captured of the tests' output.
    pub printed: Vec<u8>,
    /// All that a test command reported.
    pub reported: Option<Results>,
    pub metered: Metered,
    pub load_seconds: f64,
    /// Load may have lengthened it by more than the clock shows.
    pub disturbed: bool,
    /// A warm process's child was ended by SIGKILL, or could not be forked. The machine may be to
    /// blame for the crash.
    pub killed: bool,
    /// The first of its tests to time out was proven to loop for ever.
    pub is_endless: bool,
    /// It began at a checkpoint within its tests.
    pub was_resumed: bool,
    /// Why a warm process would not run it, unless that was the edit's own doing.
    pub refusal: String,
    /// It was given the machine's own network.
    pub used_network: bool,
    /// Something in it tried to reach a service that its own network lacks.
    pub missed_a_service: bool,
    /// The first place outside its copy that it tried to write to, if that was watched.
    pub refused_write: Option<PathBuf>,
}

impl Run {
    /// One in which no test ran.
    pub(crate) fn ended(ending: Ending, message: String) -> Self {
        let outcome = Outcome {
            ending,
            message,
            ..Outcome::default()
        };
        Self {
            outcome,
            ..Self::default()
        }
    }
}

/// What went wrong in a run, in its own words. Nothing if it passed.
pub(crate) fn said(run: &Run) -> String {
    let outcome = &run.outcome;
    if outcome.passed() && outcome.message.is_empty() {
        return String::new();
    }
    let printed = &run.printed[run.printed.len().saturating_sub(64 << 10)..];
    let streams = [&outcome.output[..], printed].map(String::from_utf8_lossy);
    let errors = outcome.failures().map(|test| &*test.error);
    Vec::from_iter(errors.chain([&*outcome.message, &streams[0], &streams[1]])).join("\n")
}

/// The cause, with the end of what the test runner said.
pub(crate) fn cannot_load(run: &Run) -> Error {
    Error::Input(format!(
        "the tests cannot be loaded; check the interpreter and the test arguments, or the \
         subject's `tests`, `requires` and `pythonpath`:\n  {}",
        last_words(run)
    ))
}

/// The end of what the test runner said, indented.
pub(crate) fn last_words(run: &Run) -> String {
    let output = String::from_utf8_lossy(&run.outcome.output);
    last_lines(&format!("{}\n{}", output.trim_end(), run.outcome.message))
}
