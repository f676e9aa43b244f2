//! Runs Regraft's work so that a Python exception can end it.

use std::ffi::c_ulong;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use parking_lot::Mutex;
use pyo3::ffi;
use pyo3::prelude::*;
use regraft::{Machine, STACK_BYTES};

use crate::exception;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Interrupts a machine when a signal handler or a callback raises, and keeps the exception.
#[derive(Debug)]
pub(crate) struct Supervisor {
    machine: Machine,
    raised: Mutex<Option<PyErr>>,
    /// The threads that are in a callback. It is locked only while attached to the interpreter.
    calling: Mutex<Vec<c_ulong>>,
}

impl Supervisor {
    pub(crate) fn new(machine: Machine) -> Self {
        Self {
            machine,
            raised: Mutex::default(),
            calling: Mutex::default(),
        }
    }

    /// Does `work` on another thread, since Python handles signals only on the one that called.
    /// The caller must be detached from the interpreter.
    pub(crate) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> regraft::Result<T> + Send,
    ) -> PyResult<T> {
        let result = thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, || {
                let _working = working;
                work()
            })?;
            while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                Python::try_attach(|py| self.handle_signals(py));
            }
            worker.join().unwrap_or_else(|it| panic::resume_unwind(it))
        });
        let raised = self.raised.lock().take();
        raised.map_or_else(|| result.map_err(exception), Err)
    }

    /// Runs the user's Python code. None if it raises, or the work is ending for another reason.
    pub(crate) fn call_back<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        Python::try_attach(|py| {
            if self.machine.is_interrupted() {
                return None;
            }
            // SAFETY: the call takes no argument.
            let thread = unsafe { ffi::PyThread_get_thread_ident() };
            self.calling.lock().push(thread);
            let result = call(py);
            self.calling.lock().retain(|&it| it != thread);
            result.map_err(|error| self.fail(error)).ok()
        })?
    }

    fn handle_signals(&self, py: Python<'_>) {
        let Err(error) = py.check_signals() else {
            return;
        };
        self.fail(error);
        // A callback may be stuck in a loop.
        for &thread in self.calling.lock().iter() {
            // SAFETY: this thread is attached, and the exception's type lives for ever.
            unsafe { ffi::PyThreadState_SetAsyncExc(thread as _, ffi::PyExc_KeyboardInterrupt) };
        }
    }

    fn fail(&self, error: PyErr) {
        self.machine.interrupt();
        self.raised.lock().get_or_insert(error);
    }
}
