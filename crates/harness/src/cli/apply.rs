//! Writes a patch into the user's own files.

use std::collections::HashMap;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use fs_err::os::unix::fs::FileExt;
use fs_err::{File, OpenOptions};
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};

/// Gives the files under `root` the variant's content: all of them, or none.
///
/// Each is written in place, and so keeps its links, owner, mode and attributes. Fails if one is
/// read-only, or no longer reads as in `originals`.
pub(super) fn apply(root: &Path, originals: &[SourceFile], variant: &Variant) -> Result<()> {
    let (mut opened, mut contents) = (Vec::new(), HashMap::new());
    for (file, new) in variant.changed() {
        let original = &originals[*file];
        let file = open(root, original)?;
        let metadata = file.metadata()?;
        let other = contents.insert((metadata.dev(), metadata.ino()), new);
        if other.is_some_and(|other| other != new) {
            let why = "is a link to another file that the patch changes";
            return Err(refusal(original, why));
        }
        opened.push((file, &original.bytes, new));
    }
    // No file shrinks until all are written, so a full disk still has room for the old contents.
    let written = (opened.iter()).try_for_each(|(file, _, new)| overwrite(file, new));
    for (file, old, new) in &opened {
        if written.is_err() {
            overwrite(file, old)?;
        }
        let content = if written.is_ok() { new } else { old };
        file.set_len(content.len() as u64)?;
    }
    Ok(written?)
}

fn open(root: &Path, original: &SourceFile) -> Result<File> {
    let path = root.join(&original.path);
    // Root could write to it nonetheless.
    if fs_err::metadata(&path)?.permissions().readonly() {
        return Err(refusal(original, "is read-only"));
    }
    let opened = OpenOptions::new().read(true).write(true).open(&path);
    let mut file = opened
        .map_err(|error| refusal(original, &format!("is not writable ({})", error.kind())))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    match bytes == original.bytes {
        true => Ok(file),
        false => Err(refusal(original, "has changed since it was read")),
    }
}

fn overwrite(file: &File, content: &[u8]) -> io::Result<()> {
    file.write_all_at(content, 0)?;
    file.sync_data()
}

fn refusal(file: &SourceFile, why: &str) -> Error {
    Error::Input(format!(
        "{} {why}, so the patch was not applied; apply the diff with `patch -p1`",
        file.path
    ))
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn shorten(root: &Path, names: [&str; 2]) -> Result<()> {
        let originals = names.map(|path| SourceFile {
            path: path.into(),
            bytes: b"x = 100\n".to_vec(),
        });
        let changes = (0..2).map(|file| (file, b"x = 1\n".to_vec()));
        apply(root, &originals, &Variant::new(&originals, changes))
    }

    #[test]
    fn links_stay_links_and_a_read_only_file_stops_the_whole_patch() {
        let root = tempfile::tempdir().unwrap();
        let at = |name| root.path().join(name);
        let read = |name| fs_err::read_to_string(at(name)).unwrap();
        for name in ["a.py", "b.py", "locked.py"] {
            fs_err::write(at(name), "x = 100\n").unwrap();
        }
        fs_err::hard_link(at("a.py"), at("hard.py")).unwrap();
        std::os::unix::fs::symlink("b.py", at("soft.py")).unwrap();
        fs_err::set_permissions(at("locked.py"), Permissions::from_mode(0o444)).unwrap();

        let error = shorten(root.path(), ["a.py", "locked.py"]).unwrap_err();
        assert!(error.to_string().starts_with("locked.py is read-only"));
        assert_eq!(["a.py", "locked.py"].map(read), ["x = 100\n"; 2]);

        shorten(root.path(), ["hard.py", "soft.py"]).unwrap();
        assert_eq!(["a.py", "b.py", "hard.py"].map(read), ["x = 1\n"; 3]);
        assert!(at("soft.py").is_symlink());
    }
}
