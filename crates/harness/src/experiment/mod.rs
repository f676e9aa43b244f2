//! Experiments: from a matrix to stored trials.

pub(crate) mod answers;
pub(crate) mod applied;
mod census;
pub(crate) mod combine;
pub(crate) mod identity;
pub(crate) mod matrix;
pub(crate) mod package;
pub(crate) mod prepare;
pub(crate) mod presentation;
pub(crate) mod protocols;
pub(crate) mod provenance;
pub(crate) mod published;
mod row;
mod sample;
pub(crate) mod schedule;
pub(crate) mod settings;
pub(crate) mod shard;
pub(crate) mod store;
mod trial;
mod truth;

use regraft_engine::STACK_BYTES;

/// Threads that mostly wait for the machine. Their stacks allow for deeply nested source.
pub(crate) fn threads(count: usize) -> anyhow::Result<rayon::ThreadPool> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(count.max(1));
    Ok(threads.stack_size(STACK_BYTES).build()?)
}
