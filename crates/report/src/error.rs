//! Why a report could not be made.

use std::path::PathBuf;

/// Why a report could not be made, or published results could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A file of published results is malformed.
    #[error("{}:{line}: {problem}", path.display())]
    Published {
        /// The file.
        path: PathBuf,
        /// The line at fault, counting from 1.
        line: u64,
        /// What is wrong, and the remedy.
        problem: String,
    },
    /// The records contradict each other.
    #[error("the stored results are damaged: {0}; run the experiment again in a new folder")]
    Inconsistent(String),
    /// A library failed to aggregate, draw or format.
    #[error("cannot make the report: {0}")]
    Render(String),
}

impl Error {
    /// Keeps other crates' error types out of the public interface.
    pub(crate) fn render(cause: impl std::fmt::Display) -> Self {
        Self::Render(cause.to_string())
    }
}
