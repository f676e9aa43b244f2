//! The languages that have statements. Each implements `regraft_core::source::Language`.

pub mod braces;
pub mod python;
