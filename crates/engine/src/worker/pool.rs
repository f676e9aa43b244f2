//! Workers that run one variant at a time, each in its own folder.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use std::time::Instant;

use parking_lot::Mutex;

use super::attempt::{Aftermath, Attempt, Order, Run};
use super::command::Invocation;
use super::folder::Folder;
use super::protocol::{Event, ForkPoint};
use super::session::Session;
use super::trouble::{PAUSES, Trouble, diagnose};
use super::world::{Needs, Setting};
use crate::baseline::Baseline;
use crate::baseline::exclusion::Exclusion;
use crate::inquiry::meters::Meter;
use crate::prepared::PreparedProject;
use regraft_core::outcome::Ending;
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};
use regraft_sandbox::LEAST_FREE;
use regraft_sandbox::Network;
use regraft_sandbox::Permit;
use regraft_sandbox::shortage::last_killed_for_memory;
use regraft_subject::project::Tests;
use regraft_subject::results::{ExitCode, Results, TestRun};

/// The most settings in which one run is tried.
const MOST_SETTINGS: usize = 8;

/// What all the workers of a pool have in common.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub bench: PreparedProject,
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
}

impl Recipe {
    pub(crate) fn new(bench: &PreparedProject) -> Self {
        Self {
            bench: bench.clone(),
            base: bench.targets().into(),
            files: None,
            probes: None,
            hash_seed: None,
            meter: None,
            known: Arc::default(),
            setting: None,
            as_user: false,
        }
    }

    pub(crate) fn knowing(self, baseline: &Baseline) -> Self {
        let trusted = baseline.tests.iter().map(|test| &test.id);
        // A test that was skipped need not pass, but a patch must not make it fail.
        let excused = baseline
            .excluded
            .iter()
            .filter(|(_, why)| *why != Exclusion::Skipped);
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
        // A later kill shows only against an earlier count.
        last_killed_for_memory();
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
        run.ok_or_else(|| Error::Io(io::Error::other("the test process declined to run")))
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

    /// Runs the tests in one process, in the setting that suits them best.
    fn attempt(&self, order: Order, permit: &mut Permit) -> Result<Option<Run>> {
        let bench = &self.recipe.bench;
        let mut setting = match &self.recipe.setting {
            Some(setting) => return self.attempt_until_sound(order, setting, permit),
            None if self.recipe.as_user => bench.world.setting(None),
            None => bench.world.setting(Some(order.cases.unwrap_or_default())),
        };
        let Some(mut run) = self.attempt_until_sound(order, &setting, permit)? else {
            return Ok(None);
        };
        if bench.world.may_have_collided(&setting, &run) {
            bench.provide(&Needs {
                turns: true,
                ..Needs::default()
            });
            return self.attempt_until_sound(order, &setting, permit);
        }
        let is_unedited = order.variant.changed().is_empty();
        for _ in 1..MOST_SETTINGS {
            let Some(other) = bench.world.alternative(&setting, &run, &bench.project.root) else {
                break;
            };
            let Some(second) = self.attempt_until_sound(order, &other, permit)? else {
                return Ok(None);
            };
            if !bench
                .world
                .prefers((&setting, &run), (&other, &second), is_unedited)
            {
                break;
            }
            (setting, run) = (other, second);
        }
        Ok(Some(run))
    }

    /// Tries again after trouble with the machine, and fails if that lasts.
    fn attempt_until_sound(
        &self,
        order: Order,
        setting: &Setting,
        permit: &mut Permit,
    ) -> Result<Option<Run>> {
        let bench = &self.recipe.bench;
        let mut cause = String::new();
        for (tries, pause) in (1..).zip(PAUSES) {
            permit.pause(pause)?;
            let _turn = bench
                .world
                .needs_turn(setting)
                .then(|| permit.take_turn())
                .transpose()?;
            let started = Instant::now();
            cause = match self.attempt_once(order, setting, permit) {
                Ok(None) => return Ok(None),
                Ok(Some((run, aftermath))) => match diagnose(bench, &run, started) {
                    Trouble::Found(cause) => cause,
                    Trouble::Suspected(times) if tries < times => continue,
                    // A warm process that dies each time cannot stand for a fresh one.
                    _ if aftermath == Aftermath::Dead && self.fork_when.is_some() => {
                        return Ok(None);
                    }
                    _ => return Ok((aftermath != Aftermath::Refused).then_some(run)),
                },
                Err(Error::Io(error)) => (bench.machine.sandbox().scratch().shortage(LEAST_FREE))
                    .unwrap_or_else(|| error.to_string()),
                Err(other) => return Err(other),
            };
            tracing::debug!("a run is repeated: {cause}");
            // They hold processes, memory and space.
            drop(std::mem::take(&mut *self.idle.lock()));
        }
        Err(io::Error::other(format!("the tests could not be run: {cause}")).into())
    }

    fn attempt_once(
        &self,
        order: Order,
        setting: &Setting,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Aftermath)>> {
        let Some(mut worker) = self.worker(setting, order.load_limit, permit)? else {
            return Ok(None);
        };
        worker.folder.install(&self.recipe.base, order.variant)?;
        let (mut run, aftermath) = self.converse(&mut worker, order, permit)?;
        if let Some(count) = self.recipe.probes {
            run.probes = worker.folder.take_probes(count)?;
        }
        run.refused_write = worker.folder.refused_write();
        run.used_network = setting.network == Network::Shared;
        run.missed_a_service = (order.cases.is_none() || !run.outcome.passed())
            && worker.folder.has_missed_a_service();
        let is_alive =
            self.fork_when.is_none() || worker.warm.is_some() && aftermath != Aftermath::Dead;
        if is_alive && worker.folder.clean().is_ok() {
            worker.folder.share_bytecode();
            self.keep(worker);
        }
        Ok(Some((run, aftermath)))
    }

    /// Where space is short, only a pool's last warm process is worth keeping.
    fn keep(&self, worker: Worker) {
        let is_full = self.recipe.bench.machine.sandbox().scratch().room.is_full();
        let mut idle = self.idle.lock();
        if !is_full || worker.warm.is_some() && idle.is_empty() {
            idle.push(worker);
        }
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
        let own_command = project.test_command();
        let mut run = match &project.tests {
            _ if recipe.as_user => program(&own_command).test(order, permit)?,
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

    fn worker(
        &self,
        setting: &Setting,
        load_limit: f64,
        permit: &mut Permit,
    ) -> Result<Option<Worker>> {
        if self.unforkable.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let mut idle = self.idle.lock();
        if let Some(position) = idle.iter().rposition(|it| it.folder.setting == *setting) {
            return Ok(Some(idle.remove(position)));
        }
        drop(idle);
        let mut folder = Folder::new(&self.recipe.bench, &self.recipe.base, setting.clone())?;
        let clear_probes = |folder: &Folder| self.recipe.probes.map(|it| folder.take_probes(it));
        clear_probes(&folder).transpose()?;
        if self.fork_when.is_none() {
            return Ok(Some(Worker { warm: None, folder }));
        }
        let mut session = self.recipe.start_agent(&folder, self.fork_when)?;
        let reason = match session.next(load_limit, &folder, permit)? {
            Ok(Event::Ready) => {
                clear_probes(&folder).transpose()?;
                folder.remember();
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
