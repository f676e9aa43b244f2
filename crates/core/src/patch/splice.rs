//! Replacements of bytes, to which every edit can be reduced.

use std::sync::Arc;

use crate::diff::{Hunk, differing, hunks};

/// This text at these bytes of the original file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Splice {
    /// The file's position among the program's.
    pub file: usize,
    /// The first byte that is replaced, or before which the text goes.
    pub start: usize,
    /// The first byte after those that are replaced.
    pub end: usize,
    /// In the file's encoding.
    pub text: Arc<[u8]>,
}

impl Splice {
    /// Those that make `new` of `old`, in order: one for each changed line, or for each run of
    /// lines whose number changes.
    #[doc(hidden)]
    pub fn between(file: usize, old: &[u8], new: &[u8]) -> Vec<Self> {
        let [old, new] = [old, new].map(|it| Vec::from_iter(it.split_inclusive(|&it| it == b'\n')));
        let by_line = |hunk: Hunk| match hunk.old.len() == hunk.new.len() {
            true => Vec::from_iter(
                hunk.old
                    .zip(hunk.new)
                    .map(|(old, new)| (old..old + 1, new..new + 1)),
            ),
            false => vec![(hunk.old, hunk.new)],
        };
        let (mut line, mut offset) = (0, 0);
        let splices = hunks(&old, &new)
            .into_iter()
            .flat_map(by_line)
            .map(|(was, now)| {
                offset += old[line..was.start]
                    .iter()
                    .map(|it| it.len())
                    .sum::<usize>();
                line = was.start;
                let (was, now) = (old[was].concat(), new[now].concat());
                let (removed, added) = differing(&was, &now);
                Self {
                    file,
                    start: offset + removed.start,
                    end: offset + removed.end,
                    text: now[added].into(),
                }
            });
        splices.collect()
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// `bytes` with the splices in it. Of those that overlap, the last wins.
pub(super) fn apply<'a>(bytes: &[u8], splices: impl IntoIterator<Item = &'a Splice>) -> Vec<u8> {
    let mut kept: Vec<&Splice> = Vec::new();
    for splice in splices {
        // What is kept is in order, so only neighbours can overlap.
        let first = kept.partition_point(|it| it.end <= splice.start);
        let overlapped = kept[first..]
            .iter()
            .take_while(|it| it.overlaps(splice))
            .count();
        kept.splice(first..first + overlapped, [splice]);
    }
    let (mut out, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for splice in kept {
        out.extend_from_slice(&bytes[copied..splice.start]);
        out.extend_from_slice(&splice.text);
        copied = splice.end;
    }
    out.extend_from_slice(&bytes[copied..]);
    out
}
