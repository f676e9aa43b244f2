//! Code in a project that no edit can change.

use std::path::{Path, PathBuf};

use crate::folders::{own_entries, own_files};
use crate::test_files::may_hold_tests;

/// A Python file, or a folder of them, that is a link out of the root.
pub struct OutwardLink {
    /// From the root.
    pub path: PathBuf,
    pub real: PathBuf,
}

impl OutwardLink {
    /// Those under `root`, which is canonical, tests and environments apart.
    pub fn find(root: &Path) -> Vec<Self> {
        let is_source =
            |path: &Path| path.extension().is_some_and(|it| it == "py") && !may_hold_tests(path);
        let links = own_entries(root, usize::MAX).filter(|entry| entry.path_is_symlink());
        let links = links.filter_map(|entry| {
            let path = entry.path().strip_prefix(root).ok()?.to_owned();
            let real = entry.path().canonicalize().ok()?;
            let holds_source = || own_files(&real, 2).any(|file| is_source(&path.join(file)));
            let is_code = || match real.is_dir() {
                true => !real.join("bin/python").exists() && holds_source(),
                false => is_source(&path),
            };
            (!real.starts_with(root) && is_code()).then_some(Self { path, real })
        });
        links.collect()
    }

    /// Why it is not edited, and what to do.
    pub fn explain(&self, root: &Path) -> String {
        let holder = root.ancestors().find(|it| self.real.starts_with(it));
        format!(
            "{} is a link to {}, outside the project's root, and so is never edited. If the bug may \
             be there, replace the link by a copy, or give Regraft the folder that holds both, {}, \
             and name the tests after `--`",
            self.path.display(),
            self.real.display(),
            holder.unwrap_or(root).display()
        )
    }
}

/// Whether there is a module of machine code under `root`.
pub fn has_compiled_module(root: &Path) -> bool {
    own_files(root, usize::MAX).any(|path| path.extension().is_some_and(|it| it == "so"))
}
