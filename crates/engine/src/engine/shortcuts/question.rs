//! What a shortcut is asked, and what it may use to answer.

use std::cell::RefCell;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use super::opening::Openings;
use crate::engine::cache::VerdictCache;
use crate::engine::impact::{Changes, ImpactAnalysis};
use crate::engine::suite_runner::SuiteRunner;
use crate::findings::Findings;
use crate::levers::Lever;
use crate::protocol::Watch;
use crate::run::Run;

/// One way of finding a candidate's failures cheaply.
pub(super) trait Shortcut {
    /// None leaves the question to the next shortcut. The permit may be parked before and after.
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>>;
}

/// What all the shortcuts of an engine share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub tests: &'a SuiteRunner,
    pub impact: &'a ImpactAnalysis,
    pub cache: &'a VerdictCache,
    pub openings: &'a Openings,
}

impl Context<'_> {
    pub(super) fn has(self, lever: Lever) -> bool {
        self.tests.levers.has(lever)
    }
}

/// Whether at least `bound` tests fail on one variant.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub variant: &'a Variant,
    /// None if they are unknown, or a failing test may notice any change to the text.
    pub changes: Option<&'a Changes>,
    pub bound: usize,
    /// Results that siblings' runs have given it.
    pub known: Option<&'a Findings>,
    /// For a variant that shows values to the agent.
    pub watcher: Option<&'a RefCell<dyn Watcher>>,
    /// Called when it survives the tests that are expected to fail.
    pub promising: &'a dyn Fn(),
}

impl Question<'_> {
    /// Whether the shortcuts have nothing to add to `known`.
    pub(super) fn is_settled_by(&self, known: &Findings) -> bool {
        known.reject(self.bound) || known.exhaustive
    }
}

/// Learns about other candidates from the runs of one.
pub(super) trait Watcher {
    /// What the agent is to do in the next run.
    fn watch(&self) -> Watch;

    /// Takes in a run of `tests`. False if further runs would be of no use.
    fn absorb(&mut self, run: &Run, tests: &[u32]) -> bool;
}
