//! A matrix's `report` and `labels`, which change its report and none of its trials.

mod labels;
mod style;

use std::path::{Path, PathBuf};

use regraft_core::Result;
use regraft_report::{Label, Style};
use regraft_subject::yaml::{self, Node};
use serde::{Deserialize, Serialize};

pub(crate) use self::labels::read_labels;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Presentation {
    pub(crate) style: Style,
    pub(crate) labels: Vec<Label>,
    #[serde(skip)]
    pub(crate) labels_file: Option<PathBuf>,
}

impl Presentation {
    pub(crate) fn read(matrix: &Node) -> Result<Self> {
        let labels =
            |node: &Node| match node.path()? {
                path if path.is_file() => read_labels(&path),
                _ => Err(node
                    .expected("a CSV file, relative to the matrix, such as a copy of patches.csv")),
            };
        Ok(Self {
            labels_file: matrix.get("labels").map(Node::path).transpose()?,
            style: matrix
                .get("report")
                .map(style::read_style)
                .transpose()?
                .unwrap_or_default(),
            labels: matrix
                .get("labels")
                .map(labels)
                .transpose()?
                .unwrap_or_default(),
        })
    }
}

/// The file has the keys of a style, at its top or under `report`, so it may be a matrix.
pub(crate) fn read_style_file(path: &Path) -> Result<Style> {
    let file = yaml::read(path)?;
    style::read_style(file.get("report").unwrap_or(&file))
}
