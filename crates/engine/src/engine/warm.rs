//! Chooses the warmest process that gives a fresh one's results.

use std::collections::HashSet;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Arc, OnceLock};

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
use crate::worker::{LateFork, Pool, WorkerSpec};

/// Variants that a pool with libraries may decline beyond those that it serves.
const SPARE_REFUSALS: isize = 8;

/// Warm processes for one choice of test files.
#[derive(Debug)]
struct Pools {
    collected: Pool,
    /// Those that have imported no target, the warmer first. Each is with the project's libraries
    /// loaded, and then without.
    fresh: [(Pool, Pool); 2],
    /// How many more variants those with libraries have served than declined.
    served: AtomicIsize,
}

impl Pools {
    fn new(spec: WorkerSpec, late_fork: LateFork) -> Self {
        let loading = WorkerSpec {
            libraries: Some(Arc::default()),
            ..spec.clone()
        };
        let pool = |spec: &WorkerSpec, point| Pool::new(spec.clone(), Some(point));
        Self {
            collected: pool(&loading, ForkPoint::Collected).forking_late(late_fork),
            fresh: [ForkPoint::Started, ForkPoint::Imported]
                .map(|it| (pool(&loading, it), pool(&spec, it))),
            served: AtomicIsize::new(SPARE_REFUSALS),
        }
    }

    /// In a fork that imports the variant.
    fn import(&self, request: RunRequest, permit: &mut Permit) -> Result<Option<Run>> {
        let libraries = self.collected.spec.libraries.as_deref();
        let has_libraries = request.levers != Levers::PLAIN
            && libraries
                .and_then(OnceLock::get)
                .is_some_and(Option::is_some);
        for (loaded, bare) in &self.fresh {
            let is_usable = has_libraries && bare.refusal().is_none() && loaded.refusal().is_none();
            if is_usable && self.served.load(Ordering::Relaxed) > 0 {
                let run = loaded.try_run(request, permit)?;
                (self.served).fetch_add(if run.is_some() { 1 } else { -1 }, Ordering::Relaxed);
                if run.is_some() {
                    return Ok(run);
                }
            }
            if let Some(run) = bare.try_run(request, permit)? {
                return Ok(Some(run));
            }
        }
        Ok(None)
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
        let late_fork = || LateFork::new(baseline);
        let narrow = is_narrower.then(|| Narrow {
            pools: Pools::new(
                WorkerSpec {
                    files,
                    ..suite.spec(project)
                },
                late_fork(),
            ),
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
            whole: Pools::new(suite.spec(project), late_fork()),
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
            let lever = if run.was_resumed {
                Lever::LateFork
            } else {
                Lever::Swap
            };
            return Ok(Some((run, lever)));
        }
        let run = match forks {
            true => pools.import(request, permit)?,
            false => None,
        };
        Ok(run.map(|it| (it, Lever::Fork)))
    }

    /// Why the project has kept some variant from a swap, and why from any fork.
    pub(crate) fn refusals(&self) -> [Option<&str>; 2] {
        let all = || self.narrow.iter().map(|it| &it.pools).chain([&self.whole]);
        [
            all().find_map(|it| it.collected.refusal()),
            all().find_map(|it| it.fresh[0].1.refusal().and(it.fresh[1].1.refusal())),
        ]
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
