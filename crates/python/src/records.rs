//! Regraft's results as the package's data classes.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use regraft::{
    Assessment, Change, Contribution, End, Found, Outcome, Patch, Program, Step, TestResult,
    Variant,
};
use serde::Serialize;

use crate::edits::{edit_to_python, patch_to_python};
use crate::objects::{Object, record, tuple};

pub(crate) fn score<'py>(py: Python<'py>, step: &Step) -> Object<'py> {
    let values = PyTuple::new(py, &step.values)?;
    let patch = patch_to_python(py, &step.patch)?;
    record(py, "Score", (patch, step.failing, values, step.evaluation))
}

pub(crate) fn infinite_score<'py>(
    py: Python<'py>,
    patch: &Patch,
    fitnesses: usize,
    evaluation: usize,
) -> Object<'py> {
    let values = PyTuple::new(py, vec![f64::INFINITY; fitnesses])?;
    let patch = patch_to_python(py, patch)?;
    record(py, "Score", (patch, f64::INFINITY, values, evaluation))
}

pub(crate) fn found<'py>(py: Python<'py>, found: &Found) -> Object<'py> {
    let end = match found.end {
        End::Repaired => "repaired",
        End::Exhausted => "exhausted",
        _ => "budget",
    };
    let steps = tuple(py, &found.steps, score)?;
    let front = tuple(py, &found.front, score)?;
    let best = score(py, &found.best)?;
    record(py, "Found", (end, found.evaluations, best, steps, front))
}

pub(crate) fn outcome<'py>(py: Python<'py>, outcome: &Outcome) -> Object<'py> {
    let test = |py, it: &TestResult| {
        record(
            py,
            "TestResult",
            (&it.id, name(it.status), it.seconds, &it.error),
        )
    };
    let fields = (
        outcome.passed(),
        name(outcome.ending),
        &outcome.message,
        tuple(py, &outcome.tests, test)?,
        outcome.seconds,
        &outcome.output[..],
        &outcome.values,
        outcome.peak_memory,
    );
    record(py, "Outcome", fields)
}

pub(crate) fn assessment<'py>(py: Python<'py>, it: &Assessment) -> Object<'py> {
    let patch = patch_to_python(py, &it.patch)?;
    let changes = tuple(py, &it.changes, change)?;
    record(py, "Assessment", (patch, changes, it.is_gain))
}

pub(crate) fn contribution<'py>(py: Python<'py>, it: &Contribution) -> Object<'py> {
    let edit = edit_to_python(py, &it.edit)?;
    let changes = tuple(py, &it.changes, change)?;
    match it.failing {
        Some(failing) => record(py, "Contribution", (edit, failing, changes)),
        None => record(py, "Contribution", (edit, f64::INFINITY, changes)),
    }
}

fn change<'py>(py: Python<'py>, it: &Change) -> Object<'py> {
    record(
        py,
        "Change",
        (it.before, it.after, it.difference, it.low, it.high),
    )
}

/// Every target's content in a variant, by path.
pub(crate) fn files<'a>(program: &'a Program, variant: &'a Variant) -> BTreeMap<&'a str, &'a [u8]> {
    let files = program.files();
    let originals = files.iter().map(|file| (&*file.path, &*file.bytes));
    let changed = (variant.changed().iter()).map(|(file, bytes)| (&*files[*file].path, &**bytes));
    originals.chain(changed).collect()
}

/// An enum's value as stored results spell it.
fn name(value: impl Serialize) -> Option<String> {
    serde_json::from_value(serde_json::json!(value)).ok()
}
