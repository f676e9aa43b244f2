//! One project, ready to be run on a machine.

pub(crate) mod environment;
pub(crate) mod fingerprint;
mod linked;
pub(crate) mod screen;
pub(crate) mod snapshot;
pub(crate) mod surroundings;
pub(crate) mod world;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use regraft_c::Compilations;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};
use regraft_sandbox::{Permit, ResourceLimits, Sandbox};
use regraft_subject::cases::TestCase;
use regraft_subject::project::{Project, Tests};

use self::environment::Environment;
use self::fingerprint::SubjectFiles;
use self::snapshot::{Snapshot, target_path};
use self::world::{Needs, World};
use crate::levers::Lever;
use crate::machine::Machine;
use crate::run::Case;

/// A project on a [`Machine`]. Its files are pinned as they were when it was made.
#[derive(Clone, Debug)]
pub struct PreparedProject {
    pub(crate) machine: Machine,
    project: Arc<Project>,
    pub(crate) environment: Arc<Environment>,
    pub(crate) snapshot: Arc<Snapshot>,
    /// Where each target is written.
    pub(crate) target_paths: Arc<[PathBuf]>,
    pub(crate) world: Arc<World>,
    /// Another snapshot of the project, which holds files that these tests must not read.
    pub(crate) withheld: Option<Arc<Snapshot>>,
    /// If each test is one run of a program, those runs, and the position of each by its id.
    pub(crate) cases: Option<Arc<[TestCase]>>,
    positions: Arc<HashMap<String, usize>>,
    /// What the first build that was watched compiled.
    pub(crate) compilations: Arc<OnceLock<Arc<Compilations>>>,
}

impl PreparedProject {
    /// Takes a snapshot of the project's files.
    pub fn new(machine: &Machine, mut project: Project) -> Result<Self> {
        project.root = fs_err::canonicalize(&project.root)?;
        let paths = project
            .targets
            .iter()
            .map(|it| target_path(&project.root, &it.path));
        let target_paths = paths.collect::<Result<_>>()?;
        let environment = Arc::new(Environment::new(&project, machine)?);
        let snapshot = Arc::new(Snapshot::new(&project, machine.sandbox().scratch())?);
        let cases = project.tests.cases(|| snapshot.files())?;
        let ids = cases.iter().flatten().map(|it| it.id.clone());
        Ok(Self {
            positions: Arc::new(ids.zip(0..).collect()),
            cases: cases.map(Arc::from),
            compilations: Arc::default(),
            target_paths,
            machine: machine.clone(),
            environment,
            snapshot,
            world: Arc::new(World::new(machine.sandbox().protections())),
            withheld: None,
            project: Arc::new(project),
        })
    }

    /// Prepares the same program with other files and tests, which this one's tests cannot read.
    /// What either is found to need, both get.
    pub fn hold_out(&mut self, project: Project) -> Result<Self> {
        let held_out = Self {
            world: Arc::clone(&self.world),
            ..Self::new(&self.machine, project)?
        };
        self.withheld = Some(Arc::clone(&held_out.snapshot));
        Ok(held_out)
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
        self.with_targets(variant.files(self.targets()))
    }

    /// The same project, for which nothing is taken from other runs or kept for them.
    #[must_use]
    pub fn without_disk_cache(&self) -> Self {
        Self {
            machine: self.machine.without(Lever::DiskCache),
            ..self.clone()
        }
    }

    pub(crate) fn with_limits(&self, limits: ResourceLimits) -> Self {
        let mut other = self.clone();
        Arc::make_mut(&mut other.project).limits = limits;
        other
    }

    /// One of the project's files as the tests see it, by its path from the root.
    pub fn file(&self, path: &str) -> Option<SourceFile> {
        let target = self.targets.iter().find(|it| it.path == path).cloned();
        let is_pinned = self.snapshot.has(path.as_ref());
        let bytes = is_pinned.then(|| std::fs::read(self.snapshot.path().join(path)).ok());
        let path = path.to_owned();
        target.or(bytes.flatten().map(|bytes| SourceFile { path, bytes }))
    }

    /// The files, other than the targets, that hold what `fixed` has in place of one of those.
    pub fn copies_of(&self, fixed: &Self) -> Vec<PathBuf> {
        let pairs = self.targets.iter().zip(&fixed.targets);
        let hashes = pairs
            .filter(|(own, fixed)| own != fixed)
            .map(|it| blake3::hash(&it.1.bytes));
        let hashes = Vec::from_iter(hashes);
        let copies = self
            .snapshot
            .digests
            .iter()
            .filter(|(path, hash)| hashes.contains(hash) && !self.target_paths.contains(path));
        Vec::from_iter(copies.map(|(path, _)| self.root.join(path)))
    }

    /// The paths of the project's files, from its root.
    pub fn files(&self) -> Vec<PathBuf> {
        self.snapshot.files()
    }

    /// The files that variants change.
    pub fn targets(&self) -> &[SourceFile] {
        &self.targets
    }

    /// The interpreter's name and version.
    pub fn interpreter(&self) -> &str {
        &self.environment.interpreter.name
    }

    /// A hash of the project's files, its way of testing and its interpreter's version. It is the
    /// same on another machine.
    pub fn fingerprint(&self) -> String {
        SubjectFiles::inside(self, &HashSet::new()).fingerprint(self)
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

    /// A file from the root, as the tests find it unless it is a target.
    pub(crate) fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let added = self.alterations.added.get(path).map(|it| it.bytes.clone());
        added.or_else(|| std::fs::read(self.root.join(path)).ok())
    }

    /// What a view shows as empty.
    pub(crate) fn concealed(&self) -> impl Iterator<Item = &Path> {
        let named = self.alterations.concealed.iter().map(PathBuf::as_path);
        named.chain(self.withheld.as_deref().map(Snapshot::path))
    }

    pub(crate) fn sandbox(&self) -> &Sandbox {
        self.machine.sandbox()
    }

    /// How many processors its runs keep busy.
    #[doc(hidden)]
    pub fn jobs(&self) -> usize {
        self.sandbox().jobs()
    }

    /// Waits until a processor is free.
    pub(crate) fn admit(&self) -> Result<Permit<'_>> {
        self.sandbox().admit()
    }

    /// Does `work` on every item, as many at once as the load allows.
    pub(crate) fn each<Item: Send, Output: Send>(
        &self,
        items: impl IntoIterator<Item = Item>,
        work: impl Fn(Item, &mut Permit) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        self.sandbox().each(items, work)
    }

    /// The files that hold these tests, if the runner can leave the others unimported.
    pub(crate) fn test_files<'a>(
        &self,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> Option<Vec<String>> {
        let files = ids.into_iter().filter_map(|id| id.split("::").next());
        let is_pytest = matches!(self.tests, Tests::Pytest(_));
        is_pytest.then(|| Vec::from_iter(BTreeSet::from_iter(files.map(String::from))))
    }

    pub(crate) fn has_agent(&self) -> bool {
        !self.tests.is_command()
    }

    pub(crate) fn case(&self, id: &str) -> Result<&TestCase> {
        let case = self.cases.as_ref().zip(self.positions.get(id));
        (case.map(|(all, &at)| &all[at]))
            .ok_or_else(|| Error::Input(format!("there is no test `{id}`")))
    }

    /// The tests that are each one run of a program, with `limit` seconds each.
    pub(crate) fn every_case(&self, limit: f64) -> Vec<Case> {
        let all = self.cases.iter().flat_map(|it| it.iter());
        Vec::from_iter(all.map(|it| Case::tolerant(&it.id, limit)))
    }

    /// A command's tests, by the runs that give their results.
    pub(crate) fn executions<'a, T>(
        &self,
        tests: &'a [T],
    ) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        tests.chunks(if self.cases.is_some() { 1 } else { usize::MAX })
    }

    pub(crate) fn builds(&self) -> bool {
        !self.build.is_empty()
    }

    /// Whether coverage can be measured in every target.
    pub(crate) fn has_probes(&self) -> bool {
        self.targets.iter().all(|it| it.language().has_probes())
    }

    /// A process that is older than a candidate's build cannot stand for one that follows it.
    pub(crate) fn can_fork(&self) -> bool {
        self.has_agent() && !self.builds()
    }

    /// Whether the fingerprint covers all of the project, so that verdicts may outlive this run.
    pub(crate) fn is_identified(&self) -> bool {
        (self.results.as_ref()).is_none_or(|parser| parser.identity().is_some())
    }
}

impl Deref for PreparedProject {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}
