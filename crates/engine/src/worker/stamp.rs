//! Noticing that a file has changed, without reading it.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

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

    pub(crate) fn is_folder(self) -> bool {
        self.mode as libc::mode_t & libc::S_IFMT == libc::S_IFDIR
    }

    pub(crate) fn is_file(self) -> bool {
        self.mode as libc::mode_t & libc::S_IFMT == libc::S_IFREG
    }

    /// Whether it is that of an untouched copy of `original`. A copied link has its own time.
    pub(crate) fn is_copy_of(self, original: &Path) -> bool {
        let is_link = self.mode as libc::mode_t & libc::S_IFMT == libc::S_IFLNK;
        Self::of(original).is_some_and(|it| {
            (self.mode, self.size) == (it.mode, it.size)
                && (is_link || self.modified == it.modified)
        })
    }
}
