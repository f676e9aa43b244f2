//! Makes objects of the package's own Python classes.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub(crate) type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub(crate) type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

pub(crate) fn class<'py>(py: Python<'py>, name: &str) -> Object<'py> {
    py.import("regraft")?.getattr(name)
}

pub(crate) fn record<'py>(py: Python<'py>, name: &str, args: impl PyCallArgs<'py>) -> Object<'py> {
    class(py, name)?.call1(args)
}

pub(crate) fn tuple<'py, T>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(Python<'py>, T) -> Object<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let items = items.into_iter().map(|item| convert(py, item));
    PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?)
}
