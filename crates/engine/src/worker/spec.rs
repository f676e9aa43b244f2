//! How the tests of one pool are run.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use regraft_core::source::SourceFile;

use crate::project::PreparedProject;
use crate::project::world::Setting;
use crate::protocol::{Libraries, Meter};

/// What all the workers of a pool have in common.
#[derive(Clone, Debug)]
pub(crate) struct WorkerSpec {
    pub project: PreparedProject,
    /// What the targets hold where a variant leaves them alone.
    pub base: Arc<[SourceFile]>,
    /// The only test files to collect.
    pub files: Option<Vec<String>>,
    /// How many probes `base` has, if it is instrumented.
    pub probes: Option<usize>,
    /// Another seed for the hashes of strings than the usual one.
    pub hash_seed: Option<u32>,
    /// What the agent is to measure of the tests.
    pub meter: Option<Meter>,
    /// The tests that the baseline saw. Any other that a command reports as failing counts too.
    pub known: Arc<HashSet<String>>,
    /// Where the tests run, if not where they are found to need.
    pub setting: Option<Setting>,
    /// Whether the suite runs as one test, by its own command and with no agent.
    pub as_user: bool,
    /// Where a warm process notes the libraries that collecting imports. One that is to import no
    /// target loads them first.
    pub libraries: Option<Arc<OnceLock<Option<Libraries>>>>,
}

impl WorkerSpec {
    pub(crate) fn new(project: &PreparedProject) -> Self {
        Self {
            project: project.clone(),
            base: project.targets().into(),
            files: None,
            probes: None,
            hash_seed: None,
            meter: None,
            known: Arc::default(),
            setting: None,
            as_user: false,
            libraries: None,
        }
    }
}
