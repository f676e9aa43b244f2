//! Programs and patches, through the public interface.

mod braces;
mod candidates;
mod cpython;
mod diffs;
mod fixes;
mod generated;
mod lines;
mod rewrites;
mod samples;
mod splices;
mod statements;
mod text;
