//! One folder that tests can write to, and the undoing of what they wrote.
//!
//! Under an overlay, the upper folder lists all that a run changed, so nothing else is looked at.
//! In a copy the whole folder is compared.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use regraft_sandbox::{BLOCK, remove, remove_if_there};
use walkdir::WalkDir;

use super::exchange::{INPUT, PROBES};
use super::stamp::Stamp;
use crate::project::snapshot::copy_entry;

const BYTECODE: &str = "__pycache__";
pub(super) const OUTPUT: &str = "regraft-output";

#[derive(Debug)]
pub(super) struct Layer {
    /// Its path as the tests know it.
    pub at: PathBuf,
    /// Where the harness changes it.
    pub merged: PathBuf,
    /// Where all that was written to it can be read: an overlay's upper folder, or else `merged`.
    upper: PathBuf,
    /// Where untouched files can be had again.
    original: Option<PathBuf>,
    /// The state to which `clean` returns, by path within the layer.
    stamps: HashMap<PathBuf, Stamp>,
    /// Whether `clean` has had anything to undo.
    was_dirty: bool,
}

impl Layer {
    pub(super) fn new(
        at: PathBuf,
        merged: PathBuf,
        upper: PathBuf,
        original: Option<PathBuf>,
    ) -> Self {
        Self {
            at,
            merged,
            upper,
            original,
            stamps: HashMap::new(),
            was_dirty: false,
        }
    }

    /// A folder that is the same to the tests and to the harness.
    pub(super) fn plain(folder: PathBuf, original: Option<PathBuf>) -> Self {
        Self::new(folder.clone(), folder.clone(), folder, original)
    }

    /// Bytecode is left alone, as a user's would be.
    fn walk(&self) -> impl Iterator<Item = (PathBuf, Stamp)> {
        let entries = WalkDir::new(&self.upper).sort_by_file_name().into_iter();
        let entries = entries
            .filter_entry(|it| !is_untracked(it.file_name()))
            .flatten();
        entries.filter_map(|entry| {
            let path = entry.path().strip_prefix(&self.upper).ok()?.to_owned();
            Some((path, Stamp::new(&entry.metadata().ok()?)))
        })
    }

    /// Takes the present state as the clean one.
    pub(super) fn remember(&mut self) {
        self.stamps = self.walk().collect();
    }

    /// Takes the present state of one file, and of the folders above it, as the clean one.
    pub(super) fn remember_file(&mut self, path: &Path) {
        for path in path.ancestors() {
            let stamp = Stamp::of(&self.upper.join(path));
            self.stamps
                .extend(stamp.map(|stamp| (path.to_owned(), stamp)));
        }
    }

    /// The files that were written since it was clean, in order.
    pub(super) fn written(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.walk().filter(|(_, stamp)| stamp.is_file());
        files.filter_map(|(path, stamp)| (self.stamps.get(&path) != Some(&stamp)).then_some(path))
    }

    /// The compiled modules in it.
    pub(super) fn bytecode(&self) -> impl Iterator<Item = PathBuf> {
        let files = WalkDir::new(&self.upper).into_iter().flatten();
        files
            .filter(|it| it.file_type().is_file())
            .filter_map(|file| {
                let path = file.path().strip_prefix(&self.upper).ok()?;
                path.parent()?.ends_with(BYTECODE).then(|| path.to_owned())
            })
    }

    pub(super) fn bytes(&self) -> u64 {
        let entries = WalkDir::new(&self.upper).into_iter().flatten();
        (entries.filter_map(|entry| Some(entry.metadata().ok()?.size().max(BLOCK)))).sum()
    }

    pub(super) fn clean_bytes(&self) -> u64 {
        self.stamps
            .values()
            .map(|stamp| stamp.size.max(BLOCK))
            .sum()
    }

    /// Undoes what was written, and says if anything was. On failure the layer must be thrown away.
    pub(super) fn clean(&mut self) -> io::Result<bool> {
        // An overlay that the system refused is shown read-only, and so has nothing to undo.
        if !self.stamps.is_empty() && self.clean_entry(Path::new(""))? < self.stamps.len() {
            let gone = self
                .stamps
                .keys()
                .filter(|it| Stamp::of(&self.upper.join(it)).is_none());
            for path in Vec::from_iter(gone.cloned()) {
                self.restore(&path)?;
            }
        }
        Ok(std::mem::take(&mut self.was_dirty))
    }

    /// Returns how many entries it leaves, which all have stamps. It follows no link, so that it
    /// stays within the layer.
    fn clean_entry(&mut self, path: &Path) -> io::Result<usize> {
        let now = Stamp::new(&self.upper.join(path).symlink_metadata()?);
        let known = self.stamps.get(path).copied();
        let Some(before) = known.or_else(|| self.beneath(path)) else {
            self.remove(path)?;
            return Ok(0);
        };
        if !now.is_folder() || !before.is_folder() {
            if known != Some(now) {
                self.restore(path)?;
            }
            return Ok(1);
        }
        if known != Some(now) {
            if now.mode != before.mode || hides_lower_folder(&self.upper.join(path)) {
                return Err(beyond_repair(path));
            }
            self.stamps.insert(path.to_owned(), now);
        }
        let names = self
            .upper
            .join(path)
            .read_dir()?
            .map(|entry| Ok(entry?.file_name()));
        let mut left = 1;
        for name in names.collect::<io::Result<Vec<_>>>()? {
            if !is_untracked(&name) {
                left += self.clean_entry(&path.join(name))?;
            }
        }
        Ok(left)
    }

    /// What an overlay showed at `path` before anything was written there.
    fn beneath(&self, path: &Path) -> Option<Stamp> {
        let lower = self
            .original
            .as_ref()
            .filter(|_| self.upper != self.merged)?;
        Stamp::of(&lower.join(path))
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        self.was_dirty = true;
        let path = self.merged.join(path);
        remove_bytecode(&path)?;
        remove_if_there(&path)
    }

    fn restore(&mut self, path: &Path) -> io::Result<()> {
        let stamp = self.stamps.get(path);
        let is_clean = |it: &PathBuf| stamp.is_none_or(|stamp| stamp.is_copy_of(it));
        let original = self.original.as_ref().map(|it| it.join(path));
        let original = original
            .filter(is_clean)
            .ok_or_else(|| beyond_repair(path))?;
        self.remove(path)?;
        copy_entry(&original, &self.merged.join(path))?;
        self.remember_file(path);
        Ok(())
    }
}

fn beyond_repair(path: &Path) -> io::Error {
    io::Error::other(format!("{} changed", path.display()))
}

fn is_untracked(name: &OsStr) -> bool {
    [BYTECODE, PROBES, INPUT, OUTPUT]
        .iter()
        .any(|it| name == *it)
}

/// Whether it was removed from an overlay and made again, and so no longer shows what it held.
fn hides_lower_folder(upper: &Path) -> bool {
    xattr::get(upper, "user.overlay.opaque").is_ok_and(|it| it.is_some_and(|it| it == b"y"))
}

/// The source of the compiled module at `path`.
pub(super) fn source_of(path: &Path) -> Option<PathBuf> {
    let (module, _) = path.file_name()?.to_str()?.split_once('.')?;
    Some(path.parent()?.with_file_name(format!("{module}.py")))
}

/// Bytecode records only the size and the second of its source, which edits often share.
pub(super) fn remove_bytecode(source: &Path) -> io::Result<()> {
    let prefix = format!("{}.", source.file_stem().unwrap_or_default().display());
    let folder = source.with_file_name(BYTECODE);
    // A candidate may have put a link there.
    if Stamp::of(&folder).is_some_and(Stamp::is_folder) {
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                remove(&entry.path())?;
            }
        }
    }
    Ok(())
}
