//! What a list of edits comes to at each of its targets. `C` stands for a thing that is copied.

use std::collections::BTreeMap;
use std::ops::Range;

/// What happens to one file.
pub struct Plan<'a, C> {
    /// By the target's position in the file's structure, or among its lines.
    pub changes: BTreeMap<usize, AtPoint<'a, C>>,
    /// In the file's order. None overlaps another.
    pub parts: Vec<Part<'a>>,
}

/// Bytes of the file, and what replaces them.
pub struct Part<'a> {
    pub span: Range<usize>,
    pub text: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Fate<C> {
    Kept,
    Deleted,
    Replaced(C),
}

#[derive(Clone, Copy)]
pub enum Addition<'a, C> {
    Copy(C),
    New(&'a [u8]),
}

/// What happens at one target.
pub struct AtPoint<'a, C> {
    pub before: Vec<Addition<'a, C>>,
    /// Conditions, the outermost first.
    pub guards: Vec<&'a [u8]>,
    pub fate: Fate<C>,
    pub after: Vec<Addition<'a, C>>,
}

impl<C> Default for AtPoint<'_, C> {
    fn default() -> Self {
        Self {
            before: Vec::new(),
            guards: Vec::new(),
            fate: Fate::Kept,
            after: Vec::new(),
        }
    }
}

impl<'a, C: Copy> AtPoint<'a, C> {
    /// What is inserted, and what replaces the target.
    pub fn additions(&self) -> impl Iterator<Item = Addition<'a, C>> {
        let replacement = match self.fate {
            Fate::Replaced(ingredient) => Some(Addition::Copy(ingredient)),
            Fate::Kept | Fate::Deleted => None,
        };
        let inserted = self.before.iter().chain(&self.after);
        inserted.copied().chain(replacement)
    }
}
