//! Candidate faults of one operator, in an order that only the seed decides.

use std::collections::{BTreeMap, VecDeque};

use regraft_core::patch::{Patch, Place, Side, Variant};

use super::files::quoted;
use super::fragment::Fragment;
use super::mix::Operator;
use super::outline::{Outline, Piece};

/// A rewrite that suits its place less is mostly an error of type, which nobody would write.
const LEAST_LIKELIHOOD: f32 = 0.25;

/// A piece that the tests execute.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub file: usize,
    pub outline: &'a Outline,
    pub piece: &'a Piece,
}

/// A change that may turn out to be a fault.
pub(super) struct Mistake {
    pub operator: Operator,
    pub family: Option<String>,
    pub file: usize,
    /// The items of a fault file's `edits`, a line each.
    pub edits: String,
}

/// Sorts by a keyed hash, so that no release of a library can change a seed's batch.
pub(super) fn shuffled<T>(items: impl IntoIterator<Item = T>, key: &str) -> Vec<T> {
    let mut items = Vec::from_iter(items.into_iter().enumerate());
    items.sort_by_cached_key(|(index, _)| {
        *blake3::hash(format!("{key} {index}").as_bytes()).as_bytes()
    });
    items.into_iter().map(|(_, item)| item).collect()
}

/// Every site has a turn before any has a second.
pub(super) struct Deck<'a> {
    operator: Operator,
    seed: u64,
    sites: Vec<Site<'a>>,
    /// The sites that may have more to give, each with the number of its turns so far.
    waiting: VecDeque<(Site<'a>, usize)>,
    /// Copies come from the site's own function until those are used up. Most others only name a
    /// variable that is not there.
    is_local: bool,
}

impl<'a> Deck<'a> {
    pub(super) fn new(operator: Operator, seed: u64, sites: Vec<Site<'a>>) -> Self {
        Self {
            operator,
            seed,
            waiting: sites.iter().map(|&site| (site, 0)).collect(),
            sites,
            is_local: true,
        }
    }

    /// A site's mistake of some turn. The inner `None` is one that a fault file cannot express.
    fn mistake(&self, site: Site, turn: usize) -> Option<Option<Mistake>> {
        let Site {
            file,
            outline,
            piece,
        } = site;
        let (operator, path) = (self.operator, &outline.file().path);
        let key = format!("{} {operator} {path} {}", self.seed, piece.point.index());
        let others = outline.pieces.iter();
        let others = others.filter(|it| (it.scope == piece.scope) == self.is_local);
        let on_both_sides = |other| [(other, Side::Before), (other, Side::After)];
        let mut family = None;
        let edits = match operator {
            Operator::Delete if piece.is_movable() && turn == 0 => vec![deletion(outline, piece)],
            Operator::Insert if piece.is_whole => {
                let ways = others.filter(|it| it.is_movable()).flat_map(on_both_sides);
                let (copied, side) = *shuffled(ways, &key).get(turn)?;
                vec![insertion(copied, side, piece)]
            }
            Operator::Replace if piece.is_movable() => {
                let ways = others.filter(|it| it.is_movable() && it.point != piece.point);
                let copied = *shuffled(ways, &key).get(turn)?;
                vec![format!("{}, replace: {{{}}}", lines(piece), lines(copied))]
            }
            Operator::Move if piece.is_movable() => {
                let is_outside = |it: &Piece| !(piece.first..=piece.last).contains(&it.first);
                let ways = others.filter(|it| it.is_whole && is_outside(it));
                let (anchor, side) = *shuffled(ways.flat_map(on_both_sides), &key).get(turn)?;
                vec![deletion(outline, piece), insertion(piece, side, anchor)]
            }
            Operator::Expression => {
                let (name, changed) = rewrite(site, &key, turn)?;
                family = Some(name);
                match changed
                    .changed()
                    .first()
                    .and_then(|(_, it)| Fragment::new(outline, it))
                {
                    Some(fragment) => vec![fragment.to_string()],
                    None => return Some(None),
                }
            }
            _ => return None,
        };
        let item = |keys: &String| format!("  - {{file: {}, {keys}}}\n", quoted(path));
        Some(Some(Mistake {
            operator,
            family,
            file,
            edits: edits.iter().map(item).collect(),
        }))
    }
}

impl Iterator for Deck<'_> {
    type Item = Mistake;

    fn next(&mut self) -> Option<Mistake> {
        loop {
            let copies = matches!(self.operator, Operator::Insert | Operator::Replace);
            if self.waiting.is_empty() && copies && std::mem::take(&mut self.is_local) {
                self.waiting
                    .extend(self.sites.iter().map(|&site| (site, 0)));
            }
            let (site, turn) = self.waiting.pop_front()?;
            if let Some(mistake) = self.mistake(site, turn) {
                self.waiting.push_back((site, turn + 1));
                if mistake.is_some() {
                    return mistake;
                }
            }
        }
    }
}

fn lines(piece: &Piece) -> String {
    match piece.first == piece.last {
        true => format!("line: {}", piece.first),
        false => format!("line: {}, to: {}", piece.first, piece.last),
    }
}

/// It leaves no `pass` to mark the place, unless the block needs one.
fn deletion(outline: &Outline, piece: &Piece) -> String {
    if !piece.is_alone {
        return format!("{}, delete: true", lines(piece));
    }
    let pass = String::from_utf8_lossy(outline.indentation(piece.first)) + "pass";
    format!("{}, replace: {}", lines(piece), quoted(&pass))
}

fn insertion(copied: &Piece, side: Side, anchor: &Piece) -> String {
    let (copied, Piece { first, last, .. }) = (lines(copied), anchor);
    match side {
        Side::Before => format!("line: {first}, insert_before: {{{copied}}}"),
        Side::After if first == last => format!("line: {last}, insert_after: {{{copied}}}"),
        Side::After => format!("line: {last}, insert_after: {{{copied}, indent_as: {first}}}"),
    }
}

/// One of the cheapest rewrites, with its family. The families take turns, since some have far more
/// members than others, and each gives its likeliest first.
fn rewrite(site: Site, key: &str, turn: usize) -> Option<(String, Variant)> {
    let rewrites = site.outline.rewrites.as_ref()?;
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for candidate in rewrites.candidates(site.piece.point) {
        let is_slip = candidate.cost == 1 && candidate.likelihood >= LEAST_LIKELIHOOD;
        if is_slip && matches!(candidate.place(), Place::Part { .. }) {
            families
                .entry(candidate.family.to_string())
                .or_default()
                .push(candidate);
        }
    }
    let families = shuffled(families.into_values(), key).into_iter();
    let mut ranked = Vec::from_iter(families.flat_map(|members| members.into_iter().enumerate()));
    ranked.sort_by_key(|(place, _)| *place);
    let (_, chosen) = ranked.get(turn)?;
    let variant = Patch::from_iter([chosen.edit()]).apply(rewrites.program());
    Some((chosen.family.to_string(), variant))
}
