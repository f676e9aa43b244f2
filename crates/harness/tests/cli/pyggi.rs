//! Projects that are set up for PyGGI.

use regraft_subject::Subject;
use serde_json::{Value, json};

use crate::lab::{Lab, SHAPES, assert_contains, snapshot, texts};
use crate::languages::DOUBLE;

/// As PyGGI's own scripts do, it exits with 0 whatever the tests say.
const RUN: &str = r#"#!/bin/sh
. ./double.sh
failed=0
for n in 2 3; do [ "$(double $n)" = $((n * 2)) ] || failed=$((failed + 1)); done
[ $failed = 0 ] && all=true || all=false
echo "[PYGGI_RESULT] {runtime: 7,failed: $failed,pass_all: $all,bytes: $(wc -c <double.sh)}"
"#;

fn configure(lab: &Lab, name: &str, target: &str, command: &str) {
    let config = json!({"target_files": [target], "test_command": command, "note": "ignored"});
    lab.write(name, &format!("\u{feff}{config:#}\r\n"));
}

fn with_script(target: &str) -> Lab {
    let lab = Lab::empty();
    lab.write("double.sh", target);
    lab.write_executable("run tests.sh", RUN);
    configure(&lab, "PYGGI_CONFIG", "double.sh", "'./run tests.sh'");
    lab
}

#[test]
fn a_project_with_a_script_is_repaired_as_it_stands() {
    let lab = with_script(DOUBLE);
    let before = snapshot(&lab.path(""));
    assert_contains(&lab.printed("repair"), "+++ b/double.sh");
    assert_eq!(snapshot(&lab.path("")), before);
    lab.printed("repair --apply --min-confidence 0");
    lab.exits("repair", 3);
}

#[test]
fn a_number_in_the_result_line_is_improved() {
    let lab = with_script(&DOUBLE.replace("[ $1 = 3 ] && n=0", "unused=$((n * n * n))"));
    let found = lab.json("improve --fitness exact:bytes --operators delete --json");
    assert_eq!(found["gain"], true);
    assert_contains(found["diff"].as_str().unwrap(), "\n-    unused=");
}

#[test]
fn a_candidate_that_prints_no_result_line_is_no_repair() {
    let lab = with_script("stop() {\nexit 0\n}\ndouble() { echo 5; }\n");
    assert_eq!(lab.exits("repair --level line", 1).0, "");
}

#[test]
fn plain_pytest_gives_its_own_tests() {
    let lab = Lab::empty();
    lab.write("shapes.py", &SHAPES.replace('*', "+"));
    let tests = "from shapes import area\ndef test_square(): assert area(2, 2) == 4\n\
                 def test_oblong(): assert area(2, 3) == 6\ndef test_other(): assert False\n";
    lab.write("check.py", tests);
    configure(
        &lab,
        ".pyggi.config",
        "shapes.py",
        "pytest -s check.py -k 'not other'",
    );
    // The command's own pytest is the one on PATH.
    let subject = "{source: {path: .}, targets: shapes.py, tests: {runner: pytest}, \
                   requires: pytest==9.2.0}";
    lab.write("subject.yaml", subject);
    let subject = Subject::load(&lab.path("subject.yaml")).unwrap();
    let python = subject.prepare(None).unwrap().python;
    let mut localise = lab.command("localise --json");
    localise.env("PATH", python.parent().unwrap());
    let (printed, _) = texts(localise.output().unwrap(), 0);
    assert_eq!(
        serde_json::from_str::<Value>(&printed).unwrap()["failing"],
        json!(["check.py::test_oblong"])
    );
}

#[test]
fn a_configuration_that_cannot_work_is_refused_with_its_cause() {
    let lab = with_script(DOUBLE);
    for (target, command, cause) in [
        ("absent.sh", "true", "PYGGI_CONFIG: the target `absent.sh`"),
        ("../double.sh", "true", "is outside"),
        ("double.sh", "sh 'run", "`test_command` must be"),
        ("double.sh", "./double.sh", "chmod +x"),
        ("double.sh", "echo 3", "prints no line `[PYGGI_RESULT]"),
    ] {
        configure(&lab, "PYGGI_CONFIG", target, command);
        lab.assert_refused("repair", cause);
    }
    configure(&lab, ".pyggi.config", "double.sh", "other");
    lab.assert_refused("repair", "keep one");
    lab.write("PYGGI_CONFIG", "{\n\"target_files\": [],\n}");
    lab.assert_refused("repair", "PYGGI_CONFIG:3: it is not JSON");
}
