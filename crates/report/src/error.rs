//! Why a report could not be made.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Files that are not Regraft's to replace are where the report belongs.
    #[error(
        "the report would replace files in {} that Regraft did not write, or that have changed \
         since: {files}. Move or delete them, or choose another folder with --out",
        dir.display()
    )]
    Clash {
        /// The report's folder.
        dir: PathBuf,
        /// The first few of them.
        files: String,
    },
    /// The records contradict each other.
    #[error("the stored results are damaged: {0}; run the experiment again in a new folder")]
    Inconsistent(String),
    /// The style names something that the results do not have.
    #[error("{0}")]
    Style(String),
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
