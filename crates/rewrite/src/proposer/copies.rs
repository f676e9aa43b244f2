//! Copies of other statements or lines of the same file, in place of a suspect or beside it.

use std::collections::HashSet;

use regraft_core::patch::{Edit, Side};
use regraft_core::source::{Level, PointId, Program, Statement, StatementKind};
use regraft_core::text::identifiers;

use super::{InFile, Proposal, Proposer, has_code, is_definition, lines_around};
use crate::features::Features;
use crate::rewrites::Rewrites;

/// The most ingredients for one place, and the most lines in one.
const MOST_INGREDIENTS: usize = 200;
const MOST_LINES: u32 = 12;

struct StatementCopies;

inventory::submit!(&StatementCopies as &dyn Proposer);

impl Proposer for StatementCopies {
    fn name(&self) -> &'static str {
        "statement copies"
    }

    fn best_case(&self) -> Features {
        Features::new("replace", Level::Statement)
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let program = rewrites.program();
        let Some(InFile {
            statements,
            points,
            number,
        }) = InFile::new(program, target)
        else {
            return Vec::new();
        };
        let locals = |it: &Statement| it.function.map_or(&[][..], |it| &statements[it].names);
        let has = |names: &[String], name: &[u8]| names.iter().any(|it| it.as_bytes() == name);
        let here = &statements[number];
        let fits = |there: &Statement, point| {
            // Another function's variables mean nothing here, unless this one has them too.
            let means_something = |(name, is_attribute): (&[u8], bool)| {
                is_attribute || !has(locals(there), name) || has(locals(here), name)
            };
            let is_import = there.kind == StatementKind::Import;
            !matches!(there.kind, StatementKind::Text | StatementKind::Elif)
                && there.lines.end() - there.lines.start() < MOST_LINES
                && (is_import || !is_definition(there))
                && there.function.is_some() == here.function.is_some()
                && (there.function == here.function
                    || is_import
                    || identifiers(program.text(point)).all(means_something))
        };
        let ingredients = statements.iter().zip(&points);
        let ingredients =
            ingredients.filter_map(|(there, point)| point.filter(|&it| fits(there, it)));
        let around = here.function.and_then(|it| points[it]).unwrap_or(target);
        // Nothing runs after a jump, and an `elif` has no place beside it.
        let sides: &[Side] = match here.kind {
            StatementKind::Elif => &[],
            kind if kind.is_jump() => &[Side::Before],
            _ => &[Side::Before, Side::After],
        };
        propose(
            program,
            Level::Statement,
            target,
            &[around],
            ingredients,
            sides,
        )
    }
}

struct LineCopies;

inventory::submit!(&LineCopies as &dyn Proposer);

impl Proposer for LineCopies {
    fn name(&self) -> &'static str {
        "line copies"
    }

    fn best_case(&self) -> Features {
        Features::new("replace", Level::Line)
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        const AROUND: usize = 8;
        let program = rewrites.program();
        let (lines, at) = lines_around(program, target);
        let near = |before, past| &lines[at.saturating_sub(before)..lines.len().min(at + past)];
        let depth = |line| program.text(line).len() - program.text(line).trim_ascii_start().len();
        let language = program.files()[program.point(target).file].language();
        let fits = |&other: &PointId| {
            let is_indented_alike = || near(1, 2).iter().any(|&it| depth(it) == depth(other));
            has_code(program, other) && (!language.heeds_indentation() || is_indented_alike())
        };
        let (ingredients, sides) = (
            lines.iter().copied().filter(fits),
            [Side::Before, Side::After],
        );
        propose(
            program,
            Level::Line,
            target,
            near(AROUND, AROUND),
            ingredients,
            &sides,
        )
    }
}

/// A replacement should resemble its target, and an insertion use the names `around` it.
fn propose(
    program: &Program,
    level: Level,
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
        places.map(|(place, (ingredient, _))| (ingredient, place))
    };
    let replacements = best(0).map(|(ingredient, place)| {
        Proposal::new(
            level,
            "replace",
            place,
            [Edit::Replace { target, ingredient }],
        )
    });
    let insertions = best(1).flat_map(|(ingredient, place)| {
        let insert = move |&side: &Side| Edit::Insert {
            target,
            ingredient,
            side,
        };
        (sides.iter().map(insert)).map(move |edit| Proposal::new(level, "insert", place, [edit]))
    });
    replacements.chain(insertions).collect()
}
