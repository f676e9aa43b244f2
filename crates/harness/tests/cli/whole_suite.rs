//! A printed patch passes what the user runs, or with `--fix` leaves the rest as it was.

use crate::lab::assert_contains;
use crate::repair::project;

/// Deleting the third line mends `f`.
const SOURCE: &str = "def f():\n    x = 1\n    x = 0\n    return x\n";

#[test]
fn a_suite_that_fails_only_in_order_is_mended() {
    let source =
        "SEEN = []\ndef f():\n    SEEN.append(1)\n    return 1\ndef g(): return len(SEEN)\n";
    let lab = project(source, &["f() == 1", "g() == 0"]);
    assert_contains(
        &lab.printed("repair --level statement"),
        "-    SEEN.append(1)",
    );
}

#[test]
fn a_fix_that_needs_a_slow_earlier_test_is_found() {
    let source = "AGES = {}\ndef register(name):\n    AGES[name] = 18\n\
        def can_vote(name):\n    del name\n    return name in AGES\n";
    let early = "not (__import__('time').sleep(0.1) or register('ann') or 'bob' in AGES)";
    let lab = project(source, &[early, "can_vote('ann') is True"]);
    assert_contains(&lab.printed("repair --level statement"), "-    del name");
}

#[test]
fn a_patch_is_dropped_if_the_suite_fails_after_its_last_test() {
    let lab = project(SOURCE, &["f() == 1"]);
    let at_exit = "import atexit, os\natexit.register(lambda: f() and os._exit(7))\n";
    lab.write("test_m.py", &(lab.read("test_m.py") + at_exit));
    let (_, messages) = lab.exits("repair --level statement", 1);
    assert_contains(&messages, "-m unittest");
}

#[test]
fn a_patch_is_dropped_if_a_test_that_never_reaches_it_is_skipped() {
    // The shortcuts pass over the last test, and the command exits with 0.
    let checks = [
        "SEEN.append(f()) or SEEN == [1]",
        "not __import__('time').sleep(0.05)",
        "SEEN != [1] or self.skipTest('')",
    ];
    let lab = project(SOURCE, &checks);
    lab.write("test_m.py", &(lab.read("test_m.py") + "SEEN = []\n"));
    lab.exits("repair --level statement", 1);
}

#[test]
fn a_flaky_test_may_stay_flaky_but_not_get_worse() {
    let odd_seed = "int(__import__('os').environ['PYTHONHASHSEED']) % 2";
    let lab = project(SOURCE, &["f() == 1", odd_seed]);
    assert_contains(
        &lab.messages("repair --level statement"),
        "apart from 1 test",
    );
    let lab = project(SOURCE, &["f() == 1", &format!("{odd_seed} and not f()")]);
    let (_, messages) = lab.exits("repair --level statement", 1);
    assert_contains(&messages, "test_1 is flaky, and fails more often");
}

#[test]
fn a_search_that_began_on_a_flaky_failure_prints_nothing() {
    let odd_seed = "int(__import__('os').environ['PYTHONHASHSEED']) % 2";
    let lab = project(SOURCE, &[&format!("f() == 1 or {odd_seed}")]);
    let (diff, messages) = lab.exits("repair --level statement", 3);
    assert_contains(&messages, "1 failing and 0 passing");
    assert_contains(&messages, "test_0 is flaky");
    assert!(diff.is_empty() && !messages.contains("Found"), "{messages}");
}

#[test]
fn fix_leaves_other_failures_alone_and_their_errors_are_shown() {
    let source = format!("{SOURCE}def g():\n    return open('absent.txt')\n");
    let lab = project(&source, &["f() == 1", "g()", "f() < 2"]);
    let (_, messages) = lab.exits("repair --level statement", 1);
    assert_contains(&messages, "test_1\n    m.py:6: FileNotFoundError");
    lab.write("test_other.py", "import not_installed\n");
    let diff = lab.printed("repair --level statement --fix test_m.py::Test::test_0");
    assert_contains(&diff, "-    x = 0");
    lab.assert_refused("repair --fix test_0 test_2", "passes already");
    fs_err::remove_file(lab.path("test_other.py")).unwrap();
    lab.assert_refused("repair --fix test_9", "no test has that name");
}

#[test]
fn improve_is_held_to_the_same_check() {
    let source = "SEEN = []\ndef f():\n    SEEN.append('needed at exit')\n    return 1\n";
    let lab = project(source, &["f() == 1"]);
    let at_exit =
        "import atexit, os\natexit.register(lambda: globals().get('SEEN') or os._exit(7))\n";
    lab.write("test_m.py", &(lab.read("test_m.py") + at_exit));
    let improve = "improve --fitness size --operators delete --budget 10 --apply";
    assert_contains(&lab.exits(improve, 1).1, "-m unittest");
    assert_eq!(lab.read("m.py"), source);
}

#[test]
fn a_patch_may_not_make_a_passing_test_depend_on_the_hash_seed() {
    let seed = "__import__('os').environ['PYTHONHASHSEED']";
    // The first is a seed of the repeats, and the second that of the project's own command.
    for unlucky in [2, 4] {
        let lab = project(
            SOURCE,
            &["f() == 1", &format!("not f() or {seed} != '{unlucky}'")],
        );
        let (_, messages) = lab.exits("repair --level statement", 1);
        assert_contains(&messages, "test_1 does not pass with every hash seed");
    }
}

#[test]
fn a_command_that_fails_with_no_failing_test_is_reported() {
    let lab = project(SOURCE, &["f() == 0"]);
    lab.exits("repair", 3);
    let at_exit = "import atexit, os\n\
        atexit.register(lambda: (os.write(2, b'too little coverage'), os._exit(7)))\n";
    lab.write("test_m.py", &(lab.read("test_m.py") + at_exit));
    assert_contains(&lab.exits("repair", 2).1, "too little coverage");
}
