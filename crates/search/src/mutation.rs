//! The small changes by which strategies get from one patch to another.

use rand::RngExt;
use regraft_core::patch::{Edit, Patch};

use crate::minimise::{removals, without};
use crate::space::Space;
use crate::stream::Stream;

/// Draws in a row that were tried before, after which the rest is gone through in order.
pub(crate) const PATIENCE: usize = 1000;

pub(crate) fn with(patch: &Patch, edits: Vec<Edit>) -> Patch {
    patch.edits().iter().cloned().chain(edits).collect()
}

/// `patch` must have an edit.
pub(crate) fn random_removal(patch: &Patch, stream: &mut Stream) -> Patch {
    let index = stream.random_range(0..patch.len());
    without(patch, index..index + 1)
}

/// Adds an edit half of the time, and otherwise removes one or exchanges one for a new one.
pub(crate) fn mutant(patch: &Patch, space: &Space, stream: &mut Stream) -> Patch {
    if patch.is_empty() || stream.random_bool(0.5) {
        return with(patch, space.draw(stream));
    }
    let rest = random_removal(patch, stream);
    match stream.random_bool(0.5) {
        true => rest,
        false => with(&rest, space.draw(stream)),
    }
}

pub(crate) fn additions(patch: Patch, space: &Space) -> impl Iterator<Item = Patch> {
    (space.applications()).map(move |(edits, _)| with(&patch, edits))
}

/// Every patch that [`mutant`] can give with the built-in operators.
pub(crate) fn mutants(patch: &Patch, space: &Space) -> impl Iterator<Item = Patch> {
    let exchanges = removals(patch).flat_map(|rest| additions(rest, space));
    (removals(patch).chain(additions(patch.clone(), space))).chain(exchanges)
}
