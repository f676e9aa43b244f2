//! A subject: a program and its tests.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use regraft_core::Result;
use regraft_sandbox::ResourceLimits;

use crate::origin::Origin;
use crate::project::Project;
use crate::python::Interpreter;
use crate::targets::{self, find_targets};
use crate::testing::{Testing, read_command, read_weights};
use crate::weights::Given;
use crate::yaml::{self, Node};

pub(crate) const KEYS: [&str; 10] = [
    "source",
    "targets",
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
    build: Vec<String>,
    testing: Testing,
    weights: Option<Given>,
    requires: Vec<String>,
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
    /// The packages that are installed for its tests.
    pub fn requires(&self) -> &[String] {
        &self.requires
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
            build: node.optional("build", read_command)?.unwrap_or_default(),
            testing: Testing::read(node.require("tests", "{runner: pytest}")?)?,
            weights: None,
            requires: (node.optional("requires", |it| it.each(read_requirement))?)
                .unwrap_or_default(),
            python: (node.optional("python", Node::program)?).unwrap_or("python3".into()),
            env: node.optional("env", read_env)?.unwrap_or_default(),
            pythonpath: (node.optional("pythonpath", |it| it.each(Written::read))?)
                .unwrap_or_default(),
            limits: node.optional("limits", read_limits)?.unwrap_or_default(),
        })
    }

    /// Fetches the source and makes the virtual environment, or finds them in the cache, and reads
    /// the targets. `python` overrides the subject's own interpreter.
    pub fn prepare(&self, python: Option<&str>) -> Result<Project> {
        let interpreter = Interpreter::find(python.unwrap_or(&self.python))?;
        let environment = || interpreter.environment(&self.requires);
        let root = self.origin.fetch(environment)?;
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
            python: if self.requires.is_empty() {
                interpreter.path.clone()
            } else {
                environment()?
            },
            env: self.env.clone(),
            pythonpath: self
                .pythonpath
                .iter()
                .map(|entry| entry.path.clone())
                .collect(),
            lent_packages: None,
            limits: self.limits,
        })
    }
}

fn read_requirement(node: &Node) -> Result<String> {
    let requirement = node.word()?;
    if !requirement.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Err(node.expected("a package such as pytest==9.0.2, not an option or a path"));
    }
    Ok(requirement.to_owned())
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
