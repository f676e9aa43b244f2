use std::collections::HashSet;

use regraft_core::patch::{Edit, Patch};
use regraft_core::source::{PointId, Program};
use regraft_core::weights::Weights;
use regraft_search::{CustomOperator, End, Evaluation, Operator, Sides, Space, Stream};

use crate::{HOPELESS, OPERATORS, Subject, TWO_FAULTS};

fn distinct(log: &[Evaluation]) -> HashSet<Patch> {
    log.iter().map(|it| it.patch.clone()).collect()
}

#[test]
fn tabu_adds_or_removes_one_edit_never_repeats_and_moves_only_to_a_better_patch() {
    let subject = Subject::new("a = 1\nb = 1\nc = 1\na = b = 2\nb = 2\n");
    let space = subject.space(&OPERATORS);
    let mut removals = 0;
    for seed in 0..4 {
        let (found, log) = subject.search("tabu", &space, seed, 200);
        assert_eq!(distinct(&log).len(), log.len());
        let (mut best, mut fitness, mut accepted) = (Patch::default(), 2, Vec::new());
        for (number, Evaluation { patch, verdict, .. }) in (1..).zip(&log) {
            let added = patch.len() == best.len() + 1 && patch.edits().starts_with(best.edits());
            let removed = (0..best.len()).any(|index| {
                [&best.edits()[..index], &best.edits()[index + 1..]].concat() == patch.edits()
            });
            assert!(added || removed, "{patch:?} is no neighbour of {best:?}");
            removals += usize::from(removed);
            if verdict.is_below(fitness) {
                (best, fitness) = (patch.clone(), verdict.fitness() as usize);
                accepted.push((number, fitness, best.clone()));
            }
        }
        let steps = found.steps.into_iter();
        let steps = steps.map(|step| (step.evaluation, step.failing, step.patch));
        assert_eq!(Vec::from_iter(steps), accepted);
        assert_eq!(found.end, End::Repaired);
        assert_eq!(accepted.pop(), Some((log.len(), 0, best)));
    }
    assert!(removals > 0);
}

#[test]
fn only_tabu_builds_on_a_partial_repair() {
    let subject = Subject::new(TWO_FAULTS);
    let space = subject.space(&[Operator::Delete]);
    let (tabu, _) = subject.search("tabu", &space, 0, 100);
    assert_eq!((tabu.end, tabu.steps[1].patch.len()), (End::Repaired, 2));
    let (random, log) = subject.search("random", &space, 0, 100);
    assert_eq!((random.end, random.steps.len()), (End::Exhausted, 1));
    assert!(log.len() == 5 && log.iter().all(|it| it.patch.len() == 1));
}

#[test]
fn a_search_ends_with_its_budget_and_a_larger_one_only_goes_further() {
    let subject = Subject::new(HOPELESS);
    let space = subject.space(&OPERATORS);
    let patches = |seed, budget| {
        let (found, log) = subject.search("tabu", &space, seed, budget);
        assert_eq!((found.end, log.len()), (End::Budget, budget));
        Vec::from_iter(log.into_iter().map(|it| it.patch))
    };
    assert!(patches(0, 8).starts_with(&patches(0, 4)));
    assert_ne!(patches(0, 8), patches(1, 8));
}

#[test]
fn a_space_is_exhausted_only_after_its_least_likely_edit() {
    let subject = Subject::new(HOPELESS);
    let weights = Weights::new(vec![1.0, 1e-12]).unwrap();
    let space = Space::new(subject.program.clone(), weights, &OPERATORS, Sides::Before).unwrap();
    let all = HashSet::from_iter(space.applications().map(|it| Patch::from_iter(it.0)));
    for algorithm in ["tabu", "random", "exhaustive"] {
        let (found, log) = subject.search(algorithm, &space, 0, 100);
        assert_eq!((found.end, log.len()), (End::Exhausted, 10), "{algorithm}");
        assert_eq!(distinct(&log), all);
    }
}

pub(crate) struct DeleteToTheEnd;

impl CustomOperator for DeleteToTheEnd {
    fn edits(&self, program: &Program, target: PointId, _: &mut Stream) -> Vec<Edit> {
        let rest = (target.index()..program.points().len()).map(PointId::new);
        rest.map(|target| Edit::Delete { target }).collect()
    }
}

#[test]
fn a_custom_operator_is_one_step_of_several_edits() {
    let subject = Subject::new(TWO_FAULTS);
    let space = subject.space(&[Operator::Delete]);
    let space = space.with_operator(DeleteToTheEnd);
    let (found, _) = subject.search("random", &space, 0, 100);
    assert_eq!(found.end, End::Repaired);
    let both = subject.patch("delete m.py#3; delete m.py#4");
    assert!(
        found
            .steps
            .last()
            .unwrap()
            .patch
            .edits()
            .ends_with(both.edits())
    );
}
