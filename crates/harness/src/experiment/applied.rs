//! A matrix's faults, applied to their subjects before anything is run.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use regraft_engine::{Machine, PreparedProject, SubjectFiles};
use regraft_search::FaultyProject;
use regraft_subject::{Fault, Subject};
use serde::{Deserialize, Serialize};

/// The fewest faults that repay a baseline of their unfaulted subject.
const FAULTS_TO_DERIVE: usize = 3;

pub(crate) struct Applied<'a> {
    pub fault: &'a Fault,
    pub(super) project: PreparedProject,
    /// The subject without the fault, if the fault is seeded.
    pub(super) unfaulted: Option<PreparedProject>,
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
        let requires = self.fault.subject().requires().join("\n");
        blake3::hash((files.fingerprint(project) + &requires).as_bytes()).to_string()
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
    let mut applied = Vec::new();
    for fault in faults {
        if !subjects.contains_key(fault.subject()) {
            let project = fault.subject().prepare(python)?;
            let sound = PreparedProject::new(machine, project.clone())?;
            let files = Arc::new(SubjectFiles::new(&sound, &loaded));
            subjects.insert(fault.subject(), (project, sound, files));
        }
        let (project, sound, files) = &subjects[fault.subject()];
        applied.push(Applied {
            fault,
            project: sound.with_targets(fault.apply(project)?.targets),
            unfaulted: fault.is_seeded().then(|| sound.clone()),
            shares_subject: seeded[fault.subject()] >= FAULTS_TO_DERIVE,
            files: Arc::clone(files),
            identity: Identity::default(),
        });
    }
    Ok(applied)
}
