//! Questions other than a verdict: the values at a statement, time and memory, and what a fault or
//! a patch does.

pub(super) mod drift;
pub(super) mod effect;
pub(super) mod meters;
pub(super) mod observe;
pub(super) mod oracle;
