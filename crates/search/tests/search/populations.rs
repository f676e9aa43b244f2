//! The strategies besides tabu and random search, with failing tests as their fitness.

use std::collections::HashSet;

use regraft_core::patch::Patch;
use regraft_engine::{Decider, Levers};
use regraft_search::{End, Operator};

use crate::{HOPELESS, OPERATORS, Subject, TWO_FAULTS, search};

const ALGORITHMS: [&str; 4] = ["first_improvement", "best_improvement", "genetic", "nsga2"];

const SMALL: [(&str, &str); 2] = [("population", "4"), ("neighbours", "4")];

#[test]
fn each_repairs_two_faults_by_the_same_path_on_either_engine() {
    let fast = Subject::new(TWO_FAULTS);
    let plain = Subject::on(TWO_FAULTS, crate::TESTS, 1, Levers::PLAIN);
    for algorithm in ALGORITHMS {
        let [fast, plain] = [&fast, &plain].map(|subject| {
            let task = subject.task.with_space(subject.space(&[Operator::Delete]));
            let (found, log) = search(&task, algorithm, &SMALL, "path", 100);
            (found, Vec::from_iter(log.into_iter().map(|it| it.patch)))
        });
        assert_eq!(fast, plain, "{algorithm}");
        let (found, log) = fast;
        let repair = found.steps.last().unwrap();
        assert_eq!((found.end, repair.failing), (End::Repaired, 0));
        assert_eq!(repair.evaluation, log.len(), "{algorithm}");
        assert_eq!(HashSet::<_>::from_iter(&log).len(), log.len());
    }
}

#[test]
fn best_improvement_looks_at_its_whole_sample_before_it_moves() {
    let subject = Subject::new(TWO_FAULTS);
    let space = subject.space(&[Operator::Delete]);
    let lengths = |algorithm| {
        let (_, log) = subject.search(algorithm, &space, 0, 5);
        Vec::from_iter(log.iter().map(|it| it.patch.len()))
    };
    assert_eq!(lengths("best_improvement"), [1; 5]);
    assert!(lengths("first_improvement").contains(&2));
}

#[test]
fn crossover_alone_joins_two_partial_repairs() {
    let subject = Subject::new(TWO_FAULTS);
    let settings = [("population", "5"), ("crossover", "1"), ("mutation", "0")];
    let task = subject.task.with_space(subject.space(&OPERATORS));
    let (mut found, log) = search(&task, "genetic", &settings, "crossover", 100);
    let repair = found.steps.pop().unwrap();
    assert_eq!(repair.failing, 0);
    let earlier = &log[..repair.evaluation - 1];
    let earlier = HashSet::<_>::from_iter(earlier.iter().flat_map(|it| it.patch.edits()));
    assert!(repair.patch.edits().iter().all(|it| earlier.contains(it)));
}

#[test]
fn the_front_of_a_repair_trades_edits_against_failing_tests() {
    let subject = Subject::new(TWO_FAULTS);
    let (found, _) = subject.search("nsga2", &subject.space(&[Operator::Delete]), 0, 100);
    let front = found.front.iter().map(|it| (it.failing, it.patch.len()));
    let repair = found.steps.last().unwrap().patch.len();
    assert_eq!(Vec::from_iter(front), [(0, repair), (1, 1), (2, 0)]);
}

#[test]
fn a_space_smaller_than_the_population_is_exhausted() {
    let subject = Subject::new(HOPELESS);
    let space = subject.space(&[Operator::Delete]);
    for algorithm in ALGORITHMS {
        let (found, log) = subject.search(algorithm, &space, 0, 1000);
        assert_eq!(found.end, End::Exhausted, "{algorithm}");
        assert!((2..=3).contains(&log.len()), "{algorithm}");
        assert_eq!(subject.search(algorithm, &space, 0, 1).0.end, End::Budget);
    }
}

#[test]
fn a_batch_has_exact_counts_and_only_a_repair_needs_the_plain_engine() {
    let subject = Subject::new(TWO_FAULTS);
    let patches = [
        "delete m.py#2",
        "delete m.py#3",
        "delete m.py#3; delete m.py#4",
    ];
    let patches = patches.map(|text| subject.patch(text));
    let mut evaluator = subject.evaluator(100);
    let mut counts = |bound| {
        let scores = evaluator.score_each(patches.clone(), bound).unwrap();
        Vec::from_iter(scores.into_iter().map(|it| Some(it?.failing)))
    };
    assert_eq!(counts(usize::MAX), [Some(2), Some(1), Some(0)]);
    assert_eq!(counts(2), [None, Some(1), Some(0)]);
    let plainly = evaluator
        .log()
        .iter()
        .map(|it| it.verdict.decider() == Decider::Plain);
    assert_eq!(Vec::from_iter(plainly.take(3)), [false, false, true]);
}

#[test]
fn ablation_says_what_fails_without_each_edit() {
    let subject = Subject::new(TWO_FAULTS);
    let evaluator = subject.evaluator(0);
    let failing = |patch: Patch| {
        let contributions = evaluator.ablate(&patch).unwrap();
        Vec::from_iter(contributions.into_iter().map(|it| it.failing.unwrap()))
    };
    let repair = subject.patch("delete m.py#3; delete m.py#2; delete m.py#4");
    assert_eq!(failing(repair), [1, 0, 1]);
    assert_eq!(failing(subject.patch("delete m.py#3")), [2]);
}
