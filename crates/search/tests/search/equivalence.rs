//! Test-equivalence changes what a search costs, and nothing that it finds.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use regraft_core::patch::Patch;
use regraft_core::source::Level;
use regraft_core::weights::Weights;
use regraft_engine::{Decider, Lever, Levers, Machine, PreparedProject};
use regraft_search::{FaultyProject, Protocol, Sides, Space, Stream, Survey, Task, stream_for};
use regraft_subject::discover;
use regraft_subject::project::Tests;
use tempfile::TempDir;

/// `REGRAFT_TEST_PROGRAMS` asks for another number.
const PROGRAMS: usize = 8;
const CANDIDATES: usize = 60;

/// Among them are values that are equal and yet differ.
const NUMBERS: [&str; 9] = ["0", "1", "2", "-3", "True", "1.0", "0.0", "-0.0", "1000"];
const SEQUENCES: [&str; 6] = ["[]", "[1]", "[2, 0]", "(1, 2)", "''", "'ab'"];
const OPERANDS: [&str; 6] = ["a", "b", "1", "len(c)", "box.size", "abs(b)"];

/// A function's body, and the right and the wrong text for its `@`. `X` and `Y` are operands.
const BODIES: [[&str; 3]; 8] = [
    ["if X @ Y:\n        return c\n    return a", "<=", "<"],
    ["return X @ Y", "-", "+"],
    ["if @:\n        a = X * Y\n    return a, b", "not c", "c"],
    ["return [X for a in range(3) if a @ Y]", ">=", ">"],
    ["return @ if X != Y else c[1:]", "c[:]", "c"],
    ["box.size += @\n    return box.size, Y", "a", "b"],
    [
        "for item in c:\n        if item @ X:\n            return Y",
        "!=",
        "==",
    ],
    ["return (X @ Y) // b", "or", "and"],
];

const TESTS: &str = "\
import unittest, m, right
class Box:
    def __init__(self, size): self.size = size
def result(module, a, b, c):
    try: found = module.f(a, b, c, Box(b))
    except Exception as error: found = error
    return repr(found), found is c, c
class Test(unittest.TestCase):
";

/// A faulty program and tests that compare it with the right one.
fn write_subject(root: &TempDir, [body, right, wrong]: [&str; 3], stream: &mut Stream) {
    let [x, y] = [(); 2].map(|()| OPERANDS.choose(stream).unwrap());
    let body = body.replace('X', x).replace('Y', y);
    let source = |text| format!("def f(a, b, c, box):\n    {}\n", body.replace('@', text));
    let mut tests = TESTS.to_owned();
    for number in 0..8 {
        let [a, b] = [(); 2].map(|()| NUMBERS.choose(stream).unwrap());
        let inputs = format!("{a}, {b}, {}", SEQUENCES.choose(stream).unwrap());
        tests += &format!(
            "    def test_{number}(self): assert result(m, {inputs}) == result(right, {inputs})\n"
        );
    }
    for (name, text) in [
        ("m.py", source(wrong)),
        ("right.py", source(right)),
        ("test_m.py", tests),
    ] {
        std::fs::write(root.path().join(name), text).unwrap();
    }
}

#[test]
fn the_same_patches_are_plausible_and_searches_take_the_same_steps() {
    let programs =
        std::env::var("REGRAFT_TEST_PROGRAMS").map_or(PROGRAMS, |it| it.parse().unwrap());
    let with = Levers::FAST.without(Lever::DiskCache);
    let machines = [with, with.without(Lever::Equivalence)].map(|it| Machine::new(2, it).unwrap());
    let mut stream = stream_for("equivalence");
    let (mut plausible, mut inherited, mut executions) = (0, 0, [0; 2]);
    for body in BODIES.into_iter().cycle().take(programs) {
        let root = TempDir::new().unwrap();
        write_subject(&root, body, &mut stream);
        let mut project = discover(root.path(), &["m.py".into()], Some("python3"), &[]).unwrap();
        project.tests = Tests::Unittest(vec!["test_m".into()]);
        // Both engines get the one baseline.
        let measurements = Arc::default();
        let tasks = machines.each_ref().map(|machine| {
            let faulty = FaultyProject::new(
                PreparedProject::new(machine, project.clone()).unwrap(),
                None,
            );
            let (survey, level) = (
                Survey::quick(Some(30.0), 30.0, Vec::new()),
                Some(Level::Expression),
            );
            Task::open(
                faulty,
                Protocol {
                    survey,
                    level,
                    ..Protocol::default()
                },
                Arc::clone(&measurements),
            )
            .unwrap()
        });
        let program = Arc::new(tasks[0].program().clone());
        let weights = Weights::uniform(program.points().len());
        let space = Space::new(program.clone(), weights, &[], Sides::Both).unwrap();
        let patches =
            Vec::from_iter((0..CANDIDATES).map(|_| Patch::from_iter(space.draw(&mut stream))));

        let [on, off] = [0, 1].map(|at| {
            let task = tasks[at].with_space(space.clone());
            let engine = task.engine().unwrap();
            let verdicts = engine.judge_each(patches.iter().map(|it| it.apply(&program)), 1);
            let (found, _) = crate::search(&task, "tabu", &[], body[0], CANDIDATES / 4);
            executions[at] += engine.executions();
            (verdicts.unwrap(), found)
        });
        let source = String::from_utf8_lossy(&program.files()[0].bytes);
        assert_eq!(on.1, off.1, "{source}");
        for (patch, (on, off)) in patches.iter().zip(on.0.iter().zip(&off.0)) {
            let patch = patch.to_text(&program);
            assert_eq!(on.is_below(1), off.is_below(1), "{patch} in\n{source}");
            assert!(
                !on.is_contradicted_by(off) || off.decider() != Decider::Plain,
                "{patch}"
            );
            assert!(!on.was_overturned(), "{patch} in\n{source}");
            plausible += usize::from(on.is_below(1));
            inherited += usize::from(on.decider() == Decider::Lever(Lever::Equivalence));
        }
    }
    println!("{programs} programs: {plausible} plausible, {inherited} inherited, {executions:?}");
    assert!(plausible > 0 && inherited > programs && executions[0] < executions[1]);
}
