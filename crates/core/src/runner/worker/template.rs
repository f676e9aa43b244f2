//! A private snapshot of the project, from which every copy is made.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::runner::machine::sandbox::MIB;
use crate::runner::machine::scratch::{OwnedFolder, Scratch};
use crate::{Error, Result};

const MOST_FILES: usize = 100_000;
const MOST_BYTES: u64 = 2048 * MIB;

/// Folders that tools keep for themselves.
const LEFT_OUT: [&str; 11] = [
    ".git",
    ".hg",
    ".svn",
    "__pycache__",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".hypothesis",
    ".tox",
    ".nox",
    "node_modules",
];
/// Files that mark a folder as an environment, a cache or Regraft's own results.
const LEFT_OUT_MARKERS: [&str; 4] = [
    "pyvenv.cfg",
    "conda-meta",
    "CACHEDIR.TAG",
    ".regraft-results",
];

#[derive(Debug)]
enum Kind {
    Folder,
    File,
    Link(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Template {
    folder: OwnedFolder,
    entries: Vec<(PathBuf, Kind)>,
    /// The latest time at which a file was modified.
    pub newest: SystemTime,
    /// Each file and link, from the root and in order, with a hash of its content.
    pub digests: Vec<(PathBuf, blake3::Hash)>,
    /// What first loading the tests compiled, with paths from the root.
    pub bytecode: OnceLock<Vec<(PathBuf, Vec<u8>)>>,
}

impl Template {
    /// `root` is canonical.
    pub(crate) fn new(root: &Path, scratch: &Scratch) -> Result<Self> {
        let folder = scratch.folder()?;
        let entries = list(root, folder.0.parent().unwrap_or(&folder.0))?;
        copy(&entries, root, &folder.0)?;
        let mut digests = Vec::new();
        for (path, kind) in &entries {
            let mut content = blake3::Hasher::new();
            match kind {
                // An empty folder is not in version control, so checkouts differ in having it.
                Kind::Folder => continue,
                Kind::File => content.update_reader(File::open(folder.0.join(path))?)?,
                Kind::Link(target) => content.update(target.as_os_str().as_bytes()),
            };
            digests.push((path.clone(), content.finalize()));
        }
        let modified = |(path, _): &(PathBuf, Kind)| folder.0.join(path).metadata()?.modified();
        let files = entries
            .iter()
            .filter(|(_, kind)| matches!(kind, Kind::File));
        let newest = files.flat_map(modified).max();
        Ok(Self {
            newest: newest.unwrap_or(SystemTime::UNIX_EPOCH),
            folder,
            entries,
            digests,
            bytecode: OnceLock::new(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.0
    }

    /// The files, from the root.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let files = (self.entries.iter()).filter(|(_, kind)| !matches!(kind, Kind::Folder));
        files.map(|(path, _)| path.clone()).collect()
    }

    pub(crate) fn copy_to(&self, destination: &Path) -> io::Result<()> {
        copy(&self.entries, self.path(), destination)?;
        for (path, bytes) in self.bytecode.get().into_iter().flatten() {
            let path = destination.join(path);
            fs_err::create_dir_all(path.parent().unwrap_or(destination))?;
            fs_err::write(path, bytes)?;
        }
        Ok(())
    }
}

fn is_left_out(entry: &DirEntry) -> bool {
    LEFT_OUT.iter().any(|name| entry.file_name() == *name)
        || entry.file_type().is_dir()
            && (LEFT_OUT_MARKERS.iter()).any(|marker| entry.path().join(marker).exists())
}

fn list(root: &Path, scratch: &Path) -> Result<Vec<(PathBuf, Kind)>> {
    let walk = WalkDir::new(root).min_depth(1).sort_by_file_name();
    let (mut entries, mut bytes) = (Vec::new(), 0);
    for entry in (walk.into_iter()).filter_entry(|it| !is_left_out(it) && it.path() != scratch) {
        let entry = entry.map_err(io::Error::from)?;
        let path = entry.path().strip_prefix(root).unwrap_or(entry.path());
        let kind = match entry.file_type() {
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_symlink() => Kind::Link(link_target(root, path)?),
            kind if kind.is_file() => Kind::File,
            _ => continue,
        };
        bytes += entry.metadata().map_err(io::Error::from)?.len();
        entries.push((path.to_owned(), kind));
        if entries.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(Error::Input(format!(
                "{} holds more than {MOST_FILES} files or {} MiB, and each worker needs a copy; \
                 move data and build output out of it",
                root.display(),
                MOST_BYTES / MIB
            )));
        }
    }
    Ok(entries)
}

/// A link into the project must lead into the copy, and any other to where it led before.
fn link_target(root: &Path, link: &Path) -> io::Result<PathBuf> {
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

fn copy(entries: &[(PathBuf, Kind)], from: &Path, to: &Path) -> io::Result<()> {
    fs_err::create_dir_all(to)?;
    entries.iter().try_for_each(|(path, kind)| match kind {
        Kind::Folder => fs_err::create_dir(to.join(path)),
        Kind::File => copy_file(&from.join(path), &to.join(path)),
        Kind::Link(target) => symlink(target, to.join(path)),
    })
}

/// Keeps the modification time, by which a later change is noticed.
pub(crate) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let (mut source, mut destination) = (fs_err::File::open(from)?, fs_err::File::create(to)?);
    let metadata = source.metadata()?;
    io::copy(source.file_mut(), destination.file_mut())?;
    destination.set_permissions(Permissions::from_mode(
        metadata.permissions().mode() | 0o600,
    ))?;
    destination.file().set_modified(metadata.modified()?)
}
