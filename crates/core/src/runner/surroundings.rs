//! The key under which measurements and verdicts are kept on disk.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use super::fingerprint::hash_of_files;
use super::machine::agent_files::AGENT;
use super::workbench::Workbench;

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
    add(hash_of_files(bench, |_| true).as_bytes());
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
