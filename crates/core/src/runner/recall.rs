//! References and baselines in the user's cache, so that another results folder can reuse them.

use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::baseline::{Baseline, Reference, tolerant};
use super::levers::Lever;
use super::scratch::AGENT;
use super::suite::TimeLimits;
use super::survey::PlainRuns;
use super::workbench::Workbench;
use crate::outcome::TestStatus;
use crate::{Error, Result, cache_dir};

/// Raise this when a stored measurement would mean something else than it did.
const FORMAT: u32 = 1;

impl Reference {
    /// As [`Reference::measure`], but from the cache if one run of the tests bears that out.
    pub fn recall(bench: &Workbench, limits: &TimeLimits) -> Result<Self> {
        let shelf = Shelf::new(bench, &("reference", limits));
        if let Some(known) = shelf.take::<Self>(|it| &it.modules) {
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
            if still_holds(bench, passing.chain(others))? {
                return Ok(known);
            }
        }
        let measured = Self::measure(bench, limits)?;
        shelf.put(&measured, &measured.modules);
        Ok(measured)
    }
}

impl Baseline {
    /// The baseline of the very program that `reference` describes, from the cache if it is there.
    pub fn unfaulted(
        bench: &Workbench,
        reference: &Reference,
        limits: &TimeLimits,
    ) -> Result<Self> {
        let measure = || Self::measure(bench, Some(reference), limits);
        Self::recall(bench, Some(reference), limits, measure)
    }

    /// The cached baseline of `bench`, or else that which `measure` gives. One that was made with
    /// `reference` lasts as long as that does; one without is first borne out by a run of the tests.
    pub fn recall<E: From<Error>>(
        bench: &Workbench,
        reference: Option<&Reference>,
        limits: &TimeLimits,
        measure: impl FnOnce() -> Result<Self, E>,
    ) -> Result<Self, E> {
        let shelf = Shelf::new(bench, &("baseline", limits, reference));
        if let Some(known) = shelf.take::<Self>(|it| &it.modules) {
            let expected = (known.tests.iter())
                .map(|it| (it.id.as_str(), it.status, limits.for_surveying(it.seconds)));
            if reference.is_some() || still_holds(bench, expected)? {
                return Ok(known);
            }
        }
        let measured = measure()?;
        shelf.put(&measured, &measured.modules);
        Ok(measured)
    }
}

/// Whether, of some tests with their statuses and limits, just those pass that are said to. A test
/// that hangs is not waited for again.
pub(super) fn still_holds<'a>(
    bench: &Workbench,
    expected: impl Iterator<Item = (&'a str, TestStatus, f64)>,
) -> Result<bool> {
    let halting = expected.filter(|&(_, status, _)| status != TestStatus::TimedOut);
    let (cases, statuses): (Vec<_>, Vec<_>) =
        (halting.map(|(id, status, limit)| (tolerant(id, limit), status))).unzip();
    let now = PlainRuns::new(bench).together(&Vec::from_iter(&cases))?;
    let passes = |status| status == TestStatus::Passed;
    let mut pairs = cases.iter().zip(statuses);
    Ok(pairs.all(|(case, was)| {
        now.get(&case.id)
            .is_some_and(|it| passes(it.status) == passes(was))
    }))
}

/// The place of one measurement in the cache. A cache that cannot be used only costs time.
struct Shelf<'a> {
    bench: &'a Workbench,
    file: Option<PathBuf>,
}

impl<'a> Shelf<'a> {
    fn new(bench: &'a Workbench, what: &impl Serialize) -> Self {
        // Nothing shows what a command or a build depends on.
        let is_kept = bench.machine.levers().has(Lever::DiskCache)
            && bench.can_fork()
            && bench.is_identified()
            && bench.project.weights.is_none();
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
    fn take<T: DeserializeOwned>(&self, modules: fn(&T) -> &[PathBuf]) -> Option<T> {
        let bytes = std::fs::read(self.file.as_ref()?).ok()?;
        let (then, known): (String, T) = serde_json::from_slice(&bytes).ok()?;
        (then == surroundings(self.bench, modules(&known))).then_some(known)
    }

    fn put(&self, measured: &impl Serialize, modules: &[PathBuf]) {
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

/// A hash of the project, and of all that can be seen to change how its tests behave, given the
/// `modules` that they import from outside it.
pub(super) fn surroundings(bench: &Workbench, modules: &[PathBuf]) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| {
        hasher.update(&bytes.len().to_le_bytes()).update(bytes);
    };
    let machine = &bench.machine;
    let how = (
        env!("CARGO_PKG_VERSION"),
        machine.levers(),
        machine.sandbox(),
    );
    add(format!("{how:?}").as_bytes());
    add(bench.fingerprint().as_bytes());
    add(bench.template.content.as_bytes());
    AGENT.iter().for_each(|(_, text)| add(text.as_bytes()));
    let environment = &bench.environment;
    for (name, value) in &environment.variables {
        add(name.as_bytes());
        add(value.as_bytes());
    }
    // Installing or removing a package changes the folder that holds it.
    let folders = environment
        .interpreter
        .path
        .iter()
        .chain(&environment.import_roots);
    for path in folders.chain(modules).chain([&bench.project.python]) {
        add(path.as_os_str().as_bytes());
        if path.is_absolute()
            && let Ok(it) = path.metadata()
        {
            add(format!("{} {} {}", it.size(), it.mtime(), it.mtime_nsec()).as_bytes());
        }
    }
    hasher.finalize().to_string()
}
