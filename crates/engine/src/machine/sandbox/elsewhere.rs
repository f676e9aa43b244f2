//! What stands for a view on systems that have none.

use std::path::{Path, PathBuf};

/// No value of it can be made.
#[derive(Debug)]
pub(crate) enum View {}

impl View {
    pub(crate) fn path(&self, _: &Path) -> PathBuf {
        match *self {}
    }

    pub(crate) fn upper(&self, _: usize) -> PathBuf {
        match *self {}
    }

    pub(crate) fn has_missed_a_service(&self) -> bool {
        match *self {}
    }
}
