//! The temporary folder that holds all of one run's files.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::limits::MIB;
use super::room::{LEAST_FREE, Room, free_bytes};

const PREFIX: &str = "regraft-run-";
const LOCK: &str = "lock";

#[derive(Debug)]
pub struct Scratch {
    root: OwnedFolder,
    made: AtomicU64,
    pub room: Arc<Room>,
    _lock: File,
}

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let parent = fs_err::canonicalize(std::env::temp_dir())?;
        let made = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(&parent)?;
        let root = OwnedFolder(made.keep());
        // Locked before it has its name, so that no other run takes the folder for abandoned.
        let unnamed = root.0.join("unnamed");
        let lock = File::create(&unnamed)?;
        lock.lock()?;
        fs_err::rename(unnamed, root.0.join(LOCK))?;
        remove_abandoned(&parent, lock.metadata()?.uid());
        let scratch = Self {
            room: Room::new(free_bytes(&root.0)).into(),
            root,
            made: AtomicU64::new(0),
            _lock: lock,
        };
        if let Some(shortage) = scratch.shortage(LEAST_FREE) {
            return Err(io::Error::new(io::ErrorKind::StorageFull, shortage));
        }
        Ok(scratch)
    }

    /// What to tell the user, if fewer bytes are free than are `needed`.
    pub fn shortage(&self, needed: u64) -> Option<String> {
        let (free, root) = (free_bytes(&self.root.0), &self.root.0);
        (free < needed).then(|| {
            format!(
                "the temporary folder {} has only {} MiB free, and tests may need {} MiB; make \
                 room, or set TMPDIR to another folder",
                root.parent().unwrap_or(root).display(),
                free / MIB,
                needed / MIB
            )
        })
    }

    pub fn path(&self) -> &Path {
        &self.root.0
    }

    /// This folder, and those of the other runs beside it.
    pub fn of_every_run(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = self.root.0.with_file_name("").read_dir();
        let paths = entries.into_iter().flatten().flatten().map(|it| it.path());
        paths.filter(|it| is_scratch(it))
    }

    /// A new folder. All have names of one length, as tests may depend on a path's.
    pub fn folder(&self) -> io::Result<OwnedFolder> {
        let number = self.made.fetch_add(1, Ordering::Relaxed);
        let path = self.root.0.join(format!("{number:06x}"));
        fs_err::create_dir(&path)?;
        Ok(OwnedFolder(path))
    }
}

/// Whether `path` is named as some run's scratch folder.
pub(crate) fn is_scratch(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// A folder beside the scratch folders, for tests whose sockets' paths would be too long in one.
pub fn short_folder() -> io::Result<OwnedFolder> {
    let made = tempfile::Builder::new()
        .prefix("r")
        .rand_bytes(3)
        .tempdir()?;
    Ok(OwnedFolder(fs_err::canonicalize(made.keep())?))
}

/// Removes what this user's killed runs left. A live run holds its lock.
fn remove_abandoned(parent: &Path, user: u32) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        if is_scratch(&entry.path())
            && (entry.metadata()).is_ok_and(|it| it.is_dir() && it.uid() == user)
            && let Ok(lock) = File::open(entry.path().join(LOCK))
            && lock.try_lock().is_ok()
        {
            let _ = remove(&entry.path());
        }
    }
}

/// A folder that is removed when dropped.
#[derive(Debug)]
pub struct OwnedFolder(pub PathBuf);

impl Drop for OwnedFolder {
    fn drop(&mut self) {
        if let Err(error) = remove(&self.0) {
            tracing::debug!("cannot remove {}: {error}", self.0.display());
        }
    }
}

/// As [`remove`], where there may be nothing to remove.
pub fn remove_if_there(path: &Path) -> io::Result<()> {
    match remove(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// Removes a file or a tree, even one whose permissions a test took away.
pub fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return std::fs::remove_file(path);
    }
    std::fs::remove_dir_all(path).or_else(|_| {
        std::fs::set_permissions(path, Permissions::from_mode(0o700))?;
        for entry in path.read_dir()? {
            remove(&entry?.path())?;
        }
        std::fs::remove_dir(path)
    })
}
