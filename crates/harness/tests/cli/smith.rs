//! `regraft smith`

use std::path::PathBuf;
use std::sync::LazyLock;

use regraft_subject::find_python;
use serde_json::Value;

use crate::lab::{Lab, assert_contains, snapshot, texts};

static PYTHON: LazyLock<String> =
    LazyLock::new(|| find_python("python3").unwrap().display().to_string());

const LISTED: &str = "assignment augmented_assignment arithmetic comparison boolean if while for \
    function defaults args kwargs call class single_inheritance multiple_inheritance string tuple \
    list dict set builtin redefinition comprehension try closure fstring branch_name";

fn programs(lab: &Lab, folder: &str) -> Vec<(PathBuf, String)> {
    let files = snapshot(&lab.path(folder)).into_iter();
    (files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))).collect()
}

fn sources(lab: &Lab, folder: &str) -> Vec<String> {
    programs(lab, folder).into_iter().map(|it| it.1).collect()
}

/// What each program prints, which must be the same for any hash seed and hold no address.
fn outputs(lab: &Lab, folder: &str) -> Vec<String> {
    let output = |(path, _): (PathBuf, _)| {
        let [one, other] = ["1", "2"].map(|hash_seed| {
            let mut python = lab.program(&PYTHON);
            python.arg("-S").arg(&path).env("PYTHONHASHSEED", hash_seed);
            texts(python.output().unwrap(), 0).0
        });
        assert_eq!(one, other);
        assert!(one.contains("v0 = ") && !one.contains(" at 0x"), "{one}");
        one
    };
    programs(lab, folder).into_iter().map(output).collect()
}

fn kept_rate(summary: &Value) -> f64 {
    summary["statements"]["kept_rate"].as_f64().unwrap()
}

#[test]
fn programs_run_cover_the_constructs_and_depend_on_the_seed_alone() {
    let lab = Lab::empty();
    let generate = "smith generate --seed 1 --count 10 --jobs 2 --out many --json";
    let (printed, messages) = lab.exits(generate, 0);
    assert!(!messages.contains("discarded"), "{messages}");
    let summary: Value = serde_json::from_str(&printed).unwrap();
    assert!(kept_rate(&summary) >= 0.9, "{summary}");
    let kept = summary["statements"]["kept"].as_u64().unwrap();
    assert!((1000..1100).contains(&kept), "{kept}");
    for name in LISTED.split(' ') {
        let mut constructs = summary["constructs"].as_array().unwrap().iter();
        let construct = constructs.find(|it| it["name"] == name).expect(name);
        assert!(construct["executed_in"].as_u64() >= Some(2), "{construct}");
    }
    assert_eq!(outputs(&lab, "many").len(), 10);

    let mut again = lab.command("smith generate --seed 1 --count 3 --jobs 1 --out few");
    again.env("PYTHONHASHSEED", "7").env("PYTHONOPTIMIZE", "2");
    assert_contains(&texts(again.output().unwrap(), 0).0, "with guards on");
    assert_eq!(sources(&lab, "few"), sources(&lab, "many")[..3]);
    lab.printed("smith generate --seed 2 --count 1 --out other");
    assert!(!sources(&lab, "many").contains(&sources(&lab, "other")[0]));
}

#[test]
fn without_guards_statements_raise_and_are_dropped_or_kept() {
    let lab = Lab::empty();
    let unguarded = "smith generate --count 2 --statements 40 --guards off --json";
    let dropping = lab.json(&format!("{unguarded} --out dropped"));
    assert!(kept_rate(&dropping) < 0.8, "{dropping}");
    assert_eq!(dropping["questions"], 0);
    assert!(!outputs(&lab, "dropped").concat().contains("raised"));
    let keeping = lab.json(&format!("{unguarded} --out kept --errors keep"));
    assert!(kept_rate(&keeping) > 0.9, "{keeping}");
    assert_contains(&outputs(&lab, "kept").concat(), "raised = 'TypeError'");
}

#[test]
fn rules_shape_the_programs() {
    let lab = Lab::empty();
    lab.write("default.yaml", &lab.printed("smith rules"));
    lab.printed("smith generate --count 1 --statements 30 --out without");
    lab.printed("smith generate --count 1 --statements 30 --out with --rules default.yaml");
    assert_eq!(sources(&lab, "with"), sources(&lab, "without"));

    let rules = "statements: 40\nsizes: {nesting: 1, integer_bits: 8}\n\
                 weights: {while: 50, function: 0, try: 0, fstring: 0, arithmetic: 200}";
    lab.write("rules.yaml", rules);
    lab.printed("smith generate --count 2 --out shaped --rules rules.yaml");
    for source in sources(&lab, "shaped") {
        let (_, own) = source.split_once("\nv0 = ").unwrap();
        assert!(own.matches("while ").count() > 3, "{own}");
        for absent in ["def ", "class ", "try:", "f\"", "        "] {
            assert!(!own.contains(absent), "{absent}: {own}");
        }
    }
    for line in outputs(&lab, "shaped").concat().lines() {
        let number = line.split_once(" = ").unwrap().1.parse::<i128>();
        assert!(number.unwrap_or(0).abs() < 256, "{line}");
    }
}

#[test]
fn bad_input_is_refused_and_nothing_is_overwritten() {
    let lab = Lab::empty();
    for (rules, cause) in [
        (
            "weights:\n  whlie: 1",
            "rules.yaml:2: unknown key `whlie`; did you mean `while`?",
        ),
        ("chances: {closure: 101}", "a whole number from 0 to 100"),
        ("sizes: {block: 0}", "a whole number from 1 to 100"),
        ("errors: ignore", "drop or keep"),
    ] {
        lab.write("rules.yaml", rules);
        lab.assert_refused("smith generate --out out --rules rules.yaml", cause);
    }
    lab.assert_refused("smith compare --python python3", "give --python twice");
    lab.assert_refused(
        "smith compare --python false --python python3",
        "trivial program",
    );
    lab.write("out/program_0_0000.py", "mine");
    lab.assert_refused(
        "smith generate --count 1 --statements 5 --out out",
        "would be overwritten",
    );
    assert_eq!(lab.read("out/program_0_0000.py"), "mine");
}

#[test]
fn compare_catches_an_altered_interpreter_and_shrinks_the_program() {
    let lab = Lab::empty();
    let python = &*PYTHON;
    for (name, filter) in [("true", "cat"), ("altered", "sed 's| // | / |g'")] {
        lab.write_executable(
            name,
            &format!("#!/bin/sh\n{filter} \"$1\" | '{python}' -S -\n"),
        );
    }
    lab.write(
        "rules.yaml",
        "statements: 25\nweights: {arithmetic: 300, class: 0}",
    );
    let compare = "smith compare --count 3 --rules rules.yaml --examples 1 --python ./true";
    assert_contains(
        &lab.printed(&format!("{compare} --python ./true")),
        "agree on all 3",
    );

    let (printed, _) = lab.exits(
        &format!("{compare} --python ./altered --json --out small"),
        1,
    );
    let comparison: Value = serde_json::from_str(&printed).unwrap();
    let difference = &comparison["differences"][0];
    assert_eq!(difference["interpreters"], serde_json::json!(["./altered"]));
    let source = difference["examples"][0]["source"].as_str().unwrap();
    assert!(
        source.contains(" // ") && source.lines().count() <= 3,
        "{source}"
    );
    assert_eq!(
        difference["examples"][0]["behaviours"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(sources(&lab, "small")[0], source);
}

#[test]
fn a_subject_passes_its_tests_and_its_faults_have_a_spectrum() {
    let lab = Lab::empty();
    let subject = lab.json("smith subject --statements 30 --out unseen --json");
    let mut unittest = lab.program(&PYTHON);
    unittest.args(["-m", "unittest", "discover", "unseen/src"]);
    let (_, report) = texts(unittest.output().unwrap(), 0);
    assert_contains(&report, &format!("Ran {} tests", subject["tests"]));
    let module = lab.read("unseen/src/part_0.py");
    let line = 1 + module
        .lines()
        .position(|it| it.starts_with("    return "))
        .unwrap();
    let edit = format!("{{file: part_0.py, line: {line}, replace: '    return ...'}}");
    lab.write(
        "unseen/fault.yaml",
        &format!("subject: subject.yaml\nedits: [{edit}]"),
    );
    let found = lab.json("localise unseen/fault.yaml --json");
    let failing = found["failing"].as_array().unwrap().len() as u64;
    assert!(
        failing > 0 && Some(failing) < subject["tests"].as_u64(),
        "{found}"
    );
    let mut ranking = found["ranking"].as_array().unwrap().iter();
    assert!(ranking.any(|it| it["line"] == line && it["score"] == found["ranking"][0]["score"]));
}

#[cfg(target_os = "linux")]
#[test]
fn no_interpreter_outlives_a_run_that_is_interrupted_or_killed() {
    use crate::interruption::{processes, wait_until};

    for (signal, code) in [(libc::SIGTERM, Some(130)), (libc::SIGKILL, None)] {
        let lab = Lab::empty();
        let mut command = lab.command("smith generate --count 1000000 --jobs 1 --out out");
        let mut run = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        let is_live = || {
            processes(&lab)
                .iter()
                .any(|it| it.contains("smith_live.py"))
        };
        wait_until("the interpreter to start", is_live);
        // SAFETY: `kill` takes no pointer, and the child has not been reaped.
        assert_eq!(unsafe { libc::kill(run.id() as i32, signal) }, 0);
        assert_eq!(run.wait().unwrap().code(), code);
        wait_until("the interpreter to end", || !is_live());
    }
}
