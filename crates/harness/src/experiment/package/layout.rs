//! Where each of a user's files goes in a package.
//!
//! Files that name each other by relative paths keep their places under one root, so that those
//! paths still hold and a fault keeps the name of its folder. Nothing above a root is kept, so the
//! package tells nothing of where the roots were.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

use crate::experiment::store::{PACKAGE_MARKER, REPORT};

pub(super) const MATRIX: &str = "matrix.yaml";
pub(super) const REQUIREMENTS: &str = "requirements";
const INPUTS: &str = "inputs";
/// What a package has at its top, besides a report.
const RESERVED: [&str; 5] = [MATRIX, REQUIREMENTS, INPUTS, "store", PACKAGE_MARKER];

/// The place of each root.
pub(super) struct Layout(HashMap<PathBuf, PathBuf>);

impl Layout {
    /// Of canonical folders, of which some may lie in others.
    pub(super) fn new(roots: &BTreeSet<PathBuf>) -> Self {
        let (mut places, mut namesakes) = (HashMap::new(), HashMap::new());
        for root in roots
            .iter()
            .filter(|root| !root.ancestors().skip(1).any(|it| roots.contains(it)))
        {
            let name = root.file_name().unwrap_or("root".as_ref());
            let count: &mut usize = namesakes.entry(name).or_default();
            *count += 1;
            let folder = if *count == 1 {
                INPUTS.to_owned()
            } else {
                format!("{INPUTS}/other-{count}")
            };
            places.insert(root.clone(), Path::new(&folder).join(name));
        }
        Self(places)
    }

    /// None unless the canonical `path` lies under a root.
    pub(super) fn place(&self, path: &Path) -> Option<PathBuf> {
        let (root, place) = path.ancestors().find_map(|it| self.0.get_key_value(it))?;
        Some(PathBuf::from_iter(
            place.iter().chain(path.strip_prefix(root).ok()?),
        ))
    }
}

/// Whether a path from the matrix can stay as it is.
pub(super) fn fits_beside_matrix(path: &Path) -> bool {
    let mut parts = path
        .components()
        .filter(|it| *it != Component::CurDir)
        .peekable();
    let is_free = parts.peek().is_some_and(|it| {
        it.as_os_str() != "~"
            && !RESERVED
                .iter()
                .chain(&REPORT)
                .any(|name| it.as_os_str().eq_ignore_ascii_case(name))
    });
    is_free && parts.all(|it| matches!(it, Component::Normal(_)))
}
