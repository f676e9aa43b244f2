//! Writes files without overwriting any. One that has the same content already is left as it is.

use std::io::Write;
use std::path::{Path, PathBuf};

use regraft_core::{Error, Result};

pub(super) fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    check_vacant(path, content)?;
    if !path.exists() {
        fs_err::create_dir_all(path.parent().unwrap_or(path))?;
        fs_err::File::create_new(path)?.write_all(content)?;
    }
    Ok(())
}

/// Writes nothing if any of the files is refused.
pub(super) fn write_all_new(files: &[(PathBuf, &[u8])]) -> Result<()> {
    for step in [check_vacant, write_new] {
        for (path, content) in files {
            step(path, content)?;
        }
    }
    Ok(())
}

fn check_vacant(path: &Path, content: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() && fs_err::read(path)? != content {
        return Err(Error::Input(format!(
            "{} already exists and would be overwritten; choose another folder",
            path.display()
        )));
    }
    Ok(())
}
