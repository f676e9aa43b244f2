//! Keeps one measurement in the user's cache, for as long as its surroundings stay the same.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::levers::Lever;
use crate::prepared::PreparedProject;
use crate::surroundings::{is_self_contained, surroundings};
use regraft_subject::cache::cache_dir;

/// Raise this when a stored measurement would mean something else than it did.
const FORMAT: u32 = 3;

/// The place of one measurement in the cache. A cache that cannot be used only costs time.
pub(super) struct Shelf<'a> {
    bench: &'a PreparedProject,
    file: Option<PathBuf>,
}

impl<'a> Shelf<'a> {
    pub(super) fn new(bench: &'a PreparedProject, what: &impl Serialize) -> Self {
        let is_kept = bench.machine.levers().has(Lever::DiskCache)
            && bench.project.weights.is_none()
            && is_self_contained(bench);
        let file = || {
            let what = serde_json::to_vec(&(FORMAT, what, surroundings(bench, &[]))).ok()?;
            Some(
                cache_dir()
                    .ok()?
                    .join(format!("baselines/{}.json", blake3::hash(&what))),
            )
        };
        let file = is_kept.then(file).flatten();
        Self { bench, file }
    }

    /// Which modules the tests import is known only from the measurement itself.
    pub(super) fn take<T: DeserializeOwned>(&self, modules: fn(&T) -> &[PathBuf]) -> Option<T> {
        let bytes = std::fs::read(self.file.as_ref()?).ok()?;
        let (then, known): (String, T) = serde_json::from_slice(&bytes).ok()?;
        (then == surroundings(self.bench, modules(&known))).then_some(known)
    }

    pub(super) fn put(&self, measured: &impl Serialize, modules: &[PathBuf]) {
        let write = |path: &Path| -> std::io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            fs_err::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(&(
                surroundings(self.bench, modules),
                measured,
            ))?)?;
            file.persist(path)?;
            Ok(())
        };
        if let Some(Err(error)) = self.file.as_deref().map(write) {
            tracing::warn!("a baseline will not be kept: {error}");
        }
    }
}
