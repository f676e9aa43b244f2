//! Turns a signal into an orderly end.

use parking_lot::Mutex;
use regraft_engine::Machine;

static RUNNING: Mutex<Option<Machine>> = Mutex::new(None);

/// Lets go of the machine when dropped, so that its scratch space can be removed.
pub(super) struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        RUNNING.lock().take();
    }
}

/// A second signal ends the process at once. Candidates end with it, and finished trials are safe.
pub(super) fn interrupt_on_signal(machine: &Machine) -> Guard {
    *RUNNING.lock() = Some(machine.clone());
    let handled = ctrlc::set_handler(|| match &*RUNNING.lock() {
        Some(machine) if !machine.is_interrupted() => machine.interrupt(),
        _ => std::process::exit(super::INTERRUPTED.into()),
    });
    if let Err(error) = handled {
        tracing::debug!("signals keep their handlers: {error}");
    }
    Guard
}
