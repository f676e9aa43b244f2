//! The native part of the Python package. The plain values that it takes and gives are defined in
//! `python/regraft`, beside its type stubs.

mod edits;
mod hooks;
mod logging;
mod objects;
mod opening;
mod problem;
mod program;
mod records;
mod session;
#[allow(
    unsafe_code,
    reason = "PyO3 has no safe way to interrupt another thread"
)]
mod supervisor;

use std::ffi::OsString;
use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use strum::VariantNames;

pyo3::create_exception!(
    regraft,
    Error,
    PyException,
    "Bad input or set-up. The message names the cause and the remedy."
);

fn exception(error: regraft::Error) -> PyErr {
    match error {
        regraft::Error::Io(error) => error.into(),
        other => Error::new_err(other.to_string()),
    }
}

/// For a type whose own error lists its names.
fn parse<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|it| Error::new_err(format!("{it}")))
}

fn choice<T: FromStr + VariantNames>(name: &str, kind: &str) -> PyResult<T> {
    let names = || T::VARIANTS.join(", ");
    (name.parse()).map_err(|_| Error::new_err(format!("`{name}` is no {kind}; use {}", names())))
}

/// Runs the command line, and returns its exit code. It takes over the process's signals.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| regraft::run_command(args))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Error, hooks::TestRun, problem::Problem, program::Program, run_command};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
