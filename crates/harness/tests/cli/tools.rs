//! Outside programs and folders of patches, as rows.

use crate::lab::{Lab, assert_contains, snapshot, texts};

const FIX: &str = "\
--- a/shapes.py
+++ b/shapes.py
@@ -2 +2 @@
-    size = width + height
+    size = width * height
";

const CHEAT: &str = "\
--- a/test_shapes.py
+++ b/test_shapes.py
@@ -5 +5 @@
-    def test_oblong(self): self.assertEqual(area(2, 3), 6)
+    def test_oblong(self): pass
";

const TOOL: &str = r#"#!/bin/sh
case $1 in
prints) echo '--- searching ---'; cat "$2"; echo done ;;
edits) sed -i 's/+/*/' shapes.py; exit 1 ;;
wrong) sed -i 's/+/-/' shapes.py ;;
tampers) echo >test_shapes.py ;;
fails) echo "no licence for $KEY${OTHER_KEY:-}" >&2; exit 3 ;;
spins) (while :; do :; done) & wait ;;
sleeps) sed -i 's/+/*/' shapes.py; sleep 1000 ;;
asks) echo "$REGRAFT_SEED"; cat "$REGRAFT_TASK" ;;
esac
"#;

#[test]
fn a_tool_is_judged_by_its_patch_alone() {
    let lab = Lab::new();
    lab.write_executable("tool.sh", TOOL);
    lab.write("fix.diff", FIX);
    lab.write("cheat.diff", CHEAT);
    lab.write("theirs/tiny/hard/2.diff", &FIX.replace('*', "-"));
    lab.write("theirs/tiny/hard/3.diff", CHEAT);
    lab.write(
        "theirs/tiny/hard/10.diff",
        &format!("\u{feff}{}", FIX.replace('\n', "\r\n")),
    );
    // A test that saw the key would fail whatever the patch.
    let tests = lab.read("tiny/src/test_shapes.py") + "import os; assert 'KEY' not in os.environ\n";
    lab.write("tiny/src/test_shapes.py", &tests);
    let rows = "algorithms:
  - {name: prints, command: [./tool.sh, prints, fix.diff]}
  - {name: cheats, command: sh tool.sh prints cheat.diff}
  - {name: edits, command: [./tool.sh, edits]}
  - {name: wrong, command: [./tool.sh, wrong]}
  - {name: tampers, command: [./tool.sh, tampers]}
  - {name: fails, command: [./tool.sh, fails], env: [KEY]}
  - {name: spins, command: [./tool.sh, spins], max_time: 0.3}
  - {name: sleeps, command: [./tool.sh, sleeps], max_time: 0.3}
  - {name: asks, command: [./tool.sh, asks], weights: known, parameters: {depth: 2}}
  - {name: theirs, patches: 'theirs/{fault}/*.diff'}";
    lab.matrix(&["faults: [tiny/hard.yaml]", "seeds: [7]", "sample: 0", rows]);
    let (before, mut run) = (snapshot(&lab.path("tiny")), lab.command("run m.yaml"));
    run.env("KEY", "hunter2222").env("OTHER_KEY", "hunter3333");
    let (_, messages) = texts(run.output().unwrap(), 0);

    let expected = [
        "prints,any,7,repaired,",
        "cheats,any,7,rejected,test_shapes.py is not a target file",
        "edits,any,7,repaired,",
        "wrong,any,7,rejected,it does not pass the tests",
        "tampers,any,7,rejected,test_shapes.py is not a target file",
        "fails,any,7,failed,exit code 3",
        "spins,any,7,time,",
        "sleeps,any,7,repaired,",
        "asks,any,7,no_patch,",
        "theirs,any,0,repaired,10.diff, patch 3 of 3",
    ];
    let stored = lab.stored_trials("results/m");
    let told = |row: &str| {
        let name = row.split(',').next().unwrap();
        let it = stored
            .iter()
            .find(|it| it["cell"]["algorithm"] == name)
            .unwrap();
        let [level, status, note] =
            [&it["cell"]["level"], &it["status"], &it["note"]].map(|it| it.as_str().unwrap_or(""));
        format!("{name},{level},{},{status},{note}", it["seed"])
    };
    assert_eq!(expected.map(told), expected);
    assert_eq!(snapshot(&lab.path("tiny")), before);
    assert_contains(&messages, "fails fails on tiny/hard: exit code 3");
    assert_eq!(
        lab.read("results/m/logs/tiny_hard_any_fails_7.log"),
        "no licence for $KEY\n"
    );
    let asked = lab.read("results/m/logs/tiny_hard_any_asks_7.log");
    let task: serde_json::Value = serde_json::from_str(asked.strip_prefix("7\n").unwrap()).unwrap();
    assert_eq!(
        task["ranking"],
        serde_json::json!([{"file": "shapes.py", "line": 2, "score": 1.0}])
    );
    assert_eq!(task["failing_tests"][0], "test_shapes.Test.test_oblong");
    assert_eq!(task["parameters"]["depth"], 2);

    lab.write_executable("tool.sh", &format!("{TOOL}# changed"));
    lab.assert_refused("run m.yaml", "`technique` was command ");
}

#[test]
fn a_tool_cannot_read_the_answer() {
    let lab = Lab::new();
    let spy = r#"#!/bin/sh
git log -p 2>/dev/null | grep 'width \* height'
grep -rlE 'width \* height|test_hidde[n]|replac[e]:' "$LAB" . 2>/dev/null
grep -c 'width + height' shapes.py
python3 -m unittest -q test_shapes 2>&1 | tail -n 1
"#;
    lab.write_executable("spy.sh", spy);
    lab.write("theirs/hard.diff", FIX);
    lab.write("tiny/src/build/shapes.py", crate::lab::SHAPES);
    lab.fault("other", "line: 2, find: width * height, replace: '0'");
    lab.write(
        "tiny/src/hidden.py",
        &crate::lab::TESTS.replace("test_square", "test_hidden"),
    );
    lab.write(
        "tiny/hard.yaml",
        &(lab.read("tiny/hard.yaml") + "held_out: {runner: unittest, args: [hidden]}\n"),
    );
    let commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm one";
    texts(lab.program("sh").args(["-c", commit]).output().unwrap(), 0);
    let rows = "algorithms: [{name: theirs, patches: 'theirs/{name}.diff'}, {name: spy, command: ./spy.sh, env: LAB}]";
    lab.matrix(&["faults: [tiny/hard.yaml]", "seeds: 1", "sample: 0", rows]);
    // The second also finds the results of the first beside its own.
    for containment in ["full", "copy"] {
        let mut run = lab.command(&format!("run m.yaml --out results/{containment}"));
        run.env("REGRAFT_CONTAINMENT", containment)
            .env("LAB", lab.tmp().parent().unwrap());
        let output = run.output().unwrap();
        if String::from_utf8_lossy(&output.stderr).contains("no Landlock") {
            assert_contains(
                &texts(output, 2).1,
                "cannot keep a tool from reading the answer",
            );
            continue;
        }
        texts(output, 0);
        let seen = lab.read(&format!(
            "results/{containment}/logs/tiny_hard_any_spy_0.log"
        ));
        assert_eq!(seen, "1\nFAILED (failures=1)\n", "{containment}");
    }
}
