//! Reading a file that the user names, which may be of any size, and writing one that must last.

use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::text::without_mark;
use crate::{Error, Result};

/// The file's bytes, unless there are more than `most`, a whole number of MiB.
pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>> {
    let refuse = |why: String| Error::Input(format!("{}: {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > most {
        let mib = most >> 20;
        return Err(refuse(format!("is larger than the limit of {mib} MiB")));
    }
    Ok(bytes)
}

/// As [`read_at_most`], for a file that must be UTF-8. A byte-order mark is left out.
pub fn read_text(path: &Path, most: u64) -> Result<String> {
    let bytes = read_at_most(path, most)?;
    let bytes = without_mark(&bytes);
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&it| it == b'\n')
            .count();
        Error::at_line(path, line, "this is not UTF-8 text; save the file as UTF-8")
    });
    text.map(str::to_owned)
}

/// Gives `path` new content durably. A crash leaves either the old content or the new.
pub fn replace_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // The umask decides who may read results, not the private default of temporary files.
    let mut file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    File::open(folder)?.sync_all()
}
