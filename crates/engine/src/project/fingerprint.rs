//! Hashes by which a subject is known again.
//!
//! A matrix may lie in its subject's folder with its faults, and must be free to gain seeds or to
//! lose a fault. So the files that a run loads as a matrix, fault or subject do not count. One
//! hash cannot express that, since the next run may load other files. The *lookalikes*, the YAML
//! files that could be such a description, are therefore [listed](ListedFiles) one by one, beside
//! the hash of the rest.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::PreparedProject;
use super::linked::hash_behind;

/// A hash of the names and contents of the project's files that are `wanted`.
pub(super) fn hash_of_files(
    project: &PreparedProject,
    wanted: impl Fn(&Path) -> bool,
) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (path, content) in project.snapshot.digests.iter().filter(|it| wanted(&it.0)) {
        hasher.update(path.as_os_str().as_bytes()).update(b"\0");
        hasher.update(content.as_bytes());
    }
    hasher.finalize()
}

/// The files of a subject, which all its faults share.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct SubjectFiles {
    /// Of the files that are not lookalikes, loaded, or part of a report.
    rest: blake3::Hash,
    /// The same, with the loaded files that are not named as YAML, such as `matrix.json`.
    rest_with_loaded: blake3::Hash,
    listed: ListedFiles,
}

impl SubjectFiles {
    /// `loaded` are the matrix, fault and subject files of this run, wherever they lie.
    pub fn new(project: &PreparedProject, loaded: &[PathBuf]) -> Self {
        let root = &project.root;
        let loaded = loaded.iter().flat_map(|path| real_paths(path)).collect();
        let mut files = Self::inside(project, &loaded);
        for (path, _) in &project.snapshot.digests {
            if let Some(hash) = hash_behind(&root.join(path), root, &loaded) {
                let listed = files.listed.0.entry(path.display().to_string());
                listed.or_insert(Some(hash.to_string()));
            }
        }
        files
    }

    pub(super) fn inside(project: &PreparedProject, loaded: &HashSet<PathBuf>) -> Self {
        let inside = loaded.iter().map(|it| it.strip_prefix(&project.root));
        let loaded: HashSet<&Path> = inside.flatten().collect();
        let alike: BTreeMap<&Path, _> = (project.snapshot.digests.iter())
            .filter(|(path, _)| looks_like_description(&project.snapshot.path().join(path)))
            .map(|(path, content)| (path.as_path(), content))
            .collect();
        let listed = alike.iter().map(|(&path, content)| {
            let content = (!loaded.contains(path)).then(|| content.to_string());
            (path.display().to_string(), content)
        });
        let reports = report_files(project);
        let counts = |path: &Path| {
            !alike.contains_key(path)
                && !reports.contains(path)
                && !project.alterations.products.contains(path)
        };
        Self {
            rest: hash_of_files(project, |it| counts(it) && !loaded.contains(it)),
            rest_with_loaded: hash_of_files(project, counts),
            listed: ListedFiles(listed.collect()),
        }
    }

    /// The files as a plan counts them that stores no list.
    #[must_use]
    pub fn without_list(&self) -> Self {
        Self {
            rest: self.rest_with_loaded,
            rest_with_loaded: self.rest_with_loaded,
            listed: ListedFiles::default(),
        }
    }

    /// The files that [`Self::fingerprint`] does not cover.
    pub fn listed(&self) -> &ListedFiles {
        &self.listed
    }

    /// A hash of these files, and of the targets, way of testing and interpreter of `project`.
    pub fn fingerprint(&self, project: &PreparedProject) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.rest.as_bytes());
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
        hasher.update(&serde_json::to_vec(&(how, project.interpreter())).unwrap_or_default());
        hasher.finalize().to_hex().to_string()
    }
}

/// A subject's YAML files that have a key of a matrix, fault or subject, and its links to the
/// outside. Each has the hash of its content, or none if a run loaded it.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedFiles(BTreeMap<String, Option<String>>);

impl ListedFiles {
    /// A file that was added, removed or changed, and that neither side loaded.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let paths = BTreeSet::from_iter(self.0.keys().chain(other.0.keys()));
        let differs = |path: &&String| {
            let [ours, theirs] = [self, other].map(|side| side.0.get(*path));
            ours != theirs && ![ours, theirs].contains(&Some(&None))
        };
        paths.into_iter().find(differs).map(String::as_str)
    }

    /// Remembers the files that `other` loaded.
    pub fn note_loaded(&mut self, other: &Self) {
        let loaded = other.0.iter().filter(|(_, content)| content.is_none());
        self.0.extend(loaded.map(|(path, _)| (path.clone(), None)));
    }
}

/// The files of the reports that `report --out` wrote into the project. Their folders may hold the
/// user's files too, and so are not left out whole, as results folders are.
fn report_files(project: &PreparedProject) -> HashSet<PathBuf> {
    let mut files = HashSet::new();
    let paths = project.snapshot.digests.iter().map(|(path, _)| path);
    for manifest in paths.filter(|path| path.ends_with("regraft.manifest")) {
        let bytes = std::fs::read(project.root.join(manifest)).unwrap_or_default();
        if let Ok(listed) = serde_json::from_slice::<BTreeMap<PathBuf, Vec<String>>>(&bytes) {
            files.extend(listed.keys().map(|name| manifest.with_file_name(name)));
            files.insert(manifest.clone());
        }
    }
    files
}

/// Where a file is, and where it leads if it is a link.
fn real_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let place = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    place().into_iter().chain(path.canonicalize())
}

fn looks_like_description(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it == "yaml" || it == "yml")
        && regraft_subject::yaml::read(path).is_ok_and(|file| {
            file.is_map()
                && ["faults", "subject", "targets"]
                    .iter()
                    .any(|key| file.get(key).is_some())
        })
}
