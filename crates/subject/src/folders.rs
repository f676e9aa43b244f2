//! Which of the things under a project's root are the project's own.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// What tools can make again, and candidates must not find stale.
const CACHES: [&str; 4] = ["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"];
/// Folders that tools keep for themselves.
const TOOL_FOLDERS: [&str; 7] = [
    ".hypothesis",
    ".git",
    ".hg",
    ".svn",
    ".tox",
    ".nox",
    "node_modules",
];
/// Files that mark a folder as an environment, a cache or Regraft's own results.
const TOOL_MARKERS: [&str; 4] = [
    "pyvenv.cfg",
    "conda-meta",
    "CACHEDIR.TAG",
    ".regraft-results",
];

pub fn is_cache(entry: &DirEntry) -> bool {
    CACHES.iter().any(|name| entry.file_name() == *name)
}

pub fn belongs_to_a_tool(entry: &DirEntry) -> bool {
    TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name)
        || entry.file_type().is_dir()
            && (TOOL_MARKERS.iter()).any(|marker| entry.path().join(marker).exists())
}

/// The project's own files down to `depth`, from its root and in order.
pub(crate) fn own_files(root: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    own_entries(root, depth)
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| Some(entry.path().strip_prefix(root).ok()?.to_owned()))
}

/// As [`own_files`], with folders and links. No link is followed.
pub(crate) fn own_entries(root: &Path, depth: usize) -> impl Iterator<Item = DirEntry> {
    WalkDir::new(root)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry))
        .flatten()
}

/// The files and links under `root`, hidden ones too, but for those of tools. Paths are from the root.
pub(crate) fn kept_files(root: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let mut files = BTreeSet::new();
    for entry in entries.filter_entry(|it| !is_cache(it) && !belongs_to_a_tool(it)) {
        let entry = entry?;
        if entry.file_type().is_file() || entry.path_is_symlink() {
            files.extend(entry.path().strip_prefix(root).map(Path::to_owned));
        }
    }
    Ok(files)
}

/// A link into the project must lead into the copy, and any other to where it led before.
pub fn link_target(root: &Path, link: &Path) -> io::Result<PathBuf> {
    let Ok(target) = root.join(link).canonicalize() else {
        return fs_err::read_link(root.join(link));
    };
    Ok(match target.strip_prefix(root) {
        Ok(inside) => {
            let up: PathBuf = link.iter().skip(1).map(|_| "..").collect();
            Path::new(".").join(up).join(inside)
        }
        Err(_) => target,
    })
}

/// Nobody looks for source or tests in a hidden folder either.
pub(crate) fn is_passed_over(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
    entry.file_type().is_dir() && (is_hidden || is_cache(entry) || belongs_to_a_tool(entry))
}

/// The way from the folder `from` to `to`, which is `.` if they are the same. Both are canonical.
pub fn relative(to: &Path, from: &Path) -> PathBuf {
    let shared = to.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let same = (to == from).then_some(Component::CurDir);
    up.chain(to.components().skip(shared)).chain(same).collect()
}

/// The canonical path that `path` has, or would have once its folders were made.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(component),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    Ok(resolved)
}
