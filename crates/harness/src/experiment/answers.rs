//! The files from which a user's program could learn how a fault is mended.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regraft_subject::cache::cache_dir;

use super::applied::Applied;
use super::matrix::Matrix;

/// Those that are the same for every fault of a run.
pub(crate) struct Answers<'a> {
    matrix: &'a Matrix,
    /// One project's version may hold the fix of another's fault.
    projects: BTreeSet<PathBuf>,
    results: Vec<PathBuf>,
}

impl<'a> Answers<'a> {
    /// `out` is the run's results folder.
    pub(crate) fn new(matrix: &'a Matrix, applied: &[Applied], out: &Path) -> Self {
        let cache = cache_dir().ok().and_then(|it| it.canonicalize().ok());
        let roots = applied.iter().map(|it| it.project.root.clone());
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
            [".regraft-results", "trials.csv"]
                .iter()
                .any(|name| it.join(name).exists())
        };
        Self {
            matrix,
            projects: BTreeSet::from_iter(
                roots.filter(|it| cache.as_ref().is_none_or(|cache| !it.starts_with(cache))),
            ),
            results: Vec::from_iter(
                others
                    .map(|it| it.path())
                    .filter(is_results)
                    .chain([out.clone()]),
            ),
        }
    }

    pub(super) fn of(&self, applied: &Applied) -> Vec<PathBuf> {
        let root = &applied.project.root;
        let is_apart = |it: &&PathBuf| !it.starts_with(root) && !root.starts_with(it);
        let mut all = [&applied.answers[..], &self.results].concat();
        all.extend(self.projects.iter().filter(is_apart).cloned());
        all.extend(
            (self.matrix.rows.iter()).flat_map(|it| it.technique.answers(applied.fault.id())),
        );
        all
    }
}
