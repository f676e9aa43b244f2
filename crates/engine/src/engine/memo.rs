//! Verdicts by key, so that each is worked out once, whoever asks and whenever.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::verdict::Verdict;
use crate::levers::Lever;
use regraft_core::Result;
use regraft_sandbox::{Load, Permit};

const CANCEL_CHECK: Duration = Duration::from_millis(250);

/// Half of a BLAKE3 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Key(u128);

impl From<&blake3::Hasher> for Key {
    fn from(hasher: &blake3::Hasher) -> Self {
        let mut half = [0; 16];
        hasher.finalize_xof().fill(&mut half);
        Self(u128::from_le_bytes(half))
    }
}

#[derive(Debug, Default)]
struct State {
    /// Each with whether it came from the disk.
    known: HashMap<Key, (Verdict, bool)>,
    under_way: HashSet<Key>,
}

#[derive(Debug, Default)]
pub(crate) struct Memo {
    state: Mutex<State>,
    /// Split by key, so that a finished verdict wakes few of those who wait for others.
    finished: [Condvar; 32],
    file: Option<fs_err::File>,
}

impl Memo {
    /// Reads what earlier runs kept in the file, and appends to it.
    pub(crate) fn kept_in(path: &Path) -> std::io::Result<Self> {
        let mut options = fs_err::File::options();
        let file = options.read(true).append(true).create(true).open(path)?;
        let mut known = HashMap::new();
        for line in BufReader::new(&file).split(b'\n') {
            // A line that a killed run left unfinished is only a verdict to work out again.
            if let Ok((key, verdict)) = serde_json::from_slice::<(Key, Verdict)>(&line?) {
                known.insert(key, (verdict.into_stored(), true));
            }
        }
        let state = State {
            known,
            ..State::default()
        };
        Ok(Self {
            state: Mutex::new(state),
            file: Some(file),
            ..Self::default()
        })
    }

    /// A known verdict that `suffices`, credited to `lever`; or else the result of `work`, which
    /// others who ask for the same key meanwhile wait for.
    pub(crate) fn share(
        &self,
        key: Key,
        lever: Lever,
        suffices: impl Fn(&Verdict) -> bool,
        permit: &mut Permit,
        work: impl FnOnce(&mut Permit) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let finished = &self.finished[key.0 as usize % self.finished.len()];
        let mut state = self.state.lock();
        loop {
            if let Some((verdict, stored)) = state.known.get(&key)
                && suffices(verdict)
            {
                let lever = if *stored { Lever::DiskCache } else { lever };
                return Ok(verdict.clone().credited_to(lever));
            }
            if state.under_way.insert(key) {
                break;
            }
            permit.set(Load::Parked);
            permit.check()?;
            finished.wait_for(&mut state, CANCEL_CHECK);
        }
        drop(state);
        let _claim = Claim(self, key, finished);
        permit.resume()?;
        let verdict = work(permit)?;
        permit.check()?;
        if verdict.lasting {
            self.keep(key, &verdict);
        }
        self.state
            .lock()
            .known
            .insert(key, (verdict.clone(), false));
        Ok(verdict)
    }

    /// One write, so that runs which share the file do not mix their lines.
    fn keep(&self, key: Key, verdict: &Verdict) {
        if let Some(mut file) = self.file.as_ref()
            && let Ok(line) = serde_json::to_string(&(key, verdict))
            && let Err(error) = file.write_all(format!("\n{line}").as_bytes())
        {
            tracing::debug!("a verdict was not cached: {error}");
        }
    }
}

/// Releases a key however its work ends.
struct Claim<'a>(&'a Memo, Key, &'a Condvar);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.state.lock().under_way.remove(&self.1);
        self.2.notify_all();
    }
}
