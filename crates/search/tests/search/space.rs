use std::collections::HashMap;

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_search::{Operator, Sides, Space, stream_for};

use crate::{ONE_FAULT, OPERATORS, program};

#[test]
fn each_application_is_drawn_with_its_stated_probability() {
    const DRAWS: usize = 30_000;
    let weights = Weights::new(vec![1.0, 0.0, 3.0]).unwrap();
    let operators = [&OPERATORS[..], &[Operator::Move, Operator::Swap]].concat();
    let space = Space::new(program(ONE_FAULT), weights, &operators, Sides::Both).unwrap();
    let (mut stream, mut counts) = (stream_for("draws"), HashMap::new());
    for _ in 0..DRAWS {
        *counts.entry(space.draw(&mut stream)).or_insert(0.0_f64) += 1.0;
    }
    assert_eq!([space.size(), counts.len()], [2 * (1 + 3 + 6 + 6 + 3); 2]);
    for (edits, probability) in space.applications() {
        let (count, mean) = (counts.remove(&edits).unwrap(), DRAWS as f64 * probability);
        assert!((count - mean).abs() < 4.0 * mean.sqrt(), "{edits:?}");
    }
    assert!(counts.is_empty());
}

#[test]
fn a_swap_exchanges_two_statements_and_indents_each_for_its_new_place() {
    let program = program("a = 1\nif a:\n    b = 2\n");
    let weights = Weights::new(vec![1.0, 0.0, 0.0]).unwrap();
    let space = Space::new(program.clone(), weights, &[Operator::Swap], Sides::Both).unwrap();
    let swapped = Patch::from_iter(space.applications().last().unwrap().0).apply(&program);
    assert_eq!(swapped.changed()[0].1, b"b = 2\nif a:\n    a = 1\n");
}

#[test]
fn weights_for_points_that_do_not_exist_are_refused() {
    for (source, points) in [("# nothing\n", 0), (ONE_FAULT, 4)] {
        let weights = Weights::uniform(points);
        assert!(Space::new(program(source), weights, &OPERATORS, Sides::Both).is_err());
    }
}

fn expression_space(source: &str, weights: Weights) -> regraft_core::Result<Space> {
    let files = program(source).files().to_vec();
    let program = Program::new(files, Level::Expression, PointOptions::default())?;
    Space::new(program.into(), weights, &OPERATORS, Sides::Both)
}

#[test]
fn rewrites_are_drawn_with_their_stated_probabilities_and_the_cheap_ones_most() {
    const DRAWS: usize = 20_000;
    let weights = Weights::new(vec![4.0, 1.0, 3.0]).unwrap();
    let space = expression_space("import os\na = 1\nb = a < 2\n", weights).unwrap();
    let (mut stream, mut counts) = (stream_for("draws"), HashMap::new());
    for _ in 0..DRAWS {
        *counts.entry(space.draw(&mut stream)).or_insert(0.0_f64) += 1.0;
    }
    let applications = Vec::from_iter(space.applications());
    assert_eq!(applications.len(), space.size());
    assert!(space.exceeds(space.size() - 1) && !space.exceeds(space.size()));
    assert!((applications.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(applications[0].1 > 10.0 * applications[space.size() - 1].1);
    for (edits, probability) in applications {
        let (count, mean) = (
            counts.remove(&edits).unwrap_or(0.0),
            DRAWS as f64 * probability,
        );
        assert!((count - mean).abs() < 4.0 * mean.sqrt() + 2.0, "{edits:?}");
    }
    assert!(counts.is_empty());
}

#[test]
fn the_level_all_draws_its_three_levels_equally_and_never_mixes_their_points() {
    let files = program("a = 1\nif a:\n    b = a < 2\n").files().to_vec();
    let program = Program::new(files, Level::All, PointOptions::default()).unwrap();
    let weights = Weights::uniform(program.points().len());
    let space = Space::new(program.clone().into(), weights, &OPERATORS, Sides::Both).unwrap();
    let chances: HashMap<_, _> = space.applications().collect();
    let (mut stream, mut drawn) = (stream_for("all"), HashMap::new());
    for _ in 0..3000 {
        let edits = space.draw(&mut stream);
        let is_line = |point| program.point(point).is_line();
        assert!(
            edits[0]
                .ingredient()
                .is_none_or(|it| is_line(it) == is_line(edits[0].target()))
        );
        assert!(chances.contains_key(&edits));
        *drawn.entry(edits[0].level(&program)).or_insert(0) += 1;
    }
    assert!(
        drawn.len() == 3 && drawn.values().all(|it| (900..1100).contains(it)),
        "{drawn:?}"
    );
    assert!((chances.values().sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn targets_without_a_rewrite_are_refused() {
    let error = expression_space("import os\n", Weights::uniform(1))
        .err()
        .unwrap();
    assert!(error.to_string().contains("no expression to edit"));
}
