//! Batches of faults, from `regraft seed` to their report.

use std::collections::HashSet;

use regraft_core::patch::Patch;
use regraft_core::source::SourceFile;
use regraft_core::source::{PointOptions, Program, tree_identity};
use regraft_subject::Fault;
use serde_json::Value;

use crate::lab::{Lab, assert_contains, snapshot};

const SHAPES: &str = "\
def area(width, height):
    width = abs(width)
    size = width * height
    return size


def border(width, height):
    width = abs(width)
    total = 0
    for side in (width, height):
        total += 2 * side
    return total


def unused(width):
    return width + 1
";

const TESTS: &str = "\
import unittest
from shapes import area, border
class Test(unittest.TestCase):
    def test_area(self): self.assertEqual(area(-2, 3), 6)
    def test_no_area(self): self.assertEqual(area(0, 3), 0)
    def test_border(self): self.assertEqual(border(-2, 3), 10)
";

const SEED: &str = "seed tiny/subject.yaml --json";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("tiny/src/shapes.py", SHAPES);
    lab.write("tiny/src/test_shapes.py", TESTS);
    lab
}

fn faults(batch: &Value) -> &[Value] {
    batch["faults"].as_array().unwrap()
}

/// The fault fails the tests that it names, and each of its undos restores the subject.
/// Returns its syntax tree.
fn check(lab: &Lab, fault: &Value) -> String {
    let loaded = Fault::load(&lab.path(fault["path"].as_str().unwrap())).unwrap();
    let project = loaded.subject().prepare(None).unwrap();
    let faulty = loaded.apply(&project).unwrap().targets;
    lab.write("copy/test_shapes.py", TESTS);
    lab.write("copy/shapes.py", str::from_utf8(&faulty[0].bytes).unwrap());
    let mut python = lab.program("python3");
    let python = python
        .current_dir(lab.path("copy"))
        .args(["-B", "-m", "unittest"]);
    let said = String::from_utf8(python.output().unwrap().stderr).unwrap();
    for test in ["test_area", "test_no_area", "test_border"] {
        let fails = said.contains(&format!(": {test} "));
        assert_eq!(
            fails,
            fault["failing"].to_string().contains(test),
            "{fault}"
        );
    }
    for (level, patch) in fault["undo"].as_object().unwrap() {
        let program = Program::new(
            faulty.clone(),
            level.parse().unwrap(),
            PointOptions::default(),
        );
        let program = program.unwrap();
        let undone = Patch::parse(patch.as_str().unwrap(), &program)
            .unwrap()
            .apply(&program);
        let undone = SourceFile {
            bytes: undone.changed()[0].1.clone(),
            ..faulty[0].clone()
        };
        assert_eq!(
            tree_identity(&undone),
            tree_identity(&project.targets[0]),
            "{fault}"
        );
    }
    tree_identity(&faulty[0])
}

#[test]
fn a_batch_is_true_repeatable_and_ready_to_run_elsewhere() {
    let lab = lab();
    let batch = lab.json(&format!("{SEED} --count 5 --out tiny/batch --jobs 4"));
    let operators = faults(&batch).iter().map(|it| it["operator"].as_str());
    assert_eq!(HashSet::<_>::from_iter(operators).len(), 5);
    let trees = faults(&batch).iter().map(|it| check(&lab, it));
    assert_eq!(HashSet::<_>::from_iter(trees).len(), 5);
    assert_eq!(batch["sites"], 8);

    let written = snapshot(&lab.path("tiny/batch"));
    assert!((written.values()).all(|it| !String::from_utf8_lossy(it).contains("abs(width)")));
    lab.assert_refused(&format!("{SEED} --out tiny/batch"), "already holds");
    fs_err::remove_dir_all(lab.path("tiny/batch")).unwrap();
    lab.json(&format!(
        "{SEED} --count 5 --out tiny/batch --jobs 1 --engine plain"
    ));
    assert_eq!(snapshot(&lab.path("tiny/batch")), written);

    fs_err::rename(lab.path("tiny"), lab.path("moved")).unwrap();
    let matrix = lab.read("moved/batch/matrix.yaml");
    let matrix = matrix
        .replace("seeds: 5", "seeds: 1")
        .replace("budget: 500", "budget: 1");
    lab.write(
        "moved/batch/matrix.yaml",
        &matrix.replace("sample: 2", "sample: 0"),
    );
    lab.printed("run moved/batch/matrix.yaml --out out");
    let recorded = faults(&batch).iter().map(|it| {
        let lines = it["location"]["lines"].to_string().replace(['[', ']'], "");
        let failing = it["failing"].as_array().unwrap().len();
        format!(
            "{},{},shapes.py:{lines},{failing}",
            it["operator"], it["needs"]
        )
        .replace('"', "")
    });
    assert_eq!(
        lab.columns(
            "out/tables/faults.csv",
            "operator,needs,location,failing_tests"
        ),
        Vec::from_iter(recorded)
    );
    assert_eq!(
        lab.columns("out/tables/localisation.csv", "formula,faults")[0],
        "ochiai,5"
    );
    assert_eq!(
        lab.columns("out/tables/groups.csv", "property,faults")[0],
        "all,5"
    );

    lab.write("moved/src/shapes.py", &format!("\n{SHAPES}"));
    lab.assert_refused(
        "run moved/batch/matrix.yaml --out other",
        "has changed since",
    );
}

#[test]
fn a_batch_that_falls_short_says_why() {
    let lab = lab();
    // Only the two statements that have a twin can be put back.
    let (printed, said) = lab.exits(&format!("{SEED} --mix delete --plastic-surgery --out a"), 0);
    assert_contains(&said, "found only 2 of 20 faults in 8 covered statements");
    assert_contains(
        &said,
        "delete: kept 2 of 8 (6 undone by no single edit); no candidate is left",
    );
    let batch: Value = serde_json::from_str(&printed).unwrap();
    for fault in faults(&batch) {
        assert_eq!(fault["needs"], "ingredient");
        check(&lab, fault);
    }

    lab.write(
        "tiny/src/test_shapes.py",
        &TESTS.replace("self.assertEqual", "print"),
    );
    lab.write(
        "tiny/src/shapes.py",
        "def area(a, b):\n    return a, b\nborder = area\n",
    );
    let (_, said) = lab.exits(&format!("{SEED} --mix delete,move --out b"), 1);
    assert_contains(
        &said,
        "kept 0 of 2 (1 keeping tests from running, 1 failing no test)",
    );
    assert!(snapshot(&lab.path("b")).is_empty());
}

#[test]
fn a_failure_that_depends_on_the_hash_seed_is_no_fault() {
    let lab = lab();
    let shapes = "\
import os
def area(a, b):
    found = os.environ['PYTHONHASHSEED'] == '3'
    found = True
    return found
";
    let tests = "\
import unittest, shapes
class Test(unittest.TestCase):
    def test_area(self): assert shapes.area(1, 2)
";
    lab.write("tiny/src/shapes.py", shapes);
    lab.write("tiny/src/test_shapes.py", tests);
    let said = lab.messages(&format!("{SEED} --mix delete --out batch"));
    assert_contains(
        &said,
        "kept 1 of 3 (1 failing no test, 1 not failing repeatably)",
    );
}

#[test]
fn a_hand_written_fault_is_ranked_where_its_edit_is() {
    let lab = lab();
    lab.fault("easy", "line: 11, find: '2', replace: '3'");
    lab.matrix(&["seeds: 1", "budget: 1", "sample: 0"]);
    lab.printed("run m.yaml");
    // The five statements of `border` tie, of twelve in all.
    let names = "location,executable,ochiai_rank,ochiai_rank_min,ochiai_rank_max";
    assert_eq!(
        lab.columns("results/m/tables/faults.csv", names),
        ["shapes.py:11,12,3,1,5"]
    );
    let scores = lab.columns("results/m/tables/localisation.csv", "top_1,top_3,mean_exam");
    assert_eq!(scores[0], "0,1,0.25");
}
