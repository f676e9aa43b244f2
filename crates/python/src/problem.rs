//! `regraft.Problem`

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use regraft::{Patch, PointId, Weights, stream_for};

use crate::edits::{patch_from_python, patch_to_python, patches_from_python};
use crate::hooks::Callback;
use crate::objects::{Object, Objects, record};
use crate::program::Program;
use crate::records;
use crate::session::{Session, check_child_signal};
use crate::supervisor::Supervisor;
use crate::{Error, exception, logging, opening, parse};

/// A program and its tests, measured and ready to be searched.
///
/// `path` is a project's folder, or the file of a fault or a subject. Its files are never written
/// to. Further keywords are the settings of a matrix, such as `formula="dstar"`.
#[pyclass(frozen, module = "regraft")]
pub(crate) struct Problem {
    session: Arc<Session>,
    /// The targets and their points.
    #[pyo3(get)]
    program: Py<Program>,
}

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (
        path, *, level = None, operators = None, fitness = Vec::new(), parser = None,
        targets = Vec::new(), test_args = Vec::new(), python = None, jobs = None, engine = "fast",
        **settings
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python's keywords")]
    fn new<'py>(
        py: Python<'py>,
        path: PathBuf,
        level: Option<&str>,
        operators: Option<Vec<Bound<'py, PyAny>>>,
        fitness: Vec<Bound<'py, PyAny>>,
        parser: Option<Bound<'py, PyAny>>,
        targets: Vec<String>,
        test_args: Vec<String>,
        python: Option<PathBuf>,
        jobs: Option<usize>,
        engine: &str,
        settings: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        logging::start();
        check_child_signal(py)?;
        let machine = opening::machine(py, jobs, engine)?;
        let supervisor = Arc::new(Supervisor::new(machine.clone()));
        let mut builder = regraft::Problem::builder(path).machine(machine);
        builder = builder.targets(targets).test_args(test_args);
        if let Some(level) = level {
            builder = builder.level(parse(level)?);
        }
        if let Some(python) = python {
            builder = builder.python(python.display().to_string());
        }
        if let Some(parser) = parser {
            builder = builder.parser(Callback::new(parser, &supervisor)?);
        }
        if let Some(operators) = operators {
            builder = opening::with_operators(builder, operators, &supervisor)?;
        }
        for fitness in &fitness {
            builder = opening::with_fitness(builder, fitness, &supervisor)?;
        }
        if let Some(settings) = settings {
            builder = opening::with_settings(builder, settings)?;
        }
        let problem = py.detach(|| supervisor.run(|| builder.open()))?;
        Ok(Self {
            program: Py::new(py, Program::from(problem.program().clone()))?,
            session: Session::new(py, problem, supervisor)?,
        })
    }

    /// The tests that fail on the unpatched program.
    #[getter]
    fn failing_tests(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        (self.session).with_problem(py, |it| Ok(it.baseline().failing()))
    }

    /// The tests that pass on it.
    #[getter]
    fn passing_tests(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        (self.session).with_problem(py, |it| Ok(it.baseline().passing()))
    }

    /// The tests that take no part, such as flaky ones, each with the reason.
    #[getter]
    fn excluded_tests(&self, py: Python<'_>) -> PyResult<BTreeMap<String, String>> {
        (self.session).with_problem(py, |it| Ok(it.baseline().excluded().clone()))
    }

    /// The score of the empty patch.
    #[getter]
    fn original<'py>(&self, py: Python<'py>) -> Object<'py> {
        records::score(
            py,
            &self.session.with_evaluator(py, |it| Ok(it.original()))?,
        )
    }

    /// Each point's chance of being the target of an edit. Assign one number for each point.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let weights = (self.session).with_problem(py, |it| Ok(it.space().weights().clone()))?;
        let points = (0..self.source().points().len()).map(PointId::new);
        PyTuple::new(py, points.map(|point| weights.probability(point)))
    }

    #[setter]
    fn set_weights(&self, py: Python<'_>, weights: Vec<f64>) -> PyResult<()> {
        let (given, points) = (weights.len(), self.source().points().len());
        if given != points {
            let message = format!("{given} weights for {points} points; give one for each");
            return Err(Error::new_err(message));
        }
        let weights = Weights::new(weights).map_err(exception)?;
        self.session.change(py, |it| it.set_weights(weights))
    }

    /// The file and number of each line that each test executes, apart from those run at import.
    fn coverage(&self, py: Python<'_>) -> PyResult<BTreeMap<String, BTreeSet<(&str, u32)>>> {
        let files = self.source().files();
        self.session.with_problem(py, |problem| {
            let tests = problem.baseline().coverage().tests.iter();
            let tests = tests.map(|(id, lines)| {
                let lines = lines.iter().map(|at| (&*files[at.file].path, at.line));
                (id.clone(), lines.collect())
            });
            Ok(tests.collect())
        })
    }

    /// Ranks lines by "ochiai", "tarantula", "dstar", "op2" or "jaccard", most suspicious first.
    #[pyo3(signature = (formula = "ochiai"))]
    fn localise<'py>(&self, py: Python<'py>, formula: &str) -> Objects<'py> {
        let formula = parse(formula)?;
        let ranking = (self.session).with_problem(py, |it| Ok(it.localise(formula)))?;
        let suspects = ranking.entries().iter().map(|it| {
            let file = &self.source().files()[it.location.file].path;
            record(py, "Suspect", (file, it.location.line, it.score, it.rank))
        });
        suspects.collect()
    }

    /// One application of a random operator at a target chosen by weight.
    ///
    /// It takes one number from `random`, which is by default the module of that name.
    #[pyo3(signature = (random = None))]
    fn draw<'py>(&self, py: Python<'py>, random: Option<Bound<'py, PyAny>>) -> Object<'py> {
        let random = random.map_or_else(|| py.import("random").map(Bound::into_any), Ok)?;
        let seed: u64 = random.call_method1("getrandbits", (64,))?.extract()?;
        let mut stream = stream_for(&seed.to_string());
        let edits = (self.session).with_problem(py, |it| Ok(it.space().draw(&mut stream)))?;
        patch_to_python(py, &Patch::from_iter(edits))
    }

    /// Scores one patch.
    fn evaluate<'py>(&self, py: Python<'py>, patch: &Bound<'py, PyAny>) -> Object<'py> {
        Ok(self
            .score(py, vec![self.patch(patch)?], usize::MAX)?
            .remove(0))
    }

    /// Scores patches side by side, and returns the scores in the same order.
    ///
    /// With `max_failing`, a patch that fails more tests is stopped early, and scores infinity.
    #[pyo3(signature = (patches, *, max_failing = None))]
    fn evaluate_all<'py>(
        &self,
        py: Python<'py>,
        patches: &Bound<'py, PyAny>,
        max_failing: Option<usize>,
    ) -> Objects<'py> {
        let bound = max_failing.map_or(usize::MAX, |most| most.saturating_add(1));
        self.score(py, patches_from_python(patches, self.source())?, bound)
    }

    /// The first of the patches that is better than a score, if any is. The others are rejected
    /// as early as they can be, so this is the quickest way to evaluate.
    fn first_better<'py>(
        &self,
        py: Python<'py>,
        patches: &Bound<'py, PyAny>,
        than: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let patches = patches_from_python(patches, self.source())?;
        let patch = self.patch(&than.getattr("patch")?)?;
        let failing: f64 = than.getattr("failing")?.extract()?;
        let values: Vec<f64> = than.getattr("values")?.extract()?;
        let better = self.session.with_evaluator(py, |evaluator| {
            let (mut best, before) = (evaluator.original(), evaluator.spent());
            if values.len() != best.values.len() {
                let message = "`than` is the score of a problem with other fitnesses";
                return Err(regraft::Error::Input(message.into()));
            }
            (best.patch, best.failing, best.values) = (patch, failing as u32 as usize, values);
            let mut better = evaluator.first_better(patches, &best)?;
            better.iter_mut().for_each(|it| it.evaluation -= before);
            Ok(better)
        })?;
        better.map(|step| records::score(py, &step)).transpose()
    }

    /// Runs all the tests on a patch in a new process, with no cache or shortcut.
    fn run<'py>(&self, py: Python<'py>, patch: &Bound<'py, PyAny>) -> Object<'py> {
        let variant = self.patch(patch)?.apply(self.source());
        let outcome = (self.session).with_problem(py, |it| it.run(&variant))?;
        records::outcome(py, &outcome)
    }

    /// Runs a built-in search for at most `budget` evaluations.
    #[pyo3(signature = (algorithm = "tabu", *, seed = 0, budget = 1000))]
    fn search<'py>(
        &self,
        py: Python<'py>,
        algorithm: &str,
        seed: u64,
        budget: usize,
    ) -> Object<'py> {
        let strategy = regraft::strategy_named(algorithm).map_err(exception)?;
        let found = (self.session).with_problem(py, |it| it.search_with(strategy, seed, budget))?;
        records::found(py, &found)
    }

    /// The part of a repair from which no edit can be dropped without a test failing.
    fn minimise<'py>(&self, py: Python<'py>, patch: &Bound<'py, PyAny>) -> Object<'py> {
        let patch = self.patch(patch)?;
        patch_to_python(
            py,
            &self.session.with_problem(py, |it| it.minimise(&patch))?,
        )
    }

    /// Takes each edit out of a patch in turn, and measures what is lost.
    fn ablate<'py>(&self, py: Python<'py>, patch: &Bound<'py, PyAny>) -> Objects<'py> {
        let patch = self.patch(patch)?;
        let edits = self.session.with_evaluator(py, |it| it.ablate(&patch))?;
        (edits.iter().map(|it| records::contribution(py, it))).collect()
    }

    /// Minimises an improvement, and tests it for a gain on new runs, in turns with the original.
    fn assess<'py>(&self, py: Python<'py>, patch: &Bound<'py, PyAny>) -> Object<'py> {
        let patch = self.patch(patch)?;
        records::assessment(py, &self.session.with_problem(py, |it| it.assess(&patch))?)
    }

    /// Ends the test processes and removes their copies of the project.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.session.close(py)
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python<'_>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.close(py)
    }
}

impl Problem {
    fn source(&self) -> &regraft::Program {
        &self.program.get().inner
    }

    fn patch(&self, edits: &Bound<'_, PyAny>) -> PyResult<Patch> {
        patch_from_python(edits, self.source())
    }

    fn score<'py>(&self, py: Python<'py>, patches: Vec<Patch>, bound: usize) -> Objects<'py> {
        let (steps, fitnesses) = self.session.with_evaluator(py, |evaluator| {
            let steps = evaluator.score_each(patches.iter().cloned(), bound)?;
            Ok((steps, evaluator.goal().names().len()))
        })?;
        let scores = (1..).zip(&patches).zip(steps);
        let scores = scores.map(|((evaluation, patch), step)| match step {
            Some(mut step) => {
                step.evaluation = evaluation;
                records::score(py, &step)
            }
            None => records::infinite_score(py, patch, fitnesses, evaluation),
        });
        scores.collect()
    }
}
