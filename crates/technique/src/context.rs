//! What a technique is given for one trial, and what it gives back.

use std::path::{Path, PathBuf};
use std::time::Duration;

use regraft_core::Result;
use regraft_engine::{Account, Machine, TimeLimit};
use regraft_search::{Options, SearchResult, Task};

/// One trial.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub task: &'a Task,
    pub machine: &'a Machine,
    pub options: &'a Options,
    /// The row's name.
    pub row: &'a str,
    /// The fault's id.
    pub fault: &'a str,
    pub seed: u64,
    pub budget: Option<u64>,
    pub max_time: Option<f64>,
    /// Takes the trial's processor time, if that is measured.
    pub account: Option<&'a Account>,
    /// The files and folders that would give the answer away.
    pub answers: &'a [PathBuf],
    /// Where a model's requests and replies are kept.
    pub replies: &'a Path,
    /// Takes what the user's own program said.
    pub log: &'a Path,
}

impl Context<'_> {
    /// Does `work` at the trial's expense.
    pub(crate) fn charging<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.account {
            Some(account) => account.charging(work),
            None => work(),
        }
    }

    pub(crate) fn charge(&self, seconds: f64) {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.account.iter().for_each(|it| it.add(time));
    }

    /// A program that waits uses no processor time, but must end too. Its tests may mostly sleep.
    pub(crate) fn time_limit(&self, max_time: f64) -> Result<TimeLimit> {
        Ok(TimeLimit {
            processor: max_time,
            waiting: 3.0 * max_time + 10.0 * self.task.suite()?.seconds(),
        })
    }

    /// Whether a file of the user's is a target as it lies on the disk, or one of the answers.
    pub(crate) fn is_answer(&self, file: &Path) -> bool {
        let (project, file) = (self.task.project(), file.canonicalize().unwrap_or_default());
        let is_target = project.targets().iter().any(|it| file.ends_with(&it.path));
        is_target || self.answers.iter().any(|it| file.starts_with(it))
    }

    /// What is left of `max_time`.
    pub(crate) fn seconds_left(&self) -> Option<f64> {
        Some((self.max_time? - self.account?.seconds()).max(0.0))
    }
}

/// How a trial ended.
#[derive(Debug)]
pub struct Finish {
    pub found: SearchResult,
    /// Why nothing was mended, where the search's own end would not say.
    pub shortfall: Option<Shortfall>,
    /// What the user should know of it, in one line that quotes no program's output.
    pub note: String,
    pub usage: Option<Usage>,
}

impl From<SearchResult> for Finish {
    fn from(found: SearchResult) -> Self {
        Self {
            found,
            shortfall: None,
            note: String::new(),
            usage: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    OutOfTime,
    /// It ended with an error, and gave no patch.
    Failed,
    NoPatch,
    /// Its patches do not apply, edit what is no target, or fail the tests.
    Rejected,
}

/// What was asked of a language model.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub requests: u64,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}
