//! Improvement of programs that pass their tests.

use std::sync::atomic::{AtomicUsize, Ordering};

use regraft_core::Result;
use regraft_core::source::PointId;
use regraft_engine::{Lever, Levers};
use regraft_search::{
    Assessment, Basis, Candidate, End, Evaluator, Fitness, Goal, Objective, Operator, Options,
    Protocol, SearchResult, Survey, Task, Timing, strategy_named, stream_for,
};

use crate::Subject;

const TESTS: &str = "\
import unittest
import m
class Test(unittest.TestCase):
    def test_f(self):
        self.assertEqual(m.f(), 1)
        print('steps:', len(m.steps))
";

/// Point 2 wastes memory, and 3 steps.
const WASTEFUL: &str = "\
steps = [0]
def f():
    bytes(1000000)
    steps.extend(range(9))
    return 1
";

fn subject(source: &str) -> Subject {
    Subject::on(source, TESTS, 2, Levers::FAST.without(Lever::DiskCache))
}

fn evaluator(task: &Task, goal: Goal) -> Evaluator<'_> {
    let mut timing = Timing::default();
    (timing.warmup, timing.repeats, timing.rounds) = (1, 1, 6);
    let evaluator = Evaluator::new(task, 100).unwrap();
    evaluator.with_goal(goal.with_timing(timing)).unwrap()
}

fn improve(subject: &Subject, algorithm: &str, goal: Goal) -> (SearchResult, Assessment) {
    let task = subject.task.with_space(subject.space(&[Operator::Delete]));
    let (mut evaluator, mut stream) = (evaluator(&task, goal), stream_for("improve"));
    let found = strategy_named(algorithm).unwrap().search(
        &task,
        &Options::default(),
        &mut evaluator,
        &mut stream,
    );
    let found = found.unwrap();
    assert_eq!(found.end, End::Exhausted);
    let assessment = evaluator.assess(&found).unwrap();
    (found, assessment)
}

fn assess(subject: &Subject, fitness: Objective, patch: &str) -> Assessment {
    let mut evaluator = evaluator(&subject.task, Goal::default().with(fitness));
    let step = evaluator.first_better([subject.patch(patch)], &evaluator.original());
    let found = SearchResult::new(End::Budget, vec![step.unwrap().unwrap()]);
    evaluator.assess(&found).unwrap()
}

#[test]
fn memory_is_the_tests_own() {
    let best = assess(&subject(WASTEFUL), Objective::Memory, "delete m.py#2");
    let change = best.changes[0];
    assert!(best.is_gain && change.after < 5e4, "{change:?}");
    assert!((1e6..1.05e6).contains(&change.before), "{change:?}");
}

#[test]
fn a_patch_is_cut_down_to_what_gains() {
    let subject = subject(WASTEFUL);
    let patch = "replace m.py#2 with m.py#2; replace m.py#3 with m.py#0";
    let best = assess(&subject, Objective::Size, patch);
    assert_eq!(best.patch, subject.patch("delete m.py#3"));
}

#[test]
fn every_strategy_finds_the_smallest_program() {
    let subject = subject(WASTEFUL);
    for algorithm in [
        "tabu",
        "first_improvement",
        "best_improvement",
        "genetic",
        "nsga2",
    ] {
        let (_, best) = improve(&subject, algorithm, Goal::default().with(Objective::Size));
        // Two statements of 14 and 22 bytes each leave a `pass`.
        let change = best.changes[0];
        assert_eq!((change.low, change.high), (-28.0, -28.0), "{algorithm}");
        assert!(best.is_gain && best.patch.len() == 2, "{algorithm}");
        let front = Vec::from_iter(best.front.iter().map(|it| it.values[0] - change.before));
        let expected = [0.0, -18.0, -28.0].repeat((algorithm == "nsga2").into());
        assert_eq!(front, expected);
    }
}

#[test]
fn a_printed_value_can_be_lowered_or_raised_and_must_exist() {
    let subject = subject(WASTEFUL);
    let goal = |name: &str| Goal::default().with(name.parse::<Objective>().unwrap());
    for (name, edit, values) in [
        ("value:steps", "delete m.py#3", [10.0, 1.0]),
        (
            "exact:-steps",
            "insert m.py#3 before m.py#3",
            [-10.0, -19.0],
        ),
    ] {
        let mut evaluator = evaluator(&subject.task, goal(name));
        let (patches, original) = (["delete m.py#2", edit], evaluator.original());
        let better = evaluator.first_better(patches.map(|it| subject.patch(it)), &original);
        let better = better.unwrap().unwrap();
        assert_eq!([original.values[0], better.values[0]], values);
        assert_eq!(better.evaluation, 2);
    }
    let evaluator = subject.evaluator(1);
    let refusal = evaluator.with_goal(goal("exact:stops")).err().unwrap();
    assert!(refusal.to_string().contains("no value for exact:stops"));
}

/// A clock that flatters every patch in its first few readings.
struct BeginnersLuck(AtomicUsize);

impl Fitness for BeginnersLuck {
    fn name(&self) -> String {
        "luck".into()
    }

    fn basis(&self) -> Basis {
        Basis::Timed
    }

    fn measure(&self, candidate: &Candidate) -> Result<Option<f64>> {
        let use_up = |left: usize| left.checked_sub(1);
        let is_lucky = !candidate.patch.is_empty()
            && (self
                .0
                .fetch_update(Ordering::SeqCst, Ordering::SeqCst, use_up))
            .is_ok();
        Ok(Some(if is_lucky { 0.5 } else { 1.0 }))
    }
}

#[test]
fn luck_that_wins_a_search_is_no_gain() {
    let subject = subject("steps = []\ndef f():\n    1\n    return 1\n");
    let run = |readings: usize| {
        let goal = Goal::default().with(BeginnersLuck(readings.into()));
        let (found, best) = improve(&subject, "exhaustive", goal);
        (found.steps.len(), best.patch.len(), best.is_gain)
    };
    // A patch is read once as a candidate, once beside the best so far, and once as a finalist.
    assert_eq!(run(1), (0, 0, false));
    assert_eq!(run(2), (1, 0, false));
    assert_eq!(run(3), (1, 1, false));
    assert_eq!(run(usize::MAX), (1, 1, true));
}

#[test]
fn timed_runs_are_repeated_never_cached_and_overlap_nothing() {
    // Each run sleeps, which would let others in, and prints when it did.
    let subject = subject(
        "import time\nsteps = []\ndef f():\n    print('began:', time.monotonic())\n    \
         time.sleep(0.03)\n    print('ended:', time.monotonic())\n    return 1\n",
    );
    struct Spans(std::sync::Mutex<Vec<(f64, f64)>>);
    impl Fitness for Spans {
        fn name(&self) -> String {
            "spans".into()
        }

        fn basis(&self) -> Basis {
            Basis::Timed
        }

        fn measure(&self, candidate: &Candidate) -> Result<Option<f64>> {
            let values = &candidate.outcome.unwrap().values;
            self.0
                .lock()
                .unwrap()
                .push((values["began"], values["ended"]));
            Ok(candidate.outcome.map(|it| it.seconds))
        }
    }
    let spans = std::sync::Arc::new(Spans(Vec::new().into()));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let evaluator = subject.evaluator(1);
                let timed = evaluator.with_goal(Goal::default().with_shared(spans.clone()));
                assert!(timed.unwrap().original().values[0] >= 0.029);
            });
        }
    });
    let mut spans = spans.0.lock().unwrap();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(spans.len(), 3 * Timing::default().repeats);
    assert!(spans.windows(2).all(|pair| pair[0].1 < pair[1].0));
}

#[test]
fn a_profile_favours_what_costs_and_ignores_what_no_test_runs() {
    let source =
        "steps = []\ndef f():\n    bytes(1000000)\n    [x for x in range(999)]\n    return 1\n";
    for (fitness, dearest) in [(Objective::Memory, 2), (Objective::Exact("n".into()), 3)] {
        let protocol = Protocol {
            survey: Survey::Thorough { must_fail: false },
            goal: Goal::of(&[fitness]),
            ..Protocol::default()
        };
        let subject = Subject::under(
            protocol,
            source,
            TESTS,
            2,
            Levers::FAST.without(Lever::DiskCache),
        );
        let weights = subject.task.space().unwrap().weights();
        assert_eq!(weights.targets(), [2, 3, 4].map(PointId::new));
        assert!(
            weights.probability(PointId::new(dearest)) > 0.7,
            "{weights:?}"
        );
    }
}
