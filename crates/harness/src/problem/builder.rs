//! The choices that make a problem, and the measurements that follow from them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::source::{Level, Observations};
use regraft_core::{Error, Result};
use regraft_engine::{
    Baseline, Engine, Levers, Machine, PreparedProject, Suite, TimeLimits, inquiry, measure,
};
use regraft_search::{CustomOperator, Fitness, Goal, Operator, Space, profile_weights};
use regraft_subject::project::Project;
use regraft_subject::results::ResultParser;
use regraft_subject::yaml;
use regraft_subject::{Fault, discover};

use super::Problem;
use crate::exclusions::{exclusions, warn_of_exclusions};
use crate::experiment::expect_rewrites;
use crate::experiment::matrix::read_settings;
use crate::experiment::measurements::refuse_test_holders;
use crate::experiment::settings::Settings;

/// Settings that a problem has no use for, or takes in another way.
const MATRIX_ONLY: [&str; 5] = ["budget", "filter_tests", "fitness", "operators", "sample"];

/// Describes a [`Problem`]. Nothing is read or checked before [`Self::open`].
#[must_use]
pub struct ProblemBuilder {
    path: PathBuf,
    targets: Vec<String>,
    test_args: Vec<String>,
    python: Option<String>,
    machine: Option<Machine>,
    level: Option<Level>,
    settings: BTreeMap<String, String>,
    operators: Option<Vec<Operator>>,
    custom_operators: Vec<Box<dyn FnOnce(Space) -> Space + Send>>,
    parser: Option<Arc<dyn ResultParser>>,
    goal: Goal,
}

impl ProblemBuilder {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            targets: Vec::new(),
            test_args: Vec::new(),
            python: None,
            machine: None,
            level: None,
            settings: BTreeMap::new(),
            operators: None,
            custom_operators: Vec::new(),
            parser: None,
            goal: Goal::default(),
        }
    }

    /// A folder's files, folders or globs to edit. By default, all Python files but tests.
    pub fn targets(mut self, targets: impl IntoIterator<Item: Into<String>>) -> Self {
        self.targets = targets.into_iter().map(Into::into).collect();
        self
    }

    /// A folder's arguments for pytest or unittest.
    pub fn test_args(mut self, args: impl IntoIterator<Item: Into<String>>) -> Self {
        self.test_args = args.into_iter().map(Into::into).collect();
        self
    }

    /// The interpreter for the tests, as a name on `PATH` or a path.
    pub fn python(mut self, python: impl Into<String>) -> Self {
        self.python = Some(python.into());
        self
    }

    /// The processors and engine to use. By default, all and the fast one.
    pub fn machine(mut self, machine: Machine) -> Self {
        self.machine = Some(machine);
        self
    }

    /// What one point is. By default a statement, or a line if any target is not Python.
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// Changes a setting, spelt as in a matrix: `set("formula", "dstar")`, `set("timeout", 20)`.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.settings.insert(name.to_owned(), value.to_string());
        self
    }

    /// The built-in operators, which may be none. By default, delete, replace and insert.
    /// The expression level has its rewrites in their place.
    pub fn operators(mut self, operators: impl IntoIterator<Item = Operator>) -> Self {
        self.operators = Some(operators.into_iter().collect());
        self
    }

    /// Adds an operator of your own, as likely as each of the others.
    pub fn custom_operator(mut self, operator: impl CustomOperator + 'static) -> Self {
        (self.custom_operators).push(Box::new(|space| space.with_operator(operator)));
        self
    }

    /// Reads the test command's results, in place of the subject's own way.
    pub fn parser(mut self, parser: impl ResultParser + 'static) -> Self {
        self.parser = Some(Arc::new(parser));
        self
    }

    /// Adds a number to lower, which matters less than failing tests and those added before.
    pub fn fitness(mut self, fitness: impl Fitness + 'static) -> Self {
        self.goal = self.goal.with(fitness);
        self
    }

    /// Copies the project, runs its tests and weighs its points: by suspiciousness if a test fails,
    /// and otherwise by a profile.
    ///
    /// # Errors
    ///
    /// If a file or setting is wrong, the tests cannot be run, or there is neither a failing test
    /// nor a fitness.
    pub fn open(self) -> Result<Problem> {
        let settings = self.read_settings()?;
        let limits = settings.time_limits();
        let whole_machine = || Machine::new(Machine::all_processors(), Levers::FAST);
        let machine = self.machine.clone().map_or_else(whole_machine, Ok)?;
        let (bench, baseline) = self.measure(&machine, &limits)?;
        let engine = Engine::new(&bench, &baseline, &Suite::whole(&baseline, &limits))?;

        let level = self.level.unwrap_or(Level::usual_for(bench.targets()));
        let program = settings.program(&bench, level)?;
        let weights = match baseline.failing().is_empty() {
            true => profile_weights(&engine, &baseline, &program, &self.goal)?,
            false => settings.focus(&program, &baseline).weights,
        };
        let seen = match level {
            Level::Expression => inquiry::observe_repeatably(&baseline, &bench, &limits, &program)?,
            _ => Observations::default(),
        };
        let space = settings.space(program, weights, seen)?;
        expect_rewrites(&engine, &space);
        Ok(Problem {
            space: (self.custom_operators.into_iter()).fold(space, |space, add| add(space)),
            goal: self.goal.with_timing(settings.timing),
            machine,
            bench,
            baseline,
            engine,
            settings,
        })
    }

    fn read_settings(&self) -> Result<Settings> {
        let pairs = self.settings.iter().map(|(key, text)| (&**key, &**text));
        let mut settings = read_settings(&yaml::settings(pairs)?, &MATRIX_ONLY)?;
        if let Some(operators) = &self.operators {
            settings.operators.clone_from(operators);
        }
        if settings.operators.is_empty() && self.custom_operators.is_empty() {
            return Err(Error::Input(
                "there is no operator; give at least one".into(),
            ));
        }
        Ok(settings)
    }

    fn measure(
        &self,
        machine: &Machine,
        limits: &TimeLimits,
    ) -> Result<(PreparedProject, Baseline)> {
        let (fault, project) = self.load()?;
        let mut bench = PreparedProject::new(machine, project.clone())?;
        let mut reference = None;
        if let Some(fault) = fault.filter(Fault::is_seeded) {
            let faulty = bench.with_targets(fault.apply(&project)?.targets);
            (reference, bench) = (Some(measure::reference(&bench, limits)?), faulty);
        }
        let baseline = measure::baseline(&bench, reference.as_ref(), limits)?;
        refuse_test_holders(&bench, &baseline)?;
        let left_out = exclusions(baseline.excluded());
        if baseline.failing().is_empty() && self.goal.names().is_empty() {
            return Err(Error::Input(format!(
                "no test fails, so there is nothing to repair; to improve the program, give a fitness{left_out}"
            )));
        }
        if baseline.failing().is_empty() && baseline.passing().is_empty() {
            return Err(Error::Input(format!(
                "no test passes reliably, so nothing would keep the program's behaviour{left_out}"
            )));
        }
        warn_of_exclusions(&left_out);
        Ok((bench, baseline))
    }

    /// The fault, if there is one, and the project without it.
    fn load(&self) -> Result<(Option<Fault>, Project)> {
        let (python, targets, args) = (self.python.as_deref(), &self.targets, &self.test_args);
        let fault = fault_at(&self.path, targets, args)?;
        let mut project = match &fault {
            Some(fault) => fault.subject().prepare(python)?,
            None => discover(&self.path, targets, python, args)?,
        };
        project.results = self.parser.clone().or(project.results);
        Ok((fault, project))
    }
}

/// The fault or subject that `path` names, unless it is to be taken for a project's folder.
pub(crate) fn fault_at(
    path: &Path,
    targets: &[String],
    test_args: &[String],
) -> Result<Option<Fault>> {
    let extension = path.extension().unwrap_or_default();
    if path.is_dir()
        || !["yaml", "yml"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
    {
        return Ok(None);
    }
    if !(targets.is_empty() && test_args.is_empty()) {
        return Err(Error::Input(
            "a fault's targets and tests are its subject's; leave out the targets and test arguments".into(),
        ));
    }
    Fault::load(path).map(Some)
}
