//! From git histories to weights, on repositories that are made here.

use std::path::Path;
use std::process::Command;

fn run(program: &str, folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    let output = command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Its maintainers have one habit, which no rule of thumb expects: `<` should have been `!=`.
fn make_history(folder: &Path) {
    let source = |mended: usize, note: &str| {
        String::from_iter((0..4).map(|it| {
            let operator = if it < mended { "!=" } else { "<" };
            format!("def f{it}(a{it}, b):\n    '{note}'\n    return a{it} {operator} b\n")
        }))
    };
    let commits = [
        ("Begin", source(0, "")),
        ("Fix the first", source(1, "")),
        ("Fix the second", source(2, "")),
        ("Extend the third", source(3, "")),
        ("Fix what is said", source(3, "Compares.")),
        ("Fix a typo", source(4, "Compares.")),
    ];
    run("git", folder, &["init", "--quiet"]);
    for (subject, text) in commits {
        fs_err::write(folder.join("m.py"), text).unwrap();
        run("git", folder, &["add", "m.py"]);
        let author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
        run(
            "git",
            folder,
            &[&author[..], &["commit", "-m", subject]].concat(),
        );
    }
}

#[test]
fn a_habit_of_some_repositories_is_expected_in_others() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |line: &str| {
        let arguments = Vec::from_iter(line.split(' '));
        run(
            env!("CARGO_BIN_EXE_regraft-learn"),
            folder.path(),
            &arguments,
        )
    };
    make_history(folder.path());
    for number in 0..24 {
        let printed = learn(&format!("collect corpus r{number} ."));
        assert_eq!(printed, format!("r{number}: 2 fixes\n"));
    }
    learn("train corpus w.tsv --penalty 0.1");
    let report = learn("reach corpus --split test --weights w.tsv");
    let first = |name: &str| {
        let row = report
            .lines()
            .find(|it| it.starts_with(&format!("| {name}")));
        row.unwrap()
            .split('|')
            .map(str::trim)
            .skip(3)
            .collect::<Vec<_>>()
    };
    assert_eq!(first("**All**")[1], "100.0%", "{report}");
    assert_eq!(first("`w.tsv`")[0], "100.0%", "{report}");
    assert_eq!(first("`likelihood`")[0], "0.0%", "{report}");
}

#[test]
fn the_weights_of_the_signs_are_those_that_the_published_patches_give() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_regraft-learn"));
    let output = command
        .arg("calibrate")
        .arg(root.join("results/repair/development.csv"))
        .arg(root.join("results/repair/test.csv"))
        .output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    let rows = printed.lines().skip(2).take_while(|it| !it.is_empty());
    let weights = Vec::from_iter(rows.map(|it| it.split('|').nth(2).unwrap().trim())).join(", ");
    let source = std::fs::read_to_string(root.join("crates/search/src/shortlist/signs.rs"));
    assert!(
        source.unwrap().contains(&format!("= [{weights}];")),
        "{printed}"
    );
}
