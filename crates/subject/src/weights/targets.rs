//! Finding the targets under the paths that other tools give them.

use std::path::{Component, Path, PathBuf};

use regraft_core::coverage::{FileLines, Location};
use regraft_core::source::SourceFile;

pub struct Targets<'a> {
    /// A copy of the project.
    pub root: &'a Path,
    pub files: &'a [SourceFile],
    pub lines: &'a [FileLines],
}

impl Targets<'_> {
    /// The target that `written` names: from the root of any checkout, or from a folder in it.
    pub(super) fn find(&self, written: &str) -> Option<usize> {
        let paths = self.files.iter().map(|file| Path::new(&file.path));
        if let Some(found) = self.in_project(written) {
            return paths.into_iter().position(|path| path == found);
        }
        let written = plain(written);
        let mut ending = (0..)
            .zip(paths)
            .filter(|(_, path)| path.ends_with(&written));
        let only = ending.next().filter(|_| ending.next().is_none());
        only.filter(|_| written.file_name().is_some())
            .map(|it| it.0)
    }

    /// The longest end of the path that is a file of the project.
    pub(super) fn in_project(&self, written: &str) -> Option<PathBuf> {
        let path = plain(written);
        let ends =
            (0..path.iter().count()).map(|skipped| PathBuf::from_iter(path.iter().skip(skipped)));
        ends.into_iter().find(|end| self.root.join(end).is_file())
    }

    pub(super) fn locate(&self, file: usize, line: u32) -> Result<Location, String> {
        let (path, length) = (&self.files[file].path, self.lines[file].lines);
        match (1..=length).contains(&line) {
            true => Ok(Location { file, line }),
            false => Err(format!(
                "{path} has {length} lines and no line {line}; make this file again from the faulty program"
            )),
        }
    }
}

/// The path without its root, `.` or `..`.
fn plain(written: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in Path::new(&written.replace('\\', "/")).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::ParentDir => drop(path.pop()),
            _ => {}
        }
    }
    path
}
