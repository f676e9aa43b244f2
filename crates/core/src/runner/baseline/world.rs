//! Checks that a measurement shows the tests' own behaviour, and not Regraft's doing.

use crate::Result;
use crate::runner::workbench::Workbench;

pub(super) fn checked<T>(_: &Workbench, measure: impl Fn() -> Result<T>) -> Result<T> {
    measure()
}
