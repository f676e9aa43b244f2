//! A subject: a program and its tests.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::Result;
use regraft_sandbox::ResourceLimits;

use crate::history::History;
use crate::origin::Origin;
use crate::project::{Alterations, Project};
use crate::python::Interpreter;
use crate::requires::Requires;
use crate::setup::Setup;
use crate::targets::{self, find_targets};
use crate::testing::{Testing, read_command, read_weights};
use crate::weights::Given;
use crate::yaml::{self, Node};

pub(crate) const KEYS: [&str; 11] = [
    "source",
    "targets",
    "setup",
    "build",
    "tests",
    "weights",
    "requires",
    "python",
    "env",
    "pythonpath",
    "limits",
];

/// A program and its tests. Two subjects are equal if they describe the same thing, wherever
/// they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    origin: Origin,
    targets: Vec<Written>,
    setup: Vec<String>,
    build: Vec<String>,
    testing: Testing,
    weights: Option<Given>,
    requires: Requires,
    python: String,
    env: BTreeMap<String, String>,
    pythonpath: Vec<Written>,
    limits: ResourceLimits,
}

impl Hash for Subject {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.origin, &self.requires, &self.python, &self.env).hash(state);
    }
}

/// A path or glob inside the source, which can be checked only once that is fetched.
#[derive(Clone, Debug)]
struct Written {
    path: PathBuf,
    node: Node,
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Written {}

impl Written {
    fn read(node: &Node) -> Result<Self> {
        let path = targets::inside(node.word()?)
            .ok_or_else(|| node.expected("a path inside the source, relative to its top"))?;
        let node = node.clone();
        Ok(Self { path, node })
    }
}

impl Subject {
    /// The packages that are installed for its tests, with the lines of any file of them that lies
    /// outside the source.
    pub fn requires(&self) -> &[String] {
        self.requires.lines()
    }

    /// The name or path of its interpreter.
    pub fn python(&self) -> &str {
        &self.python
    }

    /// The command that runs once before any test; empty for none.
    pub fn setup(&self) -> &[String] {
        &self.setup
    }

    /// Its source, if that is a folder of the user's.
    pub fn folder(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Reads and checks a subject file. Nothing is fetched or run.
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(&yaml::read(path)?)
    }

    pub(crate) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&KEYS)?;
        Self::read_keys(node)?.with_weights_of(node)
    }

    pub(crate) fn with_weights_of(self, node: &Node) -> Result<Self> {
        let weights = node.optional("weights", read_weights)?;
        Ok(Self {
            weights: weights.or(self.weights),
            ..self
        })
    }

    pub(crate) fn read_keys(node: &Node) -> Result<Self> {
        let origin = Origin::read(node.require("source", "{path: src}")?)?;
        let targets = node.require("targets", "[module.py]")?.filled_list()?;
        Ok(Self {
            origin,
            targets: targets.iter().map(Written::read).collect::<Result<_>>()?,
            setup: node.optional("setup", read_command)?.unwrap_or_default(),
            build: node.optional("build", read_command)?.unwrap_or_default(),
            testing: Testing::read(node.require("tests", "{runner: pytest}")?)?,
            weights: None,
            requires: node
                .optional("requires", Requires::read)?
                .unwrap_or_default(),
            python: (node.optional("python", Node::program)?).unwrap_or("python3".into()),
            env: node.optional("env", read_env)?.unwrap_or_default(),
            pythonpath: (node.optional("pythonpath", |it| it.each(Written::read))?)
                .unwrap_or_default(),
            limits: node.optional("limits", read_limits)?.unwrap_or_default(),
        })
    }

    /// Its newest releases or commits, as far back as `depth`.
    pub fn history(&self, python: Option<&str>, depth: Option<usize>) -> Result<History> {
        History::of(&self.origin, &self.fetch(&self.origin, python)?, depth)
    }

    /// The folder that holds `origin`, which is its own or that of another version of it.
    pub(crate) fn fetch(&self, origin: &Origin, python: Option<&str>) -> Result<PathBuf> {
        origin.fetch(|| {
            let interpreter = Interpreter::find(python.unwrap_or(&self.python))?;
            // The tests' environment has a pip too, but may need the source first.
            match self.requires.has_files() || !self.setup.is_empty() {
                true => interpreter.environment(&Requires::default()),
                false => interpreter.environment(&self.requires),
            }
        })
    }

    /// Fetches the source, makes the virtual environment and runs `setup`, or finds all that in the
    /// cache, and reads the targets. `python` overrides the subject's own interpreter.
    pub fn prepare(&self, python: Option<&str>) -> Result<Project> {
        let interpreter = Interpreter::find(python.unwrap_or(&self.python))?;
        let mut root = self.fetch(&self.origin, python)?;
        let requires = self.requires.within(&root)?;
        let mut alterations = Alterations::default();
        let mut set_up_python = None;
        if !self.setup.is_empty() || requires.needs_source() {
            let setup = Setup {
                command: &self.setup,
                env: &self.env,
                interpreter: &interpreter,
                requires: &requires,
                uses_python: self.uses_python(&root),
            };
            let done = setup.run(&root)?;
            (root, set_up_python) = (done.root, Some(done.python));
            alterations.products = done.products;
        }
        let mut targets = BTreeMap::new();
        for Written { path, node } in &self.targets {
            let files = node.locate(find_targets(&root, &path.to_string_lossy()))?;
            targets.extend(files.into_iter().map(|file| (file.path.clone(), file)));
        }
        if let Some(absent) = self
            .pythonpath
            .iter()
            .find(|entry| !root.join(&entry.path).exists())
        {
            return Err(absent
                .node
                .expected(&format!("a folder in {}", root.display())));
        }
        Ok(Project {
            root,
            targets: targets.into_values().collect(),
            build: self.build.clone(),
            tests: self.testing.tests.clone(),
            results: self.testing.results.clone(),
            weights: self.weights.clone(),
            python: match set_up_python {
                Some(python) => python,
                None if requires.is_empty() => interpreter.path.clone(),
                None => interpreter.environment(&requires)?,
            },
            env: self.env.clone(),
            pythonpath: self
                .pythonpath
                .iter()
                .map(|entry| entry.path.clone())
                .collect(),
            lent_packages: None,
            limits: self.limits,
            alterations: Arc::new(alterations),
        })
    }

    fn uses_python(&self, root: &Path) -> bool {
        let found = (self.targets.iter()).map(|it| find_targets(root, &it.path.to_string_lossy()));
        !self.requires.is_empty()
            || !self.testing.tests.is_command()
            || found
                .flatten()
                .flatten()
                .any(|it| it.language().is_interpreted())
    }
}

fn read_env(node: &Node) -> Result<BTreeMap<String, String>> {
    let variable = |entry: &Node| {
        if entry.key().is_empty() || entry.key().contains(['=', '\0']) {
            return Err(entry.error("write each variable as `NAME: value`"));
        }
        Ok((entry.key().to_owned(), entry.text()?.to_owned()))
    };
    node.entries()?.iter().map(variable).collect()
}

fn read_limits(node: &Node) -> Result<ResourceLimits> {
    let mut limits = ResourceLimits::default();
    let fields = [
        ("memory_mb", &mut limits.memory_mb),
        ("file_mb", &mut limits.file_mb),
        ("disk_mb", &mut limits.disk_mb),
        ("output_mb", &mut limits.output_mb),
        ("processes", &mut limits.processes),
        ("open_files", &mut limits.open_files),
    ];
    node.check_keys(&fields.each_ref().map(|(key, _)| *key))?;
    for (key, field) in fields {
        if let Some(value) = node.get(key) {
            *field = value.parse_if("a whole number from 1 to 1000000000", |limit| {
                (1..=1_000_000_000).contains(limit)
            })?;
        }
    }
    Ok(limits)
}
