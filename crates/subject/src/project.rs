//! A subject that is ready to run: its files, its interpreter and how to test it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use regraft_core::source::SourceFile;
use regraft_sandbox::ResourceLimits;
use serde::Serialize;

use crate::results::ResultParser;
use crate::weights::Given;

/// Everything that the engines need to know about the code under test.
#[derive(Clone, Debug)]
pub struct Project {
    /// The folder that is copied for candidates. Regraft never writes to it.
    pub root: PathBuf,
    /// The files that patches may edit. These bytes stand in for those under `root`.
    pub targets: Vec<SourceFile>,
    /// A program and its arguments, run before each candidate's tests; empty for none. If it
    /// fails, the candidate does not compile.
    pub build: Vec<String>,
    /// How to run the tests.
    pub tests: Tests,
    /// Reads a command's results, in place of its exit code. Of pytest and unittest, it reads
    /// only the values.
    pub results: Option<Arc<dyn ResultParser>>,
    /// What to localise by, in place of the coverage of the Python targets.
    pub weights: Option<Given>,
    /// The interpreter, as an absolute path. A virtual environment's link is not resolved.
    pub python: PathBuf,
    /// Variables added to the tests' environment.
    pub env: BTreeMap<String, String>,
    /// Import roots, relative to `root`, besides those that Regraft finds itself.
    pub pythonpath: Vec<PathBuf>,
    /// A folder with a pytest that the interpreter lacks. It comes last on the import path.
    pub lent_packages: Option<PathBuf>,
    /// What one candidate may use.
    pub limits: ResourceLimits,
    /// How the tests' files differ from those under `root`, besides in the targets.
    pub alterations: Arc<Alterations>,
}

/// What is taken from a project's folder or put into it before any test runs. The folder itself
/// stays as it is. Paths are from the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Alterations {
    /// Files that are added, or that replace others.
    pub added: BTreeMap<PathBuf, AddedFile>,
    /// Files and folders that are left out.
    pub removed: BTreeSet<PathBuf>,
    /// Absolute paths outside the root, which a view shows as empty.
    pub concealed: BTreeSet<PathBuf>,
    /// The files that `setup` made. They may differ each time, so no fingerprint counts them.
    pub products: BTreeSet<PathBuf>,
}

/// The content of a file that is not in the project's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AddedFile {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl Project {
    /// A project with no build, and the default of everything else.
    pub fn new(root: PathBuf, targets: Vec<SourceFile>, tests: Tests, python: PathBuf) -> Self {
        Self {
            root,
            targets,
            build: Vec::new(),
            tests,
            results: None,
            weights: None,
            python,
            env: BTreeMap::new(),
            pythonpath: Vec::new(),
            lent_packages: None,
            limits: ResourceLimits::default(),
            alterations: Arc::default(),
        }
    }

    /// The program and arguments that run the tests from the root as a user does, with no agent.
    pub fn test_command(&self) -> Vec<String> {
        let python = &*self.python.to_string_lossy();
        let words = |start: &[&str], args: &[String]| {
            Vec::from_iter((start.iter().map(ToString::to_string)).chain(args.iter().cloned()))
        };
        match (&self.tests, &self.lent_packages) {
            (Tests::Pytest(args), None) => words(&[python, "-m", "pytest"], args),
            (Tests::Pytest(args), Some(lent)) => {
                let script = include_str!("lent_pytest.py");
                words(&[python, "-c", script, &lent.to_string_lossy()], args)
            }
            (Tests::Unittest(args), _) => words(&[python, "-m", "unittest"], args),
            (Tests::Django { manage, args }, _) => match manage.rsplit_once('/') {
                None => words(&[python, manage, "test"], args),
                Some((folder, script)) => {
                    let inside = ["sh", "-c", r#"cd "./$0" && exec "$@""#, folder];
                    words(&[&inside[..], &[python, script, "test"]].concat(), args)
                }
            },
            (
                Tests::Command(command)
                | Tests::Driver { command, .. }
                | Tests::Files { command, .. },
                _,
            ) => command.clone(),
        }
    }
}

/// How a project's tests are started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Tests {
    /// The arguments of `python -m pytest`.
    Pytest(Vec<String>),
    /// The arguments of `python -m unittest`.
    Unittest(Vec<String>),
    /// A program and its arguments. Unless [`Project::results`] says otherwise, it is one test,
    /// which passes if it exits with 0.
    Command(Vec<String>),
    /// `python manage.py test`, run in the script's own folder.
    Django {
        /// The script's path from the root.
        manage: String,
        /// The arguments after `test`.
        args: Vec<String>,
    },
    /// A program that is given one test's id after its arguments, and exits with 0 if that passes.
    Driver {
        /// The program and its arguments.
        command: Vec<String>,
        /// The tests.
        ids: Vec<String>,
    },
    /// A program that must turn each input into its output, and exit with 0.
    Files {
        /// The program and its arguments.
        command: Vec<String>,
        /// The path of each input from the root, with `*` for the test's id.
        inputs: String,
        /// The same for the outputs.
        outputs: String,
        /// The ids that are left out.
        skip: Vec<String>,
    },
}

impl Tests {
    /// Whether they are run by a program of the project's own, and by none of Python's runners.
    #[doc(hidden)]
    pub fn is_command(&self) -> bool {
        matches!(
            self,
            Self::Command(_) | Self::Driver { .. } | Self::Files { .. }
        )
    }
}
