//! Writes files that appear whole or not at all, so that a killed command can be resumed.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::NamedTempFile;

const USUAL_MODE: u32 = 0o666;

pub(crate) struct Writer {
    /// A folder of the command's own, on the file system of all that it writes.
    staging: PathBuf,
}

impl Writer {
    pub(crate) fn new(staging: PathBuf) -> Self {
        Self { staging }
    }

    /// Leaves a file that is there as it is.
    pub(crate) fn add(&self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        self.add_with_mode(path, content.as_ref(), USUAL_MODE)
    }

    pub(crate) fn add_with_mode(&self, path: &Path, content: &[u8], mode: u32) -> Result<()> {
        if path.symlink_metadata().is_err() {
            self.staged(content, mode)?.persist_noclobber(path)?;
        }
        Ok(())
    }

    /// Only for a file of the command's own.
    pub(crate) fn replace(&self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        self.staged(content.as_ref(), USUAL_MODE)?.persist(path)?;
        Ok(())
    }

    fn staged(&self, content: &[u8], mode: u32) -> Result<NamedTempFile> {
        let mut file = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(mode))
            .tempfile_in(&self.staging)?;
        file.write_all(content)?;
        Ok(file)
    }
}
