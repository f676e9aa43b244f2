//! Tests behave under the agent as under the user's own command. `scripts/test-interpreters` runs
//! these on several versions.

use std::process::Command;

use regraft_core::outcome::Ending;
use regraft_engine::{Lever, Suite};

use crate::support::{Engines, FIX, MISS, Sample, fast, quick};

/// Both engines on the baseline of `repair`, which repeats slow tests less often.
pub(crate) fn open_quickly(sample: Sample) -> Engines {
    let baseline = quick(&sample.bench(2, fast()), 60.0).unwrap();
    let suite = Suite::whole(&baseline, &sample.limits);
    Engines::new(sample, baseline, &suite)
}

#[test]
fn children_that_start_afresh_are_covered_and_edited() {
    let sample = || Sample::of(&["basic", "children"]);
    for sample in [sample(), sample().pytest(&[])] {
        let engines = open_quickly(sample);
        assert_eq!(engines.bound(), 3);
        for test in engines.baseline.failing() {
            assert!(engines.lines(&test).contains(&6), "{test}");
        }
        let outcome = engines.plain.run(&engines.variant(&[FIX])).unwrap();
        assert!(outcome.passed(), "{outcome:?}");
    }
}

#[test]
fn the_process_looks_as_under_the_users_command() {
    let test = "import __main__, resource, sys\ndef test_look():\n    \
        ours = [it for it in [*sys.modules, *sys.path] if it.endswith(('_agent', '/agent'))]\n    \
        look = (__main__.__spec__.name, __main__.__file__, sys.argv, hasattr(resource, 'OWN'), ours)\n    \
        sys.__stderr__.write('\\nLOOK %r\\n' % (look,))\n";
    let sample = || Sample::of(&["basic"]).appending("test_m.py", test);
    let look = |output: &[u8]| {
        let text = String::from_utf8_lossy(output);
        let line = text.lines().find(|line| line.starts_with("LOOK"));
        line.unwrap_or_else(|| panic!("{text}")).to_owned()
    };
    for sample in [sample(), sample().pytest(&["-s"])] {
        // The agent imports a module of this name too, unless it is built in.
        let sample = sample.with("resource.py", "OWN = 1\n");
        let words = sample.project.test_command();
        let mut command = Command::new(&words[0]);
        let own = command.args(&words[1..]).current_dir(sample.path(""));
        let own = own.output().unwrap();
        let engines = sample.open();
        let outcome = engines.plain.run(&engines.variant(&[FIX])).unwrap();
        assert_eq!(look(&outcome.output), look(&own.stderr));
    }
}

#[test]
fn a_frozen_clock_does_not_keep_a_loop_running() {
    // As freezegun does, in every module that has imported the function.
    let freeze = "import sys, time\nreal = (time.time, time.monotonic, time.perf_counter)\n\
        def test_freeze():\n    for module in list(sys.modules.values()):\n        \
        for name, value in list(getattr(module, '__dict__', {}).items()):\n            \
        if any(value is it for it in real): setattr(module, name, lambda: 1.5e9)\n";
    let mut sample = Sample::of(&["basic"]).appending("test_m.py", freeze);
    sample = sample.appending("test_m.py", "def test_last(): m.unused([])\n");
    sample.limits.test_timeout_floor = 1.0;
    let engines = sample.open();
    assert!(engines.plain.suite().seconds() < 60.0);
    let outcome = engines.plain.run(&engines.variant(&[FIX])).unwrap();
    assert!(outcome.tests.iter().all(|test| test.seconds > 0.0));
    engines.reject_as(Ending::Timeout, &[("result = number * 3", "while 1: pass")]);
}

#[test]
fn pytest_may_do_without_its_cache() {
    let args = ["-p", "no:cacheprovider", "-W", "error"];
    let engines = open_quickly(Sample::of(&["basic"]).pytest(&args));
    engines.reject_by(Lever::Swap, &[MISS]);
    engines.accept(&[FIX]);
}

#[test]
fn a_session_that_fails_after_its_last_test_is_a_failure() {
    let hook = "import m\ndef pytest_sessionfinish(session):\n    \
        if m.unused([1]) != 2: session.exitstatus = 1\n";
    let sample = Sample::of(&["basic"]).replacing("m.py", FIX);
    let engines = open_quickly(sample.with("conftest.py", hook).pytest(&[]));
    assert_eq!(engines.baseline.failing(), ["(ending the session)"]);
    assert_eq!(engines.lines("(ending the session)"), [17]);
    engines.reject(&[("len(items)", "0")]);
    engines.reject(&[("len(items)", "1 / 0")]);
    engines.accept(&[("len(items)", "2")]);
}

#[test]
fn a_failure_says_where_it_was_raised() {
    let engines = open_quickly(Sample::of(&["basic"]).pytest(&[]));
    for (edit, error, place) in [
        (MISS.1, "AssertionError: ", "test_m.py:9"),
        (
            "__import__('json').loads('')",
            "JSONDecodeError: ",
            "m.py:6",
        ),
    ] {
        let outcome = engines.plain.run(&engines.variant(&[(MISS.0, edit)]));
        let outcome = outcome.unwrap();
        let failure = outcome.failures().next().unwrap();
        assert!(failure.error.starts_with(error), "{failure:?}");
        assert_eq!(failure.raised_at, place);
    }
}

#[test]
fn the_error_of_a_test_case_is_known_under_pytest() {
    let case =
        "import unittest, m\nclass Case(unittest.TestCase):\n    def test_it(self): m.double(1)\n";
    let sample = Sample::of(&["basic"]).appending("test_m.py", case);
    let engines = open_quickly(sample.pytest(&[]));
    let variant = engines.variant(&[(MISS.0, "absent")]);
    for engine in [&engines.plain, &engines.fast] {
        let outcome = engine.run(&variant).unwrap();
        let failure = outcome.failures().find(|it| it.id.ends_with("test_it"));
        let failure = failure.unwrap();
        assert!(failure.error.starts_with("NameError: "), "{failure:?}");
        assert_eq!(failure.raised_at, "m.py:6");
    }
}
