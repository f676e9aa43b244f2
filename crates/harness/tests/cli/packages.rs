//! Reporting again with a style and labels, packing, and joining folders.

use crate::lab::{Lab, Row, SUBJECT, assert_contains, repository, snapshot, texts};

const FIX: &str = "--- a/shapes.py\n+++ b/shapes.py\n@@ -2 +2 @@\n-    size = width + height\n+    size = height * width\n";

/// It would fail if it could read the stored patches of a package that it is rerun from.
const TOOL: &str =
    "#!/bin/sh\n[ ! -s \"${0%/*}/trials.csv\" ] && sed -i 's/h + h/h * h/' shapes.py\n";

#[test]
fn a_package_is_reported_and_rerun_elsewhere_with_the_same_trials() {
    let lab = Lab::new();
    let here = lab.path("").display().to_string();
    lab.write(
        "tiny/subject.yaml",
        &SUBJECT.replace("src", &format!("'{here}tiny/src'")),
    );
    lab.write("tiny/src/.env", "KEY=hunter2");
    lab.write("study/theirs/hard/1.diff", FIX);
    lab.write_executable("study/tool.sh", TOOL);
    let matrix = "faults: [../tiny/easy.yaml, ../tiny/hard.yaml]\nlevels: [statement]\nseeds: 2\nbudget: 12\nsample: 0\n\
        algorithms: [tabu, {name: tool, command: ./tool.sh, deterministic: true}, {name: theirs, patches: 'theirs/{name}/*.diff'}]\n";
    lab.write(
        "study/m.yaml",
        &format!("{matrix}report:\n  rows: [tabo]\n"),
    );
    lab.assert_refused("run study/m.yaml", "study/m.yaml:8: `tabo` names no row");
    lab.write(
        "study/m.yaml",
        &format!("{matrix}report: {{figures: []}}\n"),
    );
    assert_contains(
        &lab.printed("run study/m.yaml"),
        "Of 3 techniques on 2 faults",
    );

    // The matrix's new keys need no new run.
    let patches = lab.read("results/m/patches.csv");
    let labelled = patches.lines().map(|it| {
        format!(
            "{it}{}\n",
            if it.contains("theirs") { "correct" } else { "" }
        )
    });
    lab.write("study/labels.csv", &String::from_iter(labelled));
    let report =
        "report: {rank_by: correct, names: {theirs: Prior work}, figures: [], tables: [ranking]}";
    lab.write(
        "study/m.yaml",
        &format!("{matrix}labels: labels.csv\n{report}\n"),
    );
    lab.printed("report results/m");
    let ranking = lab.columns("results/m/tables/ranking.csv", "name,same_tree,correct");
    assert!(
        ranking.contains(&"Prior work,0,1".to_owned()),
        "{ranking:?}"
    );

    lab.write_executable("study/tool.sh", "changed");
    lab.assert_refused("pack results/m --out p", "no longer gives the trials");
    lab.write_executable("study/tool.sh", TOOL);
    assert_contains(
        &lab.messages("pack results/m --out p"),
        ".env, which may hold secrets",
    );
    lab.assert_refused("pack results/m --out p", "is not empty");

    let elsewhere = Lab::empty();
    fs_err::rename(lab.path("p"), elsewhere.path("p")).unwrap();
    let trials = lab.trials("results/m");
    drop(lab);
    let (lab, packed) = (&elsewhere, snapshot(&elsewhere.path("p")));
    for (path, bytes) in &packed {
        let text = String::from_utf8_lossy(bytes);
        assert!(
            !text.contains(&here) && !text.contains("hunter2"),
            "{path:?}"
        );
    }
    assert_eq!(
        lab.columns("p/tables/ranking.csv", "name,same_tree,correct"),
        ranking
    );
    lab.printed("report p --out again");
    assert_eq!(lab.read("again/trials.csv"), lab.read("p/trials.csv"));
    assert_contains(
        &lab.printed("show p tiny/hard/any/theirs/0"),
        "+    size = height * width",
    );
    for out in ["p", "p/new", "again/../p/store"] {
        lab.assert_refused(
            &format!("run p/matrix.yaml --out {out}"),
            "is in a replication package",
        );
    }
    let (_, messages) = texts(
        lab.command("run matrix.yaml")
            .current_dir(lab.path("p"))
            .output()
            .unwrap(),
        0,
    );
    assert!(!messages.contains("Resuming"));
    let without_time = |mut rows: Vec<Row>| {
        rows.iter_mut().for_each(|it| drop(it.remove("cpu_s")));
        rows
    };
    assert_eq!(without_time(lab.trials("p-rerun")), without_time(trials));
    assert_eq!(snapshot(&lab.path("p")), packed);

    lab.write("quick.yaml", "figures: []");
    // The package lacks the file of secrets, so its subject differs.
    let compared = lab.printed("report p p-rerun --style quick.yaml");
    assert_contains(
        &compared,
        "compares the folders p, p-rerun.\nThe files, tests, requirements or interpreter differ",
    );
    let effects = lab.columns("results/p+p-rerun/tables/effects.csv", "a,b,difference");
    assert!(
        effects.contains(&"tabu, folder=p,tabu, folder=p-rerun,0".to_owned()),
        "{effects:?}"
    );
}

#[test]
fn folders_are_pooled_only_if_they_run_alike_and_a_release_is_not_quoted() {
    let lab = Lab::new();
    let mut git = lab.program("sh");
    let commit = "cd tiny/src && git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a && git rev-parse HEAD";
    let (revision, _) = texts(git.args(["-c", commit]).output().unwrap(), 0);
    lab.write(
        "tiny/subject.yaml",
        &SUBJECT.replace(
            "path: src",
            &format!("git: src, rev: '{}'", revision.trim()),
        ),
    );
    lab.write("quick.yaml", "figures: []");
    for (out, seeds, budget) in [("a", "[0]", 12), ("b", "[1, 2]", 12), ("c", "[3]", 11)] {
        lab.matrix(&[
            &format!("seeds: {seeds}"),
            &format!("budget: {budget}"),
            "sample: 0",
        ]);
        lab.printed(&format!("run m.yaml --style quick.yaml --out {out}"));
    }
    assert_contains(
        &lab.printed("report a b --style quick.yaml --out ab"),
        "pools the folders",
    );
    assert_eq!(lab.columns("ab/summary.csv", "planned,runs"), ["3,3"]);
    assert_contains(
        &lab.printed("report b c --style quick.yaml --out bc"),
        "`budget` differs: 12 in b; 11 in c.",
    );
    assert_eq!(
        lab.columns("bc/summary.csv", "folder,planned,runs"),
        ["b,2,2", "c,1,1"]
    );
    lab.assert_refused("report a b --out a", "holds results");
    lab.assert_refused("report b --out a", "holds results");

    lab.printed("pack c --out p");
    assert!(lab.stored("c")[0].contains("width + height") && !lab.stored("p")[0].contains("width"));
    fs_err::remove_dir_all(lab.path("tiny")).unwrap();
    lab.clear_cache();
    lab.printed("run p/matrix.yaml --style quick.yaml --out again");
    assert_eq!(lab.trials("again"), lab.trials("c"));
}

#[test]
fn each_published_package_gives_its_trials_and_can_be_run() {
    let lab = Lab::empty();
    lab.write("quick.yaml", "figures: []");
    let folders = fs_err::read_dir(repository().join("results"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let packages = Vec::from_iter(folders.filter(|it| it.join("regraft.package").exists()));
    assert!(!packages.is_empty());
    for package in packages {
        let mut report = lab.command("report --style quick.yaml --out again");
        texts(report.arg(&package).output().unwrap(), 0);
        assert_eq!(
            lab.read("again/trials.csv"),
            fs_err::read_to_string(package.join("trials.csv")).unwrap()
        );
        texts(
            lab.command("run --dry-run")
                .arg(package.join("matrix.yaml"))
                .output()
                .unwrap(),
            0,
        );
    }
}
