//! Searches on a draft of the baseline, while the tests are still being repeated and checked.
//!
//! The search counts only if the baseline turns out to be the draft. So it concludes nothing that
//! a search after the measurements would not.

use std::cell::OnceCell;
use std::panic::resume_unwind;
use std::sync::mpsc::channel;
use std::sync::{Arc, OnceLock};
use std::thread;

use regraft_core::Result;
use regraft_engine::STACK_BYTES;

use crate::task::{FaultyProject, Protocol, Task};

/// Opens a task, and gives what `search` found on a draft of it, if there was one and it held.
///
/// `search` gets a draft in which a test fails, and learns from the cell whether it holds. The
/// checks wait until it calls the function or ends, or they would take every processor first.
pub(super) fn open_while_searching<Found: Send>(
    faulty: FaultyProject,
    protocol: Protocol,
    search: impl Fn(&Task, &OnceLock<bool>, &(dyn Fn() + Sync)) -> Found + Sync,
) -> Result<(Task, Option<Found>)> {
    let (holds, search) = (&OnceLock::new(), &search);
    thread::scope(|scope| {
        let (decision, early) = (Decision(holds), OnceCell::new());
        let task = Task::open_drafting(faulty, protocol, &|draft| {
            if early.get().is_some() {
                // The tests were found to need another setting, and are being measured anew.
                decision.make(false);
            } else if !draft.baseline().failing().is_empty() {
                let (draft, (begin, begun)) = (Arc::new(draft), channel());
                let (thread, own) = (thread::Builder::new(), Arc::clone(&draft));
                let work = move || search(&own, holds, &|| begin.send(()).unwrap_or(()));
                let thread = thread.stack_size(STACK_BYTES).spawn_scoped(scope, work);
                early.get_or_init(|| (draft, thread));
                begun.recv().unwrap_or(());
            }
        })?;
        let Some((draft, thread)) = early.into_inner() else {
            return Ok((task, None));
        };
        let has_held = decision.make(draft.baseline() == task.baseline());
        let found = thread?.join().unwrap_or_else(|panic| resume_unwind(panic));
        Ok((task, has_held.then_some(found)))
    })
}

/// Whether the draft holds. If measuring fails or panics, it does not, and the search ends.
struct Decision<'a>(&'a OnceLock<bool>);

impl Decision<'_> {
    /// The first one counts.
    fn make(&self, holds: bool) -> bool {
        *self.0.get_or_init(|| holds)
    }
}

impl Drop for Decision<'_> {
    fn drop(&mut self) {
        self.make(false);
    }
}
