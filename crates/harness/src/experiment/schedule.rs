//! Runs trials in plan order, as many at once as it takes to keep the processors busy.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parking_lot::{Condvar, Mutex};
use regraft_engine::{Engine, Lever, Machine};
use regraft_report::record::Trial;

use super::classify::Classifier;
use super::prepare::{Arena, Cell};
use super::{trial, trial_id};

/// Trials under way for each job, when they mostly wait.
const TRIALS_PER_JOB: usize = 24;
/// How often to look for an idle processor.
const PATIENCE: Duration = Duration::from_millis(15);

/// What the trials of one arena share. Its workers end with the last of them.
struct Judges {
    engine: Engine,
    classifier: Classifier,
}

impl Judges {
    fn new(arena: &Arena) -> Result<Self> {
        Ok(Self {
            engine: Engine::new(&arena.bench, &arena.baseline, &arena.suite)?,
            classifier: Classifier::new(arena)?,
        })
    }
}

/// Runs each pending seed of each cell, and hands every trial to `finished`. Calls `census_edit`
/// for each edit that a census tries.
pub(crate) fn run_trials(
    pending: &[(&Cell, Vec<u64>)],
    machine: &Machine,
    engine_name: &str,
    census_edit: &(dyn Fn(usize) + Sync),
    finished: &(dyn Fn(&Trial) -> Result<()> + Sync),
) -> Result<()> {
    let per_job = if machine.levers().has(Lever::Overlap) {
        TRIALS_PER_JOB
    } else {
        1
    };
    let total: usize = pending.iter().map(|(_, seeds)| seeds.len()).sum();
    let most = total.min(per_job * machine.jobs());
    let (running, ended, failure) = (AtomicUsize::new(0), Condvar::new(), Mutex::new(None));
    let fail = |error: anyhow::Error| {
        failure.lock().get_or_insert(error);
        machine.interrupt();
    };
    let await_room = || loop {
        let running = running.load(Ordering::SeqCst);
        if running < machine.jobs().min(most) || machine.is_interrupted() {
            return;
        }
        ended.wait_for(&mut failure.lock(), PATIENCE);
        if running < most && machine.has_idle_processor() {
            return;
        }
    };
    let started = super::threads(most)?.in_place_scope(|scope| {
        for cells in pending.chunk_by(|a, b| a.0.spec.fault == b.0.spec.fault) {
            let mut by_arena = HashMap::new();
            for &(cell, ref seeds) in cells {
                let blank = |seed| trial::unsearched(cell, seed, engine_name);
                if cell.arena.suite.is_too_slow() {
                    seeds.iter().try_for_each(|&seed| finished(&blank(seed)))?;
                    continue;
                }
                let judges = match by_arena.entry(Arc::as_ptr(&cell.arena)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Arc::new(Judges::new(&cell.arena)?)),
                };
                let space = cell.space()?;
                super::expect_rewrites(&judges.engine, &space);
                for &seed in seeds {
                    await_room();
                    ensure!(!machine.is_interrupted(), regraft_core::Error::Interrupted);
                    running.fetch_add(1, Ordering::SeqCst);
                    let (judges, space, blank) = (Arc::clone(judges), space.clone(), blank(seed));
                    let (running, ended, fail) = (&running, &ended, &fail);
                    scope.spawn(move |_| {
                        let Judges { engine, classifier } = &*judges;
                        trial::search(blank, cell, &space, engine, classifier, census_edit)
                            .with_context(|| trial_id(&cell.spec.key, seed))
                            .and_then(|trial| finished(&trial))
                            .unwrap_or_else(fail);
                        running.fetch_sub(1, Ordering::SeqCst);
                        ended.notify_one();
                    });
                }
            }
        }
        Ok(())
    });
    started.unwrap_or_else(fail);
    failure.into_inner().map_or(Ok(()), Err)
}
