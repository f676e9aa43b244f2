//! From a list of edits to the text that it makes.
//!
//! A file's statements are edited together by its language, and its lines together here. Where a
//! patch has several kinds of edit for one file, each kind is reduced to splices of the original.

use std::collections::BTreeMap;

use super::plan::Plan;
use super::{Edit, Splice, Variant, line_edits, splice};
use crate::source::Program;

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
    let (old, mut plan, mut splices) = (&program.files()[file].bytes, Plan::default(), Vec::new());
    for &edit in edits {
        match edit {
            Edit::Splice { splice, .. } => splices.push(splice.clone()),
            _ => plan.add(edit, program),
        }
    }
    let is_tidy = is_tidy && edits.iter().any(|it| matches!(it, Edit::Delete { .. }));
    match unit {
        Unit::Bytes => splice::apply(old, &splices),
        Unit::Lines => line_edits::apply(program, file, &plan, is_tidy),
        Unit::Statements => {
            let tree = program
                .tree(file)
                .expect("a file with statements has a tree");
            let new = tree.apply(program, file, plan);
            if is_tidy { tree.tidy(old, &new) } else { new }
        }
    }
}
