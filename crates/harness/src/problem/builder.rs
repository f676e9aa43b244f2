//! The choices that make a problem, and the measurements that follow from them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use regraft_core::source::Level;
use regraft_core::{Error, Result};
use regraft_engine::{Levers, Machine};
use regraft_search::{CustomOperator, Fitness, Goal, Operator, Space, Survey, Task};
use regraft_subject::results::ResultParser;
use regraft_subject::yaml;

use super::Problem;
use crate::experiment::matrix::check_strategies;
use crate::experiment::protocols::read_settings;
use crate::experiment::settings::Settings;
use crate::setup::{Loaded, require_tests, warn_of_left_out};

/// Settings that a problem has no use for, or takes in another way.
const MATRIX_ONLY: [&str; 7] = [
    "budget",
    "filter_tests",
    "fitness",
    "log",
    "max_time",
    "operators",
    "sample",
];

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

    /// Runs the project's tests and weighs its points: by suspiciousness if a test fails,
    /// and otherwise by a profile.
    ///
    /// # Errors
    ///
    /// If a file or setting is wrong, the tests cannot be run, or there is neither a failing test
    /// nor a fitness.
    pub fn open(self) -> Result<Problem> {
        check_strategies()?;
        let settings = self.read_settings()?;
        let whole_machine = || Machine::new(Machine::all_processors(), Levers::FAST);
        let machine = self.machine.map_or_else(whole_machine, Ok)?;
        let mut loaded = Loaded::new(
            &self.path,
            &self.targets,
            &self.test_args,
            self.python.as_deref(),
        )?;
        loaded.project.results = self.parser.or(loaded.project.results);

        let mut protocol = settings.protocol(self.level);
        protocol.survey = Survey::Thorough {
            must_fail: self.goal.names().is_empty(),
        };
        protocol.localisation.filter_tests = false;
        protocol.goal = self.goal.with_timing(settings.timing);
        let task = Task::open(loaded.prepare(&machine)?, protocol, Arc::default())?;
        require_tests(task.baseline())?;
        warn_of_left_out(task.baseline().excluded());
        let space = (self.custom_operators.into_iter())
            .fold(task.space()?.clone(), |space, add| add(space));
        Ok(Problem {
            task: task.with_space(space),
            machine,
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
}
