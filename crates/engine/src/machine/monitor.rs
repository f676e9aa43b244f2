//! Follows a running command: its clock, its load and its limits.

use std::time::{Duration, Instant};

use super::gate::{Load, Permit};
use super::process_tree::ProcessTree;
use super::sandbox::MIB;
use crate::worker::folder::Folder;
use regraft_subject::project::ResourceLimits;

const FIRST_LOOK: Duration = Duration::from_millis(12);
const BUSY_LOOKS: Duration = Duration::from_millis(80);
const ASLEEP_LOOKS: Duration = Duration::from_millis(300);
const DISK_LOOKS: Duration = Duration::from_millis(250);
const GRINDING: Duration = Duration::from_secs(2);
/// The most of its time that a run is forgiven, so that one that starves itself still ends.
const MOST_DELAY: f64 = 0.95;

/// A moment in a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// Seconds that the run would have taken so far on an idle machine.
    pub own: f64,
    /// Seconds that it has waited for a processor.
    pub delay: f64,
}

impl Reading {
    /// Whether load since `earlier` was enough to upset a test that checks its timing.
    pub(crate) fn disturbed_since(self, earlier: Self) -> bool {
        let delay = self.delay - earlier.delay;
        delay > 0.05 && delay > 0.1 * (self.own - earlier.own)
    }
}

#[derive(Debug)]
pub(crate) struct Monitor {
    pub tree: ProcessTree,
    limits: ResourceLimits,
    started: Instant,
    delay: Duration,
    /// When the current test began. Looks are frequent at first, and then ever rarer.
    phase: Instant,
    looked: Instant,
    looked_at_disk: Instant,
    asleep: bool,
    /// Since the last look at the disk.
    has_worked: bool,
}

impl Monitor {
    pub(crate) fn new(tree: ProcessTree, limits: ResourceLimits) -> Self {
        let now = Instant::now();
        Self {
            tree,
            limits,
            started: now,
            delay: Duration::ZERO,
            phase: now,
            looked: now,
            looked_at_disk: now,
            asleep: false,
            has_worked: false,
        }
    }

    pub(crate) fn restart(&mut self) {
        let now = Instant::now();
        (self.started, self.phase, self.looked, self.looked_at_disk) = (now, now, now, now);
        (self.delay, self.asleep) = (Duration::ZERO, false);
    }

    /// A new test starts, and with it, as a rule, a burst of work.
    pub(crate) fn begin_phase(&mut self, permit: &mut Permit) {
        (self.phase, self.asleep) = (Instant::now(), false);
        permit.set(Load::Busy);
    }

    pub(crate) fn now(&self) -> Reading {
        let wall = self.started.elapsed().as_secs_f64();
        let delay = self.delay.as_secs_f64().min(wall * MOST_DELAY);
        Reading {
            own: wall - delay,
            delay,
        }
    }

    pub(crate) fn until_next_look(&self) -> Duration {
        let longest = if self.asleep {
            ASLEEP_LOOKS
        } else {
            BUSY_LOOKS
        };
        let interval = (self.phase.elapsed() / 2).clamp(FIRST_LOOK, longest);
        interval.saturating_sub(self.looked.elapsed())
    }

    /// Brings the clock and the permit up to date. Returns the limit that is exceeded, if any.
    pub(crate) fn look(&mut self, folder: &Folder, permit: &mut Permit) -> Option<&'static str> {
        let interval = std::mem::replace(&mut self.looked, Instant::now()).elapsed();
        self.has_worked |= !self.asleep;
        if let Some(activity) = self.tree.look(self.limits.processes) {
            if activity.processes > self.limits.processes {
                return Some("too many processes");
            }
            if activity.memory > self.limits.memory_mb.saturating_mul(MIB) {
                return Some("too much memory");
            }
            self.delay = (self.delay + activity.delay(interval)).min(self.started.elapsed());
            self.asleep = !activity.runnable && activity.worked < interval / 2;
            permit.set(match self.asleep {
                true => Load::Asleep,
                false if self.phase.elapsed() > GRINDING => Load::Grinding,
                false => Load::Busy,
            });
        }
        if self.has_worked && self.looked_at_disk.elapsed() > DISK_LOOKS {
            (self.looked_at_disk, self.has_worked) = (Instant::now(), false);
            if folder.growth() > self.limits.disk_mb.saturating_mul(MIB) {
                return Some("too much written to disk");
            }
        }
        self.check_output(folder)
    }

    pub(crate) fn check_output(&self, folder: &Folder) -> Option<&'static str> {
        let most = self.limits.output_mb.saturating_mul(MIB);
        (folder.output_bytes() > most).then_some("too much output")
    }
}
