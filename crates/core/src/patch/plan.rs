//! What a list of edits comes to at each of its targets.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Edit, Place, Rewrite, Side};
use crate::source::{Point, PointId, Program};

/// What happens to one file.
#[derive(Default)]
pub struct Plan<'a> {
    /// By the target's position in the file's structure, or among its lines.
    pub changes: BTreeMap<usize, AtPoint<'a>>,
    /// In the file's order. None overlaps another.
    pub parts: Vec<Part<'a>>,
}

/// Bytes of the file, and what replaces them.
pub struct Part<'a> {
    pub span: Range<usize>,
    pub text: &'a [u8],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    Kept,
    Deleted,
    Replaced(PointId),
}

#[derive(Clone, Copy)]
pub enum Addition<'a> {
    Copy(PointId),
    New(&'a [u8]),
}

/// What happens at one target.
#[derive(Default)]
pub struct AtPoint<'a> {
    pub before: Vec<Addition<'a>>,
    /// Conditions, the outermost first.
    pub guards: Vec<&'a [u8]>,
    pub fate: Fate,
    pub after: Vec<Addition<'a>>,
}

impl<'a> Addition<'a> {
    pub fn text(self, program: &'a Program) -> &'a [u8] {
        match self {
            Self::Copy(point) => program.text(point),
            Self::New(text) => text,
        }
    }
}

impl<'a> AtPoint<'a> {
    /// What is inserted, and what replaces the target.
    pub fn additions(&self) -> impl Iterator<Item = Addition<'a>> {
        let replacement = match self.fate {
            Fate::Replaced(ingredient) => Some(Addition::Copy(ingredient)),
            Fate::Kept | Fate::Deleted => None,
        };
        let inserted = self.before.iter().chain(&self.after);
        inserted.copied().chain(replacement)
    }

    fn insert(&mut self, addition: Addition<'a>, side: Side) {
        match side {
            Side::Before => self.before.push(addition),
            Side::After => self.after.push(addition),
        }
    }
}

impl<'a> Plan<'a> {
    fn at(&mut self, target: &Point) -> &mut AtPoint<'a> {
        self.changes
            .entry(target.statement.unwrap_or(target.number))
            .or_default()
    }

    fn rewrite(&mut self, target: &Point, Rewrite { place, text }: &'a Rewrite) {
        match *place {
            Place::Guard => self.at(target).guards.push(text),
            Place::Beside(side) => self.at(target).insert(Addition::New(text), side),
            Place::Part { start, end } => {
                let span = target.span.start + start..target.span.start + end;
                let parts = &self.parts;
                let first = parts.partition_point(|part| part.span.end <= span.start);
                let past = parts.partition_point(|part| part.span.start < span.end);
                self.parts.splice(first..past, [Part { span, text }]);
            }
        }
    }

    /// Takes in an edit of this file. A copy is void unless it is of a line to a line, or of a
    /// statement to one in the same language.
    pub(super) fn add(&mut self, edit: &'a Edit, program: &Program) {
        let target = program.point(edit.target());
        let unit = |it: &Point| {
            it.statement
                .map(|_| program.files()[it.file].language().name())
        };
        let is_alike = |it| unit(program.point(it)) == unit(target);
        match *edit {
            _ if !edit.ingredient().is_none_or(is_alike) => {}
            Edit::Delete { .. } => self.at(target).fate = Fate::Deleted,
            Edit::Replace { ingredient, .. } => self.at(target).fate = Fate::Replaced(ingredient),
            Edit::Insert {
                ingredient, side, ..
            } => self.at(target).insert(Addition::Copy(ingredient), side),
            Edit::Rewrite { ref rewrite, .. } if !target.is_line() => self.rewrite(target, rewrite),
            Edit::Rewrite { .. } | Edit::Splice { .. } => {}
        }
    }
}
