use std::collections::HashMap;

use regraft_core::weights::Weights;
use regraft_search::{Operator, Sides, Space, stream_for};

use crate::{ONE_FAULT, OPERATORS, program};

#[test]
fn each_application_is_drawn_with_its_stated_probability() {
    const DRAWS: usize = 30_000;
    let weights = Weights::new(vec![1.0, 0.0, 3.0]).unwrap();
    let operators = [&OPERATORS[..], &[Operator::Move]].concat();
    let space = Space::new(program(ONE_FAULT), weights, &operators, Sides::Both).unwrap();
    let (mut stream, mut counts) = (stream_for("draws"), HashMap::new());
    for _ in 0..DRAWS {
        *counts.entry(space.draw(&mut stream)).or_insert(0.0_f64) += 1.0;
    }
    assert_eq!([space.size(), counts.len()], [2 * (1 + 3 + 6 + 6); 2]);
    for (edits, probability) in space.applications() {
        let (count, mean) = (counts.remove(&edits).unwrap(), DRAWS as f64 * probability);
        assert!((count - mean).abs() < 4.0 * mean.sqrt(), "{edits:?}");
    }
    assert!(counts.is_empty());
}

#[test]
fn weights_for_points_that_do_not_exist_are_refused() {
    for (source, points) in [("# nothing\n", 0), (ONE_FAULT, 4)] {
        let weights = Weights::uniform(points);
        assert!(Space::new(program(source), weights, &OPERATORS, Sides::Both).is_err());
    }
}
