//! Workers that run one variant at a time, each in its own folder.

use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use parking_lot::Mutex;
use regraft_core::outcome::Ending;
use regraft_core::{Error, Result};
use regraft_sandbox::shortage::last_killed_for_memory;
use regraft_sandbox::{LEAST_FREE, Network, Permit};
use regraft_subject::project::Tests;
use regraft_subject::results::{ExitCode, Results, TestRun};

use super::attempt::{Aftermath, Attempt};
use super::cases::run_cases;
use super::command::Invocation;
use super::folder::Folder;
use super::late_fork::{LateFork, WarmWorker};
use super::launch::start_agent;
use super::session::Session;
use super::spec::WorkerSpec;
use super::trouble::{Trouble, diagnose, until_sound};
use crate::levers::Lever;
use crate::project::PreparedProject;
use crate::project::world::Setting;
use crate::protocol::{Event, ForkPoint};
use crate::run::{Run, RunRequest};

/// The most settings in which one run is tried.
const MOST_SETTINGS: usize = 8;

/// The process is declared first, so that it ends before its folder is removed.
#[derive(Debug)]
struct Worker {
    warm: Option<Session>,
    folder: Folder,
}

#[derive(Debug)]
pub(crate) struct Pool {
    pub spec: WorkerSpec,
    /// None starts a new process for every run.
    fork_when: Option<ForkPoint>,
    idle: Arc<Mutex<Vec<Worker>>>,
    unforkable: AtomicBool,
    /// The first reason that a process has given for not forking, or not taking a variant.
    refusal: OnceLock<String>,
    late_fork: Option<LateFork>,
}

impl Pool {
    pub(crate) fn new(spec: WorkerSpec, fork_when: Option<ForkPoint>) -> Self {
        // A later kill shows only against an earlier count.
        last_killed_for_memory();
        Self {
            unforkable: AtomicBool::new(fork_when.is_some() && !spec.project.can_fork()),
            spec,
            fork_when,
            idle: Arc::default(),
            refusal: OnceLock::new(),
            late_fork: None,
        }
    }

    /// Lets its runs begin at checkpoints, if they have the lever.
    pub(crate) fn forking_late(self, late_fork: LateFork) -> Self {
        let late_fork = cfg!(target_os = "linux").then_some(late_fork);
        Self { late_fork, ..self }
    }

    /// Why it has declined a run, unless that was the edit's own doing.
    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.get().map(String::as_str)
    }

    /// New processes for the project as it stands.
    pub(crate) fn plain(project: &PreparedProject) -> Self {
        Self::new(WorkerSpec::new(project), None)
    }

    /// For a pool that does not fork, one that has another hash seed and collects only `files`.
    /// They share their folders, since making a view or a copy costs much of a short run.
    pub(crate) fn reseeded(&self, seed: u32, files: Option<Vec<String>>) -> Self {
        // Such a view would make any later failure look like the want of a service.
        (self.idle.lock()).retain(|it| !it.folder.has_missed_a_service());
        let spec = WorkerSpec {
            hash_seed: Some(seed),
            files,
            ..self.spec.clone()
        };
        Self {
            idle: Arc::clone(&self.idle),
            ..Self::new(spec, None)
        }
    }

    /// As [`Self::try_run`], on a pool that does not fork and so cannot decline.
    pub(crate) fn run(&self, request: RunRequest, permit: &mut Permit) -> Result<Run> {
        let run = self.try_run(request, permit)?;
        run.ok_or_else(|| Error::Io(io::Error::other("the test process declined to run")))
    }

    /// Runs the tests, going on in a new process after one that is allowed not to halt.
    /// None if a fork cannot stand for a fresh process here.
    pub(crate) fn try_run(&self, request: RunRequest, permit: &mut Permit) -> Result<Option<Run>> {
        let Some(mut run) = self.attempt(request, permit)? else {
            return Ok(None);
        };
        let cases = request.cases.unwrap_or_default();
        while let Some(last) = run.outcome.tests.last()
            && self.spec.project.cases.is_none()
            && last.status.abrupt_ending() == Some(run.outcome.ending)
            && (cases.iter()).any(|case| case.id == last.id && case.may_not_halt)
            && (request.total_limit).is_none_or(|limit| run.outcome.seconds < limit)
        {
            let outcome = &mut run.outcome;
            let done: HashSet<_> = outcome.tests.iter().map(|test| &test.id).collect();
            let rest = Vec::from_iter(cases.iter().filter(|it| !done.contains(&it.id)).cloned());
            let failures = outcome.failures().count();
            let stop_after = request
                .stop_after
                .map(|count| count.saturating_sub(failures));
            if rest.is_empty() || stop_after == Some(0) {
                outcome.ending = if rest.is_empty() {
                    Ending::Completed
                } else {
                    Ending::Stopped
                };
                break;
            }
            let next = RunRequest {
                cases: Some(&rest),
                stop_after,
                total_limit: request.total_limit.map(|limit| limit - outcome.seconds),
                ..request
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
    fn attempt(&self, request: RunRequest, permit: &mut Permit) -> Result<Option<Run>> {
        let (world, root) = (&self.spec.project.world, &self.spec.project.root);
        let mut setting = match &self.spec.setting {
            Some(setting) => return self.attempt_until_sound(request, setting, permit),
            None if self.spec.as_user => world.setting(None),
            None => world.setting(Some(request.cases.unwrap_or_default())),
        };
        let Some(mut run) = self.attempt_until_sound(request, &setting, permit)? else {
            return Ok(None);
        };
        if world.may_have_collided(&setting, &run) {
            world.take_turns();
            return self.attempt_until_sound(request, &setting, permit);
        }
        let is_unedited = request.variant.changed().is_empty();
        for _ in 1..MOST_SETTINGS {
            let Some(other) = world.alternative(&setting, &run, root) else {
                break;
            };
            let Some(second) = self.attempt_until_sound(request, &other, permit)? else {
                return Ok(None);
            };
            if !world.prefers((&setting, &run), (&other, &second), is_unedited) {
                break;
            }
            (setting, run) = (other, second);
        }
        Ok(Some(run))
    }

    /// Tries again after trouble with the machine, and fails if that lasts.
    fn attempt_until_sound(
        &self,
        request: RunRequest,
        setting: &Setting,
        permit: &mut Permit,
    ) -> Result<Option<Run>> {
        let project = &self.spec.project;
        until_sound(|pause| {
            permit.pause(pause)?;
            let turn = project
                .world
                .needs_turn(setting)
                .then(|| permit.take_turn());
            let (_turn, started) = (turn.transpose()?, Instant::now());
            let (run, trouble) = match self.attempt_once(request, setting, permit) {
                Ok(None) => (None, Trouble::None),
                Ok(Some((run, aftermath))) => {
                    // A warm process that dies each time cannot stand for a fresh one.
                    let declines = aftermath == Aftermath::Refused
                        || aftermath == Aftermath::Dead && self.fork_when.is_some();
                    if !run.refusal.is_empty() {
                        self.refusal.get_or_init(|| run.refusal.clone());
                    }
                    let trouble = diagnose(project, &run, started);
                    ((!declines).then_some(run), trouble)
                }
                Err(Error::Io(error)) => {
                    let shortage = project.sandbox().scratch().shortage(LEAST_FREE);
                    (
                        None,
                        Trouble::Found(shortage.unwrap_or_else(|| error.to_string())),
                    )
                }
                Err(other) => return Err(other),
            };
            if let Trouble::Found(_) = trouble {
                // They hold processes, memory and space.
                drop(std::mem::take(&mut *self.idle.lock()));
            }
            Ok((run, trouble))
        })
    }

    fn attempt_once(
        &self,
        mut request: RunRequest,
        setting: &Setting,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Aftermath)>> {
        let Some(mut worker) = self.worker(setting, request.load_limit, permit)? else {
            return Ok(None);
        };
        let is_late = request.levers.has(Lever::LateFork) && setting.is_sealed();
        let late_fork = self.late_fork.as_ref().filter(|_| is_late);
        if let (Some(late_fork), Some(session)) = (late_fork, &mut worker.warm) {
            let warm = WarmWorker {
                session,
                folder: &mut worker.folder,
                spec: &self.spec,
            };
            let Ok(resume) = late_fork.start_for(request, warm, permit)? else {
                return Ok(None);
            };
            request.resume = resume;
        }
        worker.folder.install(&self.spec.base, request.variant)?;
        let (mut run, aftermath) = self.converse(&mut worker, request, permit)?;
        late_fork.inspect(|it| it.note(request, &run));
        run.was_resumed = request.resume.is_some();
        if let Some(count) = self.spec.probes {
            run.probes = worker.folder.exchange().take_probes(count)?;
        }
        run.refused_write = worker.folder.refused_write();
        run.used_network = setting.network == Network::Shared;
        run.missed_a_service = (request.cases.is_none() || !run.outcome.passed())
            && worker.folder.has_missed_a_service();
        let is_alive = self.fork_when.is_none() || worker.warm.is_some();
        if is_alive && worker.folder.clean().is_ok() {
            worker.folder.share_bytecode();
            self.keep(worker);
        }
        if run.was_resumed && late_fork.is_some_and(|it| it.has_got_further(request, &run)) {
            (request.levers, request.resume) = (request.levers.without(Lever::LateFork), None);
            return self.attempt_once(request, setting, permit);
        }
        Ok(Some((run, aftermath)))
    }

    /// Where space is short, only a pool's last warm process is worth keeping.
    fn keep(&self, worker: Worker) {
        let is_full = self.spec.project.sandbox().scratch().room.is_full();
        let mut idle = self.idle.lock();
        if !is_full || worker.warm.is_some() && idle.is_empty() {
            idle.push(worker);
        }
    }

    /// Returns once nothing of the candidate is running any more.
    fn converse(
        &self,
        worker: &mut Worker,
        request: RunRequest,
        permit: &mut Permit,
    ) -> Result<(Run, Aftermath)> {
        let folder = &worker.folder;
        let Some(session) = &mut worker.warm else {
            return Ok((
                self.build_and_test(folder, request, permit)?,
                Aftermath::Dead,
            ));
        };
        session.monitor.restart();
        let (mut run, aftermath) = Attempt::run(request, session, folder, permit)?;
        if self.spec.meter.is_some() {
            self.read_values(&mut run, folder)?;
        }
        if !aftermath.settle(session, folder, permit)? {
            worker.warm = None;
        }
        worker.warm.iter_mut().for_each(|it| it.process.charge());
        Ok((run, aftermath))
    }

    fn build_and_test(
        &self,
        folder: &Folder,
        request: RunRequest,
        permit: &mut Permit,
    ) -> Result<Run> {
        let (spec, project) = (&self.spec, &self.spec.project);
        let program = |words| Invocation::new(spec, folder, words);
        let built = match spec.project.builds() {
            true => program(&project.build).build(request, permit)?,
            false => Run::default(),
        };
        if built.outcome.ending != Ending::Completed {
            return Ok(built);
        }
        let request = RunRequest {
            total_limit: request
                .total_limit
                .map(|limit| limit - built.outcome.seconds),
            ..request
        };
        let own_command = project.test_command();
        let mut run = match &project.tests {
            _ if spec.as_user => program(&own_command).test(request, permit)?,
            _ if project.cases.is_some() => run_cases(spec, folder, None, request, permit)?,
            Tests::Command(words) => program(words).test(request, permit)?,
            _ => {
                let mut session = start_agent(spec, folder, self.fork_when)?;
                let (mut run, _) = Attempt::run(request, &mut session, folder, permit)?;
                // Nothing may write to the output while it is read.
                drop(session);
                self.read_values(&mut run, folder)?;
                run
            }
        };
        run.outcome.seconds += built.outcome.seconds;
        run.load_seconds += built.outcome.seconds;
        run.disturbed |= built.disturbed;
        Ok(run)
    }

    fn read_values(&self, run: &mut Run, folder: &Folder) -> Result<()> {
        if run.outcome.ending == Ending::Completed {
            let output = [std::mem::take(&mut run.printed), folder.whole_output()?].concat();
            let exit_code = i32::from(!run.outcome.passed());
            let parser = self.spec.project.results.as_deref();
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
        let mut folder = Folder::new(&self.spec.project, &self.spec.base, setting.clone())?;
        let clear_probes =
            |folder: &Folder| self.spec.probes.map(|it| folder.exchange().take_probes(it));
        clear_probes(&folder).transpose()?;
        if self.fork_when.is_none() {
            return Ok(Some(Worker { warm: None, folder }));
        }
        let mut session = start_agent(&self.spec, &folder, self.fork_when)?;
        let mut first = session.next(load_limit, &folder, permit)?;
        if let (Ok(Event::Imported { libraries }), Some(known)) = (&first, &self.spec.libraries) {
            known.get_or_init(|| libraries.clone());
            first = session.next(load_limit, &folder, permit)?;
        }
        let reason = match first {
            Ok(Event::Ready) => {
                clear_probes(&folder).transpose()?;
                folder.remember();
                let warm = Some(session);
                return Ok(Some(Worker { warm, folder }));
            }
            Ok(Event::Unforkable { reason }) => reason,
            other => {
                let output = String::from_utf8_lossy(&folder.output_tail()?).into_owned();
                tracing::debug!("{other:?} after: {:?}", output.trim_end().lines().last());
                "a process to fork from did not start".into()
            }
        };
        tracing::debug!("no fork from a process at {:?}: {reason}", self.fork_when);
        self.refusal.get_or_init(|| reason);
        self.unforkable.store(true, Ordering::Relaxed);
        Ok(None)
    }
}
