//! What a command's processes are doing, read from `/proc`. Elsewhere, nothing is known.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use super::limits::{MIB, ResourceLimits};
use super::system::own_time;

/// The position of `vsize` in a thread's `stat`, counted from its state.
const ADDRESS_SPACE: usize = 20;
/// Likewise, that of `cutime`, which `cstime` follows. Both count hundredths of a second.
const CHILDRENS_TIME: usize = 13;

/// A command and its descendants.
#[derive(Debug)]
pub(crate) struct ProcessTree {
    command: Option<u32>,
    /// Children that only wait, and are no part of what the command is doing.
    pub resting: Vec<u32>,
    /// By thread: nanoseconds on a processor, and nanoseconds waiting for one.
    clocks: HashMap<u32, (u64, u64)>,
}

/// What happened since the previous look.
#[derive(Debug, Default)]
pub(crate) struct Activity {
    pub processes: u64,
    /// One of them has more in use than its limit.
    pub has_too_much_memory: bool,
    /// A thread is on a processor or waiting for one.
    pub runnable: bool,
    /// Processor time of all the threads.
    pub worked: Duration,
    /// The longest that any one thread waited for a processor.
    longest_wait: Duration,
    /// The waits of all the threads together.
    all_waits: Duration,
}

impl Activity {
    /// How much of the `interval` was lost to other work.
    ///
    /// The waits of threads that take turns add up, and those of threads that run side by side do
    /// not. So the sum counts, but only up to the time in which none of them worked. The kernel
    /// books a wait when it ends, so a single one may be longer than the interval.
    pub(crate) fn delay(&self, interval: Duration) -> Duration {
        let idle = interval.saturating_sub(self.worked);
        self.all_waits.min(idle).max(self.longest_wait)
    }
}

impl ProcessTree {
    pub(crate) fn new((root, generations): (u32, usize)) -> Self {
        Self {
            command: (0..generations).try_fold(root, |parent, _| children(parent).pop()),
            resting: Vec::new(),
            clocks: HashMap::new(),
        }
    }

    /// Stops at the first process beyond the limit. None where the system does not say.
    pub(crate) fn look(&mut self, limits: &ResourceLimits) -> Option<Activity> {
        let mut activity = Activity::default();
        let (mut clocks, most_memory) = (HashMap::new(), limits.memory_mb.saturating_mul(MIB));
        let mut unseen = vec![self.command?];
        while let Some(process) = unseen.pop()
            && activity.processes <= limits.processes
        {
            activity.processes += 1;
            for thread in threads(process) {
                let read = |name| read_thread(process, thread, name);
                // The state follows the command's name, which may itself hold a parenthesis.
                let stat = read("stat");
                let state = stat.rsplit(") ").next().unwrap_or_default();
                activity.runnable |= state.starts_with(['R', 'D']);
                // Counting is slow, and no process uses more memory than it has addresses for.
                let addresses = state
                    .split(' ')
                    .nth(ADDRESS_SPACE)
                    .and_then(|it| it.parse().ok());
                activity.has_too_much_memory |= thread == process
                    && addresses.is_none_or(|bytes: u64| bytes > most_memory)
                    && memory_in_use(process) > most_memory;
                if let [worked, delayed, ..] = numbers::<u64>(&read("schedstat"))[..] {
                    let before = self.clocks.get(&thread).copied().unwrap_or_default();
                    let since = |now: u64, then| Duration::from_nanos(now.saturating_sub(then));
                    activity.worked += since(worked, before.0);
                    let waited = since(delayed, before.1);
                    activity.longest_wait = activity.longest_wait.max(waited);
                    activity.all_waits += waited;
                    clocks.insert(thread, (worked, delayed));
                }
                let children = numbers::<u32>(&read("children")).into_iter();
                unseen.extend(children.filter(|it| !self.resting.contains(it)));
            }
        }
        self.clocks = clocks;
        Some(activity)
    }

    pub(crate) fn children(&self) -> Vec<u32> {
        self.command.map(children).unwrap_or_default()
    }

    /// For a command that has one thread.
    pub(crate) fn is_childless(&self) -> bool {
        let list = |it| fs::read(format!("/proc/{it}/task/{it}/children")).ok();
        self.command.and_then(list).is_some_and(|it| it.is_empty())
    }

    pub(crate) fn kill_children(&self) -> bool {
        for child in (self.children().into_iter()).filter(|it| !self.resting.contains(it)) {
            // SAFETY: the call takes no pointer.
            unsafe { libc::kill(child as libc::pid_t, libc::SIGKILL) };
        }
        self.command.is_some()
    }
}

/// The processor time of a process and its descendants, of which it has reaped those that ended.
pub(crate) fn processor_time_below(process: u32) -> Duration {
    let (mut total, mut unseen) = (Duration::ZERO, vec![process]);
    // A parent is read before its children, so none that ends meanwhile counts twice.
    while let Some(process) = unseen.pop() {
        let stat = read_thread(process, process, "stat");
        let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
        let ticks = fields
            .skip(CHILDRENS_TIME)
            .take(2)
            .flat_map(str::parse::<u64>);
        total += own_time(process) + Duration::from_millis(10 * ticks.sum::<u64>());
        unseen.extend(children(process));
    }
    total
}

/// Neither reserved addresses count, nor the files that the kernel can drop and read again.
fn memory_in_use(process: u32) -> u64 {
    let status = read_thread(process, process, "status");
    let used = status.lines().filter_map(|line| {
        let (name, value) = line.split_once(':')?;
        ["RssAnon", "RssShmem", "VmSwap"]
            .contains(&name)
            .then(|| numbers::<u64>(value).pop())?
    });
    used.sum::<u64>() << 10
}

fn threads(process: u32) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(format!("/proc/{process}/task"));
    (entries.into_iter().flatten())
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn children(process: u32) -> Vec<u32> {
    threads(process)
        .flat_map(|thread| numbers(&read_thread(process, thread, "children")))
        .collect()
}

/// Empty if the thread has just ended.
fn read_thread(process: u32, thread: u32, name: &str) -> String {
    let bytes = fs::read(format!("/proc/{process}/task/{thread}/{name}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn numbers<T: std::str::FromStr>(text: &str) -> Vec<T> {
    (text.split_ascii_whitespace())
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delay_in_100_ms(worked: u64, waits: &[u64]) -> u128 {
        let waits = waits.iter().copied().map(Duration::from_millis);
        let activity = Activity {
            worked: Duration::from_millis(worked),
            longest_wait: waits.clone().max().unwrap_or_default(),
            all_waits: waits.sum(),
            ..Activity::default()
        };
        activity.delay(Duration::from_millis(100)).as_millis()
    }

    #[test]
    fn waits_add_up_only_where_no_thread_works() {
        // Three that take turns, three that compete for two processors, and one that sleeps.
        assert_eq!(delay_in_100_ms(10, &[30, 30, 30]), 90);
        assert_eq!(delay_in_100_ms(200, &[33, 33, 34]), 34);
        assert_eq!(delay_in_100_ms(1, &[2]), 2);
    }
}
