//! Programs and patches, through the public interface.

mod cpython;
mod diffs;
mod fixes;
mod generated;
mod lines;
mod samples;
mod statements;
mod text;
