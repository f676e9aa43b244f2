//! Drops the edits that a repair does not need.

use std::ops::Range;

use regraft_core::Result;
use regraft_core::patch::Patch;
use regraft_core::source::Program;
use regraft_engine::Engine;

/// A part of `repair` that passes every test, and from which no single edit can be removed.
pub fn minimise(repair: &Patch, program: &Program, engine: &Engine) -> Result<Patch> {
    let mut patch = repair.clone();
    // The empty patch is known to fail.
    while patch.len() > 1 {
        let mut smaller = Vec::from_iter(removals(&patch));
        let variants = smaller.iter().map(|it| it.apply(program));
        let verdicts = engine.judge_until_below(variants, 1)?;
        match verdicts.iter().position(|verdict| verdict.is_below(1)) {
            Some(index) => patch = smaller.swap_remove(index),
            None => break,
        }
    }
    Ok(patch)
}

pub(crate) fn without(patch: &Patch, dropped: Range<usize>) -> Patch {
    let (before, after) = (
        &patch.edits()[..dropped.start],
        &patch.edits()[dropped.end..],
    );
    before.iter().chain(after).cloned().collect()
}

/// The patch without each of its edits in turn.
pub(crate) fn removals(patch: &Patch) -> impl Iterator<Item = Patch> {
    (0..patch.len()).map(|index| without(patch, index..index + 1))
}
