//! Whether the machine itself has run out of something.

use std::io::Write;
use std::time::Instant;

use parking_lot::Mutex;

use super::room::LEAST_FREE;

/// Threads that the harness must be able to start, for the machine not to be short of them.
const SPARE_THREADS: usize = 32;

/// The system does not count a quota in the space that it calls free.
pub fn is_over_quota() -> bool {
    let written =
        tempfile::tempfile().and_then(|mut it| it.write_all(&vec![1; LEAST_FREE as usize]));
    written.is_err()
}

/// Threads count against the same limits as processes.
pub fn can_start_threads() -> bool {
    let lock = Mutex::new(());
    std::thread::scope(|scope| {
        let _held = lock.lock();
        (0..SPARE_THREADS).all(|_| {
            let thread = std::thread::Builder::new().stack_size(64 << 10);
            thread.spawn_scoped(scope, || drop(lock.lock())).is_ok()
        })
    })
}

/// When the kernel was last seen to have killed a process for want of memory. Only Linux says.
pub fn last_killed_for_memory() -> Option<Instant> {
    static SEEN: Mutex<Option<(u64, Option<Instant>)>> = Mutex::new(None);
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "))?
        .parse()
        .ok()?;
    let mut seen = SEEN.lock();
    let (known, when) = seen.get_or_insert((count, None));
    if count > *known {
        (*known, *when) = (count, Some(Instant::now()));
    }
    *when
}
