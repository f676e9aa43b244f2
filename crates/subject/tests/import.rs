//! How each kind of collection is read, on small ones.

use std::path::Path;

use regraft_subject::Fault;
use regraft_subject::import::{Bug, bugsinpy, choose, folders, humanevalfix, quixbugs};

fn collection(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, text).unwrap();
    }
    folder
}

/// Its text, which must load as a fault.
fn text_of(bug: &Bug) -> String {
    let (draft, out) = (bug.draft.as_ref().unwrap(), tempfile::tempdir().unwrap());
    for (path, _) in draft.files() {
        fs_err::create_dir_all(out.path().join(path).parent().unwrap()).unwrap();
    }
    let text = draft.text(&bug.id(), &bug.project, "".as_ref());
    fs_err::write(out.path().join("f.yaml"), &text).unwrap();
    assert!(Fault::load(&out.path().join("f.yaml")).unwrap().has_fix());
    text
}

fn file_of(bug: &Bug, name: &str) -> String {
    let mut files = bug.draft.as_ref().unwrap().files();
    let file = files.find(|(path, _)| path == Path::new(name)).unwrap().1;
    String::from_utf8(file.bytes.clone()).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

fn cause_of(bug: &Bug) -> String {
    bug.draft.as_ref().unwrap_err().to_string()
}

#[test]
fn bugsinpy_gives_whole_packages_whole_modules_of_tests_and_what_can_be_installed() {
    let info = "\u{feff}python_version=\"3.8.3\"\r\nbuggy_commit_id=\"aa\"\r\nfixed_commit_id =\"bb\" \r\n\
        pythonpath=\"shop/build/lib/\"\r\ntest_file=\"test/test_a.py;test/a.txt\"";
    let patch = "--- a/shop/cart.py\n+++ b/shop/cart.py\n--- /dev/null\n+++ b/test/helper.py\n";
    let frozen = "six==1.0\npkg_resources==0.0.0\n-e git+https://x/shop@1#egg=Shop\npytest==5.0\n";
    let source = collection(&[
        (
            "projects/shop/project.info",
            "github_url=\"https://example.org/shop/\"\n",
        ),
        ("projects/shop/bugs/2/bug.info", info),
        ("projects/shop/bugs/2/bug_patch.txt", patch),
        (
            "projects/shop/bugs/2/run_test.sh",
            "python -m unittest -q test.test_a.T.test_b\r\n",
        ),
        (
            "projects/shop/bugs/2/setup.sh",
            "python setup.py install\npip install mock\ntouch a",
        ),
        ("projects/shop/bugs/10/bug.info", info),
        ("projects/shop/bugs/10/bug_patch.txt", patch),
        (
            "projects/shop/bugs/10/run_test.sh",
            "tox test/test_a.py::b;pytest -q test/test_a.py::c",
        ),
        ("projects/shop/bugs/10/setup.sh", "pip3 install pytest"),
        ("projects/shop/bugs/10/requirements.txt", frozen),
        ("projects/shop/bugs/11/bug.info", "python_version=\"3.8\""),
    ]);
    let bugs = bugsinpy::read(source.path(), &Default::default()).unwrap();
    assert_has(
        &text_of(&bugs[0]),
        &[
            r#"source: {git: "https://example.org/shop", rev: "aa"}"#,
            r#"targets: ["shop"]"#,
            r#"tests: {runner: unittest, args: ["test.test_a"]}"#,
            r#"overlay: ["test/a.txt", "test/helper.py", "test/test_a.py"]"#,
            "python: \"python3.8\"\nhide:",
            r#"setup: ["sh", "-c", "pip install -e . && touch a"]"#,
            r#"requires: ["mock"]"#,
        ],
    );
    assert_has(
        &text_of(&bugs[1]),
        &[
            r#"tests: {runner: pytest, args: ["test/test_a.py"]}"#,
            r#"requires: ["--no-deps", "six==1.0", "pytest==5.0"]"#,
        ],
    );
    assert_has(&cause_of(&bugs[2]), &["bug.info has no `test_file`"]);

    let chosen = |pattern: &str| choose(&bugs, &[pattern.to_owned()]);
    assert_eq!(chosen("Shop").unwrap(), [true; 3]);
    assert_eq!(chosen("shop/1?").unwrap(), [false, true, true]);
    assert_has(
        &chosen("shpo").unwrap_err().to_string(),
        &["such as `shop`"],
    );
}

#[test]
fn a_fixed_quixbugs_program_differs_from_the_faulty_one_only_in_its_code() {
    let source = collection(&[
        (
            "python_programs/twice.py",
            "def twice(x):\n    return x\n\n\"\"\"Doubles.\"\"\"\n",
        ),
        (
            "correct_python_programs/twice.py",
            "def twice(x):\n    return 2 * x\n\"\"\"x + x\"\"\"",
        ),
        ("python_testcases/test_twice.py", ""),
        ("python_testcases/test_absent.py", ""),
        ("python_testcases/helper.py", "# shared"),
    ]);
    let bugs = quixbugs::read(source.path()).unwrap();
    assert_has(&cause_of(&bugs[0]), &["absent.py is missing"]);
    assert_has(
        &text_of(&bugs[1]),
        &["quixbugs/twice", "correct_python_programs"],
    );
    assert_eq!(
        file_of(&bugs[1], "faulty/python_testcases/helper.py"),
        "# shared"
    );
    assert_eq!(
        file_of(&bugs[1], "fixed/python_programs/twice.py"),
        "def twice(x):\n    return 2 * x\n\n\"\"\"Doubles.\"\"\"\n"
    );
}

#[test]
fn each_assertion_of_humanevalfix_is_a_test_unless_they_depend_on_other_statements() {
    let line = |id: &str, test: &str| {
        let (head, faulty, fixed) = ("def f(x):\n", "    return x\n", "    return -x\n");
        let task = serde_json::json!({
            "task_id": id, "declaration": head, "buggy_solution": faulty,
            "canonical_solution": fixed, "entry_point": "f", "test": test,
        });
        task.to_string()
    };
    let lines = [
        line(
            "Python/0",
            "def check(it):\n  assert it(0) == 0\n  assert it(1) == (\n-1)\ncheck(f)",
        ),
        line(
            "Python/1",
            "def check(f):\n    y = 1\n    assert f(y) == -1\n\ncheck(f)\n",
        ),
        String::new(),
        line("Go/0", ""),
        "{".to_owned(),
    ];
    let source = collection(&[("tasks.jsonl", &lines.join("\r\n"))]);
    let bugs = humanevalfix::read(&source.path().join("tasks.jsonl")).unwrap();
    assert_has(&text_of(&bugs[0]), &["humanevalfix/Python/0"]);
    assert_eq!(
        file_of(&bugs[0], "fixed/solution.py"),
        "def f(x):\n    return -x\n"
    );
    assert_has(
        &file_of(&bugs[0], "faulty/test_solution.py"),
        &[
            "it = f\n",
            "    def test_02(self):\n        assert it(1) == (\n-1)\n",
        ],
    );
    assert_has(
        &file_of(&bugs[1], "faulty/test_solution.py"),
        &[
            "    y = 1\n",
            "== -1\n\n\nclass",
            "    def test_01(self):\n        check(f)\n",
        ],
    );
    assert_has(&cause_of(&bugs[2]), &["tasks.jsonl:4: only tasks in"]);
    assert_has(&cause_of(&bugs[3]), &["tasks.jsonl:5: "]);
}

#[test]
fn a_plain_folder_may_hold_single_files_and_settings_of_its_own() {
    let source = collection(&[
        ("a/Buggy.py", "x = 1"),
        ("a/correct.py", "x = 2"),
        ("a/test_x.py", "def test_x(): pass"),
        ("a/notes.txt", "make it 2"),
        (
            "c/subject.yaml",
            "---\r\ntests: {command: sh tests/run.sh}\r\nbuild: make",
        ),
        ("c/one/faulty/a.c", "1"),
        ("c/one/faulty/Makefile", ""),
        ("c/one/fixed/a.c", "2"),
        ("c/one/tests/run.sh", ""),
        ("misspelt/fualty/a.py", ""),
    ]);
    let bugs = folders::read(source.path(), "out".as_ref()).unwrap();
    assert_has(
        &text_of(&bugs[0]),
        &[r#"targets: ["Buggy.py"]"#, r#"requires: ["pytest"]"#],
    );
    assert_eq!(file_of(&bugs[0], "fixed/Buggy.py"), "x = 2");
    assert_eq!(bugs[0].draft.as_ref().unwrap().files().count(), 3);
    assert_has(
        &text_of(&bugs[1]),
        &[r#"targets: ["a.c"]"#, "\nbuild: make\n"],
    );
    assert_has(&cause_of(&bugs[2]), &["misspelt holds no bug"]);
}

#[test]
fn plain_folders_keep_held_out_tests_hidden_and_prose_out_of_the_fix_and_lose_no_bug() {
    let source = collection(&[
        ("correct.csv", ""),
        ("week/a/faulty/a.py", "x = 1"),
        ("week/a/faulty/CHANGES.md", "1"),
        ("week/a/fixed/a.py", "x = 2"),
        ("week/a/fixed/CHANGES.md", "2"),
        ("week/a/fixed/test_hidden.py", ""),
        ("week/a/correct.txt", ""),
        ("week/a/Tests/test_a.py", ""),
        ("week/a/Tests/hidden/test_b.py", ""),
        ("week/b/before/a.py", ""),
    ]);
    let bugs = folders::read(source.path(), "out".as_ref()).unwrap();
    assert_has(
        &text_of(&bugs[0]),
        &[
            "targets: [\"a.py\"]\ntests: {runner: unittest, args: [\"Tests/test_a.py\"]}",
            r#"files: ["Tests/hidden", "test_hidden.py"]"#,
        ],
    );
    let mut files = bugs[0].draft.as_ref().unwrap().files();
    assert!(!files.any(|(path, _)| path.starts_with("faulty/Tests/hidden")));
    assert_has(&cause_of(&bugs[1]), &["week/b holds no bug"]);
    assert_eq!(bugs.len(), 2);
}
