//! A matrix's faults, applied to their subjects before anything is run.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use regraft_engine::{Machine, PreparedProject, SubjectFiles};
use regraft_search::FaultyProject;
use regraft_subject::{Fault, Subject, Versions};
use serde::{Deserialize, Serialize};

/// The fewest faults that repay a baseline of their unfaulted subject.
const FAULTS_TO_DERIVE: usize = 3;

pub(crate) struct Applied<'a> {
    pub fault: &'a Fault,
    pub(super) project: PreparedProject,
    /// The subject without the fault, if that is known.
    pub(super) unfaulted: Option<PreparedProject>,
    held_out: Option<PreparedProject>,
    /// A hash of its `fix` and `held_out`, or nothing.
    digest: String,
    /// The files and folders, outside the cache and scratch space, that give either away.
    pub(super) answers: Vec<PathBuf>,
    shares_subject: bool,
    pub(super) files: Arc<SubjectFiles>,
    /// Blank until a plan assigns it.
    pub(super) identity: Identity,
}

/// What a plan stores of a fault, to know it again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Identity {
    /// Keys the streams of the fault's trials, with their level, algorithm and seed.
    pub(super) stream: String,
    /// Names the list of its subject's files.
    pub(super) listed: Option<String>,
}

impl Applied<'_> {
    /// With those that `files` lists, a hash of all that decides how `project`, which is one of its
    /// two, behaves.
    pub(super) fn fingerprint_of(&self, files: &SubjectFiles, project: &PreparedProject) -> String {
        // Each part is empty without its key, so that older results folders still resume.
        let subject = self.fault.subject();
        let (requires, setup) = (subject.requires().join("\n"), subject.setup().join("\0"));
        let all = files.fingerprint(project) + &requires + &setup + &self.digest;
        blake3::hash(all.as_bytes()).to_string()
    }

    pub(super) fn faulty(&self) -> FaultyProject {
        let listed = self.identity.listed.as_deref().unwrap_or_default();
        let fingerprint = |it: Option<_>| {
            it.map_or_else(String::new, |it| {
                self.fingerprint_of(&self.files, it) + listed
            })
        };
        FaultyProject {
            name: self.fault.id().to_owned(),
            project: self.project.clone(),
            unfaulted: self.unfaulted.clone(),
            held_out: self.held_out.clone(),
            shares_subject: self.shares_subject,
            fingerprints: [Some(&self.project), self.unfaulted.as_ref()].map(fingerprint),
        }
    }
}

/// Fetches each subject once, and applies every fault. `matrix` is the file that names them.
pub(crate) fn apply_faults<'a>(
    faults: &'a [Fault],
    matrix: &Path,
    python: Option<&str>,
    machine: &Machine,
) -> Result<Vec<Applied<'a>>> {
    let loaded = faults.iter().flat_map(Fault::files).cloned();
    let loaded = Vec::from_iter(loaded.chain([matrix.to_owned()]));
    let mut subjects: HashMap<&Subject, _> = HashMap::new();
    let mut seeded: HashMap<&Subject, usize> = HashMap::new();
    for fault in faults {
        *seeded.entry(fault.subject()).or_default() += usize::from(fault.is_seeded());
    }
    let mut snapshots = HashMap::new();
    let mut applied = Vec::new();
    for fault in faults {
        let subject = fault.subject();
        let project = match subjects.entry(subject) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(subject.prepare(python)?),
        };
        let versions = fault.versions(project, python)?;
        let held_out = versions.held_out.as_ref().map(|_| versions.digest.clone());
        let key = (subject, Arc::clone(&versions.faulty.alterations), held_out);
        let shared: &Snapshots = match snapshots.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Snapshots::take(subject, &versions, &loaded, machine)?)
            }
        };
        applied.push(Applied {
            fault,
            answers: fault.answers(&versions),
            project: shared.shown.with_targets(versions.faulty.targets),
            unfaulted: versions.fixed.map(|it| shared.shown.with_targets(it)),
            held_out: shared.held_out.clone(),
            digest: versions.digest,
            shares_subject: fault.is_seeded() && seeded[subject] >= FAULTS_TO_DERIVE,
            files: Arc::clone(&shared.files),
            identity: Identity::default(),
        });
    }
    Ok(applied)
}

/// What the faults of one subject share, if they differ only in their targets.
struct Snapshots {
    shown: PreparedProject,
    held_out: Option<PreparedProject>,
    files: Arc<SubjectFiles>,
}

impl Snapshots {
    /// `loaded` are the matrix, fault and subject files of this run.
    fn take(
        subject: &Subject,
        versions: &Versions,
        loaded: &[PathBuf],
        machine: &Machine,
    ) -> Result<Self> {
        let mut shown = PreparedProject::new(machine, versions.faulty.clone())?;
        let held_out = versions.held_out.clone().map(|it| shown.hold_out(it));
        // Those that lie in the source are also in the copy that `setup` ran in.
        let copies = loaded.iter().filter_map(|file| {
            let source = subject.folder().filter(|it| *it != shown.root)?;
            Some(
                shown
                    .root
                    .join(file.canonicalize().ok()?.strip_prefix(source).ok()?),
            )
        });
        let loaded = Vec::from_iter(copies.chain(loaded.iter().cloned()));
        Ok(Self {
            files: Arc::new(SubjectFiles::new(&shown, &loaded)),
            held_out: held_out.transpose()?,
            shown,
        })
    }
}
