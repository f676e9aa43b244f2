//! Python callables as operators, fitnesses and result parsers.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyMapping;
use regraft::rand::Rng;
use regraft::{
    Basis, Candidate, CustomOperator, Edit, Fitness, PointId, ResultParser, Results, Stream,
    TestStatus,
};

use crate::Error;
use crate::edits::{patch_from_python, patch_to_python};
use crate::objects::{class, record};
use crate::program::Program;
use crate::records;
use crate::supervisor::Supervisor;

#[derive(Debug)]
pub(crate) struct Callback {
    function: Py<PyAny>,
    supervisor: Arc<Supervisor>,
}

impl Callback {
    pub(crate) fn new(function: Bound<'_, PyAny>, supervisor: &Arc<Supervisor>) -> PyResult<Self> {
        if !function.is_callable() {
            return Err(PyTypeError::new_err(format!(
                "{function:?} is not callable"
            )));
        }
        let (function, supervisor) = (function.unbind(), Arc::clone(supervisor));
        Ok(Self {
            function,
            supervisor,
        })
    }

    /// None stands for an exception, which the supervisor raises once the work has ended.
    fn with<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        (self.supervisor).call_back(|py| call(self.function.bind(py)))
    }
}

pub(crate) struct Operator {
    callback: Callback,
    program: PyOnceLock<Py<Program>>,
}

impl From<Callback> for Operator {
    fn from(callback: Callback) -> Self {
        let program = PyOnceLock::new();
        Self { callback, program }
    }
}

impl CustomOperator for Operator {
    fn edits(&self, program: &regraft::Program, target: PointId, stream: &mut Stream) -> Vec<Edit> {
        let patch = self.callback.with(|operator| {
            let py = operator.py();
            let wrap = || Py::new(py, Program::from(program.clone()));
            let wrapped = self.program.get_or_try_init(py, wrap)?;
            let random = (py.import("random")?).call_method1("Random", (stream.next_u64(),))?;
            patch_from_python(&operator.call1((wrapped, target.index(), random))?, program)
        });
        patch.unwrap_or_default().edits().to_vec()
    }
}

pub(crate) struct Measure {
    callback: Callback,
    name: String,
    basis: Basis,
}

impl Measure {
    pub(crate) fn new(fitness: &Bound<'_, PyAny>, supervisor: &Arc<Supervisor>) -> PyResult<Self> {
        check_class(fitness, "Fitness", "a fitness must be a name or")?;
        let basis: String = fitness.getattr("basis")?.extract()?;
        let basis = match &*basis.to_lowercase() {
            "text" => Basis::Text,
            "run" => Basis::Run,
            "memory" => Basis::Memory,
            "timed" => Basis::Timed,
            other => {
                return Err(Error::new_err(format!(
                    "`{other}` is no basis; use text, run, memory or timed"
                )));
            }
        };
        Ok(Self {
            callback: Callback::new(fitness.getattr("measure")?, supervisor)?,
            name: fitness.getattr("name")?.extract()?,
            basis,
        })
    }
}

impl Fitness for Measure {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn basis(&self) -> Basis {
        self.basis
    }

    fn measure(&self, candidate: &Candidate) -> regraft::Result<Option<f64>> {
        let value = self.callback.with(|measure| {
            let py = measure.py();
            let patch = patch_to_python(py, candidate.patch)?;
            let files = records::files(candidate.program, candidate.variant);
            let outcome = candidate.outcome.map(|it| records::outcome(py, it));
            let candidate = record(py, "Candidate", (patch, files, outcome.transpose()?))?;
            measure.call1((candidate,))?.extract::<Option<f64>>()
        });
        value.ok_or(regraft::Error::Interrupted)
    }
}

impl ResultParser for Callback {
    fn parse(&self, run: &regraft::TestRun) -> Result<Results, String> {
        let results = self.with(|parser| {
            let results = parser.call1((TestRun(run.clone()),))?;
            (!results.is_none())
                .then(|| results_from_python(&results))
                .transpose()
        });
        (results.flatten()).ok_or_else(|| "the parser finds no result".into())
    }
}

fn results_from_python(results: &Bound<'_, PyAny>) -> PyResult<Results> {
    check_class(results, "Results", "a parser must return None or")?;
    let tests = results.getattr("tests")?;
    let read = match tests.cast::<PyMapping>() {
        Ok(named) => {
            let named: Vec<(String, bool)> = named.items()?.extract()?;
            Results::named(named.into_iter().map(|(id, passed)| match passed {
                true => (id, TestStatus::Passed),
                false => (id, TestStatus::Failed),
            }))
        }
        // A count of 0 passes, so `Results(False)` would too.
        Err(_) if tests.extract::<bool>().is_ok() => {
            return Err(PyTypeError::new_err("Results takes a count, not a bool"));
        }
        Err(_) => Results::counted(tests.extract()?),
    };
    let values = results.getattr("values")?.cast_into::<PyMapping>()?;
    let values: Vec<(String, f64)> = values.items()?.extract()?;
    Ok((values.iter()).fold(read, |read, (name, value)| read.with_value(name, *value)))
}

fn check_class(value: &Bound<'_, PyAny>, name: &str, rule: &str) -> PyResult<()> {
    match value.is_instance(&class(value.py(), name)?)? {
        true => Ok(()),
        false => Err(PyTypeError::new_err(format!(
            "{rule} a regraft.{name}, not {value:?}"
        ))),
    }
}

/// One run of a test command, as a parser sees it. Make one yourself to test a parser.
#[pyclass(frozen, module = "regraft")]
pub(crate) struct TestRun(regraft::TestRun);

#[pymethods]
impl TestRun {
    #[new]
    #[pyo3(signature = (output, exit_code = 0))]
    fn new(output: &[u8], exit_code: i32) -> Self {
        Self(regraft::TestRun::new(output, exit_code))
    }

    /// Its standard output and error, in the order written.
    #[getter]
    fn output(&self) -> &[u8] {
        &self.0.output
    }

    /// The output as text, with U+FFFD for bytes that are not UTF-8.
    #[getter]
    fn text(&self) -> String {
        self.0.text().into_owned()
    }

    /// The command's exit code.
    #[getter]
    fn exit_code(&self) -> i32 {
        self.0.exit_code
    }

    /// The files that this run wrote and `glob` matches. They last until the parser returns.
    fn files(&self, glob: &str) -> PyResult<BTreeMap<String, Vec<u8>>> {
        let files = self.0.files(glob).map_err(Error::new_err)?.into_iter();
        Ok(files
            .map(|(path, bytes)| (path.display().to_string(), bytes))
            .collect())
    }
}
