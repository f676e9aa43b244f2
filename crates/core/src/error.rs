//! Broken input or infrastructure. What a candidate does wrong is an outcome, never an error.

use std::fmt::Display;
use std::path::Path;

/// Why Regraft cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The user can mend this; the message names the cause and the remedy.
    #[error("{0}")]
    Input(String),
    /// The machine failed us, as with a full disk.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The work was cancelled, by a signal or because its result is no longer needed.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A fault in one line of a user's file.
    #[doc(hidden)]
    pub fn at_line(path: &Path, line: impl Display, why: impl Display) -> Self {
        Self::Input(format!("{}:{line}: {why}", path.display()))
    }
}

/// A result whose error is Regraft's own.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The end of what a program said, to follow `"\n  "` in a message.
pub fn last_lines(said: &str) -> String {
    const SHOWN: usize = 15;
    let lines = Vec::from_iter(said.lines().filter(|line| !line.trim().is_empty()));
    lines[lines.len().saturating_sub(SHOWN)..].join("\n  ")
}
