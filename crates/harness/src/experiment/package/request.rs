//! What to pack.

use std::path::{Path, PathBuf};

use crate::experiment::matrix::Matrix;
use crate::experiment::presentation::Presentation;

pub(crate) struct Request<'a> {
    pub(crate) results: &'a Path,
    /// That of the matrix.
    pub(crate) file: &'a Path,
    pub(crate) matrix: &'a Matrix,
    pub(crate) python: Option<&'a str>,
    /// Files and folders that the matrix does not name.
    pub(crate) extras: &'a [PathBuf],
    /// For the tables and figures in the package.
    pub(crate) presentation: Presentation,
    /// The files that replace the matrix's in that, each with the name of its option.
    pub(crate) replacements: Vec<(&'static str, &'a Path)>,
    pub(crate) out: &'a Path,
}
