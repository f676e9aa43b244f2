//! Why a change in a subject's history gives no fault.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::seeding::account::Discard;

/// The text follows a count of changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    #[strum(to_string = "in a version that does not parse")]
    Unparsed,
    #[strum(to_string = "changing what is defined")]
    Declares,
    #[strum(to_string = "too large")]
    TooLarge,
    #[strum(to_string = "changing only a message")]
    Rewords,
    #[strum(to_string = "changed again since")]
    Overwritten,
    #[strum(to_string = "failing no test that came with it")]
    Untested,
    #[strum(to_string = "changing only the layout")]
    Layout,
    #[strum(to_string = "from a release that has given enough")]
    Surplus,
    #[strum(to_string = "failing a test that is flaky with the fix")]
    Flaky,
    #[strum(to_string = "needing a name or parameter that is not there")]
    MissingName,
    #[strum(to_string = "failing a test that is older")]
    FailsOlderTest,
    /// One for which a seeded fault is discarded too.
    #[serde(untagged)]
    #[strum(to_string = "{0}")]
    Discarded(Discard),
}

/// A change that gave no fault.
#[derive(Serialize)]
pub(crate) struct Dropped {
    /// The release or commit that made it.
    pub version: String,
    /// Where it begins in that version.
    pub file: String,
    pub line: usize,
    pub reason: Reason,
}
