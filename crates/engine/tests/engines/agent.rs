//! The agent's own paths, which differ between versions of Python and pytest.

use regraft_core::outcome::{Ending, TestStatus};
use regraft_engine::{Lever, Suite};

use crate::support::{Engines, FIX, MISS, Sample, UNBOUND};

fn takes_every_path(engines: &Engines, prefix: &str) {
    let id = |name| format!("{prefix}test_{name}");
    assert_eq!(engines.baseline.failing(), [id("double")]);
    assert_eq!(engines.baseline.passing(), [id("clamp"), id("zero")]);
    assert_eq!(engines.lines(&id("double")), [6, 7]);
    assert_eq!(engines.lines(&id("clamp")), [11, 13]);
    let at_import = engines.baseline.coverage().at_import.iter();
    assert!(at_import.map(|it| it.line).eq([1, 4, 10, 16]));

    engines.reject_by(Lever::Swap, &[MISS]);
    engines.reject_by(Lever::Fork, &[("LIMIT = 10", "LIMIT = 11")]);
    engines.reject_by(Lever::Skip, &[("len(items)", "0")]);
    engines.reject_by(Lever::UnboundName, &[UNBOUND]);
    engines.reject_as(Ending::ImportError, &[("LIMIT = 10", "1 / 0")]);
    engines.accept(&[FIX]);
}

#[test]
fn unittest_is_covered_forked_and_swapped() {
    takes_every_path(&Sample::of(&["basic"]).open(), "");
}

#[test]
fn pytest_is_covered_forked_and_swapped() {
    takes_every_path(&Sample::of(&["basic"]).pytest(&[]).open(), "test_m.py::");
}

#[test]
fn odd_ids_survive_and_skips_are_left_out() {
    let engines = Sample::of(&["basic", "ids"]).pytest(&[]).open();
    let failing = engines.baseline.failing();
    assert_eq!((failing.len(), engines.baseline.passing().len()), (7, 3));
    assert!(failing.contains(&"test_m.py::test_odd[a::b]".into()));
    let excluded = ["skipped", "xfail", "xpass"].map(|it| format!("test_m.py::test_{it}"));
    assert!(engines.baseline.excluded().keys().eq(&excluded));
    engines.reject_by(Lever::Swap, &[MISS]);
    let outcome = engines.fast.run(&engines.variant(&[FIX])).unwrap();
    assert!(outcome.passed(), "{outcome:?}");
    assert!(outcome.tests.iter().map(|it| &it.id).take(7).eq(&failing));
}

#[test]
fn only_the_files_of_selected_tests_are_imported() {
    let sample = Sample::of(&["basic"]).pytest(&[]);
    let other = "import m\nassert m.LIMIT == 10\ndef test_other(): pass\n";
    let sample = sample.with("test_other.py", other);
    let (baseline, bench) = (
        sample.baseline().unwrap(),
        sample.bench(2, crate::support::fast()),
    );
    let suite = Suite::select(&bench, &baseline, &baseline.failing(), &sample.limits).unwrap();
    assert_eq!((suite.failing(), suite.passing()), (1, 0));
    let engines = Engines::new(sample, baseline, &suite);
    let outcome = engines
        .plain
        .run(&engines.variant(&[FIX, ("= 10", "= 11")]));
    assert!(
        outcome
            .as_ref()
            .is_ok_and(|it| it.passed() && it.message.is_empty())
    );
    engines.reject_by(Lever::Swap, &[MISS]);
}

fn counts_subtests_and_shared_fixtures(engines: &Engines) {
    assert_eq!(engines.baseline.failing().len(), 1);
    assert_eq!(engines.baseline.passing().len(), 1);
    assert_eq!(engines.baseline.excluded().len(), 2);
    engines.reject_by(Lever::Swap, &[MISS]);
    engines.accept(&[FIX]);
    let set_up = ("return value", "raise ValueError");
    let (class_teardown, module_teardown) = (("return LIMIT", "return 0"), ("len(items)", "1"));
    for broken in [set_up, class_teardown, module_teardown] {
        engines.reject(&[FIX, broken]);
    }
    let skipping = "0 if number == 0 else exec('import unittest; raise unittest.SkipTest')";
    engines.reject(&[("number * 3", skipping)]);
}

#[test]
fn unittest_counts_subtests_and_shared_fixtures() {
    let sample = Sample::of(&["basic", "classes"]).unittest(&["test_m"]);
    counts_subtests_and_shared_fixtures(&sample.open());
}

#[test]
fn pytest_counts_subtests_and_shared_fixtures() {
    counts_subtests_and_shared_fixtures(&Sample::of(&["basic", "classes"]).pytest(&[]).open());
}

#[test]
fn a_subtest_that_the_tests_skip_leaves_the_verdict_to_the_others() {
    let check = "self.assertEqual(m.double(number), 2 * number)";
    let skipping = format!("number or self.skipTest('zero'); {check}");
    let sample = Sample::of(&["basic", "classes"]).unittest(&["test_m"]);
    let engines = sample.replacing("test_m.py", (check, &skipping)).open();
    engines.accept(&[FIX]);
}

#[test]
fn leaving_or_skipping_is_no_repair() {
    for sample in [
        Sample::of(&["hostile"]),
        Sample::of(&["hostile"]).pytest(&[]),
    ] {
        let engines = sample.open();
        for (code, status) in [
            ("sys.exit(0)", TestStatus::Failed),
            ("os._exit(0)", TestStatus::Crashed),
            ("raise KeyboardInterrupt", TestStatus::Crashed),
            ("raise unittest.SkipTest", TestStatus::Skipped),
        ] {
            let edits = [("return \"wrong\"", code)];
            engines.reject(&edits);
            let outcome = engines.plain.run(&engines.variant(&edits)).unwrap();
            assert_eq!(outcome.tests[1].status, status, "{code}");
        }
        for code in ["sys.exit(0)", "os._exit(0)", "raise unittest.SkipTest"] {
            engines.reject(&[("import time", code)]);
        }
    }
}

#[test]
fn a_test_that_reads_the_source_sees_every_edit() {
    for read in [
        "open(m.__file__).read()",
        "pathlib.Path(m.__file__).read_text()",
        "inspect.getsource(m)",
        "m.__loader__.get_source('m')",
        "subprocess.getoutput('cat m.py')",
    ] {
        let test = format!(
            "import inspect, pathlib, subprocess, m\ndef test_text(): assert 'Double' in {read}\n"
        );
        let engines = Sample::of(&["basic"]).with("test_m.py", test).open();
        engines.accept(&[("# Twice", "# Double")]);
    }
}

#[test]
fn a_target_that_holds_an_inherited_test_is_known() {
    let base = "class Checks:\n    def test_inherited(self): pass\n";
    let tests = "import unittest, checks, m\nclass Test(checks.Checks, unittest.TestCase):\n    \
        @m.wrap\n    def test_double(self): assert m.double(1) == 2\n";
    let wrap = "def wrap(test):\n    return lambda self: test(self)\ndef test_double(): pass\n";
    let sample = || {
        let sample = Sample::of(&["basic"]).appending("m.py", wrap);
        (sample.with("checks.py", base).with("test_m.py", tests)).targets(&["m.py", "checks.py"])
    };
    for sample in [sample().unittest(&["test_m"]), sample().pytest(&[])] {
        assert!(sample.baseline().unwrap().test_holders().iter().eq(&[1]));
    }
}

#[test]
fn ids_do_not_depend_on_where_the_project_lies() {
    let test = "import pytest\n@pytest.mark.parametrize('path', [__file__])\n\
        def test_path(path): pass\n";
    let sample = Sample::of(&["basic"]).with("test_path.py", test);
    // Settings above the root move pytest's rootdir there, as this option does.
    let sample = sample.pytest(&["--rootdir=.."]);
    let name = sample.project.root.file_name().unwrap().to_owned();
    let with_path = format!(
        "test_path.py::test_path[<copy>/copy/{}/test_path.py]",
        name.display()
    );
    let engines = sample.open();
    assert_eq!(engines.baseline.failing(), ["test_m.py::test_double"]);
    assert_eq!(engines.baseline.passing()[2], with_path);
    engines.reject_by(Lever::Swap, &[MISS]);
}
