//! The text that a patch makes of a program.

use crate::diff;
use crate::source::SourceFile;

/// The files that differ from the original. The default is the original itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    changed: Vec<(usize, Vec<u8>)>,
}

impl Variant {
    /// Takes new contents by position in `originals`, and drops those that are unchanged.
    /// If a file is given twice, the last content counts.
    ///
    /// # Panics
    ///
    /// If a position is out of bounds.
    pub fn new(
        originals: &[SourceFile],
        files: impl IntoIterator<Item = (usize, Vec<u8>)>,
    ) -> Self {
        let by_position = std::collections::BTreeMap::from_iter(files).into_iter();
        let changed = by_position.filter(|(file, bytes)| originals[*file].bytes != *bytes);
        Self {
            changed: changed.collect(),
        }
    }

    /// The position and content of each changed file, in order of position.
    pub fn changed(&self) -> &[(usize, Vec<u8>)] {
        &self.changed
    }

    /// All the files, changed or not.
    pub fn files(&self, originals: &[SourceFile]) -> Vec<SourceFile> {
        let mut files = originals.to_vec();
        for (file, bytes) in &self.changed {
            files[*file].bytes.clone_from(bytes);
        }
        files
    }

    /// A unified diff from `originals`, which `patch -p1` and `git apply` take.
    ///
    /// # Panics
    ///
    /// If `originals` lacks a changed file.
    pub fn diff(&self, originals: &[SourceFile]) -> Vec<u8> {
        let mut out = Vec::new();
        for (file, bytes) in &self.changed {
            let SourceFile { path, bytes: old } = &originals[*file];
            diff::write(path, old, bytes, &mut out);
        }
        out
    }
}
