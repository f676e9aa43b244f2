//! The files from which a user's program could learn how a fault is mended.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_subject::cache::cache_dir;
use regraft_subject::yaml;

use super::applied::Applied;
use super::matrix::Matrix;
use super::prepare::Cell;
use super::row::Row;
use super::store::{MARKER, package_around};

/// The most that are hidden for the sake of other faults, since each takes a mount.
const MOST_OTHERS: usize = 2000;
/// The parts of a package that hold patches. The rest has the rows' own files, so it stays in view.
const PATCHES_IN_PACKAGE: [&str; 5] = [
    "store",
    "trials.csv",
    "patches.csv",
    "evaluations.csv",
    "report.html",
];

/// Those that are the same for every fault of a run.
pub(crate) struct Answers<'a> {
    matrix: &'a Matrix,
    /// The projects and answers of all the faults, since one's version may hold another's fix.
    others: BTreeSet<PathBuf>,
    results: Vec<PathBuf>,
}

impl<'a> Answers<'a> {
    /// `out` is the run's results folder.
    pub(crate) fn new(matrix: &'a Matrix, applied: &[Applied], out: &Path) -> Self {
        let has_program = |row: &Arc<Row>| {
            row.protocols
                .iter()
                .any(|it| it.has_program(&row.technique))
        };
        if !matrix.rows.iter().any(has_program) {
            return Self {
                matrix,
                others: BTreeSet::new(),
                results: Vec::new(),
            };
        }
        let cache = cache_dir().ok().and_then(|it| it.canonicalize().ok());
        let mut known = BTreeSet::from_iter(
            applied
                .iter()
                .flat_map(|it| it.answers.iter().chain([&it.project.root]))
                .cloned(),
        );
        known.retain(|it| cache.as_ref().is_none_or(|cache| !it.starts_with(cache)));
        known.extend(faults_beside(applied));
        let out = std::path::absolute(out).unwrap_or_else(|_| out.to_owned());
        let places = [
            out.with_file_name(""),
            "results".into(),
            matrix.folder.join("results"),
        ];
        let others = places
            .iter()
            .flat_map(|it| it.read_dir().into_iter().flatten().flatten());
        let is_results = |it: &PathBuf| {
            [MARKER, "trials.csv"]
                .iter()
                .any(|name| it.join(name).exists())
        };
        let package = package_around(&matrix.folder.join("."));
        let is_other = |it: &PathBuf| package.is_none() || it.canonicalize().ok() != package;
        let patches = package
            .iter()
            .flat_map(|it| PATCHES_IN_PACKAGE.map(|name| it.join(name)));
        let patches = patches.chain(matrix.presentation.labels_file.clone());
        Self {
            matrix,
            others: known,
            results: Vec::from_iter(
                others
                    .map(|it| it.path())
                    .filter(is_results)
                    .filter(is_other)
                    .chain(patches.filter_map(|it| it.canonicalize().ok()))
                    .chain([out.clone()]),
            ),
        }
    }

    pub(super) fn of(&self, Cell { applied, spec, .. }: &Cell) -> Vec<PathBuf> {
        if !spec.settings.has_program(&spec.row.technique) {
            return Vec::new();
        }
        let (project, rows) = (&applied.project, self.matrix.rows.iter());
        let mut all = [&applied.answers[..], &self.results].concat();
        all.extend(
            applied
                .unfaulted
                .iter()
                .flat_map(|it| project.copies_of(it)),
        );
        all.extend(rows.flat_map(|it| it.technique.answers(applied.fault.id())));
        // What another fault holds out may be this one's own tests.
        let is_needed = |it: &Path| {
            project.root.starts_with(it) || it.starts_with(&project.root) && !is_yaml(it)
        };
        let mut others = Vec::from_iter(self.others.iter().filter(|it| !is_needed(it)));
        let own = applied.fault.files()[0].canonicalize().unwrap_or_default();
        others.sort_by_cached_key(|it| {
            Reverse(it.iter().zip(&own).take_while(|(a, b)| a == b).count())
        });
        all.extend(others.into_iter().take(MOST_OTHERS).cloned());
        all
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it == "yaml" || it == "yml")
}

/// The files of faults that lie beside those of the run, and may quote the same lines.
fn faults_beside(applied: &[Applied]) -> Vec<PathBuf> {
    let own = applied
        .iter()
        .filter_map(|it| it.fault.files()[0].canonicalize().ok());
    let folders = BTreeSet::from_iter(own.map(|it| it.with_file_name("")));
    let entries = folders
        .iter()
        .flat_map(|it| it.read_dir().into_iter().flatten().flatten());
    let has_edits =
        |it: &PathBuf| is_yaml(it) && yaml::read(it).is_ok_and(|it| it.get("edits").is_some());
    entries.map(|it| it.path()).filter(has_edits).collect()
}
