//! One request to one process, from its first event to its last.

use std::collections::HashSet;

use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_sandbox::{Permit, Reading};

use super::folder::Folder;
use super::session::{Session, Silence};
use crate::levers::{Lever, Levers};
use crate::outcome::TestResult;
use crate::protocol::{Event, Request};
use crate::run::{Case, ENDING, LOADING, Run, RunRequest};

/// Bytes of captured output that are searched for values.
const MOST_PRINTED: usize = 32 << 20;

/// The state in which an attempt leaves its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aftermath {
    /// The tests' process is leaving by itself.
    Leaving,
    /// It is still running.
    Running,
    /// The warm process is ready for another request.
    Ready,
    /// It cannot stand for a fresh process on this variant.
    Refused,
    /// The process that was started has gone.
    Dead,
}

impl Aftermath {
    /// Waits until a warm process is ready for another request. False if it never will be.
    pub(super) fn settle(
        self,
        session: &mut Session,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Result<bool> {
        match self {
            Self::Ready | Self::Dead => Ok(self == Self::Ready),
            _ => session.settle(self == Self::Running, folder, permit),
        }
    }
}

pub(crate) struct Attempt<'a> {
    request: RunRequest<'a>,
    run: Run,
    /// The tests yet to report, last first. None until they are collected.
    waiting: Option<Vec<&'a Case>>,
    phase: Reading,
}

impl<'a> Attempt<'a> {
    /// Asks the agent, and follows its events.
    pub(crate) fn run(
        request: RunRequest<'a>,
        session: &mut Session,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Result<(Run, Aftermath)> {
        let has = |lever| request.levers.has(lever);
        session.ask(Request {
            tests: request.ids(),
            swaps: request.swaps,
            watch: request.watch,
            stop_after: request.stop_after,
            outlines: request.outlines,
            screening: request.levers != Levers::PLAIN,
            skips_teardown: has(Lever::EarlyStop) && folder.setting.is_sealed(),
            proves_loops: has(Lever::EndlessLoop),
            resume: request.resume,
            ..Request::default()
        })?;
        let mut attempt = Self {
            request,
            run: Run::default(),
            waiting: None,
            phase: Reading::default(),
        };
        let aftermath = loop {
            match session.next(attempt.deadline(), folder, permit)? {
                Ok(event) => {
                    if let Some(aftermath) = attempt.handle(event, session, folder, permit) {
                        break aftermath;
                    }
                }
                Err(silence) => break attempt.cut_short(silence, session.monitor.now()),
            }
        };
        Ok((attempt.finish(session, folder)?, aftermath))
    }

    fn deadline(&self) -> f64 {
        let limit = match &self.waiting {
            Some(waiting) if let Some(case) = waiting.last() => case.limit,
            _ => Some(self.request.load_limit),
        };
        let own = limit.map_or(f64::INFINITY, |limit| self.phase.own + limit);
        own.min(self.request.total_limit.unwrap_or(f64::INFINITY))
    }

    fn handle(
        &mut self,
        event: Event,
        session: &mut Session,
        folder: &Folder,
        permit: &mut Permit,
    ) -> Option<Aftermath> {
        match event {
            Event::Listed(listing) => self.run.listing = listing,
            Event::Observed(seen) if self.waiting.is_none() => self.run.seen_loading = seen,
            Event::Used(used) => self.run.used.push(used),
            Event::Watched { report } => self.run.reports.push(report),
            Event::Observed(seen) => self.run.seen_testing.push(seen),
            Event::Collected { missing, errors } => {
                self.phase = session.monitor.now();
                self.run.load_seconds = self.phase.own;
                session.monitor.begin_phase(permit);
                if !self.collected(&missing, &errors) {
                    return Some(Aftermath::Running);
                }
            }
            Event::Tested(test) => {
                if test.seconds > 0.05 {
                    session.monitor.look(folder, permit);
                }
                let now = session.monitor.now();
                // A library that is preloaded can fake every clock of the tests' process.
                let seconds = test.seconds.min(now.own + now.delay).max(0.0);
                let own = (seconds - (now.delay - self.phase.delay)).max(seconds * 0.05);
                let result = self.record(test.status, test.error, now, own)?;
                (result.in_teardown, result.spawned) = (test.in_teardown, test.spawned);
                (result.frames, result.raised_at) = (test.frames, test.raised_at);
                result.test_line = test.test_line;
                session.monitor.begin_phase(permit);
                if let Some(ending) = test.status.abrupt_ending() {
                    self.run.outcome.ending = ending;
                    // The agent says so of no other test.
                    self.run.is_endless = test.status == TestStatus::TimedOut;
                    return Some(match self.run.is_endless {
                        true => Aftermath::Leaving,
                        false => Aftermath::Running,
                    });
                }
            }
            Event::Done => {
                if self.waiting.as_ref().is_none_or(|it| !it.is_empty()) {
                    self.run.outcome.ending = Ending::Stopped;
                }
                return Some(Aftermath::Leaving);
            }
            Event::Orphans | Event::Exited => {
                self.cut_short(Silence::Ended, session.monitor.now());
                let exited = matches!(event, Event::Exited);
                return Some(if exited {
                    Aftermath::Ready
                } else {
                    Aftermath::Running
                });
            }
            Event::Printed { text } => {
                let printed = &mut self.run.printed;
                printed.extend(text.bytes().chain(*b"\n"));
                if printed.len() > 2 * MOST_PRINTED {
                    printed.drain(..printed.len() - MOST_PRINTED);
                }
            }
            Event::Killed => self.run.killed = true,
            Event::Metered(metered) => self.run.metered = metered,
            Event::Declined { reason } => {
                self.run.refusal = reason;
                return Some(Aftermath::Refused);
            }
            Event::Ready
            | Event::Unforkable { .. }
            | Event::Imported { .. }
            | Event::Scouted { .. }
            | Event::Paused(_)
            | Event::Lost { .. } => {}
        }
        None
    }

    /// False if the run is over, because tests that should load did not.
    fn collected(&mut self, missing: &[String], errors: &[String]) -> bool {
        let missing: HashSet<_> = missing.iter().collect();
        let cases = self.request.cases.unwrap_or_default().iter();
        let (absent, mut present): (Vec<_>, Vec<_>) =
            cases.partition(|it| missing.contains(&it.id));
        self.run.outcome.message = errors.join("\n");
        if !errors.is_empty() && absent.iter().any(|case| !case.may_not_load) {
            self.run.outcome.ending = Ending::ImportError;
            return false;
        }
        let missed = absent.len();
        present.sort_by_key(|case| case.id == ENDING);
        present.reverse();
        present.extend(absent);
        self.waiting = Some(present);
        for _ in 0..missed {
            if let Some(result) = self.record(TestStatus::Missing, String::new(), self.phase, 0.0)
                && result.id == LOADING
                && errors.is_empty()
            {
                result.status = TestStatus::Passed;
            }
        }
        true
    }

    /// Gives the next test its result.
    fn record(
        &mut self,
        status: TestStatus,
        error: String,
        now: Reading,
        seconds: f64,
    ) -> Option<&mut TestResult> {
        let case = self.waiting.as_mut()?.pop()?;
        let began = std::mem::replace(&mut self.phase, now);
        self.run.outcome.tests.push(TestResult {
            seconds,
            disturbed: now.disturbed_since(began),
            ..TestResult::new(&case.id, status, error)
        });
        self.run.outcome.tests.last_mut()
    }

    fn cut_short(&mut self, silence: Silence, now: Reading) -> Aftermath {
        let (status, error) = silence.explain();
        self.run.outcome.ending = status.abrupt_ending().unwrap_or(Ending::Crash);
        if (self.record(status, error.into(), now, now.own - self.phase.own)).is_none() {
            self.run.outcome.message = error.into();
        }
        match silence {
            Silence::Ended => Aftermath::Dead,
            _ => Aftermath::Running,
        }
    }

    fn finish(mut self, session: &Session, folder: &Folder) -> Result<Run> {
        let now = session.monitor.now();
        let outcome = &mut self.run.outcome;
        if let Some(limit) = session.monitor.check_output(folder) {
            (outcome.ending, outcome.message) = (Ending::ResourceLimit, limit.into());
        }
        outcome.seconds = now.own;
        outcome.output = folder.output_tail()?;
        self.run.disturbed = now.disturbed_since(Reading::default()) || !cfg!(target_os = "linux");
        Ok(self.run)
    }
}
