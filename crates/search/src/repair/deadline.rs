//! Keeps a repair within its time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use regraft_engine::Machine;

/// Ending the workers and removing their copies takes this long at most, as a rule.
const CLEARING_UP: Duration = Duration::from_millis(700);

pub(super) struct Deadline {
    pub(super) started: Instant,
    allowed: Duration,
    has_passed: AtomicBool,
}

impl Deadline {
    /// Does `work`, and interrupts the machine in time for it to end within `max_time`.
    pub(super) fn watch<T>(
        machine: &Machine,
        max_time: Duration,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let deadline = &Self {
            started: Instant::now(),
            allowed: max_time - CLEARING_UP.min(max_time / 5),
            has_passed: AtomicBool::new(false),
        };
        let (working, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if ended.recv_timeout(deadline.allowed) == Err(RecvTimeoutError::Timeout) {
                    // After Ctrl-C, the interruption stays the user's.
                    (deadline.has_passed).store(!machine.is_interrupted(), Ordering::SeqCst);
                    machine.interrupt();
                }
            });
            let _working = working;
            work(deadline)
        })
    }

    pub(super) fn has_passed(&self) -> bool {
        self.has_passed.load(Ordering::SeqCst)
    }

    /// When to stop, so that work of so many `seconds` can still end in time. Slow work is begun
    /// anyway, up to the last tenth.
    pub(super) fn leaving(&self, seconds: f64) -> Instant {
        self.started + self.allowed - Duration::from_secs_f64(seconds).min(self.allowed / 10)
    }
}
