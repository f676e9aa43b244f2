//! The files through which the harness and a running test exchange data.
//!
//! They lie where a candidate can write, so no link is followed. Cleaning leaves them alone, since
//! a warm process may have one mapped.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;

use regraft_sandbox::remove_if_there;

/// The agent's `probes.py` looks for this name.
pub(super) const PROBES: &str = "regraft-probes";
pub(super) const INPUT: &str = "regraft-input";

/// Those in one worker's own folder.
pub(super) struct Exchange<'a>(pub &'a Path);

impl Exchange<'_> {
    /// Returns what the probes have recorded, and clears them in place, where they are mapped.
    pub(super) fn take_probes(&self, count: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut hits) = (self.open_probes()?, Vec::new());
        file.read_to_end(&mut hits)?;
        file.write_all_at(&vec![0; count], 0)?;
        hits.resize(count, 0);
        Ok(hits)
    }

    /// Begins the memory that instrumented C maps with `bytes`, and gives it a `length`.
    pub(super) fn share(&self, bytes: &[u8], length: usize) -> io::Result<()> {
        let file = self.open_probes()?;
        file.set_len(length as u64)?;
        file.write_all_at(bytes, 0)
    }

    /// Up to `length` bytes of that memory.
    pub(super) fn shared(&self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read = self.open_probes()?.read_at(&mut bytes, 0)?;
        bytes.truncate(read);
        Ok(bytes)
    }

    /// Makes the file from which a waiting shell's next test reads.
    pub(super) fn give_input(&self, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(INPUT);
        // The last test may have changed its mode, or put something else there.
        remove_if_there(&path)?;
        File::create_new(path)?.write_all_at(bytes, 0)
    }

    fn open_probes(&self) -> io::Result<File> {
        let mut options = File::options();
        let options = options.read(true).write(true).create(true).truncate(false);
        options
            .custom_flags(libc::O_NOFOLLOW)
            .open(self.0.join(PROBES))
    }
}
