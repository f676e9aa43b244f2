//! Time, processor time and memory of a piece of work, on Linux.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The kernel's unit in /proc/stat.
const TICKS_PER_SECOND: f64 = 100.0;

pub(crate) struct Cost {
    pub seconds: f64,
    /// Of the whole machine, since processes that end with their namespace are booked to no parent.
    pub processor_seconds: f64,
    pub harness_mb: f64,
    /// The most by which the machine's processes grew.
    pub workers_mb: f64,
}

pub(crate) fn measure<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    let used = || megabytes("/proc/meminfo", "AnonPages:");
    let (started, busy, idle_memory) = (Instant::now(), busy_seconds(), used());
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let peaks = scope.spawn(|| {
            let mut peaks = (0.0, 0.0);
            while !done.load(Ordering::Relaxed) {
                peaks.0 = megabytes("/proc/self/status", "VmRSS:").max(peaks.0);
                peaks.1 = (used() - idle_memory).max(peaks.1);
                std::thread::sleep(Duration::from_millis(50));
            }
            peaks
        });
        let result = work();
        let (seconds, processor_seconds) = (started.elapsed().as_secs_f64(), busy_seconds() - busy);
        done.store(true, Ordering::Relaxed);
        let (harness_mb, workers_mb) = peaks.join().expect("reading /proc does not panic");
        let cost = Cost {
            seconds,
            processor_seconds,
            harness_mb,
            workers_mb,
        };
        (result, cost)
    })
}

fn numbers(file: &str, label: &str) -> Vec<f64> {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let line = text.lines().find_map(|line| line.strip_prefix(label));
    let words = line.unwrap_or_default().split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

fn megabytes(file: &str, label: &str) -> f64 {
    numbers(file, label)
        .first()
        .map_or(f64::NAN, |kb| kb / 1024.0)
}

fn busy_seconds() -> f64 {
    match numbers("/proc/stat", "cpu ")[..] {
        [user, nice, system, _idle, _waiting, hard, soft, ..] => {
            (user + nice + system + hard + soft) / TICKS_PER_SECOND
        }
        _ => f64::NAN,
    }
}
