//! From a list of edits to the text that it makes.
//!
//! A file's statements are edited together by its language, and its lines together here. Where a
//! patch has several kinds of edit for one file, each kind is reduced to splices of the original.

use std::collections::BTreeMap;

use super::splice::{self, Splice};
use super::{Edit, Place, Rewrite, Side, Variant, line_edits};
use crate::source::plan::{Addition, AtPoint, Fate, Part, Plan};
use crate::source::{Point, PointId, Program};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Statements,
    Lines,
    Bytes,
}

pub(super) fn variant(edits: &[Edit], program: &Program, is_tidy: bool) -> Variant {
    // By file, the edits of each unit, in the order of their last edits.
    let mut files = BTreeMap::<usize, Vec<(Unit, Vec<&Edit>)>>::new();
    for edit in edits {
        let (file, unit) = match edit {
            Edit::Splice { splice, .. } => (splice.file, Unit::Bytes),
            _ => match program.point(edit.target()) {
                line if line.is_line() => (line.file, Unit::Lines),
                statement => (statement.file, Unit::Statements),
            },
        };
        let groups = files.entry(file).or_default();
        let known = groups.iter().position(|(other, _)| *other == unit);
        let mut group = known.map_or((unit, Vec::new()), |at| groups.remove(at));
        group.1.push(edit);
        groups.push(group);
    }
    let files = files.into_iter().map(|(file, groups)| {
        let texts = groups
            .iter()
            .map(|(unit, edits)| text(program, file, *unit, edits, is_tidy));
        let (old, mut texts) = (&program.files()[file].bytes, Vec::from_iter(texts));
        if texts.len() == 1 {
            return (file, texts.remove(0));
        }
        let splices = texts.iter().flat_map(|new| Splice::between(file, old, new));
        (file, splice::apply(old, &Vec::from_iter(splices)))
    });
    Variant::new(program.files(), files)
}

fn text(program: &Program, file: usize, unit: Unit, edits: &[&Edit], is_tidy: bool) -> Vec<u8> {
    let old = &program.files()[file].bytes;
    let is_tidy = is_tidy && edits.iter().any(|it| matches!(it, Edit::Delete { .. }));
    match unit {
        Unit::Bytes => splice::apply(old, edits.iter().filter_map(|it| it.splice())),
        Unit::Lines => {
            let plan = plan(edits, program, |line| program.text(line));
            line_edits::apply(old, program.lines(file), &plan, is_tidy)
        }
        Unit::Statements => {
            let parsed = |file| {
                program
                    .parsed_file(file)
                    .expect("a file with statements has a tree")
            };
            let plan = plan(edits, program, |statement| {
                let point = program.point(statement);
                (parsed(point.file), position(point))
            });
            let file = parsed(file);
            let new = file.tree.apply(file, plan);
            if is_tidy {
                file.tree.tidy(old, &new)
            } else {
                new
            }
        }
    }
}

fn position(point: &Point) -> usize {
    point.statement.unwrap_or(point.number)
}

/// A copy is void unless it is of a line to a line, or of a statement to one in the same language.
fn plan<'a, C>(edits: &[&'a Edit], program: &Program, copy: impl Fn(PointId) -> C) -> Plan<'a, C> {
    let (mut changes, mut parts) = (BTreeMap::<_, AtPoint<C>>::new(), Vec::<Part>::new());
    let unit = |it: &Point| {
        it.statement
            .map(|_| program.files()[it.file].language().name())
    };
    for &edit in edits {
        let target = program.point(edit.target());
        let at = changes.entry(position(target));
        let (side, addition) = match *edit {
            _ if edit
                .ingredient()
                .is_some_and(|it| unit(program.point(it)) != unit(target)) =>
            {
                continue;
            }
            Edit::Insert {
                ingredient, side, ..
            } => (side, Addition::Copy(copy(ingredient))),
            Edit::Delete { .. } | Edit::Replace { .. } => {
                at.or_default().fate = edit
                    .ingredient()
                    .map_or(Fate::Deleted, |it| Fate::Replaced(copy(it)));
                continue;
            }
            Edit::Rewrite {
                rewrite: Rewrite { place, ref text },
                ..
            } if !target.is_line() => match place {
                Place::Beside(side) => (side, Addition::New(text)),
                Place::Guard => {
                    at.or_default().guards.push(text);
                    continue;
                }
                Place::Part { start, end } => {
                    let span = target.span.start + start..target.span.start + end;
                    let first = parts.partition_point(|part| part.span.end <= span.start);
                    let past = parts.partition_point(|part| part.span.start < span.end);
                    parts.splice(first..past, [Part { span, text }]);
                    continue;
                }
            },
            Edit::Rewrite { .. } | Edit::Splice { .. } => continue,
        };
        match side {
            Side::Before => at.or_default().before.push(addition),
            Side::After => at.or_default().after.push(addition),
        }
    }
    Plan { changes, parts }
}
