//! Keeps references and baselines in the user's cache, for as long as their surroundings stay the
//! same, so that another results folder can reuse them.

use std::io::Write;
use std::path::{Path, PathBuf};

use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};
use regraft_subject::cache::cache_dir;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::thorough::{reference, unfaulted_baseline};
use crate::baseline::{Baseline, Reference};
use crate::levers::Lever;
use crate::project::PreparedProject;
use crate::project::surroundings::{is_self_contained, surroundings};
use crate::runs::plain::still_holds;
use crate::time_limits::TimeLimits;

/// Raise this when a stored measurement would mean something else than it did.
const FORMAT: u32 = 4;

/// As [`reference()`], but from the cache if one run of the tests bears that out.
pub fn cached_reference(project: &PreparedProject, limits: &TimeLimits) -> Result<Reference> {
    let cache = BaselineCache::new(project, &("reference", limits));
    if let Some(known) = cache.take::<Reference>(|it| &it.modules) {
        let passing = known.passing.iter().map(|(id, seconds)| {
            (
                id.as_str(),
                TestStatus::Passed,
                limits.for_surveying(*seconds),
            )
        });
        let others = known
            .dormant()
            .map(|id| (id, TestStatus::Failed, limits.for_unknown_test()));
        if still_holds(project, passing.chain(others))? {
            return Ok(known);
        }
    }
    let measured = reference(project, limits)?;
    cache.put(&measured, &measured.modules);
    Ok(measured)
}

/// The baseline of the very program that `reference` describes, from the cache if it is there.
pub fn unfaulted(
    project: &PreparedProject,
    reference: &Reference,
    limits: &TimeLimits,
) -> Result<Baseline> {
    let measure = || unfaulted_baseline(project, reference, limits);
    cached_baseline(project, Some(reference), limits, measure)
}

/// The cached baseline of `project`, or else that which `measure` gives. One that was made with
/// `reference` lasts as long as that does; one without is first borne out by a run of the tests.
pub fn cached_baseline<E: From<Error>>(
    project: &PreparedProject,
    reference: Option<&Reference>,
    limits: &TimeLimits,
    measure: impl FnOnce() -> Result<Baseline, E>,
) -> Result<Baseline, E> {
    let cache = BaselineCache::new(project, &("baseline", limits, reference));
    if let Some(known) = cache.take::<Baseline>(|it| &it.modules) {
        let expected = (known.tests.iter())
            .map(|it| (it.id.as_str(), it.status, limits.for_surveying(it.seconds)));
        if reference.is_some() || still_holds(project, expected)? {
            return Ok(known);
        }
    }
    let measured = measure()?;
    cache.put(&measured, &measured.modules);
    Ok(measured)
}

/// The place of one measurement in the cache. A cache that cannot be used only costs time.
struct BaselineCache<'a> {
    project: &'a PreparedProject,
    file: Option<PathBuf>,
}

impl<'a> BaselineCache<'a> {
    fn new(project: &'a PreparedProject, what: &impl Serialize) -> Self {
        let is_kept = project.machine.levers().has(Lever::DiskCache)
            && project.weights.is_none()
            && is_self_contained(project);
        let file = || {
            let what = serde_json::to_vec(&(FORMAT, what, surroundings(project, &[]))).ok()?;
            Some(
                cache_dir()
                    .ok()?
                    .join(format!("baselines/{}.json", blake3::hash(&what))),
            )
        };
        let file = is_kept.then(file).flatten();
        Self { project, file }
    }

    /// Which modules the tests import is known only from the measurement itself.
    fn take<T: DeserializeOwned>(&self, modules: fn(&T) -> &[PathBuf]) -> Option<T> {
        let bytes = std::fs::read(self.file.as_ref()?).ok()?;
        let (then, known): (String, T) = serde_json::from_slice(&bytes).ok()?;
        (then == surroundings(self.project, modules(&known))).then_some(known)
    }

    fn put(&self, measured: &impl Serialize, modules: &[PathBuf]) {
        let write = |path: &Path| -> std::io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            fs_err::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(&(
                surroundings(self.project, modules),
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
