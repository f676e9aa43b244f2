//! `regraft import`, on small collections. How each format is read is tested in `regraft-subject`.

use serde_json::json;

use crate::lab::{Lab, SHAPES, TESTS, assert_contains, snapshot, texts};

const FAULTY: &str =
    "def area(width, height):\n    size = width * height\n    size = 4\n    return size\n";

fn causes(answer: &serde_json::Value) -> Vec<String> {
    let bugs = answer["bugs"].as_array().unwrap().iter();
    Vec::from_iter(bugs.map(|it| format!("{} {}", it["bug"], it["cause"]).replace('"', "")))
}

#[test]
fn plain_folders_become_a_matrix_and_the_bugs_that_do_not_reproduce_are_listed() {
    let lab = Lab::empty();
    let wrong = SHAPES.replace('*', "+");
    let renamed = SHAPES.replace("size", "product");
    for (bug, faulty, fixed) in [
        ("good", FAULTY, SHAPES),
        ("sound", &renamed, SHAPES),
        ("unfixed", FAULTY, &wrong),
    ] {
        lab.write(&format!("bugs/{bug}/faulty/shapes.py"), faulty);
        lab.write(&format!("bugs/{bug}/fixed/shapes.py"), fixed);
        lab.write(&format!("bugs/{bug}/tests/test_shapes.py"), TESTS);
    }
    lab.write(
        "bugs/good/held_out/test_more.py",
        &TESTS.replace("(2, 3), 6", "(3, 3), 9"),
    );
    lab.write("bugs/half/faulty/shapes.py", FAULTY);
    let before = snapshot(&lab.path("bugs"));

    let answer = lab.json("import folders bugs --out out --json");
    let expected = [
        "bugs/good null",
        "bugs/half unreadable",
        "bugs/sound nothing_fails",
        "bugs/unfixed fix_fails",
    ];
    assert_eq!(causes(&answer), expected);
    assert_eq!(
        answer["bugs"][0]["failing"],
        json!(["tests.test_shapes.Test.test_oblong"])
    );
    assert_eq!(
        lab.read("out/import/not-reproduced.jsonl").lines().count(),
        3
    );
    assert_eq!(before, snapshot(&lab.path("bugs")));

    // With no interpreter to be found, nothing could be checked again.
    let mut resumed = lab.command("import folders bugs --out out --json");
    let (printed, _) = texts(
        resumed
            .env("PATH", "")
            .env("PYENV_ROOT", "/")
            .output()
            .unwrap(),
        0,
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&printed).unwrap(),
        answer
    );

    fs_err::rename(lab.path("out"), lab.path("moved")).unwrap();
    let matrix = lab
        .read("moved/matrix.yaml")
        .replace("line, statement, expression", "statement");
    lab.write("moved/matrix.yaml", &matrix.replace("seeds: 5", "seeds: 1"));
    lab.printed("run moved/matrix.yaml --out results");
    assert_contains(&lab.stored("results")[0], r#""held_out":true"#);

    lab.write("bugs/unfixed/fixed/shapes.py", SHAPES);
    let mended = lab.json("import folders bugs --out moved --only unfixed --json");
    assert_eq!(causes(&mended), ["bugs/unfixed null"]);

    lab.write("bugs/good/fixed/shapes.py", &renamed);
    lab.assert_refused(
        "import folders bugs --out moved --only good",
        "imported from other files",
    );
}

#[test]
fn a_bug_of_bugsinpy_is_taken_from_a_local_clone_with_the_tests_of_its_fix() {
    let lab = Lab::empty();
    let git = |args: &str| {
        let mut git = lab.program("git");
        git.args(
            "-C clones/Geometry -c user.name=a -c user.email=a@example.org -c commit.gpgsign=false"
                .split(' '),
        );
        git.args(args.split(' '))
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE");
        texts(git.output().unwrap(), 0).0.trim().to_owned()
    };
    let commit = |program: &str, tests: &str| {
        lab.write("clones/Geometry/shapes.py", program);
        lab.write("clones/Geometry/test_shapes.py", tests);
        ["init -q", "add .", "commit -qm a", "rev-parse HEAD"].map(git)[3].clone()
    };
    let (faulty, fixed) = (commit(FAULTY, ""), commit(SHAPES, TESTS));
    lab.write(
        "all/projects/geometry/project.info",
        "github_url=\"https://example.invalid/geometry\"",
    );
    for (bug, test) in [(1, "test_oblong"), (2, "test_square")] {
        let write = |name: &str, text: &str| {
            lab.write(&format!("all/projects/geometry/bugs/{bug}/{name}"), text)
        };
        let commits = format!("buggy_commit_id=\"{faulty}\"\nfixed_commit_id=\"{fixed}\"\n");
        write(
            "bug.info",
            &(commits + "python_version=\"3\"\ntest_file=\"test_shapes.py\""),
        );
        write("bug_patch.txt", "--- a/shapes.py\n+++ b/shapes.py\n");
        write(
            "run_test.sh",
            &format!("python -m unittest -q test_shapes.Test.{test}"),
        );
    }
    let answer = lab.json("import BugsInPy all --clones clones --out out --json");
    assert_eq!(
        causes(&answer),
        ["geometry/1 null", "geometry/2 nothing_fails"]
    );
    assert_contains(&lab.printed("points out/fault-geometry-1.yaml"), "size = 4");
    let ranking = lab.json("localise out/fault-geometry-1.yaml --json");
    assert_eq!(ranking["failing"], json!(["test_shapes.Test.test_oblong"]));
}
