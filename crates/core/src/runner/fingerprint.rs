//! Hashes by which a subject is known again.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::workbench::Workbench;

/// A hash of the names and contents of the project's files that are `wanted`.
pub(super) fn hash_of_files(bench: &Workbench, wanted: impl Fn(&Path) -> bool) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (path, content) in bench.template.digests.iter().filter(|it| wanted(&it.0)) {
        hasher.update(path.as_os_str().as_bytes()).update(b"\0");
        hasher.update(content.as_bytes());
    }
    hasher.finalize()
}

/// Leaves out Regraft's own YAML files, so that a matrix may lie in its subject's folder and still
/// be given more seeds or faults.
pub(super) fn fingerprint(bench: &Workbench) -> String {
    let files = hash_of_files(bench, |path| {
        !describes_experiment(&bench.template.path().join(path))
    });
    let project = &bench.project;
    let mut hasher = blake3::Hasher::new();
    hasher.update(files.as_bytes());
    for file in &project.targets {
        hasher.update(file.path.as_bytes());
        hasher.update(blake3::hash(&file.bytes).as_bytes());
    }
    let how = (
        &project.build,
        &project.tests,
        project.results.as_ref().map(|parser| parser.identity()),
        &project.weights,
        &project.env,
        &project.pythonpath,
        project.limits,
    );
    hasher.update(&serde_json::to_vec(&(how, bench.interpreter())).unwrap_or_default());
    hasher.finalize().to_hex().to_string()
}

fn describes_experiment(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it == "yaml" || it == "yml")
        && crate::yaml::read(path).is_ok_and(|file| {
            file.is_map()
                && ["faults", "subject", "targets"]
                    .iter()
                    .any(|key| file.get(key).is_some())
        })
}
