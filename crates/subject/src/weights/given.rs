//! Where a subject's own weights come from.

use std::path::{Path, PathBuf};

use regraft_core::{Error, Result};
use serde::Serialize;

use super::table::{self, Row};
use crate::results::matching;

/// Evidence of where the fault is, in place of the coverage that Regraft measures in Python.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Given {
    Csv {
        #[serde(skip)]
        path: PathBuf,
        rows: Vec<Row>,
    },
    Lcov {
        glob: String,
        command: Vec<String>,
    },
}

/// No weight is NaN.
impl Eq for Given {}

impl Given {
    /// Reads a CSV file with the columns `file`, `line` and `weight`.
    ///
    /// # Errors
    ///
    /// If it is malformed, or gives no line a positive weight.
    pub(crate) fn csv(path: &Path) -> Result<Self> {
        let rows = table::read(path)?;
        let path = path.to_owned();
        Ok(Self::Csv { path, rows })
    }

    /// The coverage of each test, in the LCOV files that `glob` names from the project's root.
    /// Unless `command` is empty, it is first run in a copy of the faulty program to write them.
    ///
    /// # Errors
    ///
    /// If the glob is malformed.
    pub(crate) fn lcov(glob: &str, command: Vec<String>) -> Result<Self> {
        matching(glob, &[]).map_err(Error::Input)?;
        let glob = glob.to_owned();
        Ok(Self::Lcov { glob, command })
    }
}
