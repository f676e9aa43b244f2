//! Workers that run one variant at a time, each in its own folder.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::attempt::{Aftermath, Attempt, Order, Run};
use super::command::Invocation;
use super::folder::Folder;
use super::protocol::{Event, ForkPoint};
use super::session::Session;
use crate::outcome::Ending;
use crate::project::{SourceFile, Tests};
use crate::results::{ExitCode, Results, TestRun};
use crate::runner::baseline::Baseline;
use crate::runner::baseline::trust::SKIPPED;
use crate::runner::inquiry::meters::Meter;
use crate::runner::machine::gate::Permit;
use crate::runner::workbench::Workbench;
use crate::{Error, Result};

/// What all the workers of a pool have in common.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub bench: Workbench,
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
}

impl Recipe {
    pub(crate) fn new(bench: &Workbench) -> Self {
        Self {
            bench: bench.clone(),
            base: bench.targets().into(),
            files: None,
            probes: None,
            hash_seed: None,
            meter: None,
            known: Arc::default(),
        }
    }

    pub(crate) fn knowing(self, baseline: &Baseline) -> Self {
        let trusted = baseline.tests.iter().map(|test| &test.id);
        // A test that was skipped need not pass, but a patch must not make it fail.
        let excused = baseline.excluded.iter().filter(|(_, why)| *why != SKIPPED);
        let known = Arc::new(trusted.chain(excused.map(|(id, _)| id)).cloned().collect());
        Self { known, ..self }
    }
}

/// The process is declared first, so that it ends before its folder is removed.
#[derive(Debug)]
struct Worker {
    warm: Option<Session>,
    folder: Folder,
}

#[derive(Debug)]
pub(crate) struct Pool {
    pub recipe: Recipe,
    /// None starts a new process for every run.
    fork_when: Option<ForkPoint>,
    idle: Mutex<Vec<Worker>>,
    unforkable: AtomicBool,
}

impl Pool {
    pub(crate) fn new(recipe: Recipe, fork_when: Option<ForkPoint>) -> Self {
        Self {
            unforkable: AtomicBool::new(fork_when.is_some() && !recipe.bench.can_fork()),
            recipe,
            fork_when,
            idle: Mutex::default(),
        }
    }

    /// As [`Self::try_run`], on a pool that does not fork and so cannot decline.
    pub(crate) fn run(&self, order: Order, permit: &mut Permit) -> Result<Run> {
        let run = self.try_run(order, permit)?;
        run.ok_or_else(|| Error::Io(std::io::Error::other("the test process declined to run")))
    }

    /// Runs the tests, going on in a new process after one that is allowed not to halt.
    /// None if a fork cannot stand for a fresh process here.
    pub(crate) fn try_run(&self, order: Order, permit: &mut Permit) -> Result<Option<Run>> {
        let Some(mut run) = self.attempt(order, permit)? else {
            return Ok(None);
        };
        let cases = order.cases.unwrap_or_default();
        while let Some(last) = run.outcome.tests.last()
            && last.status.abrupt_ending() == Some(run.outcome.ending)
            && (cases.iter()).any(|case| case.id == last.id && case.may_not_halt)
            && (order.total_limit).is_none_or(|limit| run.outcome.seconds < limit)
        {
            let outcome = &mut run.outcome;
            let done: HashSet<_> = outcome.tests.iter().map(|test| &test.id).collect();
            let rest = Vec::from_iter(cases.iter().copied().filter(|it| !done.contains(&it.id)));
            let failures = outcome.failures().count();
            let stop_after = order.stop_after.map(|count| count.saturating_sub(failures));
            if rest.is_empty() || stop_after == Some(0) {
                outcome.ending = if rest.is_empty() {
                    Ending::Completed
                } else {
                    Ending::Stopped
                };
                break;
            }
            let next = Order {
                cases: Some(&rest),
                stop_after,
                total_limit: order.total_limit.map(|limit| limit - outcome.seconds),
                ..order
            };
            let Some(more) = self.attempt(next, permit)? else {
                return Ok(None);
            };
            let progressed = !more.outcome.tests.is_empty();
            outcome.ending = more.outcome.ending;
            outcome.seconds += more.outcome.seconds;
            outcome.tests.extend(more.outcome.tests);
            outcome.values.extend(more.outcome.values);
            run.disturbed |= more.disturbed;
            if !progressed {
                break;
            }
        }
        Ok(Some(run))
    }

    fn attempt(&self, order: Order, permit: &mut Permit) -> Result<Option<Run>> {
        // A process that dies may have been killed from outside, or by this candidate.
        for is_first in [true, false] {
            let Some(mut worker) = self.worker(order.load_limit, permit)? else {
                return Ok(None);
            };
            worker.folder.install(&self.recipe.base, order.variant)?;
            let (mut run, aftermath) = self.converse(&mut worker, order, permit)?;
            let is_surprise = is_first
                && run.outcome.ending == Ending::Crash
                && !order
                    .cases
                    .into_iter()
                    .flatten()
                    .any(|case| case.may_not_halt);
            if is_surprise || aftermath == Aftermath::Dead && self.fork_when.is_some() {
                tracing::debug!("a worker died; its candidate is run again on a new one");
                continue;
            }
            if let Some(count) = self.recipe.probes {
                run.probes = worker.folder.take_probes(count)?;
            }
            let usable = self.fork_when.is_none() || worker.warm.is_some();
            if usable && worker.folder.clean().is_ok() {
                if order.cases.is_none() {
                    worker.folder.share_bytecode();
                }
                self.idle.lock().push(worker);
            }
            return Ok((aftermath != Aftermath::Refused).then_some(run));
        }
        Ok(None)
    }

    /// Returns once nothing of the candidate is running any more.
    fn converse(
        &self,
        worker: &mut Worker,
        order: Order,
        permit: &mut Permit,
    ) -> Result<(Run, Aftermath)> {
        let folder = &worker.folder;
        let Some(session) = &mut worker.warm else {
            return Ok((self.build_and_test(folder, order, permit)?, Aftermath::Dead));
        };
        session.monitor.restart();
        let (mut run, aftermath) = Attempt::new(order).with_agent(session, folder, permit)?;
        if self.recipe.meter.is_some() {
            self.read_values(&mut run, folder)?;
        }
        let running = aftermath == Aftermath::Running;
        if (running || aftermath == Aftermath::Leaving)
            && !session.settle(running, folder, permit)?
        {
            worker.warm = None;
        }
        Ok((run, aftermath))
    }

    fn build_and_test(&self, folder: &Folder, order: Order, permit: &mut Permit) -> Result<Run> {
        let (recipe, project) = (&self.recipe, &self.recipe.bench.project);
        let program = |words| Invocation {
            recipe,
            folder,
            words,
        };
        let built = match recipe.bench.builds() {
            true => program(&project.build).build(order, permit)?,
            false => Run::new(),
        };
        if built.outcome.ending != Ending::Completed {
            return Ok(built);
        }
        let order = Order {
            total_limit: order.total_limit.map(|limit| limit - built.outcome.seconds),
            ..order
        };
        let mut run = match &project.tests {
            Tests::Command(words) => program(words).test(order, permit)?,
            _ => self.test_by_agent(folder, order, permit)?,
        };
        run.outcome.seconds += built.outcome.seconds;
        run.load_seconds += built.outcome.seconds;
        run.disturbed |= built.disturbed;
        Ok(run)
    }

    fn test_by_agent(&self, folder: &Folder, order: Order, permit: &mut Permit) -> Result<Run> {
        let mut session = self.recipe.start_agent(folder, self.fork_when)?;
        let (mut run, _) = Attempt::new(order).with_agent(&mut session, folder, permit)?;
        // Nothing may write to the output while it is read.
        drop(session);
        self.read_values(&mut run, folder)?;
        Ok(run)
    }

    fn read_values(&self, run: &mut Run, folder: &Folder) -> Result<()> {
        if run.outcome.ending == Ending::Completed {
            let output = [std::mem::take(&mut run.printed), folder.whole_output()?].concat();
            let exit_code = i32::from(!run.outcome.passed());
            let parser = self.recipe.bench.project.results.as_deref();
            let results = parser
                .unwrap_or(&ExitCode)
                .parse(&TestRun::new(output, exit_code));
            let results = results.map(Results::with_finite_values);
            run.outcome.values = results.map(|it| it.values).unwrap_or_default();
        }
        Ok(())
    }

    fn worker(&self, load_limit: f64, permit: &mut Permit) -> Result<Option<Worker>> {
        if self.unforkable.load(Ordering::Relaxed) {
            return Ok(None);
        }
        if let Some(worker) = self.idle.lock().pop() {
            return Ok(Some(worker));
        }
        let mut folder = self.recipe.bench.folder(&self.recipe.base)?;
        let clear_probes = |folder: &Folder| self.recipe.probes.map(|it| folder.take_probes(it));
        clear_probes(&folder).transpose()?;
        if self.fork_when.is_none() {
            return Ok(Some(Worker { warm: None, folder }));
        }
        let mut session = self.recipe.start_agent(&folder, self.fork_when)?;
        let reason = match session.next(load_limit, &folder, permit)? {
            Ok(Event::Ready) => {
                clear_probes(&folder).transpose()?;
                folder.remember()?;
                let warm = Some(session);
                return Ok(Some(Worker { warm, folder }));
            }
            Ok(Event::Unforkable { reason }) => reason,
            other => format!("it did not start: {other:?}"),
        };
        tracing::debug!("no fork from a process at {:?}: {reason}", self.fork_when);
        self.unforkable.store(true, Ordering::Relaxed);
        Ok(None)
    }
}
