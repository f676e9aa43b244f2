//! The search of `repair`, as a row of an experiment has it.

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointOptions};
use regraft_engine::{Lever, Levers};
use regraft_localise::Weighting;
use regraft_search::{End, Protocol};

use crate::{HOPELESS, Subject, search};

const TESTS: &str = "\
import unittest
import m
class Test(unittest.TestCase):
    def test_f(self): self.assertEqual([m.f(x) for x in (1, 2, 3)], [True, True, False])
    def test_g(self): self.assertEqual([m.g(3, 4), m.g(2, 9)], [7, 11])
    def test_h(self): self.assertEqual(m.h(), 1)
";

/// No single edit mends both `f` and `g`.
const TWO_PLACES: &str = "\
def f(x):
    return x < 2
def g(a, b):
    c = a + b
    c = 0
    return c
def h():
    return 1
";

fn protocol(level: Level) -> Protocol {
    let mut protocol = Protocol {
        level: Some(level),
        ..Protocol::default()
    };
    protocol.localisation.weights = Weighting::Suspects;
    protocol
}

fn fast(protocol: Protocol, source: &str, tests: &str) -> Subject {
    Subject::under(
        protocol,
        source,
        tests,
        2,
        Levers::FAST.without(Lever::DiskCache),
    )
}

#[test]
fn it_builds_on_a_partial_fix_by_the_same_path_on_either_engine() {
    let fast = fast(protocol(Level::All), TWO_PLACES, TESTS);
    let plain = Subject::under(protocol(Level::All), TWO_PLACES, TESTS, 1, Levers::PLAIN);
    let [(found, log), on_plain] = [&fast, &plain].map(|subject| {
        let (found, log) = search(&subject.task, "best_first", &[], "0", 400);
        (found, Vec::from_iter(log.into_iter().map(|it| it.patch)))
    });
    assert_eq!((&found, &log), (&on_plain.0, &on_plain.1));
    assert_eq!(
        Vec::from_iter(found.steps.iter().map(|it| it.failing)),
        [1, 0]
    );
    let repair = found.steps.last().unwrap();
    assert_eq!((found.end, repair.evaluation), (End::Repaired, log.len()));
    let text = &repair
        .patch
        .apply(&fast.program)
        .files(fast.program.files())[0]
        .bytes;
    let text = String::from_utf8_lossy(text).into_owned();
    let mended = |test| TWO_PLACES.replace("x < 2", test).replace("    c = 0\n", "");
    assert!(["x <= 2", "x < 3"].map(mended).contains(&text), "{text}");
    for patch in log {
        let read = Patch::parse(&patch.to_text(&fast.program), &fast.program);
        assert_eq!(read.unwrap(), patch);
    }
}

#[test]
fn it_keeps_to_its_level_and_budget() {
    for level in [Level::Line, Level::Statement] {
        let subject = fast(protocol(level), HOPELESS, crate::TESTS);
        let (found, log) = search(&subject.task, "best_first", &[], "0", 1000);
        assert_eq!(found.end, End::Exhausted, "{level}");
        let mut edits = log.iter().flat_map(|it| it.patch.edits());
        assert!(log.len() > 2 && edits.all(|it| it.level(&subject.program) == level));
        let (found, log) = search(&subject.task, "best_first", &[], "0", 2);
        assert_eq!((found.end, log.len()), (End::Budget, 2));
    }
}

#[test]
fn it_leaves_handlers_alone_if_they_are_no_points() {
    let source = "b = 1\ntry:\n    a = 1\n    1 / 0\nexcept Exception:\n    a = 2\n";
    let points = PointOptions::default().with_except_bodies(false);
    let subject = fast(
        Protocol {
            points,
            ..protocol(Level::Statement)
        },
        source,
        crate::TESTS,
    );
    let (found, log) = search(&subject.task, "best_first", &[], "0", 200);
    assert_eq!(found.end, End::Repaired);
    let repair = log.last().unwrap().patch.apply(&subject.program);
    assert!(String::from_utf8_lossy(&repair.changed()[0].1).contains("a = 2"));
}

#[test]
fn the_ranker_orders_the_edits() {
    let subject = fast(protocol(Level::All), TWO_PLACES, TESTS);
    let [likeliest, any] = ["likelihood", "uniform"].map(|ranker| {
        let (_, log) = search(&subject.task, "best_first", &[("ranker", ranker)], "0", 6);
        Vec::from_iter(log.into_iter().map(|it| it.patch))
    });
    assert_ne!(likeliest, any);
}
