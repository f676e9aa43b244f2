//! The messages between the harness and the agent, one JSON value a line.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use regraft_core::coverage::Location;
use regraft_core::outcome::TestStatus;
use regraft_languages::python::impact::{EditedFunction, Outline};
use regraft_languages::python::terms::{Term, TermId};
use serde::{Deserialize, Serialize};

/// How far a warm process gets before it forks a child for each request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ForkPoint {
    /// The test runner and its plugins are imported, and nothing of the project.
    Imported,
    /// The runner is configured and about to collect, and no target is imported.
    Started,
    /// The tests are collected.
    Collected,
}

/// What a profile charges to each line, with all that the line calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cost {
    /// Seconds.
    Time,
    /// Bytes allocated.
    Memory,
    /// Lines executed.
    Executions,
}

/// What the agent is to measure.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Meter {
    Time,
    Memory,
    Profile(Cost),
}

/// What it has measured.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Metered {
    pub seconds: Option<f64>,
    pub bytes: Option<u64>,
    /// Each with its target, its number and its cost.
    #[serde(default)]
    pub lines: Vec<(usize, u32, f64)>,
}

/// The first message to a process.
#[derive(Debug, Serialize)]
pub(crate) struct Setup<'a> {
    pub runner: &'a str,
    /// For Django, the first is the path of `manage.py`.
    pub args: &'a [String],
    /// None for a process that serves one request itself.
    pub fork_when: Option<ForkPoint>,
    /// The only test files to collect.
    pub files: Option<&'a [String]>,
    pub root: &'a Path,
    /// Where the agent may keep files.
    pub folder: &'a Path,
    /// Folders to put last on the import path.
    pub lent_packages: &'a [PathBuf],
    pub targets: Vec<PathBuf>,
    /// Whether to send [`Event::Observed`].
    pub survey: bool,
    pub meter: Option<Meter>,
    /// Whether to send [`Event::Imported`].
    pub lists_libraries: bool,
    /// To import before the first fork.
    pub libraries: Option<&'a Libraries>,
}

/// The packages from outside the project that collecting imports, and the patterns that it compiles.
/// Only the agent reads them.
pub(crate) type Libraries = serde_json::Value;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Request<'a> {
    /// The tests to run, in order. None asks for the list of all tests, and runs none.
    pub tests: Option<Vec<&'a str>>,
    pub swaps: &'a [Swap<'a>],
    /// Failures after which to run no further test.
    pub stop_after: Option<usize>,
    pub watch: Option<&'a Watch>,
    pub outlines: &'a [FileOutline],
    /// Only which tests fail is wanted, and not where or why.
    pub screening: bool,
    /// Whether the last failure that is wanted may be reported before its test is torn down.
    pub skips_teardown: bool,
    /// Whether to end a test that is proven to loop for ever.
    pub proves_loops: bool,
    /// Report no test. With 0, send [`Event::Scouted`]; otherwise pause at that event.
    pub pause_at: Option<u64>,
    /// The checkpoint to fork from.
    pub resume: Option<u32>,
    /// The checkpoints to end.
    pub forget: Vec<u32>,
}

#[derive(Debug, Serialize)]
pub(crate) struct FileOutline {
    pub file: usize,
    #[serde(flatten)]
    pub outline: Outline,
}

/// A target, and a function's name and first line in it.
pub(crate) type Function = (usize, String, u32);

/// A point in a run of some tests, by the count of calls and returns before it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Moment {
    pub event: u64,
    pub seconds: f64,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Paused {
    pub checkpoint: u32,
    /// The functions that the tests have not yet called, nor taken the code of.
    pub unused: HashSet<Function>,
    /// Of memory that it does not share with the warm process.
    pub bytes: u64,
}

/// What the agent is to do when the variant calls `__regraft_watch__`.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Watch {
    /// Record the variables, and the values of each numbered statement's parts.
    Values {
        terms: Vec<(TermId, Term)>,
        statements: Vec<Vec<(String, TermId)>>,
    },
    Siblings(SiblingWatch),
    /// Repeat the calls of each numbered function in each of its versions.
    Calls {
        sources: Vec<String>,
        /// The name of each, and its source and first line in each version.
        functions: Vec<(String, Vec<(usize, u32)>)>,
        seconds_per_test: f64,
    },
    /// Send [`Event::Used`]. The variant calls nothing.
    Reach,
}

/// Code under the root that the tests use and that no edit changes.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(tag = "how", rename_all = "snake_case")]
pub(crate) enum Use {
    /// They load an extension module.
    Compiled { file: PathBuf },
    /// They load a module through a link out of the root, and may call a function of it.
    Linked {
        file: PathBuf,
        real: PathBuf,
        called: bool,
    },
}

/// Compare the followers' values with the leader's.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SiblingWatch {
    /// The target that holds the call.
    pub file: usize,
    pub terms: Vec<(TermId, Term)>,
    /// The variables whose readers the call passes, in order.
    pub names: Vec<String>,
    pub leader: TermId,
    pub followers: Vec<TermId>,
    pub by_truth: bool,
    /// Processor seconds after which to give up.
    pub budget: f64,
}

/// What a watch has found.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WatchReport {
    Saw(Vec<Sighting>),
    Called(Called),
    Parted(Parting),
    /// The tests are over and cannot have noticed the watch. These followers never differed.
    Agreed {
        followers: Vec<TermId>,
        seconds: f64,
    },
}

/// One call, and what became of it in each version of its function.
#[derive(Debug, Deserialize)]
pub(crate) struct Called {
    pub function: String,
    pub variation: Option<String>,
    pub outcomes: Vec<String>,
}

/// The followers who left the leader at one visit.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Parting {
    /// How many tests were over by then.
    pub finished: usize,
    /// By the value that they had.
    pub groups: Vec<Vec<TermId>>,
    /// The terms that could not be evaluated, parts included.
    pub impure: Vec<TermId>,
}

/// A statement's number, an expression, its type, its value if short, its attributes and methods.
#[derive(Debug, Deserialize)]
pub(crate) struct Sighting(
    pub usize,
    pub String,
    pub String,
    pub Option<String>,
    pub Vec<String>,
    pub Vec<String>,
);

#[derive(Debug, Serialize)]
pub(crate) struct Swap<'a> {
    pub file: usize,
    #[serde(flatten)]
    pub function: &'a EditedFunction,
}

impl Swap<'_> {
    pub(crate) fn place(&self) -> Function {
        (
            self.file,
            self.function.name.clone(),
            self.function.old_line,
        )
    }
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Listing {
    pub tests: Vec<String>,
    /// The files of the modules that collecting imported.
    pub modules: Vec<PathBuf>,
    /// The targets in which a test is collected or written, doctests apart.
    pub holders: BTreeSet<usize>,
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Observation {
    /// A target was opened as text.
    pub read_source: bool,
    /// A target was opened for a traceback or a warning.
    pub quoted_source: bool,
    /// Another process was run, whose reads cannot be seen.
    pub ran_process: bool,
    /// New global names, by target.
    pub globals: Vec<(usize, String)>,
    /// The probes that fired, where several tests share a process.
    pub probes: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Tested {
    pub status: TestStatus,
    pub error: String,
    pub frames: Vec<Location>,
    pub raised_at: String,
    pub test_line: u32,
    pub in_teardown: bool,
    pub spawned: bool,
    pub seconds: f64,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    /// A warm process awaits requests.
    Ready,
    Unforkable {
        reason: String,
    },
    /// The process cannot stand for a fresh one on this variant.
    Declined {
        /// Empty if that is the edit's own doing.
        reason: String,
    },
    Imported {
        /// None if loading them ahead would save little.
        libraries: Option<Libraries>,
    },
    Scouted {
        /// When each function was first called.
        entries: Vec<(Function, Moment)>,
        /// When the tests did something that no checkpoint may follow.
        end: Option<Moment>,
    },
    Paused(Paused),
    /// It has ended.
    Lost {
        checkpoint: u32,
    },
    Listed(Listing),
    /// The requested tests that are not missing will now run, in order.
    Collected {
        missing: Vec<String>,
        errors: Vec<String>,
    },
    Observed(Observation),
    Used(Use),
    Watched {
        report: WatchReport,
    },
    /// Output that the runner captured.
    Printed {
        text: String,
    },
    Tested(Tested),
    Metered(Metered),
    Done,
    /// The child was ended by SIGKILL, or could not be forked.
    Killed,
    /// The child has ended and left processes behind.
    Orphans,
    /// The child and all that it started have ended.
    Exited,
}
