//! What generating has cost the machine.

use std::time::Duration;

/// The processor time of this process and of the interpreters that have ended.
pub fn processor_time() -> Duration {
    let used = |who| {
        // SAFETY: the structure is plain numbers, and the pointer is to a live one.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        };
        [usage.ru_utime, usage.ru_stime]
    };
    let times = [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN].map(used);
    let duration = |time: &libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    times.as_flattened().iter().map(duration).sum()
}
