//! The bundled experiment, from `init` to patches that work.

use regraft_core::patch::Patch;
use regraft_core::source::{PointOptions, Program};
use regraft_subject::Fault;

use crate::lab::{Lab, Row, assert_contains, snapshot, texts};

#[test]
fn every_engine_and_number_of_jobs_finds_the_same_true_repairs() {
    let lab = Lab::empty();
    lab.printed("init demo");
    let sources = snapshot(&lab.path("demo"));
    assert_contains(
        &lab.printed("run demo/quick.yaml --jobs 4"),
        "demo/fault-06",
    );
    let trials = lab.trials("results/quick");
    assert_eq!(trials.len(), 36);
    for level in ["line", "statement"] {
        assert!((trials.iter()).any(|row| row["level"] == level && row["success"] == "true"));
    }
    for (index, row) in trials.iter().enumerate() {
        check_patch(&lab, index + 1, row);
    }
    let audit = lab.columns(
        "results/quick/tables/audit.csv",
        "lever,contradicted,overturned",
    );
    assert_eq!(audit.last().unwrap(), "total,0,0");

    // A seed's trials do not depend on the other seeds, and `plain` is slow.
    let matrix = lab
        .read("demo/quick.yaml")
        .replace("seeds: 3", "seeds: 1\nsample: 1");
    lab.write(
        "first.yaml",
        &matrix.replace("faults/demo", "demo/faults/demo"),
    );
    let first = Vec::from_iter(trials.into_iter().filter(|row| row["seed"] == "0"));
    for (out, options) in [("one", "--jobs 1"), ("plain", "--jobs 4 --engine plain")] {
        lab.clear_cache();
        lab.printed(&format!("run first.yaml --out {out} {options}"));
        assert_eq!(lab.trials(out), first, "{options}");
    }
    assert_eq!(snapshot(&lab.path("demo")), sources);
}

#[test]
fn the_search_of_repair_is_a_row_at_all_levels_together() {
    let lab = Lab::empty();
    lab.printed("init demo");
    let matrix = |seeds| {
        format!(
            "faults: 'faults/demo/fault-0[16].yaml'\nlevels: [all]\nalgorithms: [best_first, random]\nseeds: {seeds}\nbudget: 150\nsample: 2\n"
        )
    };
    lab.write("demo/quick.yaml", &matrix(1));
    assert_contains(
        &lab.messages("run demo/quick.yaml --jobs 1"),
        "best_first has `suspects`",
    );
    lab.write("demo/quick.yaml", &matrix(2));
    assert_contains(
        &lab.messages("run demo/quick.yaml"),
        "4 trials are stored already",
    );
    let trials = lab.trials("results/quick");
    assert_eq!(trials.len(), 8);
    for (index, row) in trials.iter().enumerate() {
        assert!(
            row["success"] == "true" || row["algorithm"] == "random",
            "{row:?}"
        );
        check_patch(&lab, index + 1, row);
    }
    let audit = lab.columns("results/quick/tables/audit.csv", "lever,contradicted");
    assert_eq!(audit.last().unwrap(), "total,0");
    lab.clear_cache();
    lab.printed("run demo/quick.yaml --out again --jobs 4");
    assert_eq!(lab.trials("again"), trials);
}

/// The row's edit list gives the diff that `show` prints, and that diff does what the row says.
fn check_patch(lab: &Lab, number: usize, row: &Row) {
    let fault = Fault::load(&lab.path(&format!("demo/faults/{}.yaml", row["fault"]))).unwrap();
    let project = fault
        .apply(&fault.subject().prepare(None).unwrap())
        .unwrap();
    let level = row["level"].parse().unwrap();
    let program = Program::new(project.targets.clone(), level, PointOptions::default()).unwrap();
    let patch = Patch::parse(&row["patch"], &program).unwrap();
    assert_eq!(patch.to_text(&program), row["patch"]);
    let shown = lab.json(&format!("show results/quick {number} --json"));
    let diff = patch.apply(&program).diff(program.files());
    assert_eq!(shown["diff"], String::from_utf8(diff).unwrap());
    if row["success"] == "false" {
        return;
    }
    for diff in [&shown["diff"], &shown["repair"]["diff"]] {
        let copy = Lab::empty();
        fs_err::copy(project.root.join("test_shop.py"), copy.path("test_shop.py")).unwrap();
        for file in &project.targets {
            fs_err::write(copy.path(&file.path), &file.bytes).unwrap();
        }
        copy.write("repair.diff", diff.as_str().unwrap());
        let mut patch = copy.program("patch");
        texts(
            patch.args(["-p1", "-i", "repair.diff"]).output().unwrap(),
            0,
        );
        let mut tests = copy.program("python3");
        let tests = tests
            .args(["-m", "unittest", "test_shop"])
            .output()
            .unwrap();
        let passes = shown["repair"]["class"] != "selected_tests";
        assert_eq!(tests.status.success(), passes, "{row:?}");
    }
}
