//! What a list of edits comes to at each of its targets.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Edit, Place, Rewrite, Side};
use crate::source::{Level, Point, PointId, Program};

/// What happens to one file.
#[derive(Default)]
pub(super) struct Plan<'a> {
    /// By the target's number within the file.
    pub(super) changes: BTreeMap<usize, Change<'a>>,
    /// In the file's order. None overlaps another.
    pub(super) parts: Vec<Part<'a>>,
}

/// Bytes of the file, and what replaces them.
pub(super) struct Part<'a> {
    pub(super) span: Range<usize>,
    pub(super) text: &'a [u8],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Kept,
    Deleted,
    Replaced(PointId),
}

#[derive(Clone, Copy)]
pub(super) enum Addition<'a> {
    Copy(PointId),
    New(&'a [u8]),
}

#[derive(Default)]
pub(super) struct Change<'a> {
    pub(super) before: Vec<Addition<'a>>,
    /// Conditions, the outermost first.
    pub(super) guards: Vec<&'a [u8]>,
    pub(super) fate: Fate,
    pub(super) after: Vec<Addition<'a>>,
}

impl<'a> Addition<'a> {
    pub(super) fn text(self, program: &'a Program) -> &'a [u8] {
        match self {
            Self::Copy(point) => program.text(point),
            Self::New(text) => text,
        }
    }
}

impl<'a> Change<'a> {
    /// What is inserted, and what replaces the target.
    pub(super) fn additions(&self) -> impl Iterator<Item = Addition<'a>> {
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
    fn at(&mut self, target: &Point) -> &mut Change<'a> {
        self.changes.entry(target.number).or_default()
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
}

pub(super) fn by_file<'a>(edits: &'a [Edit], program: &Program) -> BTreeMap<usize, Plan<'a>> {
    let mut plans = BTreeMap::<usize, Plan>::new();
    for edit in edits {
        let target = program.point(edit.target());
        let plan = plans.entry(target.file).or_default();
        match *edit {
            Edit::Delete { .. } => plan.at(target).fate = Fate::Deleted,
            Edit::Replace { ingredient, .. } => plan.at(target).fate = Fate::Replaced(ingredient),
            Edit::Insert {
                ingredient, side, ..
            } => plan.at(target).insert(Addition::Copy(ingredient), side),
            Edit::Rewrite { .. } if program.level() == Level::Line => {}
            Edit::Rewrite { ref rewrite, .. } => plan.rewrite(target, rewrite),
        }
    }
    plans
}
