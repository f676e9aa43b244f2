//! The judge of patches by tests that their search was not shown.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_engine::PreparedProject;
use regraft_engine::inquiry::HeldOutTests;

use super::faulty::FaultyProject;
use super::measurements::Measurements;

pub(super) struct HeldOutJudge {
    /// With the held-out files, and the faulty targets.
    project: PreparedProject,
    /// The same with the known fix.
    fixed: Option<PreparedProject>,
    measurements: Arc<Measurements>,
    key: String,
    /// By a variant's identity.
    passes: Mutex<HashMap<String, Arc<Mutex<Option<bool>>>>>,
}

impl HeldOutJudge {
    /// None if the fault has no held-out tests.
    pub(super) fn new(faulty: &FaultyProject, measurements: &Arc<Measurements>) -> Option<Self> {
        let held_out = faulty.held_out.as_ref()?;
        let like = |other: &PreparedProject| held_out.with_targets(other.targets().to_vec());
        Some(Self {
            project: like(&faulty.project),
            fixed: faulty.unfaulted.as_ref().map(like),
            measurements: Arc::clone(measurements),
            key: match faulty.unfaulted {
                Some(_) => faulty.unfaulted_key("held-out of the fix", &()),
                None => faulty.key("held-out", &()),
            },
            passes: Mutex::default(),
        })
    }

    /// Those that count.
    pub(super) fn tests(&self) -> Result<Arc<HeldOutTests>> {
        self.measurements
            .once(self.key.clone(), || match &self.fixed {
                Some(fixed) => HeldOutTests::passed_by(fixed),
                None => HeldOutTests::all_of(&self.project),
            })
    }

    pub(super) fn passes(&self, variant: &Variant, identity: String) -> Result<bool> {
        let slot = Arc::clone(self.passes.lock().entry(identity).or_default());
        let mut slot = slot.lock();
        let passes = slot.map_or_else(|| self.tests()?.pass(&self.project, variant), Ok)?;
        Ok(*slot.insert(passes))
    }
}
