//! The arguments of `regraft.Problem`, as calls of the library's builder.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use regraft::{Levers, Machine, Objective, ProblemBuilder};

use crate::hooks::{Callback, Measure, Operator};
use crate::supervisor::Supervisor;
use crate::{Error, choice, exception, parse};

const MOST_JOBS: usize = 1024;

pub(crate) fn machine(py: Python<'_>, jobs: Option<usize>, engine: &str) -> PyResult<Machine> {
    let levers = match &*engine.to_lowercase() {
        "fast" => Levers::FAST,
        "plain" => Levers::PLAIN,
        _ => return Err(Error::new_err("`engine` must be fast or plain")),
    };
    let jobs = jobs.unwrap_or_else(Machine::all_processors);
    if !(1..=MOST_JOBS).contains(&jobs) {
        return Err(Error::new_err(format!("`jobs` must be 1 to {MOST_JOBS}")));
    }
    py.detach(|| Machine::new(jobs, levers)).map_err(exception)
}

pub(crate) fn with_operators(
    mut builder: ProblemBuilder,
    operators: Vec<Bound<'_, PyAny>>,
    supervisor: &Arc<Supervisor>,
) -> PyResult<ProblemBuilder> {
    let mut names = Vec::new();
    for operator in operators {
        match operator.cast::<PyString>() {
            Ok(name) => names.push(choice(&name.to_cow()?, "operator")?),
            Err(_) => {
                let callback = Callback::new(operator, supervisor)?;
                builder = builder.custom_operator(Operator::from(callback));
            }
        }
    }
    Ok(builder.operators(names))
}

pub(crate) fn with_fitness(
    builder: ProblemBuilder,
    fitness: &Bound<'_, PyAny>,
    supervisor: &Arc<Supervisor>,
) -> PyResult<ProblemBuilder> {
    Ok(match fitness.extract::<String>() {
        Ok(name) => builder.fitness(parse::<Objective>(&name)?),
        Err(_) => builder.fitness(Measure::new(fitness, supervisor)?),
    })
}

/// JSON is YAML, in which settings are spelt.
pub(crate) fn with_settings(
    mut builder: ProblemBuilder,
    settings: &Bound<'_, PyDict>,
) -> PyResult<ProblemBuilder> {
    let json = settings.py().import("json")?;
    for (name, value) in settings {
        let text = match value.is_none() {
            true => "off".to_owned(),
            false => json.call_method1("dumps", (value,))?.extract()?,
        };
        builder = builder.set(&name.extract::<String>()?, text);
    }
    Ok(builder)
}
