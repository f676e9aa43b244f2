use regraft_search::{Census, End, Operator};

use crate::strategies::DeleteToTheEnd;
use crate::{ONE_FAULT, OPERATORS, Subject};

#[test]
fn a_census_finds_every_plausible_edit_and_predicts_real_searches() {
    const RUNS: u32 = 300;
    let subject = Subject::new(ONE_FAULT);
    let space = subject.space(&OPERATORS);
    let (_, log) = subject.search("exhaustive", &space, 0, space.size());
    let census = Census::new(&space, &log);
    let plausible = census.plausible().iter();
    assert_eq!(
        Vec::from_iter(plausible.map(|(patch, _)| patch.to_text(&subject.program))),
        [
            "delete m.py#2",
            "replace m.py#2 with m.py#0",
            "replace m.py#2 with m.py#1"
        ]
    );
    assert!((census.chance_within(1).unwrap() - 5.0 / 27.0).abs() < 1e-6);

    let repairs = |&seed: &u32| subject.search("tabu", &space, seed, 4).0.end == End::Repaired;
    let share = (0..RUNS).filter(repairs).count() as f64 / f64::from(RUNS);
    let chance = census.chance_within(4).unwrap();
    let error = (chance * (1.0 - chance) / f64::from(RUNS)).sqrt();
    assert!((share - chance).abs() < 3.0 * error, "{share} {chance}");
}

#[test]
fn an_incomplete_census_gives_no_chance() {
    let subject = Subject::new(ONE_FAULT);
    let space = subject.space(&[Operator::Delete]);
    let (_, log) = subject.search("exhaustive", &space, 0, 3);
    assert_eq!(Census::new(&space, &log).chance_within(3), Some(1.0));
    assert_eq!(Census::new(&space, &log[..2]).chance_within(3), None);
    let wider = space.with_operator(DeleteToTheEnd);
    assert_eq!(Census::new(&wider, &log).chance_within(3), None);
}
