//! What stands for a view on systems that have none.

use std::path::{Path, PathBuf};

/// No value of it can be made.
#[derive(Debug)]
pub enum View {}

impl View {
    pub fn path(&self, _: &Path) -> PathBuf {
        match *self {}
    }

    pub fn upper(&self, _: usize) -> PathBuf {
        match *self {}
    }

    pub fn has_missed_a_service(&self) -> bool {
        match *self {}
    }
}
