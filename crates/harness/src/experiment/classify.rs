//! How strong the evidence for a plausible patch is.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::SourceFile;
use regraft_core::source::{Program, tree_identity};
use regraft_engine::{Engine, Suite, TimeLimits};
use regraft_report::record::{Repair, RepairClass};

use super::prepare::Arena;

/// The whole suite may be far slower than the selected tests, so each test has its own limit,
/// which is no less than the search allowed it.
fn whole_suite_limits(search: &TimeLimits) -> TimeLimits {
    TimeLimits {
        timeout: None,
        test_timeout: Some(search.test_timeout.unwrap_or(0.0).max(10.0)),
        test_timeout_floor: (search.timeout.unwrap_or(search.test_timeout_floor)).max(5.0),
    }
}

pub(super) struct Classifier {
    /// The identity of each faulty file.
    faulty: Vec<String>,
    unfaulted: Option<String>,
    /// None if the selected tests are the whole suite.
    whole_suite: Option<Engine>,
    classes: Mutex<HashMap<String, Arc<Mutex<Option<RepairClass>>>>>,
}

impl Classifier {
    pub(super) fn new(arena: &Arena) -> Result<Self> {
        let whole = Suite::whole(&arena.baseline, &whole_suite_limits(&arena.limits));
        let size = |suite: &Suite| suite.passing() + suite.failing();
        let engine = || Engine::new(&arena.bench, &arena.baseline, &whole);
        let identities = |files: &[SourceFile]| Vec::from_iter(files.iter().map(tree_identity));
        Ok(Self {
            faulty: identities(arena.bench.targets()),
            unfaulted: arena.unfaulted.as_ref().map(|it| join(&identities(it))),
            whole_suite: (size(&whole) > size(&arena.suite))
                .then(engine)
                .transpose()?,
            classes: Mutex::default(),
        })
    }

    /// Classes a patch that passes the selected tests. The whole suite runs once for each tree.
    pub(super) fn classify(&self, patch: &Patch, program: &Program) -> Result<Repair> {
        let variant = patch.apply(program);
        let identity = self.identity(&variant, program);
        let slot = Arc::clone(self.classes.lock().entry(identity.clone()).or_default());
        let mut slot = slot.lock();
        let class = match (*slot, &self.whole_suite) {
            (Some(class), _) => class,
            _ if self.unfaulted.as_ref() == Some(&identity) => RepairClass::SameTree,
            (None, Some(whole)) if !whole.confirms(&variant)? => RepairClass::SelectedTests,
            _ => RepairClass::WholeSuite,
        };
        *slot = Some(class);
        Ok(Repair {
            patch: patch.to_text(program),
            diff: super::diff_text(patch, program),
            identity,
            class,
        })
    }

    fn identity(&self, variant: &Variant, program: &Program) -> String {
        let mut identities = self.faulty.clone();
        for (file, bytes) in variant.changed() {
            let (path, bytes) = (program.files()[*file].path.clone(), bytes.clone());
            identities[*file] = tree_identity(&SourceFile { path, bytes });
        }
        join(&identities)
    }
}

fn join(identities: &[String]) -> String {
    blake3::hash(identities.concat().as_bytes()).to_hex()[..16].to_owned()
}
