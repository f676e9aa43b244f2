//! What a list of edits comes to at each of its targets.

use std::collections::BTreeMap;

use super::{Edit, Side};
use crate::source::{PointId, Program};

/// The changes to one file, by the target's number within it.
pub(super) type Plan = BTreeMap<usize, Change>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Kept,
    Deleted,
    Replaced(PointId),
}

#[derive(Default)]
pub(super) struct Change {
    pub(super) before: Vec<PointId>,
    pub(super) fate: Fate,
    pub(super) after: Vec<PointId>,
}

impl Change {
    pub(super) fn ingredients(&self) -> impl Iterator<Item = PointId> {
        let replacement = match self.fate {
            Fate::Replaced(ingredient) => Some(ingredient),
            Fate::Kept | Fate::Deleted => None,
        };
        let inserted = self.before.iter().chain(&self.after);
        inserted.copied().chain(replacement)
    }
}

pub(super) fn by_file(edits: &[Edit], program: &Program) -> BTreeMap<usize, Plan> {
    let mut plans = BTreeMap::<usize, Plan>::new();
    for edit in edits {
        let target = program.point(edit.target());
        let plan = plans.entry(target.file).or_default();
        let change = plan.entry(target.number).or_default();
        match *edit {
            Edit::Delete { .. } => change.fate = Fate::Deleted,
            Edit::Replace { ingredient, .. } => change.fate = Fate::Replaced(ingredient),
            Edit::Insert {
                ingredient, side, ..
            } => match side {
                Side::Before => change.before.push(ingredient),
                Side::After => change.after.push(ingredient),
            },
        }
    }
    plans
}
