//! What the text of a project says about a failing test, where running it cannot.
//!
//! A test that fails early never gets to the code that depends on a line's number or an earlier test.

use std::path::{Path, PathBuf};

use regraft_core::coverage::LineSet;
use regraft_core::source::SourceFile;
use regraft_core::text::{Lines, identifiers};

use crate::project::PreparedProject;

const LINE_NUMBERS: &[&str] = &[
    "f_lineno",
    "tb_lineno",
    "co_firstlineno",
    "getframeinfo",
    "extract_stack",
    "extract_tb",
];

/// The project's Python files.
pub(super) struct Sources<'a> {
    pub targets: &'a [SourceFile],
    others: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Sources<'a> {
    pub(super) fn read(project: &'a PreparedProject) -> Self {
        let targets = project.targets();
        let others = project.snapshot.files().into_iter().filter(|path| {
            path.extension().is_some_and(|it| it == "py")
                && !targets.iter().any(|it| Path::new(&it.path) == path)
        });
        let read = |path: PathBuf| Some((path.clone(), project.read(&path)?));
        Self {
            targets,
            others: others.filter_map(read).collect(),
        }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let others = self.others.iter().map(|(_, text)| &text[..]);
        self.targets.iter().map(|it| &it.bytes[..]).chain(others)
    }

    /// Whether a test's own module reads the number of a line, or any of the `lines` that it runs.
    pub(super) fn reads_line_numbers(&self, id: &str, lines: &LineSet) -> bool {
        let run = (0..self.targets.len()).flat_map(|file| self.lines_of(file, lines));
        (self.modules_named_in(id).chain(run)).any(|text| mentions(text, LINE_NUMBERS))
    }

    pub(super) fn modules_named_in(&self, id: &str) -> impl Iterator<Item = &[u8]> {
        let is_named = |path: &Path| {
            id.split(['/', '.'])
                .any(|it| path.file_stem() == Some(it.as_ref()))
        };
        let named = self.others.iter().filter(move |(path, _)| is_named(path));
        named.map(|(_, text)| &text[..])
    }

    /// The text of those of `lines` that are in one target.
    fn lines_of(&self, file: usize, lines: &LineSet) -> Vec<&[u8]> {
        let numbers = Vec::from_iter(lines.iter().filter(|it| it.file == file));
        if numbers.is_empty() {
            return Vec::new();
        }
        let text = &self.targets[file].bytes;
        let lines = Lines::new(text);
        let spans = (numbers.iter()).filter_map(|it| lines.spans().get(it.line as usize - 1));
        spans.map(|span| &text[span.clone()]).collect()
    }
}

pub(super) fn mentions(text: &[u8], words: &[impl AsRef<[u8]>]) -> bool {
    identifiers(text).any(|(name, _)| words.iter().any(|word| word.as_ref() == name))
}
