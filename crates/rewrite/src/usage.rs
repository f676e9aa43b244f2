//! How often, and where, a file has each token and each short run of tokens.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::tokens::token_spans;

/// The longest run that is counted.
pub(crate) const LONGEST_RUN: usize = 5;

pub(crate) struct FileUsage {
    spans: Vec<Range<usize>>,
    /// The positions of each token, by its hash.
    positions: FxHashMap<u64, Vec<usize>>,
    runs: FxHashMap<u64, u32>,
}

impl FileUsage {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let spans = Vec::from_iter(token_spans(bytes));
        let hashes = Vec::from_iter(spans.iter().map(|it| hash(&bytes[it.clone()])));
        let (mut positions, mut runs) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (at, &token) in hashes.iter().enumerate() {
            positions.entry(token).or_default().push(at);
            for end in at + 2..=hashes.len().min(at + LONGEST_RUN) {
                *runs.entry(hash(&hashes[at..end])).or_default() += 1;
            }
        }
        Self {
            spans,
            positions,
            runs,
        }
    }

    /// The positions of the tokens that lie within some bytes.
    pub(crate) fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self.spans.partition_point(|it| it.start < bytes.start);
        first..first.max(self.spans.partition_point(|it| it.end <= bytes.end))
    }

    /// The tokens at those of these positions that the file has.
    pub(crate) fn tokens<'a>(
        &self,
        bytes: &'a [u8],
        at: Range<usize>,
    ) -> impl Iterator<Item = &'a [u8]> {
        let spans = self.spans.iter().skip(at.start).take(at.len());
        spans.map(|it| &bytes[it.clone()])
    }

    pub(crate) fn positions(&self, token: &[u8]) -> &[usize] {
        self.positions.get(&hash(token)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn count_in(&self, token: &[u8], at: &Range<usize>) -> usize {
        let before = |end| self.positions(token).partition_point(|&it| it < end);
        before(at.end) - before(at.start)
    }

    /// How often the file has the tokens with these hashes in a row.
    pub(crate) fn count_of_run(&self, hashes: &[u64]) -> u32 {
        self.runs.get(&hash(hashes)).copied().unwrap_or(0)
    }
}

pub(crate) fn hash<T: std::hash::Hash + ?Sized>(value: &T) -> u64 {
    FxBuildHasher.hash_one(value)
}
