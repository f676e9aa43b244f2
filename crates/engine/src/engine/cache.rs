//! Verdicts by key, so that each is worked out once, whoever asks and whenever.
//!
//! Only [`Findings`] go to the disk. What an earlier run found can thus reject, but an acceptance or
//! an audit is made anew, so that a stale verdict cannot give a false repair or vouch for itself.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use parking_lot::{Condvar, Mutex};
use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;
use regraft_subject::cache::cache_dir;

use crate::baseline::Baseline;
use crate::findings::Findings;
use crate::levers::Lever;
use crate::project::PreparedProject;
use crate::project::surroundings::{is_self_contained, surroundings};
use crate::suite::Suite;
use crate::verdict::Verdict;

/// Raise this when stored findings would mean something else than they did.
const FORMAT: u32 = 5;

/// Half of a BLAKE3 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Key(u128);

impl Key {
    pub(super) fn of_text(variant: &Variant) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("text");
        for (file, bytes) in variant.changed() {
            hasher.update(&file.to_le_bytes());
            hasher.update(&bytes.len().to_le_bytes()).update(bytes);
        }
        Self::from(&hasher)
    }
}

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
pub(crate) struct VerdictCache {
    state: Mutex<State>,
    /// Split by key, so that a finished verdict wakes few of those who wait for others.
    finished: [Condvar; 32],
    file: Option<fs_err::File>,
}

impl VerdictCache {
    /// On the disk too, if its file's name can cover all but the variant that changes a verdict.
    pub(super) fn open(
        project: &PreparedProject,
        baseline: &Baseline,
        suite: &Suite,
    ) -> Result<Self> {
        if !project.machine.levers().has(Lever::DiskCache) || !is_self_contained(project) {
            return Ok(Self::default());
        }
        let ids = Vec::from_iter(suite.cases.iter().map(|case| &case.id));
        let tests = (ids, suite.limits, &suite.failing, &suite.files);
        let all = (FORMAT, tests, surroundings(project, &baseline.modules));
        let folder = cache_dir()?.join("verdicts");
        let file = folder.join(format!(
            "{}.jsonl",
            blake3::hash(format!("{all:?}").as_bytes())
        ));
        let kept = fs_err::create_dir_all(folder).and_then(|()| Self::kept_in(&file));
        let kept = kept.inspect_err(|error| tracing::warn!("verdicts will not be kept: {error}"));
        Ok(kept.unwrap_or_default())
    }

    /// Reads what earlier runs kept in the file, and appends to it.
    fn kept_in(path: &Path) -> std::io::Result<Self> {
        let mut options = fs_err::File::options();
        let file = options.read(true).append(true).create(true).open(path)?;
        let mut state = State::default();
        for line in BufReader::new(&file).split(b'\n') {
            // A line that a killed run left unfinished is only a verdict to work out again.
            if let Ok((key, findings)) = serde_json::from_slice::<(Key, Findings)>(&line?) {
                state.known.insert(key, (findings.into(), true));
            }
        }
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
            permit.park(finished, &mut state)?;
        }
        drop(state);
        let _claim = Claim(self, key, finished);
        permit.resume()?;
        let verdict = work(permit)?;
        permit.check()?;
        if verdict.findings.lasting {
            self.keep(key, &verdict.findings);
        }
        self.state
            .lock()
            .known
            .insert(key, (verdict.clone(), false));
        Ok(verdict)
    }

    /// One write, so that runs which share the file do not mix their lines.
    fn keep(&self, key: Key, findings: &Findings) {
        if let Some(mut file) = self.file.as_ref()
            && let Ok(line) = serde_json::to_string(&(key, findings))
            && let Err(error) = file.write_all(format!("\n{line}").as_bytes())
        {
            tracing::debug!("a verdict was not cached: {error}");
        }
    }
}

/// Releases a key however its work ends.
struct Claim<'a>(&'a VerdictCache, Key, &'a Condvar);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.state.lock().under_way.remove(&self.1);
        self.2.notify_all();
    }
}
