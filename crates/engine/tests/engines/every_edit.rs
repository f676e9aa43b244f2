//! The engines agree on the single edits of an awkward program.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_engine::{Decider, Lever};

use crate::support::Sample;

/// Every deletion, and a seeded choice of `copies` insertions and replacements.
fn edits(program: &Program, copies: usize) -> Vec<Edit> {
    let points = || (0..program.points().len()).map(PointId::new);
    let mut edits = Vec::new();
    for (target, ingredient) in points().flat_map(|one| points().map(move |other| (one, other))) {
        edits.push(Edit::Replace { target, ingredient });
        edits.extend([Side::Before, Side::After].map(|side| Edit::Insert {
            target,
            ingredient,
            side,
        }));
    }
    edits.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    edits.truncate(copies);
    edits.extend(points().map(|target| Edit::Delete { target }));
    edits
}

fn no_verdict_is_contradicted(level: Level, copies: usize, levers: &[Lever]) {
    let engines = Sample::of(&["awkward"]).open();
    let program = Program::new(engines.targets.clone(), level, PointOptions::default()).unwrap();
    let patches = Vec::from_iter(
        edits(&program, copies)
            .into_iter()
            .map(|it| Patch::from_iter([it])),
    );
    let fast = engines.judge_alike(&patches, &program);
    assert!(fast.iter().any(|it| it.is_below(engines.bound())));
    let deciders: HashSet<_> = fast.iter().map(|it| it.decider()).collect();
    for &lever in [Lever::Syntax, Lever::Skip, Lever::Fork, Lever::Swap]
        .iter()
        .chain(levers)
    {
        assert!(deciders.contains(&Decider::Lever(lever)), "{lever}");
    }
}

#[test]
fn statement_edits_get_no_contradicted_verdict() {
    no_verdict_is_contradicted(Level::Statement, 130, &[Lever::UnboundName]);
}

#[test]
fn line_edits_get_no_contradicted_verdict() {
    no_verdict_is_contradicted(Level::Line, 130, &[Lever::Layout]);
}
