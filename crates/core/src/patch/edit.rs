//! The atomic edits, of which all others are composed.

use std::sync::Arc;

use super::Splice;
use crate::source::{Level, Point, PointId, Program};

/// Where an insertion goes, relative to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Ahead of the target.
    Before,
    /// Behind the target and all that is nested in it.
    After,
}

/// Where a [`Rewrite`] puts its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Instead of some of the statement's bytes, which are counted from its start.
    Part {
        /// The first byte that is replaced.
        start: usize,
        /// The first byte after those, of which there is at least one.
        end: usize,
    },
    /// As the condition of a new `if` around the statement.
    Guard,
    /// As a new statement, with LF between its lines and a tab for each level of indentation.
    Beside(Side),
}

/// New text for a statement.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rewrite {
    /// Where it goes.
    pub place: Place,
    /// In the encoding of the statement's file.
    pub text: Arc<[u8]>,
}

/// One change to the original source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// Leaves a blank line, or `pass`.
    Delete {
        /// What is deleted.
        target: PointId,
    },
    /// Puts a copy of one point in the place of another.
    Replace {
        /// What is replaced.
        target: PointId,
        /// What is copied.
        ingredient: PointId,
    },
    /// Puts a copy of one point next to another.
    Insert {
        /// What the copy goes next to.
        target: PointId,
        /// What is copied.
        ingredient: PointId,
        /// On which side of the target.
        side: Side,
    },
    /// Writes new text in, around or next to a statement. It is void at a line.
    Rewrite {
        /// The statement.
        target: PointId,
        /// What is written, and where.
        rewrite: Rewrite,
    },
    /// Puts any text at any bytes of a file, at any level.
    Splice {
        /// The nearest point, which only says where the edit is.
        target: PointId,
        /// What is written, and where.
        splice: Splice,
    },
}

impl Edit {
    /// The edits that move `moved` to one `side` of `target`.
    pub fn moving(moved: PointId, target: PointId, side: Side) -> [Self; 2] {
        let insert = Self::Insert {
            target,
            ingredient: moved,
            side,
        };
        [insert, Self::Delete { target: moved }]
    }

    /// The edits that exchange two points. If one holds the other, the inner takes its place.
    pub fn swapping(one: PointId, other: PointId) -> [Self; 2] {
        [(one, other), (other, one)]
            .map(|(target, ingredient)| Self::Replace { target, ingredient })
    }

    /// The edit that makes a splice of `program`.
    pub fn splicing(splice: Splice, program: &Program) -> Self {
        let levels = [Level::Statement, Level::Line].into_iter();
        let mut own = levels.map(|level| program.points_of(splice.file, level));
        let own = own.find(|points| !points.is_empty()).unwrap_or_default();
        let begun =
            program.points()[own.clone()].partition_point(|it| it.span.start <= splice.start);
        let target = PointId::new(own.start + begun.saturating_sub(1));
        Self::Splice { target, splice }
    }

    /// Its splice, if it is one.
    pub fn splice(&self) -> Option<&Splice> {
        match self {
            Self::Splice { splice, .. } => Some(splice),
            _ => None,
        }
    }

    /// The point at which the source changes.
    pub fn target(&self) -> PointId {
        match *self {
            Self::Delete { target }
            | Self::Replace { target, .. }
            | Self::Insert { target, .. }
            | Self::Rewrite { target, .. }
            | Self::Splice { target, .. } => target,
        }
    }

    /// The single level that has such edits of `program`. A splice counts as one of its target.
    pub fn level(&self, program: &Program) -> Level {
        match self {
            Self::Rewrite { .. } => Level::Expression,
            _ if program
                .points()
                .get(self.target().index())
                .is_none_or(Point::is_line) =>
            {
                Level::Line
            }
            _ => Level::Statement,
        }
    }

    /// The point that is copied, if any is.
    pub fn ingredient(&self) -> Option<PointId> {
        match *self {
            Self::Delete { .. } | Self::Rewrite { .. } | Self::Splice { .. } => None,
            Self::Replace { ingredient, .. } | Self::Insert { ingredient, .. } => Some(ingredient),
        }
    }
}
