//! A fault that is not yet written or checked.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::project::AddedFile;
use crate::yaml::quoted;

pub(super) type Files = BTreeMap<PathBuf, AddedFile>;

/// The keys of a fault's file, and any program that goes with it.
#[derive(Debug, Default)]
pub struct Draft {
    lines: Vec<String>,
    /// The faulty program with its tests. Empty if the keys name a `source` and a `fix`.
    pub(super) faulty: Files,
    /// The files of the fixed version that the other lacks or has otherwise.
    pub(super) fixed: Files,
    /// The tests that the collection says show the bug. With none, the fix must pass every test.
    pub named_tests: Vec<String>,
    /// The collection has tests that are wrong. Those that the fix fails are skipped.
    pub has_bad_tests: bool,
}

impl Draft {
    /// Adds a key, whose value is spelt already.
    pub(super) fn key(&mut self, key: &str, value: impl Display) {
        self.lines.push(format!("{key}: {value}"));
    }

    /// Adds a key with a list of texts, unless there is none.
    pub(super) fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl AsRef<Path>>) {
        const WIDTH: usize = 100;
        let items = Vec::from_iter(items.into_iter().map(text));
        match format!("[{}]", items.join(", ")) {
            _ if items.is_empty() => {}
            line if line.len() <= WIDTH => self.key(key, line),
            _ => self
                .lines
                .push(format!("{key}:\n  - {}", items.join("\n  - "))),
        }
    }

    /// Adds `tests` or `held_out`.
    pub(super) fn tests(
        &mut self,
        key: &str,
        runner: &str,
        args: impl IntoIterator<Item = impl AsRef<Path>>,
    ) {
        let args = Vec::from_iter(args.into_iter().map(text)).join(", ");
        self.key(key, format!("{{runner: {runner}, args: [{args}]}}"));
    }

    /// Adds keys as the user wrote them.
    pub(super) fn append(&mut self, yaml: &str) {
        let lines = yaml
            .lines()
            .filter(|it| !["---", "..."].contains(&it.trim_end()));
        self.lines.extend(lines.map(String::from));
    }

    /// The files that go with it, by their paths from its folder of programs.
    pub fn files(&self) -> impl Iterator<Item = (PathBuf, &AddedFile)> {
        let versions = [("faulty", &self.faulty), ("fixed", &self.fixed)].into_iter();
        versions.flat_map(|(name, files)| {
            (files.iter()).map(move |(path, file)| (Path::new(name).join(path), file))
        })
    }

    /// The text of its file, from which `programs` leads to its [`Self::files`].
    pub fn text(&self, id: &str, project: &str, programs: &Path) -> String {
        let mut lines = vec![
            "# Written by `regraft import`.".to_owned(),
            format!("id: {}", quoted(id)),
            format!(
                "project: {}",
                quoted(&project.replace(char::is_control, " "))
            ),
        ];
        if !self.faulty.is_empty() {
            lines.push(format!(
                "source: {{path: {}}}",
                text(programs.join("faulty"))
            ));
            lines.push(format!("fix: {{path: {}}}", text(programs.join("fixed"))));
        }
        [&lines[..], &self.lines].concat().join("\n") + "\n"
    }
}

pub(super) fn text(path: impl AsRef<Path>) -> String {
    quoted(&path.as_ref().to_string_lossy())
}

pub(super) fn file(path: &str, bytes: impl Into<Vec<u8>>) -> (PathBuf, AddedFile) {
    let file = AddedFile {
        bytes: bytes.into(),
        is_executable: false,
    };
    (path.into(), file)
}
