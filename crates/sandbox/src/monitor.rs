//! Follows a running command: its clock, its load and its limits.

use std::time::{Duration, Instant};

use super::contain::Contained;
use super::limiter::{Load, Permit};
use super::limits::{MIB, ResourceLimits};
use super::process_tree::ProcessTree;

const FIRST_LOOK: Duration = Duration::from_millis(12);
const BUSY_LOOKS: Duration = Duration::from_millis(80);
const ASLEEP_LOOKS: Duration = Duration::from_millis(300);
const DISK_LOOKS: Duration = Duration::from_millis(250);
const GRINDING: Duration = Duration::from_secs(2);
/// The most of its time that a run is forgiven, so that one that starves itself still ends.
const MOST_DELAY: f64 = 0.95;

/// A moment in a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// Seconds that the run would have taken so far on an idle machine.
    pub own: f64,
    /// Seconds that it has waited for a processor.
    pub delay: f64,
}

impl Reading {
    /// Whether load since `earlier` was enough to upset a test that checks its timing.
    pub fn disturbed_since(self, earlier: Self) -> bool {
        let delay = self.delay - earlier.delay;
        delay > 0.05 && delay > 0.1 * (self.own - earlier.own)
    }
}

/// What a command has written, which only the owner of its folder can tell.
pub trait Written {
    /// Bytes of files.
    fn growth(&self) -> u64;

    /// Bytes of standard output and error.
    fn output_bytes(&self) -> u64;
}

#[derive(Debug)]
pub struct Monitor {
    tree: ProcessTree,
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
    pub fn new(command: &Contained, limits: ResourceLimits) -> Self {
        let now = Instant::now();
        Self {
            tree: ProcessTree::new(command.root()),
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

    pub fn restart(&mut self) {
        let now = Instant::now();
        (self.started, self.phase, self.looked, self.looked_at_disk) = (now, now, now, now);
        (self.delay, self.asleep) = (Duration::ZERO, false);
    }

    /// A new test starts, and with it, as a rule, a burst of work.
    pub fn begin_phase(&mut self, permit: &mut Permit) {
        (self.phase, self.asleep) = (Instant::now(), false);
        permit.set(Load::Busy);
    }

    pub fn now(&self) -> Reading {
        let wall = self.started.elapsed().as_secs_f64();
        let delay = self.delay.as_secs_f64().min(wall * MOST_DELAY);
        Reading {
            own: wall - delay,
            delay,
        }
    }

    pub fn until_next_look(&self) -> Duration {
        let longest = if self.asleep {
            ASLEEP_LOOKS
        } else {
            BUSY_LOOKS
        };
        let interval = (self.phase.elapsed() / 2).clamp(FIRST_LOOK, longest);
        interval.saturating_sub(self.looked.elapsed())
    }

    /// Brings the clock and the permit up to date. Returns the limit that is exceeded, if any.
    pub fn look(&mut self, written: &impl Written, permit: &mut Permit) -> Option<&'static str> {
        let interval = std::mem::replace(&mut self.looked, Instant::now()).elapsed();
        self.has_worked |= !self.asleep;
        if let Some(activity) = self.tree.look(&self.limits) {
            if activity.processes > self.limits.processes {
                return Some("too many processes");
            }
            if activity.has_too_much_memory {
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
            if written.growth() > self.limits.disk_mb.saturating_mul(MIB) {
                return Some("too much written to disk");
            }
        }
        self.check_output(written)
    }

    /// The ids of the command's children.
    pub fn children(&self) -> Vec<u32> {
        self.tree.children()
    }

    /// Whether a command that has one thread is known to have no child.
    pub fn is_childless(&self) -> bool {
        self.tree.is_childless()
    }

    /// Neither watches nor kills these children, until it is given others.
    pub fn spare(&mut self, children: Vec<u32>) {
        self.tree.resting = children;
    }

    /// Kills the command's children, whose own children then become the command's.
    /// False where the system does not say who they are.
    pub fn kill_children(&self) -> bool {
        self.tree.kill_children()
    }

    pub fn check_output(&self, written: &impl Written) -> Option<&'static str> {
        let most = self.limits.output_mb.saturating_mul(MIB);
        (written.output_bytes() > most).then_some("too much output")
    }
}
