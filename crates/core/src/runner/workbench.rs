//! One project, copied and ready to be run on a machine.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::machine::Machine;
use super::worker::environment::Environment;
use super::worker::folder::Folder;
use super::worker::pool::Recipe;
use super::worker::protocol::{ForkPoint, Setup};
use super::worker::session::Session;
use super::worker::template::Template;
use crate::patch::Variant;
use crate::project::{Project, SourceFile, Tests};
use crate::{Error, Result};

/// A project on a [`Machine`]. From here on, the user's own tree is not read again.
#[derive(Clone, Debug)]
pub struct Workbench {
    pub(super) machine: Machine,
    pub(super) project: Arc<Project>,
    pub(super) environment: Arc<Environment>,
    pub(super) template: Arc<Template>,
    pub(super) measures_memory: bool,
}

/// What one of the project's programs is run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Tests,
    /// A build, or the writing of coverage.
    Helper,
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
            measures_memory: false,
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

    /// The same project with the variant in its targets.
    #[must_use]
    pub fn with_variant(&self, variant: &Variant) -> Self {
        let mut targets = self.targets().to_vec();
        for (file, bytes) in variant.changed() {
            targets[*file].bytes.clone_from(bytes);
        }
        self.with_targets(targets)
    }

    /// The same project, whose test command's outcomes give the peak resident size of its largest
    /// process. Each run then also starts an interpreter, and is never smaller than a few MiB.
    #[must_use]
    pub fn measuring_memory(self) -> Self {
        Self {
            measures_memory: true,
            ..self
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
            &project.build,
            &project.tests,
            project.results.as_ref().map(|parser| parser.identity()),
            &project.weights,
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

    pub(super) fn builds(&self) -> bool {
        !self.project.build.is_empty()
    }

    /// A process that is older than a candidate's build cannot stand for one that follows it.
    pub(super) fn can_fork(&self) -> bool {
        self.has_agent() && !self.builds()
    }

    /// Whether the fingerprint covers all of the project, so that verdicts may outlive this run.
    pub(super) fn is_identified(&self) -> bool {
        (self.project.results.as_ref()).is_none_or(|parser| parser.identity().is_some())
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

    /// Starts one of the project's own programs in `folder`.
    pub(super) fn launch(
        &self,
        words: &[String],
        role: Role,
        folder: &Folder,
        recipe: &Recipe,
    ) -> Result<Session> {
        let Some((program, args)) = words.split_first() else {
            return Err(Error::Input("the test command is empty".into()));
        };
        let mut tries = 0;
        loop {
            let mut command;
            if role == Role::Tests && self.measures_memory {
                command = self.environment.command(&self.project.python, folder)?;
                command
                    .args(["-I", "-S"])
                    .arg(self.machine.scratch().agent("peak_memory.py"));
                command.arg(folder.peak_memory_file()).args(words);
            } else {
                command = self.environment.command(Path::new(program), folder)?;
                command.args(args);
            }
            match self.spawn(command, false, folder, recipe) {
                // A process forked while the program was being written holds it open for a moment.
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < 100 => {
                    tries += 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                started => return started.map_err(|error| cannot_start(program, &error)),
            }
        }
    }

    fn spawn(
        &self,
        mut command: Command,
        is_agent: bool,
        folder: &Folder,
        recipe: &Recipe,
    ) -> io::Result<Session> {
        command.envs((recipe.hash_seed).map(|seed| ("PYTHONHASHSEED", seed.to_string())));
        let (sandbox, limits) = (self.machine.sandbox(), &self.project.limits);
        Session::start(sandbox, command, is_agent, folder, limits)
    }

    /// Starts the agent in `folder`.
    pub(super) fn start(
        &self,
        folder: &Folder,
        recipe: &Recipe,
        fork_when: Option<ForkPoint>,
    ) -> Result<Session> {
        let project = &self.project;
        let (runner, args) = match &project.tests {
            Tests::Pytest(args) => ("pytest", args),
            Tests::Unittest(args) => ("unittest", args),
            Tests::Command(_) => return Err(io::Error::other("a test command has no agent").into()),
        };
        let mut command = self.environment.command(&project.python, folder)?;
        command.arg(self.machine.scratch().agent("launch.py"));
        let mut session = self.spawn(command, true, folder, recipe)?;
        session.send(&Setup {
            runner,
            args,
            fork_when,
            files: recipe.files.as_deref(),
            folder: folder.path(),
            targets: (project.targets.iter().map(|it| folder.copy.join(&it.path))).collect(),
            meter: recipe.meter,
            survey: recipe.probes.is_some(),
        })?;
        Ok(session)
    }
}

fn cannot_start(program: &str, error: &io::Error) -> Error {
    let remedy = match error.kind() {
        ErrorKind::PermissionDenied => "; make it executable with `chmod +x`",
        ErrorKind::NotFound if program.contains('/') => {
            "; give its path from the project's root, and check a script's `#!` line and line endings"
        }
        ErrorKind::NotFound => "; install it, or write `./` before a program in the project",
        _ => "",
    };
    Error::Input(format!("cannot start `{program}`: {error}{remedy}"))
}
