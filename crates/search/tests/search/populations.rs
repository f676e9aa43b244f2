//! The strategies besides tabu and random search, with failing tests as their fitness.

use std::collections::HashSet;

use regraft_core::patch::Patch;
use regraft_engine::{Decider, Levers};
use regraft_search::{Algorithm, End, Evaluator, Operator, Parameters, stream_for};

use crate::{HOPELESS, OPERATORS, Subject, TWO_FAULTS};

const ALGORITHMS: [Algorithm; 4] = [
    Algorithm::FirstImprovement,
    Algorithm::BestImprovement,
    Algorithm::Genetic,
    Algorithm::Nsga2,
];

fn small() -> Parameters {
    let mut parameters = Parameters::default();
    (parameters.population, parameters.neighbours) = (4, 4);
    parameters
}

#[test]
fn each_repairs_two_faults_by_the_same_path_on_either_engine() {
    let fast = Subject::new(TWO_FAULTS);
    let plain = Subject::on(TWO_FAULTS, crate::TESTS, 1, Levers::PLAIN);
    for algorithm in ALGORITHMS {
        let [fast, plain] = [&fast, &plain].map(|subject| {
            let mut evaluator = Evaluator::new(&subject.engine, &subject.program, 100);
            let (space, mut stream) = (subject.space(&[Operator::Delete]), stream_for("path"));
            let found = algorithm.search(&small(), &space, &mut stream, &mut evaluator);
            let log = Vec::from_iter(evaluator.log().iter().map(|it| it.patch.clone()));
            (found.unwrap(), log)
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
    assert_eq!(lengths(Algorithm::BestImprovement), [1; 5]);
    assert!(lengths(Algorithm::FirstImprovement).contains(&2));
}

#[test]
fn crossover_alone_joins_two_partial_repairs() {
    let subject = Subject::new(TWO_FAULTS);
    let mut parameters = Parameters::default();
    (
        parameters.population,
        parameters.crossover,
        parameters.mutation,
    ) = (5, 1.0, 0.0);
    let mut evaluator = Evaluator::new(&subject.engine, &subject.program, 100);
    let (space, mut stream) = (subject.space(&OPERATORS), stream_for("crossover"));
    let found = Algorithm::Genetic.search(&parameters, &space, &mut stream, &mut evaluator);
    let repair = found.unwrap().steps.pop().unwrap();
    assert_eq!(repair.failing, 0);
    let earlier = &evaluator.log()[..repair.evaluation - 1];
    let earlier = HashSet::<_>::from_iter(earlier.iter().flat_map(|it| it.patch.edits()));
    assert!(repair.patch.edits().iter().all(|it| earlier.contains(it)));
}

#[test]
fn the_front_of_a_repair_trades_edits_against_failing_tests() {
    let subject = Subject::new(TWO_FAULTS);
    let (found, _) = subject.search(
        Algorithm::Nsga2,
        &subject.space(&[Operator::Delete]),
        0,
        100,
    );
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
    let mut evaluator = Evaluator::new(&subject.engine, &subject.program, 100);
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
    let evaluator = Evaluator::new(&subject.engine, &subject.program, 0);
    let failing = |patch: Patch| {
        let contributions = evaluator.ablate(&patch).unwrap();
        Vec::from_iter(contributions.into_iter().map(|it| it.failing.unwrap()))
    };
    let repair = subject.patch("delete m.py#3; delete m.py#2; delete m.py#4");
    assert_eq!(failing(repair), [1, 0, 1]);
    assert_eq!(failing(subject.patch("delete m.py#3")), [2]);
}
