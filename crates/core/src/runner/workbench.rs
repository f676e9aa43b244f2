//! One project, copied and ready to be run on a machine.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use super::environment::Environment;
use super::folder::Folder;
use super::machine::Machine;
use super::pool::Recipe;
use super::protocol::{ForkPoint, Setup};
use super::session::Session;
use super::template::Template;
use crate::project::{Project, SourceFile, Tests};
use crate::{Error, Result};

/// A project on a [`Machine`]. From here on, the user's own tree is not read again.
#[derive(Clone, Debug)]
pub struct Workbench {
    pub(super) machine: Machine,
    pub(super) project: Arc<Project>,
    pub(super) environment: Arc<Environment>,
    pub(super) template: Arc<Template>,
}

impl Workbench {
    /// Takes a snapshot of the project's files.
    pub fn new(machine: &Machine, mut project: Project) -> Result<Self> {
        project.root = fs_err::canonicalize(&project.root)?;
        Ok(Self {
            machine: machine.clone(),
            environment: Arc::new(Environment::new(&project, machine.scratch())?),
            template: Arc::new(Template::new(&project.root, machine.scratch())?),
            project: Arc::new(project),
        })
    }

    /// The same project with other contents in its target files, such as a seeded fault.
    #[must_use]
    pub fn with_targets(&self, targets: Vec<SourceFile>) -> Self {
        let project = Project {
            targets,
            ..Project::clone(&self.project)
        };
        Self {
            project: Arc::new(project),
            ..self.clone()
        }
    }

    /// The files that variants change.
    pub fn targets(&self) -> &[SourceFile] {
        &self.project.targets
    }

    /// The interpreter's name and version.
    pub fn interpreter(&self) -> &str {
        &self.environment.interpreter.name
    }

    /// A hash of the project's files, its way of testing and its interpreter's version. It is the
    /// same on another machine.
    pub fn fingerprint(&self) -> String {
        let project = &self.project;
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.template.fingerprint.as_bytes());
        for file in &project.targets {
            hasher.update(file.path.as_bytes());
            hasher.update(blake3::hash(&file.bytes).as_bytes());
        }
        let how = (
            &project.tests,
            &project.env,
            &project.pythonpath,
            project.limits,
        );
        hasher.update(&serde_json::to_vec(&(how, self.interpreter())).unwrap_or_default());
        hasher.finalize().to_hex().to_string()
    }

    pub(super) fn has_agent(&self) -> bool {
        !matches!(self.project.tests, Tests::Command(_))
    }

    pub(super) fn folder(&self, base: &[SourceFile]) -> Result<Folder> {
        // The root may itself be a package, whose name matters.
        let name = Path::new(self.project.root.file_name().unwrap_or("project".as_ref()));
        Ok(Folder::new(
            self.machine.scratch(),
            &self.template,
            name,
            base,
        )?)
    }

    /// Starts the tests' process in `folder`.
    pub(super) fn start(
        &self,
        folder: &Folder,
        recipe: &Recipe,
        fork_when: Option<ForkPoint>,
    ) -> Result<Session> {
        let project = &self.project;
        let start = |mut command: Command, is_agent| {
            command.envs(
                recipe
                    .hash_seed
                    .map(|seed| ("PYTHONHASHSEED", seed.to_string())),
            );
            Session::start(
                self.machine.sandbox(),
                command,
                is_agent,
                folder,
                &project.limits,
            )
        };
        let (runner, args) = match &project.tests {
            Tests::Pytest(args) => ("pytest", args),
            Tests::Unittest(args) => ("unittest", args),
            Tests::Command(words) => {
                let Some((program, args)) = words.split_first() else {
                    return Err(Error::Input("the test command is empty".into()));
                };
                let mut command = self.environment.command(Path::new(program), folder)?;
                command.args(args);
                return start(command, false).map_err(|error| {
                    Error::Input(format!(
                        "cannot start the test command `{program}`: {error}"
                    ))
                });
            }
        };
        let mut command = self.environment.command(&project.python, folder)?;
        command.arg(self.machine.scratch().agent("launch.py"));
        let mut session = start(command, true)?;
        session.send(&Setup {
            runner,
            args,
            fork_when,
            files: recipe.files.as_deref(),
            folder: folder.path(),
            targets: (project.targets.iter().map(|it| folder.copy.join(&it.path))).collect(),
            survey: recipe.probes.is_some(),
        })?;
        Ok(session)
    }
}
