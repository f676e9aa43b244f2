//! The processors, scratch space and containment that all of a run's engines share.

pub(super) mod agent_files;
pub(super) mod gate;
pub(super) mod monitor;
pub(super) mod process_tree;
pub(super) mod room;
pub(super) mod sandbox;
pub(super) mod scratch;

use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;

use self::gate::{Cancel, Gate, Permit};
use self::sandbox::{Sandbox, change_soft_limit};
use self::scratch::Scratch;
use crate::levers::{Lever, Levers};
use regraft_core::{Error, Result};

/// The stack that a thread needs to parse and edit source. Ruff's parser and the walks over its
/// trees recurse, within the limit on nesting.
pub const STACK_BYTES: usize = 16 << 20;

/// The resources on which candidates run. Clones share them.
#[derive(Clone, Debug)]
pub struct Machine(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    jobs: usize,
    levers: Levers,
    gate: Gate,
    sandbox: Sandbox,
    scratch: Scratch,
}

impl Machine {
    /// Keeps `jobs` processors busy, using the given levers; with none, it is the plain engine.
    ///
    /// Logs a warning if this system cannot contain candidates fully. Setting
    /// `REGRAFT_CONTAINMENT` to `copy` does without views, and `basic` also without namespaces and
    /// Landlock.
    pub fn new(jobs: usize, levers: Levers) -> Result<Self> {
        let jobs = jobs.max(1);
        // Each worker holds a few descriptors here.
        let needed = 8192.max(jobs as u64 * 512);
        change_soft_limit(libc::RLIMIT_NOFILE as libc::c_int, |now| now.max(needed));
        let scratch = Scratch::new()?;
        let asked = std::env::var("REGRAFT_CONTAINMENT").unwrap_or_default();
        let asked = asked.parse().map_err(|_| {
            Error::Input(format!(
                "REGRAFT_CONTAINMENT is `{asked}`; set it to `full`, `copy` or `basic`"
            ))
        })?;
        let sandbox = Sandbox::strongest(asked, &scratch)?;
        let gaps = sandbox.gaps();
        if !gaps.is_empty() {
            tracing::warn!(
                "containment is partial: a candidate could {}",
                gaps.join(", or ")
            );
        }
        Ok(Self(Arc::new(Shared {
            jobs,
            levers,
            gate: Gate::new(jobs, levers.has(Lever::Overlap), scratch.room.clone()),
            sandbox,
            scratch,
        })))
    }

    /// How many processors this process may use.
    pub fn all_processors() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    /// How many processors it keeps busy.
    pub fn jobs(&self) -> usize {
        self.0.jobs
    }

    /// The levers in use.
    pub fn levers(&self) -> Levers {
        self.0.levers
    }

    /// What a candidate could still do on this system; empty where containment is full.
    pub fn containment_gaps(&self) -> Vec<&'static str> {
        self.0.sandbox.gaps()
    }

    /// Whether tests can run at their project's own path, and need no copy of it.
    pub fn has_views(&self) -> bool {
        self.0.sandbox.has_views()
    }

    /// Whether more work could start at once.
    #[doc(hidden)]
    pub fn has_idle_processor(&self) -> bool {
        self.0.gate.has_vacancy()
    }

    /// Ends all running candidates. Work under way or begun later fails with
    /// [`Error::Interrupted`].
    pub fn interrupt(&self) {
        self.0.gate.interrupt.set();
    }

    /// Lets new work start after [`Machine::interrupt`], once the interrupted work has ended.
    #[doc(hidden)]
    pub fn resume(&self) {
        self.0.gate.interrupt.clear();
    }

    /// Whether it is interrupted.
    pub fn is_interrupted(&self) -> bool {
        self.0.gate.interrupt.is_set()
    }

    pub(super) fn gate(&self) -> &Gate {
        &self.0.gate
    }

    pub(super) fn sandbox(&self) -> Sandbox {
        self.0.sandbox
    }

    pub(super) fn scratch(&self) -> &Scratch {
        &self.0.scratch
    }

    pub(super) fn admit(&self) -> Result<Permit<'_>> {
        self.gate().admit(&Cancel::default())
    }

    /// Does `work` on every item, as many at once as the load allows.
    pub(super) fn each<Item: Send, Output: Send>(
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
                let mut permit = self.gate().admit(&cancel)?;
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

pub(super) fn spawn<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> Result<()> {
    (thread::Builder::new().stack_size(STACK_BYTES)).spawn_scoped(scope, work)?;
    Ok(())
}
