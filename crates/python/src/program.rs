//! `regraft.Program`

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyMapping, PyString, PyTuple};
use regraft::{Patch, Point, PointId, PointOptions, SourceFile};

use crate::edits::{patch_from_python, patch_to_python};
use crate::objects::{Object, record, tuple};
use crate::records;
use crate::{exception, parse};

/// Source files, divided into the points that edits address. It never changes.
///
/// `files` maps each path to its content. `level` is "line", "statement" or "expression".
#[pyclass(frozen, module = "regraft")]
pub(crate) struct Program {
    pub(crate) inner: regraft::Program,
    points: PyOnceLock<Py<PyTuple>>,
}

impl From<regraft::Program> for Program {
    fn from(inner: regraft::Program) -> Self {
        let points = PyOnceLock::new();
        Self { inner, points }
    }
}

#[pymethods]
impl Program {
    #[new]
    #[pyo3(signature = (files, level = "statement"))]
    fn new(files: &Bound<'_, PyMapping>, level: &str) -> PyResult<Self> {
        let files: Vec<(String, PyBackedBytes)> = files.items()?.extract()?;
        let files = files.into_iter().map(|(path, bytes)| {
            let bytes = bytes.to_vec();
            SourceFile { path, bytes }
        });
        let program =
            regraft::Program::new(files.collect(), parse(level)?, PointOptions::default());
        program.map(Self::from).map_err(exception)
    }

    /// What one point is.
    #[getter]
    fn level(&self) -> String {
        self.inner.level().to_string()
    }

    /// All the points, file by file, in the order in which they begin.
    #[getter]
    fn points(&self, py: Python<'_>) -> PyResult<&Py<PyTuple>> {
        let point = |py, (index, it): (usize, &Point)| {
            let file = &self.inner.files()[it.file].path;
            let source = self.inner.text(PointId::new(index));
            record(
                py,
                "Point",
                (index, file, it.first_line, it.last_line, source),
            )
        };
        let all = || tuple(py, self.inner.points().iter().enumerate(), point).map(Bound::unbind);
        self.points.get_or_try_init(py, all)
    }

    /// The content of every file with the patch made, by path. Nothing is written.
    fn apply<'py>(&self, patch: &Bound<'py, PyAny>) -> Object<'py> {
        let variant = patch_from_python(patch, &self.inner)?.apply(&self.inner);
        let files = records::files(&self.inner, &variant);
        Ok(files.into_pyobject(patch.py())?.into_any())
    }

    /// A unified diff for `patch -p1`. Bytes that are not UTF-8 are kept by "surrogateescape".
    fn diff<'py>(&self, patch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
        let variant = patch_from_python(patch, &self.inner)?.apply(&self.inner);
        let diff = PyBytes::new(patch.py(), &variant.diff(self.inner.files()));
        PyString::from_encoded_object(&diff, Some(c"utf-8"), Some(c"surrogateescape"))
    }

    /// The patch as one line, in the form of `trials.csv`.
    fn describe(&self, patch: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(patch_from_python(patch, &self.inner)?.to_text(&self.inner))
    }

    /// Reads what `describe` writes.
    fn parse<'py>(&self, py: Python<'py>, text: &str) -> Object<'py> {
        patch_to_python(py, &Patch::parse(text, &self.inner).map_err(exception)?)
    }

    /// The patch that a unified diff of its files stands for.
    fn parse_diff<'py>(&self, py: Python<'py>, diff: &Bound<'py, PyString>) -> Object<'py> {
        let diff: PyBackedBytes = diff
            .call_method1("encode", ("utf-8", "surrogateescape"))?
            .extract()?;
        patch_to_python(
            py,
            &Patch::from_diff(&diff, &self.inner).map_err(exception)?,
        )
    }
}
