//! Runs of the program as it stands, without probes and with them.

pub(crate) mod plain;
pub(crate) mod probed;

use std::thread;

use regraft_core::Result;
use regraft_sandbox::spawn;

/// Does two things at once. Each asks for its own processors.
#[doc(hidden)]
pub fn both<One, Other: Send>(
    one: impl FnOnce() -> Result<One>,
    other: impl FnOnce() -> Result<Other> + Send,
) -> Result<(One, Other)> {
    let mut second = None;
    let first = thread::scope(|scope| {
        spawn(scope, || second = Some(other()))?;
        one()
    })?;
    Ok((first, second.expect("its thread has ended")?))
}
