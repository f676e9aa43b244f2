//! The matrix that a folder's results came from.
//!
//! A report follows its `report` and `labels` as they are now, with no new run. The store keeps a
//! copy of both, for when the folder has moved away from the matrix.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regraft_report::Font;
use regraft_subject::folders::relative;
use regraft_subject::yaml;
use serde::{Deserialize, Serialize};

use super::{inner, read_if_present, replace};
use crate::experiment::presentation::Presentation;

const FILE: &str = "source.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Source {
    /// None if it is not known, or not there. It is stored as a path from the results folder.
    pub(crate) matrix: Option<PathBuf>,
    pub(crate) presentation: Presentation,
}

impl Source {
    /// Empty for a folder of an older release.
    pub(crate) fn read(dir: &Path) -> Result<Self> {
        let path = inner(dir, FILE);
        let stored = read_if_present(&path)?.map(|bytes| serde_json::from_slice::<Self>(&bytes));
        let stored = stored
            .transpose()
            .with_context(|| format!("{} is damaged; delete it", path.display()))?;
        let Self {
            matrix,
            presentation,
        } = stored.unwrap_or_default();
        let matrix = matrix.and_then(|it| dir.join(it).canonicalize().ok());
        let matrix = matrix.filter(|it| it.is_file());
        let presentation = match &matrix {
            Some(matrix) => Presentation::read(&yaml::read(matrix)?)?,
            None => presentation,
        };
        Ok(Self {
            matrix,
            presentation,
        })
    }

    pub(crate) fn write(mut self, dir: &Path) -> Result<()> {
        let folder = fs_err::canonicalize(dir)?;
        let matrix = self.matrix.and_then(|it| it.canonicalize().ok());
        self.matrix = matrix
            .map(|it| relative(&it, &folder))
            .filter(|it| it.to_str().is_some());
        if let Font::File(..) = self.presentation.style.font {
            self.presentation.style.font = Font::Sans;
        }
        replace(&inner(dir, FILE), &serde_json::to_vec_pretty(&self)?)
    }
}
