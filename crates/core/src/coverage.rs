//! Which lines each test executes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One line of one target file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The file's position among the targets.
    pub file: usize,
    /// The line, from 1.
    pub line: u32,
}

/// The lines of one target file that can be executed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FileLines {
    /// The number of lines in the file.
    pub lines: u32,
    /// The first lines of the executable statements, as coverage.py counts them, sorted.
    pub statements: Vec<u32>,
    /// The lines that carry a probe, sorted. They include all of `statements`.
    pub executable: Vec<u32>,
}

impl FileLines {
    #[doc(hidden)]
    pub fn new(lines: u32, statements: Vec<u32>, executable: Vec<u32>) -> Self {
        Self {
            lines,
            statements,
            executable,
        }
    }
}

/// Line coverage of the target files, test by test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// One entry for each target file, in order.
    pub files: Vec<FileLines>,
    /// The lines executed before any test starts.
    pub at_import: LineSet,
    /// The lines that each test executes, by its id. They do not repeat `at_import`.
    pub tests: BTreeMap<String, LineSet>,
    /// Positive weights that the subject gives its lines. Any at all stand in for a formula.
    #[serde(default)]
    pub weights: Vec<(Location, f64)>,
}

impl Coverage {
    /// With no weights.
    #[doc(hidden)]
    pub fn new(
        files: Vec<FileLines>,
        at_import: LineSet,
        tests: BTreeMap<String, LineSet>,
    ) -> Self {
        Self {
            files,
            at_import,
            tests,
            weights: Vec::new(),
        }
    }
}

/// A set of lines, kept as those words of each file's bitset that are not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Word>")]
pub struct LineSet(Vec<Word>);

/// A file, the word's position in that file's bitset, and the bits of its 64 lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Word(u32, u32, u64);

impl Word {
    fn of(location: Location) -> Self {
        let file = u32::try_from(location.file).expect("there are fewer than 2^32 files");
        Self(file, location.line / 64, 1 << (location.line % 64))
    }

    fn key(&self) -> (u32, u32) {
        (self.0, self.1)
    }

    fn locations(self) -> impl Iterator<Item = Location> {
        let Self(file, position, mut bits) = self;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Location {
                file: file as usize,
                line: position.checked_mul(64)? + bit,
            })
        })
    }
}

impl LineSet {
    /// Adds a line.
    pub fn insert(&mut self, location: Location) {
        let word = Word::of(location);
        match self.search(word) {
            Ok(found) => self.0[found].2 |= word.2,
            Err(gap) => self.0.insert(gap, word),
        }
    }

    /// Whether the set has this line.
    pub fn contains(&self, location: Location) -> bool {
        self.overlaps(Word::of(location))
    }

    /// Whether the two sets have a line in common.
    pub fn intersects(&self, other: &Self) -> bool {
        other.0.iter().any(|&word| self.overlaps(word))
    }

    /// Adds all the lines of `other`.
    pub fn union_with(&mut self, other: &Self) {
        *self = Self::from([&self.0[..], &other.0].concat());
    }

    /// The lines, in order of file and line.
    pub fn iter(&self) -> impl Iterator<Item = Location> {
        self.0.iter().flat_map(|word| word.locations())
    }

    /// Whether the set has no line.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn search(&self, word: Word) -> Result<usize, usize> {
        self.0.binary_search_by_key(&word.key(), Word::key)
    }

    fn overlaps(&self, word: Word) -> bool {
        self.search(word)
            .is_ok_and(|found| self.0[found].2 & word.2 != 0)
    }
}

impl From<Vec<Word>> for LineSet {
    fn from(mut words: Vec<Word>) -> Self {
        words.retain(|word| word.2 != 0);
        words.sort_by_key(Word::key);
        words.dedup_by(|word, kept| {
            let repeats = word.key() == kept.key();
            if repeats {
                kept.2 |= word.2;
            }
            repeats
        });
        words.shrink_to_fit();
        Self(words)
    }
}

impl FromIterator<Location> for LineSet {
    fn from_iter<I: IntoIterator<Item = Location>>(locations: I) -> Self {
        Self::from(Vec::from_iter(locations.into_iter().map(Word::of)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_line_set_behaves_as_an_ordered_set() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for size in 0..60 {
            let mut draw = || Location {
                file: rng.random_range(0..3),
                line: rng.random_range(1..200),
            };
            let [one, other] = [(); 2].map(|()| Vec::from_iter((0..size).map(|_| draw())));
            let mut set = LineSet::default();
            one.iter().for_each(|&location| set.insert(location));
            assert_eq!(set, one.iter().copied().collect());
            assert_eq!(set.is_empty(), size == 0);
            assert!(other.iter().all(|it| set.contains(*it) == one.contains(it)));

            let added = other.iter().copied().collect();
            let overlap = other.iter().any(|it| one.contains(it));
            assert_eq!(set.intersects(&added), overlap);
            set.union_with(&added);
            assert!(set.iter().eq(BTreeSet::from_iter([one, other].concat())));

            let json = serde_json::to_string(&set).unwrap();
            assert_eq!(serde_json::from_str::<LineSet>(&json).unwrap(), set);
        }
    }
}
