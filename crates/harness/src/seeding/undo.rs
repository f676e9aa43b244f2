//! The single edits that turn a faulty file back into the unfaulted one, from its own material.
//!
//! Only the edits near the fault that supply just the missing tokens are applied, and one counts
//! only if it gives the unfaulted syntax tree.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::num::Wrapping;
use std::sync::Arc;

use regraft_core::patch::{Edit, Patch, Place, Side};
use regraft_core::source::{
    Language, Level, PointId, PointOptions, Program, SourceFile, tree_identity,
};
use regraft_core::text::line_spans;
use regraft_rewrite::{Rewrites, Units};
use serde::Serialize;
use strum::Display;

pub(super) const LEVELS: [Level; 3] = [Level::Line, Level::Statement, Level::Expression];
const SIDES: [Side; 2] = [Side::Before, Side::After];

/// What undoing a fault takes, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Needs {
    Deletion,
    Move,
    /// A copy of a particular line or statement.
    Ingredient,
    Rewrite,
    /// No single edit undoes it.
    NewCode,
}

/// An edit that undoes a fault.
pub(crate) struct Undo {
    pub level: Level,
    pub needs: Needs,
    pub patch: String,
    pub(super) bytes: Vec<u8>,
}

/// The least edit at each of `levels` that has one.
pub(super) fn undos<'a>(
    unfaulted: &'a SourceFile,
    faulty: &'a SourceFile,
    levels: &'a [Level],
    units: Option<&'a Units>,
) -> impl Iterator<Item = Undo> + 'a {
    let language = faulty.language();
    let goal = LazyCell::new(move || Goal {
        identity: tree_identity(unfaulted),
        tokens: language.tokens(&unfaulted.bytes),
        missing: sum(language, &unfaulted.bytes) - sum(language, &faulty.bytes),
        edges: edges(unfaulted, faulty),
        language,
        units,
    });
    let programs = levels
        .iter()
        .filter_map(|&it| Program::new(vec![faulty.clone()], it, PointOptions::default()).ok());
    programs.filter_map(move |it| goal.undo(&Arc::new(it)))
}

/// The hashes of some tokens, added up. An edit changes it by what it adds, less what it removes.
type Sum = Wrapping<u64>;

struct Goal<'a> {
    identity: String,
    tokens: Vec<&'a [u8]>,
    missing: Sum,
    /// The lines of the faulty file at both ends of what differs.
    edges: Vec<u32>,
    language: &'static dyn Language,
    units: Option<&'a Units>,
}

impl Goal<'_> {
    fn undo(&self, program: &Arc<Program>) -> Option<Undo> {
        let is_near = |&point: &usize| {
            let point = &program.points()[point];
            (self.edges.iter()).any(|it| (point.first_line..=point.last_line).contains(it))
        };
        // The innermost first, since an edit to a statement can often be made to all around it too.
        let near = (0..program.points().len()).rev().filter(is_near);
        let near = Vec::from_iter(near.map(PointId::new));
        let candidates = match program.level() {
            Level::Expression => self.rewrites(program, &near),
            _ => self.grafts(program, &near),
        };
        candidates.into_iter().find_map(|(needs, edits)| {
            let patch = Patch::from_iter(edits);
            let (_, bytes) = patch.apply(program).changed().first()?.clone();
            let path = program.files()[0].path.clone();
            let undone = SourceFile { path, bytes };
            let restores = self.language.tokens(&undone.bytes) == self.tokens
                && tree_identity(&undone) == self.identity;
            restores.then(|| Undo {
                level: program.level(),
                needs,
                patch: patch.to_text(program),
                bytes: undone.bytes,
            })
        })
    }

    fn grafts(&self, program: &Program, near: &[PointId]) -> Vec<(Needs, Vec<Edit>)> {
        let sum_of = |point| sum(self.language, program.text(point));
        let mut texts = HashSet::new();
        let points = (0..program.points().len()).map(PointId::new);
        let points = points.filter(|&it| texts.insert(program.text(it)));
        let ingredients =
            Vec::from_iter(points.map(|it| (it, sum_of(it))).filter(|it| it.1.0 != 0));
        let mut found = Vec::new();
        for &target in near {
            let wanted = self.missing + sum_of(target);
            if wanted.0 == 0 {
                found.push((Needs::Deletion, vec![Edit::Delete { target }]));
            }
            for &other in near
                .iter()
                .filter(|&&it| self.missing.0 == 0 && it != target)
            {
                found.extend(
                    SIDES.map(|side| (Needs::Move, Edit::moving(target, other, side).to_vec())),
                );
            }
            for &(ingredient, sum) in &ingredients {
                if sum == wanted {
                    found.push((
                        Needs::Ingredient,
                        vec![Edit::Replace { target, ingredient }],
                    ));
                } else if sum == self.missing {
                    let insert = |side| Edit::Insert {
                        target,
                        ingredient,
                        side,
                    };
                    found.extend(SIDES.map(|side| (Needs::Ingredient, vec![insert(side)])));
                }
            }
        }
        found.sort_by_key(|(needs, _)| *needs);
        found
    }

    fn rewrites(&self, program: &Arc<Program>, near: &[PointId]) -> Vec<(Needs, Vec<Edit>)> {
        let units = self.units.map(|it| it.of(program.files()).into());
        let rewrites = Rewrites::new(Arc::clone(program)).with_units(units);
        let bytes = &program.files()[0].bytes;
        let candidates = near.iter().flat_map(|&point| rewrites.candidates(point));
        let fitting = candidates.filter(|it| match it.place() {
            Place::Part { .. } => {
                sum(self.language, it.text())
                    == self.missing + sum(self.language, &bytes[it.span.clone()])
            }
            _ => sum(self.language, it.text()) == self.missing,
        });
        fitting
            .map(|it| (Needs::Rewrite, vec![it.edit()]))
            .collect()
    }
}

/// The first and last lines of code that differ, each with its neighbours.
fn edges(unfaulted: &SourceFile, faulty: &SourceFile) -> Vec<u32> {
    let [old, new] = [unfaulted, faulty].map(|file| {
        let lines = line_spans(&file.bytes).map(|line| &file.bytes[line]);
        Vec::from_iter(
            (1..)
                .zip(lines)
                .filter(|(_, line)| file.language().has_code(line)),
        )
    });
    let head = old.iter().zip(&new).take_while(|(a, b)| a.1 == b.1).count();
    let ends = old.iter().rev().zip(new.iter().rev());
    let end = new.len() - ends.take_while(|(a, b)| a.1 == b.1).count();
    let around = |at: usize| at.saturating_sub(2)..(at + 2).min(new.len());
    around(head)
        .chain(around(end))
        .map(|at| new[at].0)
        .collect()
}

fn sum(language: &dyn Language, text: &[u8]) -> Sum {
    let hash = |token: &[u8]| {
        let mut hasher = DefaultHasher::new();
        hasher.write(token);
        Wrapping(hasher.finish())
    };
    language.tokens(text).into_iter().map(hash).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
def f(a, b):
    log('#')  # twice
    if a < b:
        a = g(a,
              b)
        log(\"#\")
    b += 1
    return a * b
";

    fn found(old: &str, new: &str) -> String {
        let file = |text: &str| SourceFile {
            path: "m.py".into(),
            bytes: text.into(),
        };
        let [unfaulted, faulty] = [SOURCE, &SOURCE.replacen(old, new, 1)].map(file);
        let undos = undos(&unfaulted, &faulty, &LEVELS, None);
        Vec::from_iter(undos.map(|it| format!("{} {}", it.level, it.needs))).join(", ")
    }

    #[test]
    fn each_level_undoes_what_it_can_reach() {
        let (long, step) = ("        a = g(a,\n              b)\n", "    b += 1\n");
        assert_eq!(
            found(step, &step.repeat(2)),
            "line deletion, statement deletion"
        );
        assert_eq!(found(long, &long.repeat(2)), "statement deletion");
        let swapped = found(
            "    b += 1\n    return a * b\n",
            "    return a * b\n    b += 1\n",
        );
        assert_eq!(swapped, "line move, statement move");
        // The twin is at another depth, and in other quotes.
        assert!(found("    log('#')  # twice\n", "").starts_with("statement ingredient"));
        assert_eq!(found("a < b", "a <= b"), "expression rewrite");
        assert_eq!(found(long, ""), "");
    }
}
