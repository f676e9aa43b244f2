//! localise
