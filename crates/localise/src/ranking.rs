//! Lines in order of suspicion.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use regraft_core::coverage::Location;
use serde::{Deserialize, Serialize};

/// Which rank the lines that share a score get.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum TieBreak {
    /// The last of their positions: the worst case for a reader of the list.
    #[default]
    Max,
    /// The first of their positions.
    Min,
    /// The mean of their positions.
    Average,
}

regraft_core::named!(TieBreak, "tie-break");

/// One ranked line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The line.
    pub location: Location,
    /// Its suspiciousness, which is finite, and positive if it comes from a spectrum.
    pub score: f64,
    /// Its rank, from 1. Tied lines share one, which is a half only if their positions are averaged.
    pub rank: f64,
}

/// The lines that failing tests cover, the most suspicious first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    entries: Vec<Entry>,
}

impl Ranking {
    pub(crate) fn new(scores: Vec<(Location, f64)>, ties: TieBreak) -> Self {
        Self::preferring(scores, ties, |_| 0)
    }

    /// The same scores, with ties broken in favour of the lines that are innermost in one of the
    /// `tracebacks`, each of which begins with its innermost line.
    #[must_use]
    #[doc(hidden)]
    pub fn with_tracebacks<'a>(
        &self,
        tracebacks: impl IntoIterator<Item = &'a [Location]>,
        ties: TieBreak,
    ) -> Self {
        let mut depths = HashMap::new();
        for (depth, &line) in tracebacks.into_iter().flat_map(|it| it.iter().enumerate()) {
            let least = depths.entry(line).or_insert(depth);
            *least = depth.min(*least);
        }
        let scores = self.entries.iter().map(|it| (it.location, it.score));
        let depth = |line| depths.get(&line).copied().unwrap_or(usize::MAX);
        Self::preferring(scores.collect(), ties, depth)
    }

    /// The best line of each group, such as a function, ranked among the other groups' best.
    #[must_use]
    #[doc(hidden)]
    pub fn best_of_each<Group: Eq + Hash>(
        &self,
        group: impl Fn(Location) -> Group,
        ties: TieBreak,
    ) -> Self {
        let mut seen = HashSet::new();
        let best = Vec::from_iter(
            self.entries
                .iter()
                .filter(|it| seen.insert(group(it.location))),
        );
        let ranks: HashMap<_, _> = best.iter().map(|it| (it.location, it.rank)).collect();
        let scores = best.iter().map(|it| (it.location, it.score));
        Self::preferring(scores.collect(), ties, |line| ranks[&line] as usize)
    }

    /// The same lines by other scores, with ties in the present order.
    pub(crate) fn rescored(&self, score: impl Fn(Location) -> f64, ties: TieBreak) -> Self {
        let ranks: HashMap<_, _> = self
            .entries
            .iter()
            .map(|it| (it.location, it.rank))
            .collect();
        let scores = self
            .entries
            .iter()
            .map(|it| (it.location, score(it.location)));
        Self::preferring(scores.collect(), ties, |line| ranks[&line] as usize)
    }

    /// Of lines with the same score, those with a lower `key` rank first.
    fn preferring(
        mut scores: Vec<(Location, f64)>,
        ties: TieBreak,
        key: impl Fn(Location) -> usize,
    ) -> Self {
        scores.sort_by(|one, other| {
            let rest = || (key(one.0), one.0).cmp(&(key(other.0), other.0));
            other.1.total_cmp(&one.1).then_with(rest)
        });
        let mut entries = Vec::with_capacity(scores.len());
        for tied in scores.chunk_by(|one, other| one.1 == other.1 && key(one.0) == key(other.0)) {
            let first = (entries.len() + 1) as f64;
            let last = (entries.len() + tied.len()) as f64;
            let rank = match ties {
                TieBreak::Max => last,
                TieBreak::Min => first,
                TieBreak::Average => first.midpoint(last),
            };
            entries.extend(tied.iter().map(|&(location, score)| Entry {
                location,
                score,
                rank,
            }));
        }
        Self { entries }
    }

    /// The lines, best first. Those that tie are in order of file and line.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whole groups of tied lines, from the top, while they total `limit` lines or fewer.
    ///
    /// It is empty if the best group alone is larger.
    pub fn top(&self, limit: usize) -> Vec<Location> {
        let cut_off = self.entries.get(limit).map(|entry| entry.score);
        let entries = self.entries.iter();
        let kept = entries.take_while(|entry| Some(entry.score) != cut_off);
        kept.map(|entry| entry.location).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Line 4, then lines 1 and 3 tied, then line 2.
    fn ranking(ties: TieBreak) -> Ranking {
        let scores = [(3, 0.5), (2, 0.1), (4, 0.9), (1, 0.5)];
        let scores = scores.map(|(line, score)| (Location { file: 0, line }, score));
        Ranking::new(scores.to_vec(), ties)
    }

    #[test]
    fn tied_lines_share_a_rank() {
        use TieBreak::*;
        for (ties, shared) in [(Max, 3.0), (Min, 2.0), (Average, 2.5)] {
            let entries = ranking(ties).entries.into_iter();
            let ranks: Vec<_> = entries.map(|it| (it.location.line, it.rank)).collect();
            assert_eq!(ranks, [(4, 1.0), (1, shared), (3, shared), (2, 4.0)]);
        }
    }

    #[test]
    fn a_traceback_breaks_ties_and_nothing_else() {
        let frames = [2, 3].map(|line| Location { file: 0, line });
        let broken = ranking(TieBreak::Max).with_tracebacks([&frames[..]], TieBreak::Max);
        let ranks = broken.entries.iter().map(|it| (it.location.line, it.rank));
        assert!(ranks.eq([(4, 1.0), (3, 2.0), (1, 3.0), (2, 4.0)]));
    }

    #[test]
    fn the_top_never_splits_a_tie() {
        let top = |limit| ranking(TieBreak::Min).top(limit).into_iter();
        let tops = [0, 1, 2, 3, 4, 5].map(|limit| Vec::from_iter(top(limit).map(|it| it.line)));
        let all = [4, 1, 3, 2];
        assert_eq!(tops, [0, 1, 1, 3, 4, 4].map(|length| &all[..length]));
    }
}
