use std::collections::HashMap;

use regraft_core::patch::Patch;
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
