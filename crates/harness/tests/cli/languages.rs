//! Subjects in other languages than Python.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_contains, repository, snapshot};

/// Deleting the third line mends it.
pub(crate) const DOUBLE: &str = "\
double() {
    n=$(($1 * 2))
    [ $1 = 3 ] && n=0
    echo $n
}
";

const CHECK: &str = r#". lib/double.sh
t() { printf '<testcase classname="c" name="%s">' $1; [ "$(double $2)" = $3 ] || printf '<failure/>'; echo '</testcase>'; }
{ echo '<testsuite>'; t two 2 4; t three 3 6; echo '</testsuite>'; } > report.xml
"#;

fn shell_lab(weights: &str) -> Lab {
    let lab = Lab::empty();
    lab.write("s/src/lib/double.sh", DOUBLE);
    lab.write("s/src/check.sh", CHECK);
    let subject = "source: {path: src}\ntargets: [lib/double.sh]\nbuild: sh -n lib/double.sh\n\
                   tests: {command: sh check.sh, junit: report.xml}\n";
    lab.write("s/subject.yaml", subject);
    lab.write("s/fault.yaml", &format!("subject: subject.yaml\n{weights}"));
    lab
}

fn ranking(lab: &Lab) -> Value {
    let found = lab.json("localise s/fault.yaml --json");
    assert_eq!(found["failing"], json!(["c::three"]));
    let entries = found["ranking"].as_array().unwrap().iter();
    entries.map(|it| json!([it["line"], it["rank"]])).collect()
}

#[test]
fn the_c_example_is_localised_by_lcov_and_repaired() {
    let (lab, faults) = (Lab::empty(), repository().join("faults/c"));
    let before = snapshot(&faults);
    let fault = format!("faults: [{}]", json!(faults.join("fault-01.yaml")));
    lab.matrix(&[
        &fault,
        "levels: [line]",
        "seeds: 1",
        "weights: top",
        "top: 3",
        "budget: 40",
    ]);
    lab.printed("run m.yaml");
    assert_eq!(lab.columns("results/m/trials.csv", "status"), ["repaired"]);
    assert_contains(
        &lab.printed("show results/m 1"),
        "\n-        date.year += 1;\n",
    );
    assert_eq!(snapshot(&faults), before);
}

#[test]
fn both_engines_walk_one_path_by_the_weights_of_a_csv() {
    let lab = shell_lab("weights: {csv: w.csv}");
    let csv = "\u{feff}Line; File ;Weight\r\n;;\r\n1;./lib/double.sh;0.5\r\n3;double.sh;2\r\n\
               2;lib\\double.sh;0\r\n1;check.sh;9\r\n";
    lab.write("s/w.csv", csv);
    assert_eq!(ranking(&lab), json!([[3, 1], [1, 2]]));
    lab.matrix(&["faults: [s/fault.yaml]", "levels: [line]", "seeds: 4"]);
    lab.printed("run m.yaml");
    lab.printed("run m.yaml --engine plain --out plain");
    assert_eq!(lab.trials("results/m"), lab.trials("plain"));
    let trials = lab.columns("plain/trials.csv", "status");
    assert!(trials.contains(&"repaired".into()), "{trials:?}");

    lab.write("s/w.csv", "file,line,weight\nlib/double.sh,2,1\n");
    lab.assert_refused("run m.yaml", "s/fault");
}

#[test]
fn a_bad_csv_is_refused_at_its_line() {
    let lab = shell_lab("weights: {csv: w.csv}");
    for (row, cause) in [
        ("lib/double.sh,2,0,5", "w.csv:3: the row has more fields"),
        ("lib/double.sh,0,1", "w.csv:3: the line is `0`"),
        ("lib/double.sh,2,-1", "w.csv:3: the weight is `-1`"),
        (
            "lib/double.sh,1,2",
            "w.csv:3: this line already has another",
        ),
        ("lib/double.sh,6,1", "w.csv:3: lib/double.sh has 5 lines"),
        ("lib/triple.sh,1,1", "w.csv:3: the project has no file"),
    ] {
        lab.write(
            "s/w.csv",
            &format!("file,line,weight\nlib/double.sh,1,1\n{row}\n"),
        );
        lab.assert_refused("localise s/fault.yaml", cause);
    }
}

#[test]
fn lcov_is_matched_to_tests_and_targets_by_name() {
    let lab = shell_lab("weights: {lcov: 'lcov/*.info'}");
    let record = |lines| format!("SF:/ci/build/../lib/double.sh\r\n{lines}end_of_record\r\n");
    let other = "SF:/usr/share/other.sh\nDA:99,1\nend_of_record\n";
    let passing = format!(
        "TN:c_two\n{other}{}",
        record("FN:1,double\nDA:2,1\nDA:3,0\n")
    );
    lab.write("s/src/lcov/all.info", &passing);
    let failing = record("DA:2,1,checksum\nDA:3,18446744073709551616\n");
    lab.write("s/src/lcov/three.info", &format!("TN:\n{failing}"));
    assert_eq!(ranking(&lab), json!([[3, 1], [2, 2]]));
    for (text, cause) in [
        (
            "SF:lib/double.sh\nDA:2,1\n",
            "three.info:2: the file is cut short",
        ),
        (&record("DA:2\n"), "three.info:2: write this as"),
        (
            &record("DA:9,1\n"),
            "three.info:2: lib/double.sh has 5 lines",
        ),
    ] {
        lab.write("s/src/lcov/three.info", text);
        lab.assert_refused("localise s/fault.yaml", cause);
    }
}

#[test]
fn without_weights_all_lines_tie() {
    assert_eq!(
        ranking(&shell_lab("")),
        json!([[1, 5], [2, 5], [3, 5], [4, 5], [5, 5]])
    );
}

#[test]
fn a_program_that_does_not_build_is_refused_with_the_compilers_words() {
    let lab = shell_lab("");
    lab.write("s/src/lib/double.sh", "fi\n");
    let (_, message) = lab.exits("localise s/fault.yaml", 2);
    assert_contains(&message, "does not build before any patch");
    assert_contains(&message, "lib/double.sh: ");
}

#[test]
fn repair_takes_a_subject_in_another_language() {
    let lab = shell_lab("");
    lab.write("fix.diff", &lab.printed("repair s/subject.yaml"));
    let mut apply = lab.program("git");
    apply.args(["apply", "--directory=s/src", "fix.diff"]);
    assert!(apply.status().unwrap().success());
    lab.exits("repair s/subject.yaml", 3);
}

#[test]
fn improve_lowers_the_memory_of_a_command() {
    let lab = shell_lab("");
    let waste = "dd if=/dev/zero of=/dev/null count=1 bs=16777216 2>/dev/null";
    lab.write(
        "s/src/lib/double.sh",
        &DOUBLE.replace("[ $1 = 3 ] && n=0", waste),
    );
    let diff = lab.printed("improve s/subject.yaml --fitness memory --operators delete");
    assert_contains(&diff, "\n-    dd if=");
}
