//! What checking a bug found.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::Display;

/// Why a bug does not reproduce, in the order in which that is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    #[strum(to_string = "its entry cannot be read")]
    Unreadable,
    #[strum(to_string = "its interpreter is missing")]
    NoInterpreter,
    #[strum(to_string = "its source or environment cannot be made")]
    SetUpFails,
    #[strum(to_string = "its fix cannot be used")]
    NoFix,
    #[strum(to_string = "its tests cannot be run")]
    TestsDoNotRun,
    #[strum(to_string = "its tests fail even with the fix")]
    FixFails,
    #[strum(to_string = "its tests are flaky")]
    Flaky,
    #[strum(to_string = "its tests do not fail")]
    NothingFails,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Verdict {
    /// None if it reproduces.
    pub cause: Option<Cause>,
    pub detail: String,
    /// The tests that fail every time, and that the fix passes.
    pub failing: Vec<String>,
    /// At how many levels all its targets can be edited.
    #[serde(default)]
    pub levels: usize,
}

impl Verdict {
    pub(super) fn refused(cause: Cause, detail: String) -> Self {
        Self {
            cause: Some(cause),
            detail,
            ..Self::default()
        }
    }
}

/// A bug that has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Imported {
    pub bug: String,
    /// That of its fault or, if it does not reproduce, of its draft.
    pub path: Option<PathBuf>,
    #[serde(flatten)]
    pub verdict: Verdict,
}
