//! Chooses the warmest process that gives a fresh one's results.

use std::collections::HashSet;

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::{Load, Permit};

use crate::baseline::Baseline;
use crate::levers::{Lever, Levers};
use crate::outcome::manner;
use crate::project::PreparedProject;
use crate::protocol::{ForkPoint, Swap};
use crate::run::{Run, RunRequest, UNEDITED};
use crate::runs::plain::REPEATS;
use crate::suite::Suite;
use crate::worker::{Pool, WorkerSpec};

/// Warm processes for one choice of test files.
#[derive(Debug)]
struct Pools {
    collected: Pool,
    /// Those that have imported no target, the warmer first.
    fresh: [Pool; 2],
}

impl Pools {
    fn new(spec: WorkerSpec) -> Self {
        Self {
            collected: Pool::new(spec.clone(), Some(ForkPoint::Collected)),
            fresh: [ForkPoint::Started, ForkPoint::Imported]
                .map(|it| Pool::new(spec.clone(), Some(it))),
        }
    }
}

/// Processes that collect only the files of the tests that fail at baseline. Most candidates need
/// no other test, and a smaller process starts and forks sooner.
#[derive(Debug)]
struct Narrow {
    pools: Pools,
    /// How each of those tests ends at baseline.
    expected: Vec<(TestStatus, String)>,
    /// Whether they end so here too. None until that is tried.
    faithful: Mutex<Option<bool>>,
}

#[derive(Debug)]
pub(crate) struct Warm {
    levers: Levers,
    suite: Suite,
    whole: Pools,
    narrow: Option<Narrow>,
    /// For swaps under each further hash seed.
    pub reseeded: Vec<Pool>,
}

impl Warm {
    pub(crate) fn new(project: &PreparedProject, baseline: &Baseline, suite: &Suite) -> Self {
        let ids = suite.failing.iter().map(|&it| &suite.cases[it as usize].id);
        let ids = HashSet::<_>::from_iter(ids);
        let failing = Vec::from_iter(baseline.tests.iter().filter(|it| ids.contains(&it.id)));
        let files = project.test_files(failing.iter().map(|test| &test.id));
        let is_narrower = files != project.test_files(suite.cases.iter().map(|case| &case.id));
        let narrow = is_narrower.then(|| Narrow {
            pools: Pools::new(WorkerSpec {
                files,
                ..suite.spec(project)
            }),
            expected: failing
                .iter()
                .map(|it| manner(it.status, &it.error))
                .collect(),
            faithful: Mutex::new(None),
        });
        let levers = project.machine.levers();
        let seeds = (1..=REPEATS).filter(|_| levers.has(Lever::Swap));
        let reseeded = seeds.map(|seed| WorkerSpec {
            hash_seed: Some(seed),
            ..suite.spec(project)
        });
        Self {
            levers,
            suite: suite.clone(),
            reseeded: Vec::from_iter(reseeded.map(|it| Pool::new(it, Some(ForkPoint::Collected)))),
            whole: Pools::new(suite.spec(project)),
            narrow,
        }
    }

    /// As `TestRunner::run_warm`.
    pub(crate) fn run(
        &self,
        request: RunRequest,
        swaps: Option<&[Swap]>,
        only_failing: bool,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Lever)>> {
        let swaps = swaps.filter(|_| self.levers.has(Lever::Swap));
        let forks = self.levers.has(Lever::Fork);
        if swaps.is_none() && !forks {
            return Ok(None);
        }
        let pools = match &self.narrow {
            Some(narrow) if only_failing && narrow.is_faithful(&self.suite, permit)? => {
                &narrow.pools
            }
            _ => &self.whole,
        };
        if let Some(swaps) = swaps
            && let Some(run) = pools
                .collected
                .try_run(RunRequest { swaps, ..request }, permit)?
        {
            return Ok(Some((run, Lever::Swap)));
        }
        for pool in pools.fresh.iter().filter(|_| forks) {
            if let Some(run) = pool.try_run(request, permit)? {
                return Ok(Some((run, Lever::Fork)));
            }
        }
        Ok(None)
    }
}

impl Narrow {
    fn is_faithful(&self, suite: &Suite, permit: &mut Permit) -> Result<bool> {
        let mut known = self.faithful.try_lock().unwrap_or_else(|| {
            permit.set(Load::Parked);
            self.faithful.lock()
        });
        let faithful = match *known {
            Some(faithful) => faithful,
            None => {
                permit.set(Load::Busy);
                let cases = suite.cases_at(&suite.failing);
                let run = self
                    .pools
                    .collected
                    .try_run(suite.request(&UNEDITED, &cases), permit)?;
                let tests = run.iter().flat_map(|run| &run.outcome.tests);
                tests
                    .map(|it| manner(it.status, &it.error))
                    .eq(self.expected.iter().cloned())
            }
        };
        *known = Some(faithful);
        drop(known);
        permit.resume()?;
        Ok(faithful)
    }
}
