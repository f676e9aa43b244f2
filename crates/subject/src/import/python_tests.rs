//! The Python tests among the files of a plain folder, and how to run them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::draft::{Draft, Files, text};
use crate::project::AddedFile;
use crate::test_files::text_needs_pytest;

/// Whether a file or folder has a name such as `held_out`, `Hidden-Tests` or `test_hidden.py`.
pub(super) fn is_held_out(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.to_lowercase().replace(['_', '-', ' '], "");
    ["heldout", "hidden"].contains(&&*stem.replace("tests", "").replace("test", ""))
}

/// The modules of tests among some files.
pub(super) struct PythonTests {
    paths: BTreeSet<PathBuf>,
    pub needs_pytest: bool,
}

impl PythonTests {
    pub(super) fn among<'a>(files: impl IntoIterator<Item = (&'a PathBuf, &'a AddedFile)>) -> Self {
        let is_module = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.strip_suffix(".py").is_some_and(|stem| {
                let is_whole = ["test", "tests"].contains(&stem) || is_held_out(path);
                is_whole || stem.starts_with("test_") || stem.ends_with("_test")
            })
        };
        let modules = Vec::from_iter(files.into_iter().filter(|(path, _)| is_module(path)));
        Self {
            needs_pytest: modules
                .iter()
                .any(|(_, file)| text_needs_pytest(&file.bytes)),
            paths: modules.into_iter().map(|(path, _)| path.clone()).collect(),
        }
    }

    fn runner(&self) -> &'static str {
        if self.needs_pytest {
            "pytest"
        } else {
            "unittest"
        }
    }

    /// As `tests`. None if there is no test.
    pub(super) fn write(&self, draft: &mut Draft) -> Option<()> {
        (!self.paths.is_empty()).then(|| draft.tests("tests", self.runner(), &self.paths))
    }

    /// As `held_out`, with the files and folders to hide.
    pub(super) fn write_held_out(&self, tops: &BTreeSet<PathBuf>, draft: &mut Draft) -> Option<()> {
        let tops = Vec::from_iter(tops.iter().map(text)).join(", ");
        let args = Vec::from_iter(self.paths.iter().map(text)).join(", ");
        let value = format!(
            "{{runner: {}, args: [{args}], files: [{tops}]}}",
            self.runner()
        );
        (!self.paths.is_empty()).then(|| draft.key("held_out", value))
    }

    /// Those of their folders that are no package, and from which they may import a helper.
    pub(super) fn plain_folders(&self, files: &Files) -> BTreeSet<&Path> {
        let folders = self.paths.iter().filter_map(|it| it.parent());
        let is_plain = |folder: &&Path| {
            let has = |path: &PathBuf| path.parent() == Some(*folder) && !self.paths.contains(path);
            folder.parent().is_some()
                && !files.contains_key(&folder.join("__init__.py"))
                && files.keys().any(has)
        };
        folders.filter(is_plain).collect()
    }
}
