//! `regraft localise`

use serde_json::{Value, json};

use crate::lab::{Lab, assert_contains};

const SIGNS: &str = "\
def sign(number):
    if number < 0:
        return 1
    return 1
";

const TESTS: &str = "\
import unittest
from signs import sign
class Test(unittest.TestCase):
    def test_above(self): self.assertEqual(sign(2), 1)
    def test_below(self): self.assertEqual(sign(-2), -1)
";

#[test]
fn the_line_that_only_the_failing_test_runs_ranks_first() {
    let lab = Lab::empty();
    lab.write("signs.py", SIGNS);
    lab.write("test_signs.py", TESTS);
    let found = lab.json("localise --json");
    assert_eq!(found["failing"].as_array().unwrap().len(), 1);
    assert_contains(found["failing"][0].as_str().unwrap(), "test_below");
    let first = json!({"file": "signs.py", "line": 3, "score": 1.0, "rank": 1});
    assert_eq!(found["ranking"][0], first);
    assert_eq!(
        lab.printed("localise . --top 1 --formula jaccard"),
        "rank  score  line        source\n1     1.000  signs.py:3  return 1\n"
    );
}

#[test]
fn a_fault_is_ranked_by_the_lines_of_the_faulty_file() {
    let lab = Lab::new();
    let stray = r#"line: 2, insert_after: "    if height > 2:\n        size += 1""#;
    lab.fault("stray", stray);
    let found = lab.json("localise tiny/stray.yaml --json");
    assert_eq!(found["failing"], json!(["test_shapes.Test.test_oblong"]));
    assert_eq!(found["ranking"][0]["line"], 4);
    lab.assert_refused(
        "localise tiny/stray.yaml --target x.py",
        "leave out the targets",
    );
}

#[test]
fn a_project_whose_tests_pass_has_nothing_to_repair() {
    let (printed, message) = Lab::new().exits("localise tiny/src --json", 3);
    assert_contains(&message, "nothing to repair");
    assert_eq!(printed, "");
}

#[test]
fn a_traceback_breaks_ties_among_lines_and_among_functions() {
    let lab = Lab::empty();
    let source = "def one():\n    return 0\nclass A:\n    def two():\n        return 1 / one()\n";
    lab.write("m.py", source);
    let tests = "import m, unittest\nclass T(unittest.TestCase):\n    \
                 def test_a(self): pass\n    def test_b(self): m.A.two()\n";
    lab.write("test_m.py", tests);
    let found = lab.json("localise --functions --json");
    let ranking = found["ranking"].as_array().unwrap().iter();
    let ranks = Value::from_iter(ranking.map(|it| json!([it["function"], it["rank"]])));
    assert_eq!(ranks, json!([["A.two", 1], ["one", 2], ["<module>", 3]]));
    let ranking = &lab.json("localise --no-traceback --json")["ranking"];
    assert_eq!([&ranking[0]["rank"], &ranking[1]["rank"]], [2, 2]);
}

#[test]
fn mutants_tell_apart_the_lines_that_every_test_runs() {
    let source = "def f(a):\n    b = a * 2\n    if b > 4:\n        b = b + 0\n    \
                  if a >= 3:\n        return -b\n    return b\n";
    let lab = crate::repair::project(source, &["f(3) == 6", "f(2) == 4", "f(1) == 2"]);
    let first = |options: &str| {
        let found = lab.json(format!("localise --json {options}").trim());
        let ranking = found["ranking"].as_array().unwrap();
        let best = ranking
            .iter()
            .filter(|it| it["score"] == ranking[0]["score"]);
        Vec::from_iter(best.map(|it| it["line"].as_u64().unwrap()))
    };
    assert_eq!(first(""), [4, 6]);
    assert_eq!(first("--mutants switching"), [5]);
    for method in ["metallaxis", "muse"] {
        let lines = first(&format!("--mutants {method}"));
        assert!(lines.iter().all(|it| [5, 6].contains(it)), "{lines:?}");
    }
}
