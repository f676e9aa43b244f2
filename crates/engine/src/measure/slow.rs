//! Tells the tests that are slow from those that hang, without waiting for every one that hangs.
//!
//! Only waiting can tell. A test that has run no `while` loop of a target is seldom hanging, and
//! gets the longest wait. Several that are stuck after the same loop get a shorter one, each in turn,
//! until one of them uses it up.

use std::collections::{BTreeMap, HashSet};

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::{Ending, TestStatus};

use crate::outcome::{ById, TestResult};
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest, cannot_load};
use crate::runs::plain::{PlainRuns, without_doubts};
use crate::runs::probed::{Probed, loop_headers};

/// The wait for a test that has run a `while` loop, as a multiple of the usual one.
const LOOP_FACTOR: f64 = 2.0;

pub(super) struct Waiting<'a> {
    project: &'a PreparedProject,
    hang_timeout: f64,
    longest_wait: f64,
    /// The headers of the targets' `while` loops.
    loops: LineSet,
    /// The tests that are taken to hang.
    hanging: HashSet<String>,
    /// Those that were cut short, and have ended when they got more time.
    ended: HashSet<String>,
}

impl<'a> Waiting<'a> {
    /// `waited_for` are the results of a run that gave each test the usual time.
    pub(super) fn new(
        project: &'a PreparedProject,
        hang_timeout: f64,
        longest_wait: f64,
        waited_for: &[TestResult],
        covered: &[Probed],
    ) -> Self {
        let mut waiting = Self {
            project,
            hang_timeout,
            longest_wait,
            loops: loop_headers(project.targets()),
            hanging: HashSet::new(),
            ended: HashSet::new(),
        };
        let last = waited_for.last();
        let last = last.filter(|it| it.status.abrupt_ending().is_some());
        if let Some(test) = last.and_then(|last| covered.iter().find(|it| it.result.id == last.id))
        {
            let limit = waiting.limit(test);
            if !is_cut_short(test) || limit <= hang_timeout {
                waiting.hanging = waiting.alike(test, covered);
                // Filling the memory can take as long as a hang.
                if test.result.status == TestStatus::OverLimit {
                    waiting.hanging.insert(test.result.id.clone());
                }
            } else {
                let id = &test.result.id;
                tracing::info!("{id} may be slow or hanging, and gets up to {limit:.0} s more");
            }
        }
        waiting
    }

    /// The results, in one process, of all the tests but those that hang.
    pub(super) fn together(mut self, plain: &PlainRuns, covered: &[Probed]) -> Result<ById> {
        let permit = &mut self.project.admit()?;
        loop {
            let tests = (covered.iter()).filter(|it| !self.hanging.contains(&it.result.id));
            let cases = Vec::from_iter(tests.map(|test| Case {
                may_not_halt: !is_cut_short(test),
                ..Case::tolerant(&test.result.id, self.limit(test))
            }));
            if cases.is_empty() {
                return Ok(BTreeMap::new());
            }
            let run = plain.pool.run(RunRequest::of(&cases), permit)?;
            if run.outcome.ending == Ending::Completed {
                return without_doubts(&plain.pool, &cases, run.outcome.tests, permit);
            }
            let ended = (run.outcome.tests.iter()).filter(|it| it.status.abrupt_ending().is_none());
            self.ended.extend(ended.map(|it| it.id.clone()));
            let last = run.outcome.tests.last();
            let stuck = last.and_then(|last| covered.iter().find(|it| it.result.id == last.id));
            let stuck = stuck.filter(|it| is_cut_short(it));
            let alike = self.alike(stuck.ok_or_else(|| cannot_load(&run))?, covered);
            self.hanging.extend(alike);
        }
    }

    fn has_looped(&self, test: &Probed) -> bool {
        test.lines.intersects(&self.loops)
    }

    fn limit(&self, test: &Probed) -> f64 {
        match self.has_looped(test) {
            true => self.longest_wait.min(LOOP_FACTOR * self.hang_timeout),
            false => self.longest_wait,
        }
    }

    /// The tests that were cut short after one of the loops of `stuck` or, if it has run none, after
    /// any of its lines.
    fn alike(&self, stuck: &Probed, covered: &[Probed]) -> HashSet<String> {
        let has_looped = self.has_looped(stuck);
        let lines = stuck.lines.iter();
        let lines = LineSet::from_iter(lines.filter(|&it| !has_looped || self.loops.contains(it)));
        let alike = covered.iter().filter(|it| {
            let is_alike = it.lines.intersects(&lines) && !self.ended.contains(&it.result.id);
            is_cut_short(it) && (it.result.id == stuck.result.id || is_alike)
        });
        alike.map(|it| it.result.id.clone()).collect()
    }
}

fn is_cut_short(test: &Probed) -> bool {
    test.result.status == TestStatus::TimedOut
}
