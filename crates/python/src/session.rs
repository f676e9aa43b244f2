//! The life of an open problem: shared by threads, restored after an exception, closed at exit.

use std::sync::{Arc, Weak};

use parking_lot::{Mutex, RwLock};
use pyo3::prelude::*;
use pyo3::types::PyCFunction;
use regraft::{Evaluator, Problem};

use crate::supervisor::Supervisor;
use crate::{Error, exception};

/// An evaluator keeps every evaluation, so one that has made this many is replaced.
const LONGEST_LOG: usize = 100_000;

/// Kept between calls, since a new one measures the unpatched program again.
type IdleEvaluators<'a> = Mutex<Vec<Evaluator<'a>>>;

self_cell::self_cell!(
    struct Loaded {
        owner: Problem,
        #[not_covariant]
        dependent: IdleEvaluators,
    }
);

struct Open {
    loaded: Loaded,
    supervisor: Arc<Supervisor>,
}

impl Open {
    fn new(problem: Problem, supervisor: Arc<Supervisor>) -> Self {
        let loaded = Loaded::new(problem, |_| Mutex::default());
        Self { loaded, supervisor }
    }
}

pub(crate) struct Session {
    /// Locked only while detached from the interpreter, which those who hold it may need.
    open: RwLock<Option<Open>>,
    process: u32,
}

impl Session {
    pub(crate) fn new(
        py: Python<'_>,
        problem: Problem,
        supervisor: Arc<Supervisor>,
    ) -> PyResult<Arc<Self>> {
        let session = Arc::new(Self {
            open: RwLock::new(Some(Open::new(problem, supervisor))),
            process: std::process::id(),
        });
        close_at_exit(py, Arc::downgrade(&session))?;
        Ok(session)
    }

    /// Does `work` with the GIL released.
    pub(crate) fn with_problem<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Problem) -> regraft::Result<T> + Send,
    ) -> PyResult<T> {
        self.call(py, |loaded| work(loaded.borrow_owner()))
    }

    /// As [`Self::with_problem`], with an evaluator whose budget has no end.
    pub(crate) fn with_evaluator<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Evaluator) -> regraft::Result<T> + Send,
    ) -> PyResult<T> {
        self.call(py, |loaded| {
            loaded.with_dependent(|problem, idle| {
                let kept = idle.lock().pop();
                let mut evaluator = kept.map_or_else(|| problem.evaluator(usize::MAX), Ok)?;
                let result = work(&mut evaluator)?;
                if evaluator.log().len() < LONGEST_LOG {
                    idle.lock().push(evaluator);
                }
                Ok(result)
            })
        })
    }

    pub(crate) fn change(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Problem) -> regraft::Result<()> + Send,
    ) -> PyResult<()> {
        self.check_process()?;
        py.detach(|| {
            let mut open = self.open.try_write().ok_or_else(in_use)?;
            reopen(&mut open, change)
        })
    }

    pub(crate) fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.check_process()?;
        py.detach(|| {
            *self.open.try_write().ok_or_else(in_use)? = None;
            Ok(())
        })
    }

    fn call<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Loaded) -> regraft::Result<T> + Send,
    ) -> PyResult<T> {
        self.check_process()?;
        check_child_signal(py)?;
        py.detach(|| {
            let guard = self.open.read();
            let Open { loaded, supervisor } = guard.as_ref().ok_or_else(closed)?;
            let result = supervisor.run(|| work(loaded));
            let was_interrupted = loaded.borrow_owner().machine().is_interrupted();
            drop(guard);
            // Of several calls that were interrupted together, the last to leave gets the lock.
            if was_interrupted && let Some(mut open) = self.open.try_write() {
                reopen(&mut open, Problem::resume)?;
            }
            result
        })
    }

    /// Two processes that talked to the same workers would get each other's verdicts.
    fn check_process(&self) -> PyResult<()> {
        if self.process == std::process::id() {
            return Ok(());
        }
        Err(Error::new_err(
            "the problem was opened in another process; open one here, or use `evaluate_all`, \
             which keeps every processor busy",
        ))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // After a fork, the workers and their folders are still the parent's.
        if self.process != std::process::id() {
            std::mem::forget(self.open.get_mut().take());
        }
    }
}

fn reopen(
    open: &mut Option<Open>,
    change: impl FnOnce(&mut Problem) -> regraft::Result<()>,
) -> PyResult<()> {
    let Open { loaded, supervisor } = open.take().ok_or_else(closed)?;
    let mut problem = loaded.into_owner();
    let changed = change(&mut problem);
    *open = Some(Open::new(problem, supervisor));
    changed.map_err(exception)
}

/// The interpreter need not free its objects as it exits, which would leave the copies on disk.
fn close_at_exit(py: Python<'_>, session: Weak<Session>) -> PyResult<()> {
    let close = PyCFunction::new_closure(py, None, None, move |args, _| {
        // It fails only if the problem is another process's, or a daemon thread's.
        let _ = session.upgrade().map(|it| it.close(args.py()));
    })?;
    let atexit = py.import("atexit")?;
    atexit.call_method1("register", (close,)).map(drop)
}

/// While SIGCHLD is ignored, the system discards the exit codes of tests.
pub(crate) fn check_child_signal(py: Python<'_>) -> PyResult<()> {
    let signal = py.import("signal")?;
    let handler = signal.call_method1("getsignal", (signal.getattr("SIGCHLD")?,))?;
    match handler.eq(signal.getattr("SIG_IGN")?)? {
        true => Err(Error::new_err(
            "tests cannot be run while SIGCHLD is ignored; set its handler to SIG_DFL",
        )),
        false => Ok(()),
    }
}

fn closed() -> PyErr {
    Error::new_err("the problem is closed")
}

fn in_use() -> PyErr {
    Error::new_err("the problem is in use; wait until its other calls have returned")
}
