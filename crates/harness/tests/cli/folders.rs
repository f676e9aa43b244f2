//! What commands may and may not do to the files in a user's folder.

use crate::lab::{Lab, SUBJECT, assert_contains, repository, snapshot};

const UNRELATED: [&str; 3] = [
    "figures/pareto.pdf",
    "figures/time-2024.png",
    "tables/groups.csv",
];

#[test]
fn only_unchanged_files_of_a_report_are_replaced() {
    let lab = Lab::new();
    lab.printed("run m.yaml --out r --shard 0/1");
    let is_refused = |command: &str, folder: &str| {
        let before = snapshot(&lab.path(folder));
        lab.assert_refused(command, "changed since: summary.csv. Move");
        assert_eq!(snapshot(&lab.path(folder)), before, "{command}");
    };
    let add = |folder: &str| UNRELATED.map(|name| lab.write(&format!("{folder}/{name}"), "mine"));
    let kept = |folder: &str| UNRELATED.map(|name| lab.read(&format!("{folder}/{name}")));

    add("paper");
    lab.write("paper/summary.csv", "mine");
    for command in ["report r", "merge r", "run m.yaml"] {
        is_refused(&format!("{command} --out paper"), "paper");
    }
    fs_err::remove_file(lab.path("paper/summary.csv")).unwrap();
    lab.printed("report r --out paper");
    assert_eq!(kept("paper"), ["mine"; 3]);

    // The first release wrote no manifest.
    let mut copy = lab.program("cp");
    copy.arg("-R")
        .arg(repository().join("results/insert-after"));
    assert!(copy.arg("old").status().unwrap().success());
    add("old");
    lab.printed("report r --out old");
    assert_eq!(kept("old"), ["mine"; 3]);
    assert_eq!(lab.trials("old"), lab.trials("r"));

    lab.write("r/summary.csv", &(lab.read("r/summary.csv") + "a note\n"));
    lab.matrix(&["seeds: 3"]);
    is_refused("report r", "r");
    is_refused("run m.yaml --out r", "r");
}

#[test]
fn results_hold_neither_test_output_nor_the_home_folder() {
    let lab = Lab::new();
    let home = lab.path("home").display().to_string();
    lab.write("home/lib/settings.py", "PASSWORD = 'hunter' + '2'\n");
    let tests = "\
import settings, unittest
from shapes import area
class Test(unittest.TestCase):
    def test_oblong(self): assert area(2, 3) == 6, settings.PASSWORD + settings.__file__
";
    let tests = format!("import sys; sys.path.append('{home}/lib')\n{tests}");
    lab.write("tiny/src/test_shapes.py", &tests);
    let run = || lab.command("run m.yaml").env("HOME", &home).output();
    assert!(run().unwrap().status.success());
    // The reason why tests do not load is shown, but not logged.
    lab.write(
        "tiny/src/test_shapes.py",
        &(tests + "raise OSError(settings.PASSWORD)"),
    );
    assert_contains(&String::from_utf8_lossy(&run().unwrap().stderr), "hunter2");

    let mut files = snapshot(&lab.path("results"));
    files.extend(snapshot(&lab.path("../cache")));
    for (path, bytes) in files {
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            !text.contains("hunter2") && !text.contains(&home),
            "{path:?}"
        );
    }
}

#[test]
fn a_subjects_yaml_counts_unless_a_run_has_loaded_it() {
    let lab = Lab::new();
    let matrix = |faults: &str, seeds| {
        let text =
            format!("faults: [{faults}]\nlevels: [line]\nseeds: {seeds}\nbudget: 2\nsample: 0");
        lab.write("tiny/src/m.yaml", &text);
    };
    let fault = |name: &str, with: &str| {
        let edits = format!("[{{file: shapes.py, line: 2, find: '*', replace: '{with}'}}]");
        let text = format!("subject: s.yaml\nedits: {edits}");
        lab.write(&format!("tiny/src/{name}.yaml"), &text);
    };
    let run = "run tiny/src/m.yaml --out tiny/src/out";
    lab.write("tiny/src/s.yaml", &SUBJECT.replace("src", "."));
    lab.write("tiny/src/mail.yaml", "subject: Welcome\nage: 18");
    lab.write("data/ages.txt", "18");
    std::os::unix::fs::symlink("../../data", lab.path("tiny/src/data")).unwrap();
    fault("a", "+");
    fault("b", "-");
    matrix("a.yaml", 1);
    lab.printed(run);
    // One fault was there and not loaded, and the other is new.
    fault("c", "/");
    matrix("a.yaml, b.yaml, c.yaml", 1);
    assert_contains(&lab.messages(run), "1 trials are stored already");
    lab.printed("report tiny/src/out --out tiny/src/paper");
    matrix("a.yaml", 2);
    assert_contains(&lab.messages(run), "1 trials are stored already");

    lab.write("data/ages.txt", "21");
    lab.assert_refused(run, "the files of src/a differ in data");
    lab.write("data/ages.txt", "18");

    lab.printed("run tiny/src/m.yaml --shard 0/2 --out 0");
    lab.write("tiny/src/mail.yaml", "subject: Welcome\nage: 21");
    lab.assert_refused(run, "the files of src/a differ in mail.yaml");
    lab.printed("run tiny/src/m.yaml --shard 1/2 --out 1");
    lab.assert_refused("merge 0 1 --out both", "differ in mail.yaml");
}
