//! Noticing that a file has changed, without reading it.

use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Differs once an entry has been written to, replaced or given other permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub mode: u32,
    pub size: u64,
    modified: (i64, i64),
    /// Tools such as `cp -p` and reproducible builds set the time above, but cannot set this.
    changed: (i64, i64),
}

impl Stamp {
    pub(crate) fn new(metadata: &Metadata) -> Self {
        Self {
            mode: metadata.mode(),
            size: metadata.size(),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    pub(crate) fn of(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().as_ref().map(Self::new)
    }

    /// Backdates a folder, so that a change within the clock's current tick shows too.
    pub(crate) fn of_folder(path: &Path) -> io::Result<Self> {
        let folder = File::open(path)?;
        folder.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000))?;
        Ok(Self::new(&folder.metadata()?))
    }

    pub(crate) fn is_folder(self) -> bool {
        self.mode as libc::mode_t & libc::S_IFMT == libc::S_IFDIR
    }

    /// Whether it is that of an untouched copy of `original`.
    pub(crate) fn is_copy_of(self, original: &Path) -> bool {
        let changed = self.changed;
        Self::of(original).is_some_and(|it| self == Self { changed, ..it })
    }
}
