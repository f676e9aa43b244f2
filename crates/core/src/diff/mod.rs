//! Differences between texts, and unified diffs of files.

mod read;
mod write;

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use diffy::DiffOptions;
pub use read::{Refusal, UnifiedDiff};
pub(crate) use write::write;

/// Neighbouring items of one sequence, and those that take their place in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The fewest changes that make `new` of `old`, in order.
pub fn hunks<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Hunk> {
    let (old_rest, new_rest) = differing(old, new);
    let (start, old, new) = (old_rest.start, &old[old_rest], &new[new_rest]);
    // The library compares lines, so each item becomes a line that numbers it.
    let mut numbers = HashMap::new();
    let [old, new] = [old, new].map(|items| {
        String::from_iter(items.iter().map(|item| {
            let next = numbers.len();
            format!("{}\n", numbers.entry(item).or_insert(next))
        }))
    });
    let patch = DiffOptions::new()
        .set_context_len(0)
        .create_patch(&old, &new);
    let items = |lines: diffy::HunkRange| {
        let first = start + lines.start() - usize::from(!lines.is_empty());
        first..first + lines.len()
    };
    Vec::from_iter(patch.hunks().iter().map(|hunk| Hunk {
        old: items(hunk.old_range()),
        new: items(hunk.new_range()),
    }))
}

/// What is left of each without the items with which both begin and both end.
pub fn differing<T: PartialEq>(old: &[T], new: &[T]) -> (Range<usize>, Range<usize>) {
    let is_same = |(old, new): &(&T, &T)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let [old_rest, new_rest] = [old, new].map(|it| it[head..].iter().rev());
    let tail = old_rest.zip(new_rest).take_while(is_same).count();
    (head..old.len() - tail, head..new.len() - tail)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_hunks_make_the_new_sequence_and_do_not_touch() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        for _ in 0..500 {
            let [old, new] = [(); 2].map(|()| {
                Vec::from_iter((0..rng.random_range(0..9)).map(|_| rng.random_range(0..4_u8)))
            });
            let (found, mut made) = (hunks(&old, &new), old.clone());
            assert!(found.is_sorted_by(|one, next| one.old.end < next.old.start));
            for hunk in found.into_iter().rev() {
                made.splice(hunk.old, new[hunk.new].iter().copied());
            }
            assert_eq!(made, new);
        }
    }
}
