//! Reading a file that the user names, which may be of any size.

use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// The file's bytes, unless there are more than `most`, a whole number of MiB.
pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>> {
    let refuse = |why: String| Error::Input(format!("{}: {why}", path.display()));
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > most {
        let mib = most >> 20;
        return Err(refuse(format!("is larger than the limit of {mib} MiB")));
    }
    Ok(bytes)
}
