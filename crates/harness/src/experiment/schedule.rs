//! Runs trials in plan order, as many at once as it takes to keep the processors busy.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parking_lot::{Condvar, Mutex};
use regraft_engine::{Lever, Machine, release_free_memory};
use regraft_report::record::Trial;
use regraft_search::Engines;

use super::answers::Answers;
use super::matrix::CellSpec;
use super::prepare::{Cell, open};
use super::store::Store;
use super::trial;

/// Trials under way for each job, when they mostly wait.
const TRIALS_PER_JOB: usize = 24;
/// The same where each trial has processes of its own.
const SEPARATE_TRIALS_PER_JOB: usize = 3;
/// How often to look for an idle processor.
const PATIENCE: Duration = Duration::from_millis(15);

/// Runs each pending seed of each cell, and hands every trial to `finished`. Calls `census_edit`
/// for each edit that a census tries.
pub(crate) fn run_trials(
    pending: &[(&Cell, Vec<u64>)],
    store: &Store,
    machine: &Machine,
    answers: &Answers,
    engine_name: &str,
    census_edit: &(dyn Fn() + Sync),
    finished: &(dyn Fn(&Trial) -> Result<()> + Sync),
) -> Result<()> {
    (pending.iter()).try_for_each(|it| it.0.spec.row.technique.check_variables())?;
    let is_separate = |CellSpec { settings, row, .. }: &CellSpec| {
        settings.is_charged(&row.technique) || settings.has_program(&row.technique)
    };
    let per_job = match machine.levers().has(Lever::Overlap) {
        false => 1,
        true if pending.iter().any(|it| is_separate(&it.0.spec)) => SEPARATE_TRIALS_PER_JOB,
        true => TRIALS_PER_JOB,
    };
    let surroundings = &trial::Surroundings {
        machine,
        answers,
        dir: store.dir(),
        census_edit,
    };
    let total: usize = pending.iter().map(|(_, seeds)| seeds.len()).sum();
    let most = total.min(per_job * machine.jobs());
    let (running, ended, failure) = (AtomicUsize::new(0), Condvar::new(), Mutex::new(None));
    let fail = |error: anyhow::Error| {
        // A trial may meet the interruption before the one that caused it can say why.
        let is_effect = |it: &mut anyhow::Error| {
            matches!(it.downcast_ref(), Some(regraft_core::Error::Interrupted))
        };
        let mut first = failure.lock();
        first.take_if(is_effect);
        first.get_or_insert(error);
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
            release_free_memory();
            let (measurements, mut engines) = (Arc::new(store.measurements()), Engines::default());
            for &(cell, ref seeds) in cells {
                let blank = |seed| trial::unsearched(cell, seed, engine_name);
                if cell.too_slow.is_some() {
                    seeds.iter().try_for_each(|&seed| finished(&blank(seed)))?;
                    continue;
                }
                let mut task = open(cell.applied, &cell.spec, &measurements)?;
                task.share_engine(&mut engines);
                // Before any trial, so that they are made once.
                task.engine().and(task.space()).and(task.oracle())?;
                let task = Arc::new(task);
                for &seed in seeds {
                    await_room();
                    ensure!(!machine.is_interrupted(), regraft_core::Error::Interrupted);
                    running.fetch_add(1, Ordering::SeqCst);
                    let (task, blank) = (Arc::clone(&task), blank(seed));
                    let (running, ended, fail) = (&running, &ended, &fail);
                    scope.spawn(move |_| {
                        trial::search(blank, cell, &task, surroundings)
                            .with_context(|| cell.spec.key.trial_id(seed))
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
    release_free_memory();
    failure.into_inner().map_or(Ok(()), Err)
}
