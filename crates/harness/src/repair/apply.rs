//! Writes a patch into the user's own files.

use std::io::Write;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use regraft_core::patch::Variant;
use regraft_core::project::SourceFile;
use regraft_core::{Error, Result};
use tempfile::NamedTempFile;

/// Gives the files under `root` the variant's content. Each is replaced whole or not at all.
///
/// Fails, and writes nothing, if one of them no longer reads as in `originals`.
pub(crate) fn apply(root: &Path, originals: &[SourceFile], variant: &Variant) -> Result<()> {
    let mut ready = Vec::new();
    for (file, bytes) in variant.changed() {
        let original = &originals[*file];
        let path = fs_err::canonicalize(root.join(&original.path))?;
        if fs_err::read(&path)? != original.bytes {
            return Err(Error::Input(format!(
                "{} has changed since it was read, so the patch was not applied; apply the diff \
                 with `patch -p1`",
                original.path
            )));
        }
        let mut new = NamedTempFile::new_in(path.parent().unwrap_or(root))?;
        new.write_all(bytes)?;
        let old = fs_err::metadata(&path)?;
        // Only root can give a file away, and only there would its owner lose it.
        let _ = fchown(&new, Some(old.uid()), Some(old.gid()));
        new.as_file().set_permissions(old.permissions())?;
        ready.push((new, path));
    }
    for (new, path) in ready {
        new.persist(path).map_err(|error| error.error)?;
    }
    Ok(())
}
