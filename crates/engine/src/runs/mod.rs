//! Runs of the program as it stands, without probes and with them.

pub(crate) mod plain;
pub(crate) mod probed;
