//! The processors, scratch space and protections that all of a run's processes share.

use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use regraft_core::{Error, Result};

use super::account::Account;
use super::contain::Protections;
use super::limiter::{Cancel, LoadLimiter, Permit};
use super::limits::change_soft_limit;
use super::scratch::Scratch;

/// The stack that a thread needs to parse and edit source. Ruff's parser and the walks over its
/// trees recurse, within the limit on nesting.
pub const STACK_BYTES: usize = 16 << 20;

/// Where untrusted processes run. Clones share it.
#[derive(Clone, Debug)]
pub struct Sandbox(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    limiter: LoadLimiter,
    protections: Protections,
    scratch: Scratch,
}

impl Sandbox {
    /// Keeps `jobs` processors busy. With `overlap`, more work starts while some sleeps.
    ///
    /// It has the strongest protections that the system offers and `REGRAFT_CONTAINMENT` allows,
    /// and logs a warning if they leave gaps.
    pub fn new(jobs: usize, overlap: bool) -> Result<Self> {
        let jobs = jobs.max(1);
        // Each running command holds a few descriptors here.
        let needed = 8192.max(jobs as u64 * 512);
        change_soft_limit(libc::RLIMIT_NOFILE as libc::c_int, |now| now.max(needed));
        let scratch = Scratch::new()?;
        let asked = std::env::var("REGRAFT_CONTAINMENT").unwrap_or_default();
        let asked = asked.parse().map_err(|_| {
            Error::Input(format!(
                "REGRAFT_CONTAINMENT is `{asked}`; set it to `full`, `copy` or `basic`"
            ))
        })?;
        let protections = Protections::strongest(asked, &scratch)?;
        let gaps = protections.gaps().join(", or ");
        if !gaps.is_empty() {
            tracing::warn!("containment is partial: a candidate could {gaps}");
        }
        Ok(Self(Arc::new(Shared {
            limiter: LoadLimiter::new(jobs, overlap, scratch.room.clone()),
            protections,
            scratch,
        })))
    }

    /// How many processors it keeps busy.
    pub fn jobs(&self) -> usize {
        self.0.limiter.jobs
    }

    pub fn limiter(&self) -> &LoadLimiter {
        &self.0.limiter
    }

    pub fn protections(&self) -> Protections {
        self.0.protections
    }

    pub fn scratch(&self) -> &Scratch {
        &self.0.scratch
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.limiter.interrupt.is_set()
    }

    /// Waits until a processor is free.
    pub fn admit(&self) -> Result<Permit<'_>> {
        self.limiter().admit(&Cancel::default())
    }

    /// Does `work` on every item, as many at once as the load allows.
    pub fn each<Item: Send, Output: Send>(
        &self,
        items: impl IntoIterator<Item = Item>,
        work: impl Fn(Item, &mut Permit) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        let (cancel, outputs, failure) = (Cancel::default(), Mutex::new(vec![]), Mutex::new(None));
        let fail = |error| {
            failure.lock().get_or_insert(error);
            cancel.set();
        };
        thread::scope(|scope| {
            let (work, outputs, fail) = (&work, &outputs, &fail);
            let started = items.into_iter().enumerate().try_for_each(|(index, item)| {
                let mut permit = self.limiter().admit(&cancel)?;
                spawn(scope, move || match work(item, &mut permit) {
                    Ok(output) => outputs.lock().push((index, output)),
                    Err(error) => fail(error),
                })
            });
            started.unwrap_or_else(fail);
        });
        let mut outputs = outputs.into_inner();
        outputs.sort_by_key(|&(index, _)| index);
        let outputs = outputs.into_iter().map(|(_, output)| output).collect();
        failure.into_inner().map_or(Ok(outputs), Err)
    }
}

/// Starts a thread with a stack of [`STACK_BYTES`], which works for the same [`Account`].
pub fn spawn<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> Result<()> {
    let account = Account::current();
    let charged = move || match account {
        Some(account) => account.charging(work),
        None => work(),
    };
    (thread::Builder::new().stack_size(STACK_BYTES)).spawn_scoped(scope, charged)?;
    Ok(())
}
