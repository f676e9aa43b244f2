//! Finished trials, a line of JSON each, in the order in which they finished.
//!
//! A record counts once its newline is written. Whatever follows the last newline was torn by a
//! crash or a full disk: readers ignore it, and the next writer cuts it off.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use fs_err::os::unix::fs::FileExt;
use fs_err::{File, OpenOptions};
use rayon::prelude::*;
use regraft_report::record::Trial;

pub(super) struct Journal {
    file: File,
    /// Where the last whole record ends.
    length: u64,
}

impl Journal {
    /// The caller must hold the folder's lock.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let file = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        let mut length = 0;
        each_record(path, |record| {
            length += record.len() as u64;
            Ok(())
        })?;
        file.set_len(length)?;
        Ok(Self { file, length })
    }

    pub(super) fn append<'a>(&mut self, trials: impl IntoIterator<Item = &'a Trial>) -> Result<()> {
        let mut bytes = Vec::new();
        for trial in trials {
            let start = bytes.len();
            serde_json::to_writer(&mut bytes, trial)?;
            // JSON has no infinity, and one unreadable record would block every later run.
            serde_json::from_slice::<Trial>(&bytes[start..]).context("a number is not finite")?;
            bytes.push(b'\n');
        }
        let written = self.file.write_all_at(&bytes, self.length);
        if let Err(error) = written.and_then(|()| self.file.sync_data()) {
            let _ = self.file.set_len(self.length);
            return Err(error.into());
        }
        self.length += bytes.len() as u64;
        Ok(())
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Trial>> {
    let mut records = Vec::new();
    each_record(path, |record| {
        records.push(record.to_owned());
        Ok(())
    })?;
    let filled = records
        .par_iter()
        .enumerate()
        .filter(|(_, it)| !it.trim_ascii().is_empty());
    let trials = filled.map(|(index, record)| {
        serde_json::from_slice(record).with_context(|| {
            let (path, line) = (path.display(), index + 1);
            format!("{path}:{line}: this trial is damaged; delete the line to have it run again")
        })
    });
    // The first damaged line is the one to name.
    trials.collect::<Vec<_>>().into_iter().collect()
}

fn each_record(path: &Path, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut reader = BufReader::new(File::open(path)?);
    let mut record = Vec::new();
    loop {
        record.clear();
        reader.read_until(b'\n', &mut record)?;
        if !record.ends_with(b"\n") {
            return Ok(());
        }
        visit(&record)?;
    }
}
