//! A private snapshot of the project, from which every view and copy is made.
//!
//! It pins the project's files, so the user can go on editing them during a run.

use std::collections::BTreeMap;
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parking_lot::RwLock;
use regraft_core::{Error, Result};
use regraft_sandbox::{LEAST_FREE, MIB, OwnedFolder, Scratch};
use regraft_subject::folders::{belongs_to_a_tool, is_cache, link_target};
use regraft_subject::project::{AddedFile, Alterations, Project};
use walkdir::WalkDir;

const MOST_FILES: usize = 100_000;
const MOST_BYTES: u64 = 2048 * MIB;

#[derive(Debug)]
enum EntryKind {
    Folder,
    File,
    /// With where it must lead in a copy.
    Link(PathBuf),
    /// A tool's folder, a socket, or something that cannot be read. The snapshot has only an empty
    /// entry, over which a view shows the real one. A copy lacks it.
    Unpinned,
}

#[derive(Debug)]
pub(crate) struct Snapshot {
    folder: OwnedFolder,
    entries: Vec<(PathBuf, EntryKind)>,
    /// The links to files of the project, each with its file. All paths are from the root.
    links: Vec<(PathBuf, PathBuf)>,
    /// The size of a copy.
    pub bytes: u64,
    /// The latest time at which a file was modified.
    pub newest: SystemTime,
    /// Each file and link, from the root and in order, with a hash of its content.
    pub digests: Vec<(PathBuf, blake3::Hash)>,
    /// What workers have compiled of its files, by path from the root.
    pub bytecode: RwLock<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Snapshot {
    /// The project's root is canonical.
    pub(crate) fn new(project: &Project, scratch: &Scratch) -> Result<Self> {
        let (root, alterations) = (&*project.root, &project.alterations);
        let folder = scratch.folder()?;
        let (entries, bytes) = list(root, folder.0.parent().unwrap_or(&folder.0))?;
        let entries = altered(entries, alterations)?;
        if let Some(shortage) = scratch.shortage(bytes + LEAST_FREE) {
            return Err(io::Error::new(io::ErrorKind::StorageFull, shortage).into());
        }
        let (mut digests, mut links, mut newest) = (Vec::new(), Vec::new(), SystemTime::UNIX_EPOCH);
        for (path, kind) in &entries {
            let (from, to) = (root.join(path), folder.0.join(path));
            match kind {
                EntryKind::File => {
                    match alterations.added.get(path) {
                        Some(file) => write_added(file, &to)?,
                        None => copy_entry(&from, &to)?,
                    }
                    let copy = File::open(to)?;
                    newest = newest.max(copy.metadata()?.modified()?);
                    digests.push((
                        path.clone(),
                        blake3::Hasher::new().update_reader(copy)?.finalize(),
                    ));
                }
                EntryKind::Link(target) => {
                    copy_entry(&from, &to)?;
                    links.extend(real_path(root, path).map(|real| (path.clone(), real)));
                    digests.push((path.clone(), blake3::hash(target.as_os_str().as_bytes())));
                }
                EntryKind::Folder if !from.is_dir() => fs_err::create_dir(to)?,
                EntryKind::Unpinned if !from.is_dir() => fs_err::write(to, "")?,
                // It has no digest: an empty folder is not in version control, so checkouts differ.
                EntryKind::Folder | EntryKind::Unpinned => copy_folder(&from, &to)?,
            }
        }
        Ok(Self {
            links,
            newest,
            folder,
            entries,
            bytes,
            digests,
            bytecode: RwLock::default(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.0
    }

    /// The files, from the root.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.digests.iter().map(|(path, _)| path.clone()).collect()
    }

    /// Whether it has an entry at `path` from the root. No link lies on the way to one.
    pub(crate) fn has(&self, path: &Path) -> bool {
        (self.entries.binary_search_by(|it| it.0.as_path().cmp(path))).is_ok()
    }

    /// The entries that a view shows as they are at the time, from the root.
    pub(crate) fn unpinned(&self) -> impl Iterator<Item = &PathBuf> {
        let unpinned = self
            .entries
            .iter()
            .filter(|it| matches!(it.1, EntryKind::Unpinned));
        unpinned.map(|(path, _)| path)
    }

    /// The links by which the `file` can be imported under another name.
    pub(crate) fn links_to(&self, file: &Path) -> impl Iterator<Item = &PathBuf> {
        let links = self.links.iter().filter(move |(_, real)| real == file);
        links.map(|(link, _)| link)
    }

    /// Whether the file at `path` from the root holds just these bytes.
    pub(crate) fn holds(&self, path: &Path, bytes: &[u8]) -> bool {
        let found = self.digests.binary_search_by(|it| it.0.as_path().cmp(path));
        found.is_ok_and(|at| self.digests[at].1 == blake3::hash(bytes))
    }

    pub(crate) fn copy_to(&self, destination: &Path) -> io::Result<()> {
        fs_err::create_dir_all(destination)?;
        self.entries.iter().try_for_each(|(path, kind)| match kind {
            EntryKind::Folder => copy_folder(&self.path().join(path), &destination.join(path)),
            EntryKind::File => copy_entry(&self.path().join(path), &destination.join(path)),
            EntryKind::Link(target) => symlink(target, destination.join(path)),
            EntryKind::Unpinned => Ok(()),
        })
    }
}

/// Where `path` leads, from the root, unless that is outside it.
fn real_path(root: &Path, path: &Path) -> Option<PathBuf> {
    let real = root.join(path).canonicalize().ok()?;
    real.strip_prefix(root).ok().map(Path::to_owned)
}

/// Where a target is written, from the root and through no link. One that is itself a link to the
/// outside takes that link's place.
pub(crate) fn target_path(root: &Path, target: &str) -> Result<PathBuf> {
    let path = Path::new(target);
    let beside = || Some(real_path(root, path.parent()?)?.join(path.file_name()?));
    real_path(root, path).or_else(beside).ok_or_else(|| {
        Error::Input(format!(
            "the target {target} is behind a link that leaves the project; make the root a folder \
             that holds both"
        ))
    })
}

/// The entries in order, and their size.
fn list(root: &Path, scratch: &Path) -> Result<(Vec<(PathBuf, EntryKind)>, u64)> {
    let mut walk = WalkDir::new(root)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let (mut entries, mut bytes) = (Vec::new(), 0);
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(io::Error::from)?;
        let (real, kind) = (entry.path(), entry.file_type());
        let path = real.strip_prefix(root).unwrap_or(real);
        let is_pinned = || {
            let is_readable =
                || File::open(real).is_ok() && (kind.is_file() || real.join(".").exists());
            (kind.is_dir() || kind.is_file())
                && real != scratch
                && !belongs_to_a_tool(&entry)
                && is_readable()
        };
        let taken = match kind {
            _ if is_cache(&entry) => None,
            _ if kind.is_symlink() => Some(EntryKind::Link(link_target(root, path)?)),
            _ if !is_pinned() => Some(EntryKind::Unpinned),
            _ if kind.is_dir() => Some(EntryKind::Folder),
            _ => Some(EntryKind::File),
        };
        match taken {
            Some(EntryKind::File) => bytes += entry.metadata().map_err(io::Error::from)?.len(),
            None | Some(EntryKind::Unpinned) if kind.is_dir() => walk.skip_current_dir(),
            _ => {}
        }
        entries.extend(taken.map(|kind| (path.to_owned(), kind)));
        if entries.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(Error::Input(format!(
                "{} holds more than {MOST_FILES} files or {} MiB, and Regraft takes a snapshot of \
                 them; move data out of it, and link to it",
                root.display(),
                MOST_BYTES / MIB
            )));
        }
    }
    Ok((entries, bytes))
}

/// The entries, still in order, less what is removed and with what is added.
fn altered(
    entries: Vec<(PathBuf, EntryKind)>,
    alterations: &Alterations,
) -> Result<Vec<(PathBuf, EntryKind)>> {
    let mut entries = BTreeMap::from_iter(entries);
    entries.retain(|path, _| !path.ancestors().any(|it| alterations.removed.contains(it)));
    for path in alterations.added.keys() {
        // A link on the way would lead the write out of the snapshot.
        for folder in path.ancestors().skip(1).filter(|it| it.parent().is_some()) {
            let kind = entries
                .entry(folder.to_owned())
                .or_insert(EntryKind::Folder);
            if !matches!(kind, EntryKind::Folder) {
                return Err(Error::Input(format!(
                    "{} cannot be put in the project, where {} is no ordinary folder",
                    path.display(),
                    folder.display()
                )));
            }
        }
        if let Some(EntryKind::Folder) = entries.insert(path.clone(), EntryKind::File) {
            entries.retain(|other, _| other == path || !other.starts_with(path));
        }
    }
    Ok(Vec::from_iter(entries))
}

fn write_added(file: &AddedFile, to: &Path) -> io::Result<()> {
    fs_err::write(to, &file.bytes)?;
    let mode = if file.is_executable { 0o755 } else { 0o644 };
    fs_err::set_permissions(to, Permissions::from_mode(mode))
}

/// Makes an empty folder with the mode of another, and leave to fill it.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs_err::create_dir(to)?;
    let mode = fs_err::metadata(from)?.permissions().mode();
    fs_err::set_permissions(to, Permissions::from_mode(mode | 0o700))
}

/// Copies a file or a link. A file keeps its modification time, by which a later change is noticed.
pub(crate) fn copy_entry(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = fs_err::symlink_metadata(from)?;
    if metadata.is_symlink() {
        return symlink(fs_err::read_link(from)?, to);
    } else if !metadata.is_file() {
        return Err(io::Error::other(format!(
            "{} is not a file",
            from.display()
        )));
    }
    let (mut source, mut destination) = (fs_err::File::open(from)?, fs_err::File::create_new(to)?);
    io::copy(source.file_mut(), destination.file_mut())?;
    destination.set_permissions(Permissions::from_mode(
        metadata.permissions().mode() | 0o400,
    ))?;
    destination.file().set_modified(metadata.modified()?)
}
