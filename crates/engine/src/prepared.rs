//! One project, ready to be run on a machine.

use std::path::PathBuf;
use std::sync::Arc;

use super::fingerprint::fingerprint;
use super::machine::Machine;
use super::worker::environment::Environment;
use super::worker::template::{Template, target_path};
use super::worker::world::{Needs, World};
use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_subject::project::{Project, Tests};

/// A project on a [`Machine`]. Its files are pinned as they were when it was made.
#[derive(Clone, Debug)]
pub struct PreparedProject {
    pub(super) machine: Machine,
    pub(super) project: Arc<Project>,
    pub(super) environment: Arc<Environment>,
    pub(super) template: Arc<Template>,
    /// Where each target is written.
    pub(super) target_paths: Arc<[PathBuf]>,
    pub(super) world: Arc<World>,
    pub(super) measures_memory: bool,
}

impl PreparedProject {
    /// Takes a snapshot of the project's files.
    pub fn new(machine: &Machine, mut project: Project) -> Result<Self> {
        project.root = fs_err::canonicalize(&project.root)?;
        let paths = project
            .targets
            .iter()
            .map(|it| target_path(&project.root, &it.path));
        Ok(Self {
            target_paths: paths.collect::<Result<_>>()?,
            machine: machine.clone(),
            environment: Arc::new(Environment::new(&project, machine)?),
            template: Arc::new(Template::new(&project.root, machine.sandbox().scratch())?),
            world: Arc::new(World::new(machine.sandbox().protections())),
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
        fingerprint(self)
    }

    /// What measuring has shown its tests to need. It belongs with any baseline that is stored.
    #[doc(hidden)]
    pub fn needs(&self) -> Needs {
        self.world.needs()
    }

    /// Gives its tests what they were earlier found to need.
    #[doc(hidden)]
    pub fn provide(&self, needs: &Needs) {
        self.world.provide(needs);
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
}
