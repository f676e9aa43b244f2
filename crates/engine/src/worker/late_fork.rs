//! Decides where a warm process leaves checkpoints in its tests, and which one a run starts from.
//!
//! A checkpoint costs a slow run of the tests up to it, and saves that part of every later run. So one
//! is made only when the runs that lacked it have lost as much as it costs. At worst that doubles the
//! cost of the better choice, whatever candidates are still to come.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::Permit;

use super::attempt::Attempt;
use super::checkpoints::Checkpoint;
use super::folder::Folder;
use super::session::Session;
use super::spec::WorkerSpec;
use crate::baseline::Baseline;
use crate::outcome::manner;
use crate::protocol::{Event, Function, Moment, Request};
use crate::run::{FORK_SECONDS, Run, RunRequest, UNEDITED};

/// About how many times slower the tests are while their calls are counted.
const COUNTING: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct LateFork {
    /// By test, how it ends at baseline and its seconds.
    tests: HashMap<String, ((TestStatus, String), f64)>,
    /// By the hash of a list of tests.
    courses: Mutex<HashMap<u64, Course>>,
    hasher: RandomState,
}

/// What is known of one list of tests.
#[derive(Debug, Default)]
struct Course {
    /// The seconds of its runs, until it is scouted.
    spent: f64,
    is_scouted: bool,
    /// When each function is first called.
    entries: HashMap<Function, Moment>,
    /// Where the tests do something that no checkpoint may follow.
    end: Option<Moment>,
    /// By test, the line at which it fails from a checkpoint without any edit.
    fails_at: HashMap<String, u32>,
    /// The first event at which a checkpoint has failed.
    failed_at: Option<u64>,
    /// By event, the seconds that a checkpoint there would have saved.
    lost: HashMap<u64, f64>,
}

/// A warm process, with all that it takes to run the unedited tests in it.
pub(super) struct WarmWorker<'a> {
    pub session: &'a mut Session,
    pub folder: &'a mut Folder,
    pub spec: &'a WorkerSpec,
}

/// The process cannot serve another request.
pub(super) struct Spoiled;

impl LateFork {
    pub(crate) fn new(baseline: &Baseline) -> Self {
        let tests = baseline.tests.iter();
        Self {
            tests: (tests.map(|it| (it.id.clone(), (manner(it.status, &it.error), it.seconds))))
                .collect(),
            courses: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    fn course(&self, request: RunRequest) -> u64 {
        self.hasher.hash_one(request.ids())
    }

    /// Books a run that has ended.
    pub(super) fn note(&self, request: RunRequest, run: &Run) {
        let mut courses = self.courses.lock();
        courses.entry(self.course(request)).or_default().spent += run.outcome.seconds;
    }

    /// Whether a test that began at a checkpoint has got past its own failure, and failed later. No
    /// run of the faulty program can show that the pause is not the cause.
    pub(super) fn has_got_further(&self, request: RunRequest, run: &Run) -> bool {
        self.with(self.course(request), |course| {
            let mut failures = run.outcome.failures();
            failures.any(|it| {
                course
                    .fails_at
                    .get(&it.id)
                    .is_some_and(|&line| it.test_line > line)
            })
        })
    }

    /// The checkpoint to start from, which is made now if it is due.
    pub(super) fn start_for(
        &self,
        request: RunRequest,
        mut worker: WarmWorker,
        permit: &mut Permit,
    ) -> Result<Result<Option<u32>, Spoiled>> {
        let course = self.course(request);
        let edited = Vec::from_iter(request.swaps.iter().map(|it| it.place()));
        let cases = request.cases.unwrap_or_default();
        let whole = (cases.iter().filter_map(|it| self.tests.get(&it.id))).map(|it| it.1);
        let whole = FORK_SECONDS + whole.sum::<f64>();
        let usable = |worker: &WarmWorker| worker.session.checkpoints.latest(course, &edited);

        if self.with(course, |it| it.is_due_a_scout(whole)) {
            let Ok(said) = worker.count_events(request, 0, permit)? else {
                return Ok(Err(Spoiled));
            };
            if let Some(Event::Scouted { entries, end }) = said.0 {
                self.with(course, |it| {
                    (it.entries, it.end) = (entries.into_iter().collect(), end);
                });
            }
        }
        let had = usable(&worker).map_or(0.0, |it| it.1.seconds);
        if let Some(at) = self.with(course, |it| it.due(&edited, had, whole)) {
            let Ok(made) = self.make(course, at, request, &mut worker, permit)? else {
                return Ok(Err(Spoiled));
            };
            let serves = usable(&worker).is_some_and(|it| it.1.event == at.event);
            tracing::trace!(made, serves, "a checkpoint at {at:?}, for {edited:?}");
            self.with(course, |it| match made {
                false => it.failed_at = Some(at.event),
                // Such as a generator, which holds its code before it is first called.
                true if !serves => {
                    (it.entries).extend(edited.iter().map(|it| (it.clone(), Moment::default())));
                }
                true => {}
            });
        }
        Ok(Ok(usable(&worker).map(|it| it.0)))
    }

    fn with<T>(&self, course: u64, work: impl FnOnce(&mut Course) -> T) -> T {
        work(self.courses.lock().entry(course).or_default())
    }

    /// False unless the tests pause there, have written nothing, and end from there as they should.
    fn make(
        &self,
        course: u64,
        at: Moment,
        request: RunRequest,
        worker: &mut WarmWorker,
        permit: &mut Permit,
    ) -> Result<Result<bool, Spoiled>> {
        let Ok((said, has_written)) = worker.count_events(request, at.event, permit)? else {
            return Ok(Err(Spoiled));
        };
        let Some(Event::Paused(paused)) = said else {
            return Ok(Ok(false));
        };
        let (id, session) = (paused.checkpoint, &mut *worker.session);
        let process = session.monitor.children().into_iter();
        let process = process.filter(|&it| !session.checkpoints.has_process(it));
        let [process] = Vec::from_iter(process)[..] else {
            return Ok(Err(Spoiled));
        };
        (session.checkpoints).add(Checkpoint::new(course, at, process, paused));
        let mut is_sound = !has_written;
        if is_sound {
            let control = RunRequest {
                variant: &UNEDITED,
                swaps: &[],
                watch: None,
                resume: Some(id),
                ..request
            };
            session.monitor.restart();
            let (run, aftermath) = Attempt::run(control, session, worker.folder, permit)?;
            if !aftermath.settle(session, worker.folder, permit)? || worker.folder.clean().is_err()
            {
                return Ok(Err(Spoiled));
            }
            let lines = run
                .outcome
                .failures()
                .map(|it| (it.id.clone(), it.test_line));
            self.with(course, |it| it.fails_at.extend(lines));
            let mut results = run.outcome.tests.iter();
            is_sound = results.len() > 0
                && results.all(|it| {
                    (self.tests.get(&it.id))
                        .is_some_and(|was| was.0 == manner(it.status, &it.error))
                });
        }
        if !is_sound {
            session.checkpoints.discard(id);
        }
        Ok(Ok(is_sound))
    }
}

impl Course {
    /// `whole` is what one run of all its tests takes.
    fn is_due_a_scout(&mut self, whole: f64) -> bool {
        self.spent >= COUNTING * whole + 4.0 * FORK_SECONDS
            && !std::mem::replace(&mut self.is_scouted, true)
    }

    /// Where a checkpoint is now worth making, for a run that has one after `had` seconds.
    fn due(&mut self, edited: &[Function], had: f64, whole: f64) -> Option<Moment> {
        let entries = edited.iter().filter_map(|it| self.entries.get(it).copied());
        let at = entries.chain(self.end).min_by_key(|it| it.event)?;
        if edited.is_empty() || self.failed_at.is_some_and(|it| it <= at.event) {
            return None;
        }
        let lost = self.lost.entry(at.event).or_default();
        *lost += (at.seconds - had).max(0.0) / COUNTING;
        let cost = at.seconds.max(whole) + 2.0 * FORK_SECONDS;
        (*lost >= cost).then(|| {
            *lost = 0.0;
            at
        })
    }
}

impl WarmWorker<'_> {
    /// Runs the unedited tests until the event `pause_at`, or with 0 to their end. Returns what the
    /// agent says of that, and whether they wrote anything.
    fn count_events(
        &mut self,
        request: RunRequest,
        pause_at: u64,
        permit: &mut Permit,
    ) -> Result<Result<(Option<Event>, bool), Spoiled>> {
        let Self {
            session,
            folder,
            spec,
        } = self;
        folder.install(&spec.base, &UNEDITED)?;
        session.monitor.restart();
        session.ask(Request {
            tests: request.ids(),
            screening: true,
            pause_at: Some(pause_at),
            ..Request::default()
        })?;
        let limits = request.cases.unwrap_or_default().iter().map(|it| it.limit);
        let limit = limits.sum::<Option<f64>>().or(request.total_limit);
        let (limit, mut said) = (limit.unwrap_or(request.load_limit), None);
        let is_alive = loop {
            match session.next(limit, folder, permit)? {
                Ok(event @ (Event::Scouted { .. } | Event::Paused(_))) => said = Some(event),
                Ok(Event::Exited) => break true,
                Ok(Event::Orphans) | Err(_) => {
                    said.take_if(|it| matches!(it, Event::Paused(_)));
                    break session.settle(true, folder, permit)?;
                }
                Ok(_) => {}
            }
        };
        let has_written = is_alive.then(|| folder.clean().ok()).flatten();
        Ok(has_written.map(|it| (said, it)).ok_or(Spoiled))
    }
}
