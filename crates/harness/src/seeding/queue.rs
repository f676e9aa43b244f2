//! Mutant faults of one operator, in an order that only the seed decides.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use regraft_core::patch::{Patch, Place, Side};
use regraft_core::text::endings::indentation;
use regraft_rewrite::RewriteCandidate;
use regraft_subject::line_edit::{Action, LineEdit, NewLines};

use super::fragment::substitution;
use super::mix::Operator;
use super::pieces::{Piece, Target};

/// A rewrite that suits its place less is mostly an error of type, which nobody would write.
const LEAST_LIKELIHOOD: f32 = 0.25;

/// A piece that the tests execute.
#[derive(Clone, Copy)]
pub(super) struct Covered<'a> {
    pub file: usize,
    pub target: &'a Target,
    pub piece: &'a Piece,
}

/// A change that may turn out to be a fault.
pub(super) struct Mutation {
    pub operator: Operator,
    pub family: Option<String>,
    pub file: usize,
    pub edits: Vec<LineEdit>,
}

/// Sorts by a keyed hash, so that no release of a library can change a seed's batch.
pub(super) fn shuffled<T>(items: impl IntoIterator<Item = T>, key: &str) -> Vec<T> {
    let mut items = Vec::from_iter(items.into_iter().enumerate());
    items.sort_by_cached_key(|(index, _)| {
        *blake3::hash(format!("{key} {index}").as_bytes()).as_bytes()
    });
    items.into_iter().map(|(_, item)| item).collect()
}

/// Every piece has a turn before any has a second.
pub(super) struct MutationQueue<'a> {
    operator: Operator,
    seed: u64,
    sites: Vec<Covered<'a>>,
    /// The pieces that may have more to give, each with the number of its turns so far.
    waiting: VecDeque<(Covered<'a>, usize)>,
    /// Copies come from the piece's own function until those are used up. Most others only name a
    /// variable that is not there.
    is_local: bool,
}

impl<'a> MutationQueue<'a> {
    pub(super) fn new(operator: Operator, seed: u64, sites: Vec<Covered<'a>>) -> Self {
        Self {
            operator,
            seed,
            waiting: sites.iter().map(|&covered| (covered, 0)).collect(),
            sites,
            is_local: true,
        }
    }

    /// A piece's mutation of some turn. The inner `None` is one that a fault file cannot express.
    fn mutation(&self, covered: Covered, turn: usize) -> Option<Option<Mutation>> {
        let Covered { target, piece, .. } = covered;
        let (operator, path) = (self.operator, &target.file().path);
        let key = format!("{} {operator} {path} {}", self.seed, piece.point.index());
        let others = target.pieces.iter();
        let others = others.filter(|it| (it.scope == piece.scope) == self.is_local);
        let on_both_sides = |other| [(other, Side::Before), (other, Side::After)];
        let mut family = None;
        let edits = match operator {
            Operator::Delete if piece.is_movable() && turn == 0 => vec![deletion(target, piece)],
            Operator::Insert if piece.is_whole => {
                let ways = others.filter(|it| it.is_movable()).flat_map(on_both_sides);
                let (copied, side) = *shuffled(ways, &key).get(turn)?;
                vec![insertion(copied, side, piece)]
            }
            Operator::Replace if piece.is_movable() => {
                let ways = others.filter(|it| it.is_movable() && it.point != piece.point);
                let copied = *shuffled(ways, &key).get(turn)?;
                vec![edit(piece.lines(), Action::Replace(copy(copied, None)))]
            }
            Operator::Move if piece.is_movable() => {
                let is_outside = |it: &Piece| !piece.lines().contains(&it.first);
                let ways = others.filter(|it| it.is_whole && is_outside(it));
                let (anchor, side) = *shuffled(ways.flat_map(on_both_sides), &key).get(turn)?;
                vec![deletion(target, piece), insertion(piece, side, anchor)]
            }
            Operator::Expression => {
                let chosen = rewrite(covered, &key, turn)?;
                family = Some(chosen.family.to_owned());
                let variant = Patch::from_iter([chosen.edit()]).apply(target.rewrites.program());
                let changed = variant.changed().first();
                match changed.and_then(|(_, new)| substitution(&target.file().bytes, new)) {
                    Some(edit) => vec![edit],
                    None => return Some(None),
                }
            }
            _ => return None,
        };
        Some(Some(Mutation {
            operator,
            family,
            file: covered.file,
            edits,
        }))
    }
}

impl Iterator for MutationQueue<'_> {
    type Item = Mutation;

    fn next(&mut self) -> Option<Mutation> {
        loop {
            let copies = matches!(self.operator, Operator::Insert | Operator::Replace);
            if self.waiting.is_empty() && copies && std::mem::take(&mut self.is_local) {
                self.waiting
                    .extend(self.sites.iter().map(|&covered| (covered, 0)));
            }
            let (covered, turn) = self.waiting.pop_front()?;
            if let Some(mutation) = self.mutation(covered, turn) {
                self.waiting.push_back((covered, turn + 1));
                if mutation.is_some() {
                    return mutation;
                }
            }
        }
    }
}

fn edit(lines: RangeInclusive<u32>, action: Action) -> LineEdit {
    LineEdit { lines, action }
}

fn copy(piece: &Piece, indent_as: Option<u32>) -> NewLines {
    let lines = piece.lines();
    NewLines::Copied { lines, indent_as }
}

/// It leaves nothing to mark the place, unless the block needs a statement.
fn deletion(target: &Target, piece: &Piece) -> LineEdit {
    let filler = target.file().language().empty_statement();
    let Some(filler) = filler.filter(|_| piece.is_alone) else {
        return edit(piece.lines(), Action::Delete);
    };
    let text = String::from_utf8_lossy(indentation(target.line(piece.first))) + filler;
    edit(
        piece.lines(),
        Action::Replace(NewLines::Written(text.into())),
    )
}

fn insertion(copied: &Piece, side: Side, &Piece { first, last, .. }: &Piece) -> LineEdit {
    match side {
        Side::Before => edit(first..=first, Action::InsertBefore(copy(copied, None))),
        Side::After => {
            let indent_as = (first != last).then_some(first);
            edit(last..=last, Action::InsertAfter(copy(copied, indent_as)))
        }
    }
}

/// One of the cheapest rewrites. The families take turns, since some have far more members than
/// others, and each gives its likeliest first.
fn rewrite<'a>(covered: Covered<'a>, key: &str, turn: usize) -> Option<&'a RewriteCandidate> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for candidate in covered.target.rewrites.candidates(covered.piece.point) {
        let is_slip = candidate.cost == 1 && candidate.likelihood >= LEAST_LIKELIHOOD;
        if is_slip && matches!(candidate.place(), Place::Part { .. }) {
            families
                .entry(candidate.family)
                .or_default()
                .push(candidate);
        }
    }
    let families = shuffled(families.into_values(), key).into_iter();
    let mut ranked = Vec::from_iter(families.flat_map(|members| members.into_iter().enumerate()));
    ranked.sort_by_key(|(place, _)| *place);
    Some(ranked.get(turn)?.1)
}
