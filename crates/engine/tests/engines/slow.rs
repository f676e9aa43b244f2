//! Tests that are slow, or become so when they are mended, and tests that run away.
//!
//! The other rules of second turns are tested against a fake runner, in the engine itself.

use regraft_core::outcome::Ending;
use regraft_engine::QuickSurvey;

use crate::support::{Sample, fast, quick};

const JOB: &str = "\
import time
def export(rows):
    while not 'endless': time.sleep(0.01)
    if 'too soon': return 0
    time.sleep(0.8)
    return len(rows)
";

fn job(tests: &str) -> Sample {
    let tests = format!("import m\n{tests}def test_export(): assert m.export([1]) == 1\n");
    let mut sample = Sample::of(&[]).with("m.py", JOB).with("test_m.py", tests);
    sample.limits.test_timeout_floor = 0.4;
    sample
}

#[test]
fn a_fix_may_make_tests_slower() {
    let fix = [("'too soon'", "0")];
    let engines = job("").open();
    engines.accept(&fix);
}

#[test]
fn a_loop_that_holds_up_every_test_gets_no_more_time() {
    let engines = job("def test_empty(): assert m.export([]) == 0\n").open();
    let (fast, plain) = engines.reject(&[("not 'endless'", "1")]);
    for verdict in [fast, plain] {
        assert_eq!(verdict.ending(), Ending::Timeout);
        // This is the run's own time, which ends at the limit that it was given.
        assert!(verdict.seconds() < 4.0, "{verdict:?}");
    }
}

#[test]
fn a_slow_test_is_told_from_one_that_hangs() {
    let tests = "import time\ndef test_slow(): time.sleep(0.8)\n\
        def test_hangs(): m.spin()\ndef test_hangs_too(): m.spin()\n";
    let sample = job(tests).appending("m.py", "def spin():\n    while 1: time.sleep(0.01)\n");
    let survey = QuickSurvey {
        hang_timeout: 0.3,
        longest_wait: 600.0,
        to_fix: &[],
    };
    let baseline = survey.measure(&sample.bench(2, fast())).unwrap();
    assert_eq!(baseline.passing(), ["test_slow"]);
    assert_eq!(baseline.hanging(), ["test_hangs", "test_hangs_too"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_test_that_runs_out_of_memory_keeps_its_coverage() {
    let source = "def grow():\n    found = []\n    while 1:\n        found.append([1] * 1000)\n";
    let tests =
        "import m\ndef test_before(): pass\ndef test_grow(): m.grow()\ndef test_after(): pass\n";
    let mut sample = Sample::of(&[])
        .with("m.py", source)
        .with("test_m.py", tests);
    sample.project.limits.memory_mb = 100;
    let baseline = quick(&sample.bench(2, fast()), 30.0).unwrap();
    assert_eq!(baseline.failing(), ["test_grow"]);
    assert_eq!(baseline.passing().len(), 2);
    assert!(
        baseline.coverage().tests["test_grow"]
            .iter()
            .any(|it| it.line == 4)
    );
}

#[test]
fn slow_tests_that_share_a_loop_do_not_hang() {
    let source = "import time\ndef wait(seconds):\n    end = time.time() + seconds\n    \
        while time.time() < end: time.sleep(0.01)\n";
    let tests = "import m\ndef test_long(): m.wait(1.1)\ndef test_short(): m.wait(0.7)\n\
        def test_endless(): m.wait(1e6)\n";
    let sample = Sample::of(&[])
        .with("m.py", source)
        .with("test_m.py", tests);
    let survey = QuickSurvey {
        hang_timeout: 0.9,
        longest_wait: 600.0,
        to_fix: &[],
    };
    let baseline = survey.measure(&sample.bench(2, fast())).unwrap();
    assert_eq!(baseline.passing(), ["test_long", "test_short"]);
    assert_eq!(baseline.hanging(), ["test_endless"]);
}
