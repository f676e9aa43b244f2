//! Each refusal names its cause, and comes before any trial, even of the faults that are sound.

use crate::lab::{Lab, SUBJECT};

#[track_caller]
fn assert_refused(lab: &Lab, lines: &[&str], cause: &str) {
    lab.matrix(lines);
    lab.assert_refused("run m.yaml", cause);
    assert!(lab.stored("results/m").is_empty());
}

#[test]
fn a_bad_matrix_is_refused_with_its_place() {
    let lab = Lab::new();
    lab.assert_refused("run absent.yaml", "absent.yaml");
    assert_refused(&lab, &["budget: many"], "m.yaml:1");
    assert_refused(&lab, &["levles: [line]"], "`levels`");
    assert_refused(&lab, &["faults: [tiny/bug-*.yaml]"], "no file matches");
    assert!(!lab.path("results").exists());
}

#[test]
fn a_missing_interpreter_is_refused_wherever_it_is_named() {
    let lab = Lab::new();
    lab.assert_refused("run m.yaml --python python0.1", "python0.1");
    assert_refused(&lab, &["python: python0.2"], "python0.2");
    lab.write("tiny/subject.yaml", &format!("{SUBJECT}python: python0.3"));
    assert_refused(&lab, &[], "python0.3");
}

#[test]
fn a_fault_that_does_not_apply_or_fails_no_test_is_refused() {
    let lab = Lab::new();
    let faults = ["faults: [tiny/easy.yaml, tiny/bad.yaml]"];
    for (edit, cause) in [
        ("line: 9, delete: true", "bad.yaml:2"),
        ("line: 2, find: depth, replace: x", "depth"),
        ("line: 2, repeat: true", "tiny/bad: no test fails"),
    ] {
        lab.fault("bad", edit);
        assert_refused(&lab, &faults, cause);
    }
    lab.fault("bad", "line: 3, replace: '    return 4'");
    lab.printed("run m.yaml");
    assert_eq!(lab.trials("results/m").len(), 4);
}

#[test]
fn a_census_of_too_many_edits_is_refused_with_a_remedy() {
    let lab = Lab::new();
    let long = lab.read("tiny/src/shapes.py") + &"pass\n".repeat(600);
    lab.write("tiny/src/shapes.py", &long);
    let lines = ["algorithms: [tabu, exhaustive]", "weights: uniform"];
    assert_refused(&lab, &lines, "its limit of 1000000; narrow them");
}
