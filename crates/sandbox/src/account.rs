//! Processor time, charged to the trial that caused it.
//!
//! Many trials run at once in one process, so neither its clock nor that of its children can say
//! what one of them cost. A thread therefore works for at most one [`Account`] at a time. Its own
//! time is charged there, and so is that of the threads that it [starts](crate::spawn) and of the
//! processes that it talks to.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::process_tree::processor_time_below;
use super::system::thread_time;

thread_local! {
    /// The account that this thread works for, and the thread's time when that was last charged.
    static CHARGED: RefCell<Option<(Account, Duration)>> = const { RefCell::new(None) };
}

/// A sum of processor time. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Account(Arc<AtomicU64>);

impl Account {
    /// The one that this thread works for.
    pub fn current() -> Option<Self> {
        CHARGED.with_borrow(|it| Some(it.as_ref()?.0.clone()))
    }

    /// Does `work` at this account's expense.
    pub fn charging<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Account>);
        impl Drop for Restore {
            fn drop(&mut self) {
                work_for(self.0.take());
            }
        }
        let _restore = Restore(work_for(Some(self.clone())));
        work()
    }

    pub fn add(&self, time: Duration) {
        self.0.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// What has been charged so far.
    pub fn seconds(&self) -> f64 {
        work_for(Self::current());
        Duration::from_nanos(self.0.load(Ordering::Relaxed)).as_secs_f64()
    }
}

/// Charges what this thread owes, and returns the account that it has worked for until now.
fn work_for(next: Option<Account>) -> Option<Account> {
    let now = thread_time();
    let (account, since) = CHARGED.replace(next.map(|it| (it, now)))?;
    account.add(now.saturating_sub(since));
    Some(account)
}

/// How much has been charged for one process and its descendants.
#[derive(Debug)]
pub struct ProcessCharge {
    process: u32,
    charged: Duration,
}

impl ProcessCharge {
    /// For a child that has not been reaped.
    pub fn new(process: u32) -> Self {
        let charged = Duration::ZERO;
        Self { process, charged }
    }

    /// Charges what they have used since the last time, if this thread works for an account.
    pub fn update(&mut self) {
        if Account::current().is_some() {
            self.raise_to(processor_time_below(self.process));
        }
    }

    pub(crate) fn raise_to(&mut self, total: Duration) {
        if let Some(account) = Account::current().filter(|_| total > self.charged) {
            account.add(total - std::mem::replace(&mut self.charged, total));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::{ResourceLimits, Sandbox, SandboxedCommand, spawn};

    fn spin(time: Duration) {
        let start = thread_time();
        while thread_time() - start < time {}
    }

    #[test]
    fn threads_are_charged_to_the_account_that_started_them() {
        let (account, step) = (Account::default(), Duration::from_millis(30));
        spin(step * 3);
        account.charging(|| {
            spin(step);
            std::thread::scope(|scope| spawn(scope, || spin(step))).unwrap();
            std::thread::sleep(step * 3);
        });
        spin(step * 3);
        assert!((0.06..0.12).contains(&account.seconds()), "{account:?}");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_command_is_charged_for_its_descendants_whether_they_end_or_are_ended() {
        let sandbox = Sandbox::new(1, false).unwrap();
        let burn = "(ulimit -t 1; while :; do :; done)";
        for script in [
            format!("{burn}; exit"),
            format!("{burn}; : >done; sleep 99"),
        ] {
            let account = Account::default();
            account.charging(|| {
                let (mut place, mut shell) =
                    (SandboxedCommand::new(&sandbox).unwrap(), Command::new("sh"));
                shell
                    .args(["-c", &script])
                    .stderr(std::process::Stdio::null());
                place.start(shell, &ResourceLimits::default()).unwrap();
                if script.ends_with("exit") {
                    place.wait(Duration::from_secs(99)).unwrap();
                }
                while script.ends_with("99") && !place.path().join("done").exists() {
                    std::thread::sleep(Duration::from_millis(20));
                }
            });
            assert!((0.8..1.4).contains(&account.seconds()), "{account:?}");
        }
    }
}
