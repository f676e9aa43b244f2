//! Keeps a repair within its time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use regraft_engine::Machine;

/// Ending the workers and removing their copies takes this long at most, as a rule.
const CLEARING_UP: Duration = Duration::from_millis(700);

pub(super) struct Clock {
    started: Instant,
    allowed: Duration,
    struck: AtomicBool,
}

impl Clock {
    /// Does `work`, and interrupts the machine in time for it to end within `max_time`.
    pub(super) fn watch<T>(
        machine: &Machine,
        max_time: Duration,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let clock = &Self {
            started: Instant::now(),
            allowed: max_time - CLEARING_UP.min(max_time / 5),
            struck: AtomicBool::new(false),
        };
        let (working, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if ended.recv_timeout(clock.allowed) == Err(RecvTimeoutError::Timeout) {
                    // After Ctrl-C, the interruption stays the user's.
                    (clock.struck).store(!machine.is_interrupted(), Ordering::SeqCst);
                    machine.interrupt();
                }
            });
            let _working = working;
            work(clock)
        })
    }

    pub(super) fn has_struck(&self) -> bool {
        self.struck.load(Ordering::SeqCst)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether work that takes `seconds` could no longer end in time. Slow work is begun anyway,
    /// up to the last tenth.
    pub(super) fn is_too_late_for(&self, seconds: f64) -> bool {
        let allowed = self.allowed.as_secs_f64();
        self.elapsed().as_secs_f64() + seconds.min(allowed / 10.0) >= allowed
    }
}
