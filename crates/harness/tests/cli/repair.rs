//! `regraft repair`

use serde_json::{Value, json};

use crate::lab::{Lab, SUBJECT, assert_contains, snapshot, texts};

/// Its third line should come before its second.
const MISPLACED: &str = "\
def total(prices):
    count = len(prices)
    prices = prices[1:]
    return sum(prices) + count
";

/// A module `m.py`, and a unittest test for each expression, which must be true.
pub(crate) fn project(source: &str, checks: &[&str]) -> Lab {
    let lab = Lab::empty();
    lab.write("m.py", source);
    let mut tests = "import unittest\nfrom m import *\nclass Test(unittest.TestCase):\n".to_owned();
    for (number, check) in checks.iter().enumerate() {
        tests += &format!("    def test_{number}(self): assert {check}\n");
    }
    lab.write("test_m.py", &tests);
    lab
}

fn families(patch: &Value) -> Vec<&str> {
    let edits = patch["edits"].as_array().unwrap().iter();
    edits.map(|edit| edit["family"].as_str().unwrap()).collect()
}

#[test]
fn the_diff_keeps_the_files_style_and_the_project_is_untouched() {
    let lab = project(&MISPLACED.replace('\n', "\r\n"), &["total([9, 2]) == 3"]);
    let before = snapshot(&lab.path(""));
    let (diff, messages) = lab.exits("repair --level statement", 0);
    assert_contains(&messages, "passes the whole suite");
    assert_eq!(snapshot(&lab.path("")), before);
    lab.write("fix.diff", &diff);
    for tool in [
        "git apply --check fix.diff",
        "patch --binary -p1 -i fix.diff",
    ] {
        let (program, args) = tool.split_once(' ').unwrap();
        let output = lab.program(program).args(args.split(' ')).output().unwrap();
        assert!(output.status.success(), "{tool}: {output:?}");
    }
    let mended = "def total(prices):\r\n    prices = prices[1:]\r\n    count = len(prices)\r\n";
    assert!(lab.read("m.py").starts_with(mended), "{diff}");
}

#[test]
fn two_faults_are_mended_together_and_applied() {
    let source = "def f(x):\n    y = x\n    x = 0\n    return x + y\n\
                  def g(x):\n    y = x\n    y = 1\n    return x * y\n";
    let lab = project(source, &["f(2) == 4", "g(3) == 9"]);
    let found = lab.json("repair --level statement --apply --min-confidence 0 --json");
    assert_eq!(families(&found["patches"][0]).len(), 2);
    let [first, last] = ["first_candidate_seconds", "seconds"].map(|it| found[it].as_f64());
    assert!(Some(0.0) < first && first < last, "{found:#}");
    assert_contains(&lab.exits("repair", 3).1, "nothing to repair");
}

#[test]
fn patches_come_by_confidence_and_name_their_signs() {
    let source = "def f(x):\n    if x > 5 and x:\n        x = abs(x)\n    return x\n";
    let lab = project(source, &["f(9) == 9", "f(-7) == 7"]);
    let found = lab.json("repair --all --json");
    let patches = found["patches"].as_array().unwrap();
    let confidences = patches.iter().map(|it| it["confidence"].as_f64());
    assert!(confidences.rev().is_sorted(), "{found:#}");
    let with = |key: &str, reason: &str| {
        let patch = patches
            .iter()
            .find(|it| it[key] == true || it[key].as_u64() > Some(0));
        assert_contains(&patch.unwrap()["reasons"].to_string(), reason);
    };
    with("drops_behaviour", "removes behaviour");
    with("changed_tests", "changes the lines run by");
}

#[test]
fn a_src_layout_needs_no_configuration() {
    let lab = Lab::empty();
    for folder in ["src", "build/lib"] {
        let source = "def is_adult(age):\n    if age > 18: return True\n";
        lab.write(&format!("{folder}/club/__init__.py"), source);
    }
    let tests = "import club, unittest\nclass T(unittest.TestCase):\n    def test(self):\n        \
                 assert club.is_adult(18) and club.is_adult(19) and not club.is_adult(17.5)\n";
    lab.write("tests/test_club.py", tests);
    let diff = lab.printed("repair");
    assert!(diff.starts_with("--- a/src/club/__init__.py\n"), "{diff}");
    assert_contains(&diff, "+    if age >= 18: return True\n");
}

#[test]
fn the_helpers_of_the_tests_are_not_edited() {
    let lab = project("def f():\n    a = 5\n    return a\n", &[]);
    lab.write("checks.py", "def same(a, b):\n    assert a == b\n");
    lab.write(
        "shop/testing/__init__.py",
        "def tidy(a, b):\n    return a\n",
    );
    let tests = "import m, unittest\nfrom checks import same\nfrom shop.testing import tidy\n\
                 class T(unittest.TestCase):\n    def test(self):\n        \
                 same(tidy(m.f(), 6), 6)\n";
    lab.write("test_m.py", tests);
    let diffs = lab.printed("repair --all");
    let files = Vec::from_iter(diffs.lines().filter(|it| it.starts_with("+++")));
    assert!(files.iter().all(|it| *it == "+++ b/m.py"), "{diffs}");
    assert_contains(&diffs, "+    a = 6\n");
    assert_contains(&lab.printed("repair --target shop"), "+    return b\n");
}

#[test]
fn a_patch_is_dropped_if_a_test_that_was_skipped_fails_with_it() {
    let lab = project(
        "def f():\n    x = 1\n    x = 0\n    return x\n",
        &["f() == 1"],
    );
    let skipped = "    @unittest.skipUnless(f(), '')\n    def test_later(self): assert 0\n";
    lab.write("test_m.py", &(lab.read("test_m.py") + skipped));
    let (_, messages) = lab.exits("repair --level statement", 1);
    assert_contains(&messages, "test_later fails in the whole suite");
}

#[test]
fn an_endless_loop_with_no_passing_test_is_mended() {
    let source = "def f(n):\n    while n > 0:\n        pass\n    n -= 1\n    return n\n";
    let lab = project(source, &["f(3) <= 0", "f(4) <= 0"]);
    let (diff, messages) = lab.exits("repair --level statement --test-timeout 0.5", 0);
    assert_contains(&messages, "does not end");
    assert_contains(&diff, "+        n -= 1");
}

#[test]
fn a_test_may_be_slow_once_it_is_mended() {
    let source = "def f():\n    import time\n    return 0\n    time.sleep(0.4)\n    return 1\n";
    let lab = project(
        source,
        &["(t := __import__('time').time)() + 0.3 < (f(), t())[1]"],
    );
    lab.exits("repair --level statement", 0);
}

#[test]
fn a_fault_at_import_is_mended_for_the_tests_that_it_hid() {
    let lab = project("A = 1\nB = C + 1\nC = A + 1\n", &["B == 3", "C == 2"]);
    let found = lab.json("repair --level statement --json");
    assert_eq!(found["failing"].as_array().unwrap().len(), 2);
    assert_eq!(families(&found["patches"][0]), ["move"]);

    let lab = project("A = 1\n=======\nB = 2\n", &["A + B == 3"]);
    assert_contains(&lab.printed("repair --level line"), "\n-=======\n B");
}

#[test]
fn what_no_edit_can_mend_is_refused_with_its_cause() {
    let lab = project("import not_installed\n", &["True"]);
    lab.assert_refused("repair", "not_installed");
    lab.write("test_m.py", "");
    lab.assert_refused("repair", "no test was found");
    lab.assert_refused("repair --target test_m.py", "never edited");
    lab.assert_refused("repair --max-time 0", "seconds");
}

#[test]
fn tests_in_a_target_are_never_edited() {
    let lab = Lab::empty();
    let source = "def f():\n    '''\n    >>> f()\n    2\n    '''\n    return 1\n\
                  def g():\n    '''\n    >>> 1\n    1\n    '''\n";
    lab.write("m.py", source);
    let tests = "import doctest, m\ndef load_tests(*_): return doctest.DocTestSuite(m)\n";
    lab.write("test_m.py", tests);
    let (printed, _) = lab.exits("repair --level statement,line", 1);
    assert_eq!(printed, "");

    let check =
        "import unittest\nclass T(unittest.TestCase):\n    def test(self):\n        assert 0\n";
    lab.write("checks.py", check);
    lab.assert_refused("repair --target checks.py -- checks", "holds tests");
}

#[test]
fn without_a_patch_it_says_what_it_tried_and_where_to_look() {
    let lab = project("def f():\n    a = 1\n    return a / 0\n", &["f() == 'x'"]);
    let (printed, messages) = lab.exits("repair --level statement --json", 1);
    assert_contains(&messages, "exhausted");
    assert_contains(&messages, " delete");
    assert_contains(&messages, "m.py:3  return a / 0");
    let found: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        (&found["patches"], &found["suspects"][0]["line"]),
        (&json!([]), &json!(3))
    );
}

#[test]
fn the_time_limit_ends_even_the_baseline() {
    let lab = project("import time\ntime.sleep(1000)\n", &["True"]);
    assert_contains(&lab.exits("repair --max-time 1", 1).1, "time ran out");
    assert_eq!(snapshot(&lab.tmp()), Default::default());
}

#[cfg(target_os = "linux")]
#[test]
fn the_time_limit_ends_a_download_and_its_tool() {
    use crate::interruption::{processes, wait_until};

    let lab = Lab::empty();
    let source = format!("source: {{git: shapes.git, rev: {}}}", "a".repeat(40));
    lab.write("s.yaml", &SUBJECT.replace("source: {path: src}", &source));
    lab.write_executable("bin/git", "#!/bin/sh\n: >\"$0.ran\"\nexec sleep 200\n");
    let path = std::env::var("PATH").unwrap();
    let path = format!("{}:{path}", lab.path("bin").display());
    let mut repair = lab.command("repair s.yaml --max-time 5 --json");
    let (printed, messages) = texts(repair.env("PATH", path).output().unwrap(), 1);
    assert_contains(&messages, "being prepared");
    let found: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(found["end"], "out_of_time");
    assert!(lab.path("bin/git.ran").exists());
    wait_until("the tool to end", || processes(&lab).is_empty());
}

#[test]
fn all_patches_are_at_most_twenty() {
    let lab = project("def f(a, b, c):\n    return a - b\n", &["f(2, 2, 3)"]);
    let found = lab.json("repair --all --json");
    assert_eq!(found["patches"].as_array().unwrap().len(), 20);
    assert_eq!(found["end"], "settled");
}

#[test]
fn the_exception_that_a_test_expects_is_an_ingredient() {
    let source = "class Refused(Exception):\n    pass\n\
        def f():\n    error = ValueError('no')\n    raise error\n";
    let lab = project(source, &["not self.assertRaises(Refused, f)"]);
    let found = lab.json("repair --level expression --json").to_string();
    assert_contains(&found, "error = Refused('no')");
}

#[test]
fn an_algorithm_can_take_the_place_of_the_ordered_search() {
    let lab = project(MISPLACED, &["total([9, 2]) == 3"]);
    let found = lab.json("repair --algorithm tabu --level statement --json");
    assert_eq!(families(&found["patches"][0]), ["tabu"]);
}

#[test]
fn exhaustive_stops_at_a_repair() {
    let lab = project(MISPLACED, &["total([9, 2]) == 3"]);
    let found = lab.json("repair --algorithm exhaustive --json");
    assert_eq!(
        (&found["end"], &found["patches"][0]["edits"][0]["family"]),
        (&"settled".into(), &"exhaustive".into())
    );
}

#[test]
fn an_algorithm_takes_parameters_and_the_ordered_search_none() {
    let lab = project(MISPLACED, &["total([9, 2]) == 3"]);
    let found = lab.json("repair --algorithm genetic --population 8 --level statement --json");
    assert_eq!(families(&found["patches"][0]), ["genetic"]);
    lab.assert_refused(
        "repair --algorithm genetic --population 1",
        "`population` must be from 2",
    );
    lab.assert_refused("repair --population 8", "give --algorithm");
}

#[test]
fn tests_that_one_discovery_would_miss_are_not_dropped() {
    let lab = project("def f(): return 1\n", &["f() == 2"]);
    lab.write("more/test_more.py", &lab.read("test_m.py"));
    let mut venv = lab.program("python3");
    let venv = venv.args(["-m", "venv", "--without-pip", ".venv"]);
    assert!(venv.status().unwrap().success());
    lab.assert_refused("repair --python .venv/bin/python", "needs pytest");
}
