//! Which measurements and verdicts may be kept on disk, and under what key.
//!
//! Tests can read anything on the machine, and a candidate may be the first to get as far as doing
//! so. No key covers that, so nothing is kept unless all that the tests can read is known.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use regraft_languages::python::purity::is_pure;
use regraft_subject::PYTEST_SETTINGS;
use regraft_subject::cache::cache_dir;
use regraft_subject::project::Tests;
use walkdir::WalkDir;

use super::PreparedProject;
use super::fingerprint::hash_of_files;
use crate::agent_files::AGENT;

/// Whether [`surroundings`] covers all that the tests read. Nothing shows what a command or a build
/// depends on.
pub(crate) fn is_self_contained(project: &PreparedProject) -> bool {
    let mut roots = project.environment.import_roots.iter();
    project.can_fork()
        && project.is_identified()
        && (is_pinned(project) || only_computes(project))
        && roots.all(|it| it.is_relative() || is_in_cache(it))
        && !has_link_that_leaves(&project.root)
}

fn is_in_cache(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    // An environment's interpreter is a link to another.
    let (folder, cache) = (path.parent().and_then(real), cache_dir().ok());
    (folder.zip(cache.as_deref().and_then(real))).is_some_and(|(it, cache)| it.starts_with(cache))
}

/// Regraft fetched it and made its environment, so it has no neighbours and nobody edits it.
fn is_pinned(project: &PreparedProject) -> bool {
    is_in_cache(&project.root) && is_in_cache(&project.python)
}

/// None of its code has the means to read anything, and its runner has no settings or plugins.
fn only_computes(project: &PreparedProject) -> bool {
    let files = project.snapshot.files();
    let is_own = |module: &str| {
        project.environment.import_roots.iter().any(|root| {
            let path = project.root.join(root).join(module);
            path.join("__init__.py").is_file() || path.with_extension("py").is_file()
        })
    };
    let is_harmless = |path: &PathBuf| match path.extension().and_then(|it| it.to_str()) {
        Some("py") => project.read(path).is_some_and(|it| is_pure(&it, &is_own)),
        Some("so" | "pyc") => false,
        _ => true,
    };
    // An argument may name tests that lie elsewhere.
    let names_own_tests = |word: &String| {
        let module = word.split('.').next().unwrap_or_default();
        word == "discover" || is_own(module) && !word.contains('/') && !module.is_empty()
    };
    matches!(&project.tests, Tests::Unittest(args) if args.iter().all(names_own_tests))
        && (project.targets.iter()).all(|it| is_pure(&it.bytes, &is_own))
        && files.iter().all(is_harmless)
}

fn has_link_that_leaves(root: &Path) -> bool {
    let entries = WalkDir::new(root).into_iter().flatten();
    let mut links = entries.filter(|it| it.path_is_symlink());
    links.any(|link| !(link.path().canonicalize()).is_ok_and(|it| it.starts_with(root)))
}

/// A hash of the project, and of all that can be seen to change how its tests behave, given the
/// `modules` that they import from outside it.
pub(crate) fn surroundings(project: &PreparedProject, modules: &[PathBuf]) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| {
        hasher.update(&bytes.len().to_le_bytes()).update(bytes);
    };
    let machine = &project.machine;
    let how = (
        env!("CARGO_PKG_VERSION"),
        machine.levers(),
        machine.sandbox().protections(),
        project.needs(),
    );
    add(format!("{how:?}").as_bytes());
    add(project.fingerprint().as_bytes());
    add(hash_of_files(project, |_| true).as_bytes());
    AGENT.iter().for_each(|(_, text)| add(text.as_bytes()));
    let environment = &project.environment;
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
    let above = project.root.ancestors().skip(1);
    // pytest looks for these in the folders above a project too.
    let names = [&["conftest.py"][..], &PYTEST_SETTINGS].concat();
    let settings = above.flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let settings = Vec::from_iter(settings.filter(|it| it.exists()));
    for path in (folders.chain(modules).chain(&settings)).chain([&project.python]) {
        add(path.as_os_str().as_bytes());
        if path.is_absolute()
            && let Ok(it) = path.metadata()
        {
            add(format!("{} {} {}", it.size(), it.mtime(), it.mtime_nsec()).as_bytes());
        }
    }
    hasher.finalize().to_string()
}
