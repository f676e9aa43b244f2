//! A copy of the project, for where there is no view.

use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::layout::neighbourhood;
use crate::project::PreparedProject;

/// A folder with more entries, such as `/tmp`, is no part of the project.
const MOST_NEIGHBOURS: usize = 500;

/// Makes a copy in `folder`, and returns its root.
///
/// Where candidates cannot write through a link, links stand for what is around the project and
/// for what is not copied. Tests can then ask git and read `../data`.
pub(super) fn copy_project(project: &PreparedProject, folder: &Path) -> io::Result<PathBuf> {
    let (root, snapshot) = (&project.root, &project.snapshot);
    let is_linked = project.sandbox().protections().confines_writes();
    let top = neighbourhood(root).filter(|_| is_linked);
    // The root may itself be a package, whose name matters.
    let inside = top.and_then(|top| root.strip_prefix(top).ok());
    let copy = folder.join(
        inside
            .or(root.file_name().map(Path::new))
            .unwrap_or("project".as_ref()),
    );
    snapshot.copy_to(&copy)?;
    // Hypothesis and build tools must be able to write to their caches.
    let unpinned = snapshot.unpinned().filter(|it| {
        is_linked && !it.ends_with(".hypothesis") && !root.join(it).join("CACHEDIR.TAG").exists()
    });
    for path in unpinned {
        symlink(root.join(path), copy.join(path))?;
    }
    let levels = inside.map_or(0, |it| it.iter().count());
    for (real, copied) in root.ancestors().zip(copy.ancestors()).take(levels) {
        let entries = real
            .with_file_name("")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let entries = Vec::from_iter(entries.take(MOST_NEIGHBOURS + 1));
        for entry in entries
            .iter()
            .filter(|it| entries.len() <= MOST_NEIGHBOURS && it.path() != real)
            .filter(|it| project.concealed().all(|path| path != it.path()))
        {
            symlink(entry.path(), copied.with_file_name(entry.file_name()))?;
        }
    }
    Ok(copy)
}
