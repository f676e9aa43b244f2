//! Copies of other statements or lines of the same file, in place of a suspect or beside it.

use std::collections::HashSet;

use regraft_core::patch::{Edit, Side};
use regraft_core::source::{PointId, Program, Statement, StatementKind};
use regraft_core::text::identifiers;

use super::code::Code;
use super::edits::{Proposal, has_code, is_definition};

/// The chance of the likeliest copy at one place. The n-th has 1/n of it.
pub(super) const LIKELIEST: f64 = 0.004;
/// The most ingredients for one place, and the most lines in one.
const MOST_INGREDIENTS: usize = 200;
const MOST_LINES: u32 = 12;

pub(super) fn of_statements(
    program: &Program,
    nodes: &[Statement],
    points: &[PointId],
    number: usize,
) -> Vec<Proposal> {
    let locals = |node: &Statement| node.function.map_or(&[][..], |it| &nodes[it].names);
    let has = |names: &[String], name: &[u8]| names.iter().any(|it| it.as_bytes() == name);
    let here = &nodes[number];
    let fits = |&other: &usize| {
        let there = &nodes[other];
        let mut names = identifiers(program.text(points[other]));
        !matches!(there.kind, StatementKind::Text | StatementKind::Elif)
            && there.lines.end() - there.lines.start() < MOST_LINES
            && (there.kind == StatementKind::Import || !is_definition(there))
            && there.function.is_some() == here.function.is_some()
            // Another function's variables mean nothing here, unless this one has them too.
            && (there.function == here.function || there.kind == StatementKind::Import || names.all(|(name, is_attribute)| {
                is_attribute || !has(locals(there), name) || has(locals(here), name)
            }))
    };
    let ingredients = (0..nodes.len()).filter(fits).map(|it| points[it]);
    let around = points[here.function.unwrap_or(number)];
    // Nothing runs after a jump, and an `elif` has no place beside it.
    let sides: &[Side] = match here.kind {
        StatementKind::Elif => &[],
        kind if kind.is_jump() => &[Side::Before],
        _ => &[Side::Before, Side::After],
    };
    propose(program, points[number], &[around], ingredients, sides)
}

pub(super) fn of_lines(code: &Code, points: &[PointId], line: usize) -> Vec<Proposal> {
    const AROUND: usize = 8;
    let program = &code.lines;
    let file = &program.files()[program.points()[points[line].index()].file];
    let around = &points[line.saturating_sub(AROUND)..points.len().min(line + AROUND)];
    let depth = |line| {
        program
            .text(line)
            .iter()
            .take_while(|it| it.is_ascii_whitespace())
            .count()
    };
    // In Python, a line fits only where its neighbours are indented alike.
    let neighbours = &points[line.saturating_sub(1)..points.len().min(line + 2)];
    let fits = |&other: &PointId| {
        has_code(code, other)
            && (!file.is_python() || neighbours.iter().any(|&it| depth(it) == depth(other)))
    };
    let ingredients = points.iter().copied().filter(fits);
    propose(
        program,
        points[line],
        around,
        ingredients,
        &[Side::Before, Side::After],
    )
}

/// A replacement should resemble its target, and an insertion use the names `around` it.
fn propose(
    program: &Program,
    target: PointId,
    around: &[PointId],
    ingredients: impl Iterator<Item = PointId>,
    sides: &[Side],
) -> Vec<Proposal> {
    let words =
        |point| HashSet::<&[u8]>::from_iter(identifiers(program.text(point)).map(|it| it.0));
    let own = words(target);
    let near = HashSet::from_iter(around.iter().flat_map(|&it| words(it)));
    let mut ingredients = Vec::from_iter(ingredients);
    ingredients.sort_by_key(|it| it.index().abs_diff(target.index()));
    let mut seen = HashSet::new();
    ingredients.retain(|&it| seen.insert(program.text(it).trim_ascii()));
    let scored = Vec::from_iter(ingredients.into_iter().map(|ingredient| {
        let words = words(ingredient);
        let shared = |others| words.intersection(others).count() as f64;
        let likeness = shared(&own) / (words.union(&own).count().max(1)) as f64;
        let familiarity = shared(&near) / (words.len() + 1) as f64;
        (ingredient, [likeness, familiarity + likeness / 2.0])
    }));
    let best = |measure: usize| {
        let mut scored = scored.clone();
        scored.sort_by(|one, other| other.1[measure].total_cmp(&one.1[measure]));
        let places = (1_u32..).zip(scored).take(MOST_INGREDIENTS);
        places.map(|(place, (ingredient, _))| (ingredient, LIKELIEST / f64::from(place)))
    };
    let level = program.level();
    let replacements = best(0).map(|(ingredient, chance)| {
        Proposal::new(
            level,
            "replace",
            chance,
            [Edit::Replace { target, ingredient }],
        )
    });
    let insertions = best(1).flat_map(|(ingredient, chance)| {
        let insert = move |&side: &Side| Edit::Insert {
            target,
            ingredient,
            side,
        };
        (sides.iter().map(insert)).map(move |edit| Proposal::new(level, "insert", chance, [edit]))
    });
    replacements.chain(insertions).collect()
}
