//! Some of a source's files, named by one path or glob.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use regraft_core::Result;
use regraft_core::file::read_at_most;

use crate::folders::kept_files;
use crate::project::AddedFile;
use crate::targets::inside;
use crate::yaml::Node;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// A file, a folder or a glob of either, from a source's root.
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    path: PathBuf,
    glob: Option<Pattern>,
}

impl Selection {
    /// None if `text` could lead out of the source.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let path = inside(text)?;
        let glob = text
            .contains(['*', '?', '['])
            .then(|| Pattern::new(&path.to_string_lossy()));
        let glob = glob.and_then(Result::ok);
        Some(Self { path, glob })
    }

    pub(crate) fn read(node: &Node) -> Result<Self> {
        Self::new(node.word()?)
            .ok_or_else(|| node.expected("a path or glob inside the source, relative to its top"))
    }

    /// Just the file or folder at `path`.
    pub(crate) fn of_path(path: &Path) -> Self {
        let path = path.to_owned();
        Self { path, glob: None }
    }

    /// The file or folder of its own that `file` is or lies in.
    pub(crate) fn top_of<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let is_matched = |path: &Path| {
            let is_named = path.file_name().is_some();
            is_named && (self.glob.as_ref()).is_some_and(|it| it.matches_path_with(path, options))
        };
        (file
            .ancestors()
            .filter(|it| *it == self.path || is_matched(it)))
        .last()
    }

    pub(crate) fn holds(&self, file: &Path) -> bool {
        self.top_of(file).is_some()
    }

    /// Whether all that it names lies at or under `path`.
    pub(crate) fn is_in(&self, path: &Path) -> bool {
        self.path.starts_with(path)
    }

    /// Its files under `root`, by their paths from there.
    pub(crate) fn read_under(&self, root: &Path) -> Result<BTreeMap<PathBuf, AddedFile>> {
        let is_plain = |part: &&std::ffi::OsStr| !part.to_string_lossy().contains(['*', '?', '[']);
        let start = PathBuf::from_iter(self.path.iter().take_while(is_plain));
        let paths = match root.join(&start) {
            folder if folder.is_dir() => {
                Vec::from_iter(kept_files(&folder)?.iter().map(|it| start.join(it)))
            }
            _ => vec![start],
        };
        let mut files = BTreeMap::new();
        for path in paths.into_iter().filter(|it| self.holds(it)) {
            let real = root.join(&path);
            if let Some(metadata) = real.metadata().ok().filter(|it| it.is_file()) {
                let file = AddedFile {
                    bytes: read_at_most(&real, MAX_FILE_BYTES)?,
                    is_executable: metadata.permissions().mode() & 0o100 != 0,
                };
                files.insert(path, file);
            }
        }
        Ok(files)
    }
}
