//! What a result parser is shown.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

/// The most that is read of a run's result files together, or of one file of weights.
pub const MOST_FILE_BYTES: u64 = 64 << 20;

/// One run of a test command that exited by itself, within its limits.
#[derive(Clone, Debug)]
pub struct TestRun {
    /// Its standard output and error, in the order written. The build's are not included.
    pub output: Vec<u8>,
    /// Its exit code.
    pub exit_code: i32,
    pub(super) root: PathBuf,
    /// Relative to `root`, and sorted.
    written: Vec<PathBuf>,
}

impl TestRun {
    /// A run that wrote no file, with which to test a parser.
    pub fn new(output: impl Into<Vec<u8>>, exit_code: i32) -> Self {
        Self {
            output: output.into(),
            exit_code,
            root: PathBuf::new(),
            written: Vec::new(),
        }
    }

    pub fn with_files(self, root: &Path, written: Vec<PathBuf>) -> Self {
        Self {
            root: root.to_owned(),
            written,
            ..self
        }
    }

    /// The output as text, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.output)
    }

    /// The path and content of each file that this run wrote and `glob` matches, from the
    /// project's root. A report that was there before is never among them. The files last only
    /// until the parser returns.
    ///
    /// # Errors
    ///
    /// If the glob is malformed, or the files cannot be read or exceed 64 MiB together.
    pub fn files(&self, glob: &str) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
        let (mut files, mut total) = (Vec::new(), 0);
        for path in matching(glob, &self.written)? {
            let unreadable = |error| format!("{} cannot be read: {error}", path.display());
            let file = self.root.join(path);
            total += file.metadata().map_err(unreadable)?.len();
            if total > MOST_FILE_BYTES {
                return Err(format!("`{glob}` is larger than the limit of 64 MiB"));
            }
            files.push((path.clone(), std::fs::read(file).map_err(unreadable)?));
        }
        Ok(files)
    }
}

/// The relative `paths` that `glob` names.
pub fn matching<'a>(glob: &str, paths: &'a [PathBuf]) -> Result<Vec<&'a PathBuf>, String> {
    let glob = glob.trim_start_matches("./");
    let pattern =
        Pattern::new(glob).map_err(|error| format!("`{glob}` is not a glob: {}", error.msg))?;
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let is_named = |path: &&PathBuf| pattern.matches_path_with(path, options);
    Ok(paths.iter().filter(is_named).collect())
}
