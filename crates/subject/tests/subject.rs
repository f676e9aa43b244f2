//! Subject and fault files, from YAML to a project.

use std::collections::HashSet;
use std::fmt::Debug;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use regraft_core::Result;
use regraft_core::source::SourceFile;
use regraft_sandbox::ResourceLimits;
use regraft_subject::project::{Project, Tests};
use regraft_subject::{Fault, Subject, Versions, find_python, find_targets};
use tempfile::TempDir;

const SUBJECT: &str = "source: {path: src}\ntargets: [a.py]\ntests: {runner: pytest}\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("src/a.py", "one\ntwo\nthree\n");
        folder.write("subject.yaml", SUBJECT);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The usual subject, with the line for one key replaced or added.
    fn subject(&self, line: &str) -> Result<Subject> {
        let key = line.split(':').next().unwrap();
        let mut lines = vec![line];
        lines.extend(SUBJECT.lines().filter(|usual| !usual.starts_with(key)));
        Subject::load(&self.write("other.yaml", lines.join("\n")))
    }

    fn faulted(&self, source: &str, change: &str) -> Result<String> {
        let fault = self.write("fault.yaml", format!("subject: subject.yaml\n{change}"));
        let targets = vec![SourceFile {
            path: "a.py".into(),
            bytes: source.into(),
        }];
        let tests = Tests::Pytest(Vec::new());
        let project = Project::new(self.path("src"), targets, tests, "python3".into());
        let mut faulty = Fault::load(&fault)?.apply(&project)?;
        Ok(String::from_utf8(faulty.targets.remove(0).bytes).unwrap())
    }

    fn edited(&self, source: &str, edits: &[&str]) -> Result<String> {
        let edits = edits
            .iter()
            .map(|edit| format!("  - {{file: a.py, {edit}}}\n"));
        self.faulted(source, &format!("edits:\n{}", edits.collect::<String>()))
    }

    fn script(&self, name: &str, body: &str) -> String {
        let path = self.write(name, format!("#!/bin/sh\n{body}\n"));
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        path.display().to_string()
    }
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(part), "no {part:?} in {message:?}");
}

fn bundled(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../faults")
        .join(name)
}

#[test]
fn every_key_reaches_the_project() {
    let folder = Folder::new();
    let text = "source: {path: src}\ntargets: ./a.py\ntests: {command: \"make 'the tests'\"}\n\
                env: {LEVEL: 1.10}\npythonpath: [lib]\nlimits: {open_files: 64}\n";
    folder.write("src/lib/b.py", "");
    let subject = Subject::load(&folder.write("full.yaml", text)).unwrap();
    let project = subject.prepare(None).unwrap();
    assert_eq!(project.targets[0].path, "a.py");
    assert_eq!(
        project.tests,
        Tests::Command(vec!["make".into(), "the tests".into()])
    );
    assert_eq!(project.env["LEVEL"], "1.10");
    assert_eq!(project.pythonpath, [Path::new("lib")]);
    assert_eq!(
        project.limits,
        ResourceLimits {
            open_files: 64,
            ..Default::default()
        }
    );
    assert_eq!(project.python, find_python("python3").unwrap());
}

#[test]
fn bad_subjects_are_refused_at_their_line() {
    let folder = Folder::new();
    for (line, cause) in [
        ("source: {path: absent}", "is not a folder"),
        ("source: {pypi: sh==1.0}", "`sha256` is missing"),
        ("source: {pypi: sh, sha256: 0}", "name==1.0"),
        ("source: {pypi: sh==1 --pre, sha256: 0}", "name==1.0"),
        ("source: {git: --help, rev: a}", "dash"),
        ("source: {git: repo, rev: --all}", "dash"),
        ("source: {path: src, rev: a}", "only with `git`"),
        ("targets: [../a.py]", "inside the source"),
        ("targets: [absent.py]", "matches no file"),
        ("targets: []", "empty list"),
        ("tests: {runner: nose}", "pytest, unittest, command or"),
        ("tests: {command: a, pattern: (}", "pattern is malformed"),
        ("tests: {command: a, pattern: b, junit: c}", "not both"),
        (
            "tests: {command: a, junit: /tmp/r.xml}",
            "inside the source",
        ),
        ("tests: {runner: pytest, junit: r.xml}", "its own results"),
        ("build: ''", "give it a command"),
        ("weights: w.csv", "like {csv:"),
        ("weights: {command: make}", "write `weights` as"),
        ("tests: {runner: command}", "command is missing"),
        ("tests: {command: make && ./check}", "no shell"),
        ("requires: [--pre]", "not an option"),
        ("pythonpath: [absent]", "a folder in"),
        ("limits: {memory: 1}", "mean `memory_mb`"),
        ("limits: {processes: 0}", "from 1"),
    ] {
        let result = folder
            .subject(line)
            .and_then(|subject| subject.prepare(None));
        let message = result.unwrap_err().to_string();
        assert!(
            message.contains("other.yaml:1: ") && message.contains(cause),
            "{line}: {message}"
        );
    }
}

#[test]
fn globs_skip_the_tests_of_other_languages() {
    let folder = Folder::new();
    for name in "contest.c test_a.c a_test.go a.spec.ts ATest.java tests.c".split(' ') {
        folder.write(&format!("src/lib/{name}"), "");
    }
    let found = find_targets(&folder.path("src"), "lib/*").unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| &it.path)),
        ["lib/contest.c"]
    );
}

#[test]
fn globs_skip_tests_and_environments() {
    let folder = Folder::new();
    for name in "pkg/b.py pkg/test_b.py pkg/b_test.py conftest.py tests/util.py test.py \
                 .hidden/c.py env/pyvenv.cfg env/lib/d.py notes.txt"
        .split_whitespace()
    {
        folder.write(&format!("src/{name}"), "");
    }
    let find = |pattern| find_targets(&folder.path("src"), pattern);
    let paths = |pattern| Vec::from_iter(find(pattern).unwrap().into_iter().map(|file| file.path));
    assert_eq!(paths("**/*.py"), ["a.py", "pkg/b.py"]);
    assert_eq!(paths("."), ["a.py", "pkg/b.py"]);
    assert_eq!(paths("*.py"), ["a.py"]);
    assert_eq!(paths("pkg"), ["pkg/b.py"]);
    assert_refused(find("pkg/test_b.py"), "is a test file");
    assert_refused(find("tests/util.py"), "is a test file");
}

#[test]
fn a_link_cannot_lead_a_target_out_of_the_source() {
    let folder = Folder::new();
    symlink(folder.write("elsewhere.py", ""), folder.path("src/link.py")).unwrap();
    assert_refused(
        find_targets(&folder.path("src"), "link.py"),
        "outside the project's root",
    );
}

#[test]
fn a_shim_is_resolved_and_an_environments_link_is_not() {
    let folder = Folder::new();
    let python = find_python("python3").unwrap();
    let shim = folder.script("shim", &format!("exec '{}' \"$@\"", python.display()));
    let mut make = Command::new(&python);
    make.args(["-m", "venv", "--without-pip"])
        .arg(folder.path("env"));
    assert!(make.status().unwrap().success());
    assert_eq!(find_python(&shim).unwrap(), python);
    let link = folder.path("env/bin/python");
    assert_eq!(find_python(link.to_str().unwrap()).unwrap(), link);
}

#[test]
fn unusable_interpreters_are_refused() {
    let folder = Folder::new();
    let old = folder.script("old", "echo '[[3, 5, 9], \"/old\"]'");
    let dead = folder.script("dead", "echo 'not selected' >&2; exit 127");
    assert_refused(find_python("python0.1"), "not on PATH");
    assert_refused(find_python(&old), "is Python 3.5");
    assert_refused(find_python(&dead), "not selected");
}

#[test]
fn a_subject_is_the_same_wherever_it_is_written() {
    let folder = Folder::new();
    let nested = format!("subject:\n  {}", SUBJECT.replace('\n', "\n  "));
    let faults = ["subject: src/../subject.yaml", SUBJECT, &nested]
        .map(|text| Fault::load(&folder.write("bug.yaml", text)).unwrap());
    assert!(
        faults
            .iter()
            .all(|fault| !fault.is_seeded() && fault.id().ends_with("/bug"))
    );
    assert_eq!(
        faults
            .iter()
            .map(Fault::subject)
            .collect::<HashSet<_>>()
            .len(),
        1
    );
}

#[test]
fn edits_address_the_original_lines() {
    let edits = [
        "line: 1, insert_before: \"x\\ny\\n\"",
        "line: 1, delete: true",
        "line: 2, repeat: true",
        "line: 3, find: hr, replace: HR",
        "line: 3, insert_after: z",
        "line: 4, replace: ''",
    ];
    let edited = Folder::new().edited("one\ntwo\nthree\nfour\n", &edits);
    assert_eq!(edited.unwrap(), "x\ny\ntwo\ntwo\ntHRee\nz\n\n");
}

#[test]
fn edits_span_lines_and_copy_them_by_position() {
    let folder = Folder::new();
    let source = "if a:\n\tb(1,\n\t  2)\nc\nd\n";
    let edits = [
        "line: 4, to: 5, replace: {line: 2, to: 3}",
        "line: 3, insert_after: {line: 4, indent_as: 2}",
        "line: 2, insert_before: {line: 5}",
    ];
    let edited = folder.edited(source, &edits).unwrap();
    assert_eq!(edited, "if a:\n\td\n\tb(1,\n\t  2)\n\tc\nb(1,\n  2)\n");
    for (edit, cause) in [
        ("line: 2, to: 1, delete: true", "2 or later"),
        ("line: 2, to: 6, delete: true", "there is no line 6"),
        ("line: 2, replace: {line: 9}", "there is no line 9"),
        ("line: 2, to: 3, repeat: true", "`to` goes only with"),
    ] {
        assert_refused(folder.edited(source, &[edit]), cause);
    }
}

#[test]
fn edits_keep_line_endings_and_the_byte_order_mark() {
    let edits = ["line: 1, replace: \"x\\ny\"", "line: 3, repeat: true"];
    let edited = Folder::new().edited("\u{feff}one\r\ntwo\nthree", &edits);
    assert_eq!(edited.unwrap(), "\u{feff}x\r\ny\r\ntwo\nthree\r\nthree");
}

#[test]
fn edits_that_do_not_apply_are_refused() {
    let folder = Folder::new();
    let edited = |edits: &[&str]| folder.edited("one\nthree\n", edits);
    assert_refused(
        edited(&["line: 3, delete: true"]),
        "fault.yaml:3: there is no line 3",
    );
    assert_refused(edited(&["line: 0, delete: true"]), "counting from 1");
    assert_refused(edited(&["line: 1, replace: one"]), "changes nothing");
    assert_refused(edited(&["line: 1, find: x, replace: y"]), "occurs 0 times");
    assert_refused(edited(&["line: 2, find: e, replace: y"]), "occurs 2 times");
    assert_refused(edited(&["line: 1, delete: false"]), "must be true");
    assert_refused(
        edited(&["line: 1, delete: true, replace: x"]),
        "exactly one",
    );
    assert_refused(
        edited(&["line: 1, delete: true", "line: 1, replace: x"]),
        "fault.yaml:4:",
    );
    let stray = "edits: [{file: b.py, line: 1, delete: true}]";
    assert_refused(folder.faulted("one\n", stray), "`b.py` is not a target");
}

#[test]
fn a_diff_applies_whatever_its_line_endings() {
    let folder = Folder::new();
    let diff = "diff --git a/a.py b/a.py\nindex 1..2 100644\n--- a/a.py\n+++ b/a.py\n\
                @@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n";
    for diff in [diff.to_owned(), diff.replace('\n', "\r\n")] {
        folder.write("bug.patch", diff);
        let patched = |source| folder.faulted(source, "diff: bug.patch");
        assert_eq!(patched("one\ntwo\nthree\n").unwrap(), "one\n2\nthree\n");
        assert_eq!(
            patched("\u{feff}one\r\ntwo\r\nthree\n").unwrap(),
            "\u{feff}one\r\n2\r\nthree\n"
        );
        assert_refused(patched("one\n2\nthree\n"), "does not apply to a.py");
    }
    folder.write("bug.patch", diff.replace("a.py", "test_a.py"));
    assert_refused(folder.faulted("", "diff: bug.patch"), "is not a target");
    folder.write("bug.patch", "prose\n");
    assert_refused(folder.faulted("", "diff: bug.patch"), "not a unified diff");
}

#[test]
fn the_demo_passes_its_tests_and_each_fault_fails_some() {
    let project = Subject::load(&bundled("demo/subject.yaml"))
        .unwrap()
        .prepare(None)
        .unwrap();
    let passes = |project: &Project| {
        let copy = Folder::new();
        std::fs::copy(project.root.join("test_shop.py"), copy.path("test_shop.py")).unwrap();
        for file in &project.targets {
            copy.write(&file.path, &file.bytes);
        }
        let mut tests = Command::new(&project.python);
        let output = tests
            .args(["-m", "unittest", "test_shop"])
            .current_dir(&copy.0)
            .output();
        let output = output.unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("Ran 26 tests"));
        output.status.success()
    };
    assert!(passes(&project));
    for number in 1..=6 {
        let fault = Fault::load(&bundled(&format!("demo/fault-0{number}.yaml"))).unwrap();
        assert!(!passes(&fault.apply(&project).unwrap()), "{}", fault.id());
    }
}

#[test]
fn the_unpublished_sh_faults_are_labelled_stand_ins() {
    let load = |number| Fault::load(&bundled(&format!("sh/fault-{number:02}.yaml"))).unwrap();
    let stand_ins: Vec<_> = (1..=10)
        .filter(|&n| load(n).label() == Some("stand-in"))
        .collect();
    assert_eq!(stand_ins, [1, 3, 4, 6, 9]);
    assert_eq!(load(8).id(), "sh/fault-08");
}

const UPSTREAM: &str = "\
diff --git a/a.py b/a.py
--- a/a.py
+++ b/a.py
@@ -1,3 +1,3 @@
 one
-two
+2
 three
--- a/NEWS
+++ b/NEWS
@@ -1 +1 @@
-this file is not in the source
+and is passed over
--- /dev/null
+++ b/tests/test_new.py
@@ -0,0 +1 @@
+new
--- a/tests/hidden/test_h.py
+++ b/tests/hidden/test_h.py
@@ -1 +1 @@
-old
+newer
";

impl Folder {
    fn with_tests() -> Self {
        let folder = Self::new();
        folder.write("src/tests/hidden/test_h.py", "old\n");
        folder.write("src/tests/test_old.py", "old\n");
        folder.write("upstream.diff", UPSTREAM.replace('\n', "\r\n"));
        folder.write(
            "subject.yaml",
            SUBJECT.replace("pytest", "pytest, args: [tests]"),
        );
        folder
    }

    fn versions(&self, keys: &str) -> Result<(Fault, Versions)> {
        let fault = Fault::load(&self.write("bug.yaml", format!("subject: subject.yaml\n{keys}")))?;
        let versions = fault.versions(&fault.subject().prepare(None)?, None)?;
        Ok((fault, versions))
    }
}

fn added(project: &Project) -> Vec<String> {
    let files = project.alterations.added.iter();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    Vec::from_iter(files.map(|(path, it)| format!("{}: {}", path.display(), text(&it.bytes))))
}

#[test]
fn one_diff_gives_the_fix_the_overlay_and_the_held_out_files() {
    let folder = Folder::with_tests();
    let keys = "fix: upstream.diff\noverlay: [tests/*_new.py]\n\
        held_out: {runner: pytest, args: [-q, tests/hidden]}";
    let (fault, versions) = folder.versions(keys).unwrap();
    assert_eq!(versions.faulty.targets[0].bytes, b"one\ntwo\nthree\n");
    assert_eq!(
        versions.fixed.as_ref().unwrap()[0].bytes,
        b"one\n2\nthree\n"
    );
    assert_eq!(added(&versions.faulty), ["tests/test_new.py: new"]);
    assert_eq!(
        added(versions.held_out.as_ref().unwrap()),
        ["tests/hidden/test_h.py: newer", "tests/test_new.py: new"]
    );
    let answers = fault.answers(&versions);
    for name in ["bug.yaml", "upstream.diff", "src/tests/hidden"] {
        assert!(
            answers.contains(&folder.path(name).canonicalize().unwrap()),
            "{name}"
        );
    }
    assert_eq!(folder.versions("").unwrap().1.digest, "");
    assert_ne!(
        folder.versions("fix: upstream.diff").unwrap().1.digest,
        versions.digest
    );
}

#[test]
fn held_out_files_are_found_by_their_arguments_or_by_name() {
    let folder = Folder::with_tests();
    folder.write("extra/test_e.py", "");
    for (tests, removed, concealed) in [
        (
            "runner: pytest, args: [./tests/hidden/test_h.py::test]",
            "tests/hidden/test_h.py",
            0,
        ),
        (
            "runner: unittest, args: [tests.hidden.test_h.Test]",
            "tests/hidden/test_h.py",
            0,
        ),
        (
            "runner: unittest, args: [discover, -s, tests/hidden/, -t, .]",
            "tests/hidden",
            0,
        ),
        (
            "command: [/bin/sh, -c, 'check a.py tests/hidden']",
            "tests/hidden",
            0,
        ),
        (
            "runner: pytest, files: [src/tests/hidden]",
            "tests/hidden",
            0,
        ),
        ("runner: pytest, files: ['**/hid*']", "tests/hidden", 0),
        ("runner: pytest, args: [extra]", "extra", 1),
        ("runner: pytest, args: [../extra]", "", 1),
    ] {
        let (_, versions) = folder.versions(&format!("held_out: {{{tests}}}")).unwrap();
        let found = &versions.faulty.alterations;
        let names = String::from_iter(found.removed.iter().map(|it| it.display().to_string()));
        assert_eq!(
            (&*names, found.concealed.len()),
            (removed, concealed),
            "{tests}"
        );
    }
}

#[test]
fn an_answer_that_would_leak_or_mislead_is_refused() {
    let folder = Folder::with_tests();
    folder.write("wrong.diff", UPSTREAM.replace("-two", "-zwei"));
    for (keys, cause) in [
        ("fix: src", "changes no target"),
        ("fix: wrong.diff", "to the fixed program"),
        ("fix: absent.diff", "cannot be read"),
        ("fix: {rev: abc}", "no git repository"),
        ("fix: upstream.diff\ndiff: upstream.diff", "remove `fix`"),
        ("overlay: [tests]", "name that with `fix`"),
        (
            "overlay: ['*.py']\nfix: upstream.diff",
            "holds the target a.py",
        ),
        ("overlay: [absent]\nfix: upstream.diff", "matches no file"),
        (
            "held_out: {runner: pytest, args: [tests, -k, h]}",
            "theirs alone",
        ),
        (
            "held_out: {runner: pytest, files: [tests]}",
            "the subject's `tests` name it",
        ),
        ("held_out: {runner: pytest, files: [a.py]}", "and a target"),
        (
            "held_out: {runner: pytest, files: [absent]}",
            "matches no file",
        ),
    ] {
        let message = folder.versions(keys).unwrap_err().to_string();
        assert!(
            message.contains("bug.yaml:2: ") && message.contains(cause),
            "{keys}: {message}"
        );
    }
}

#[test]
fn a_file_of_requirements_counts_by_its_lines_however_it_was_saved() {
    let folder = Folder::new();
    let wide = "\u{feff}# pinned\r\n-r more.txt\r\n\r\nsix==1.0  # old\r\n".encode_utf16();
    folder.write("all.txt", Vec::from_iter(wide.flat_map(u16::to_le_bytes)));
    folder.write("more.txt", "\u{feff}attrs");
    let subject = folder.subject("requires: [-r all.txt, mock]").unwrap();
    assert_eq!(
        subject.requires(),
        ["-r more.txt", "attrs", "six==1.0", "mock"]
    );
    folder.write("more.txt", "-r all.txt");
    assert_refused(folder.subject("requires: [-r all.txt]"), "includes itself");
    let absent = folder.subject("requires: [-r absent.txt]").unwrap();
    assert_refused(absent.prepare(None), "nor in its source");
}

#[test]
fn setup_runs_once_for_each_state_of_a_source_and_never_in_it() {
    let folder = Folder::new();
    let count = folder.path("count");
    let prepare = |source: &str, text: &str| {
        folder.write(&format!("{source}/a.c"), text);
        let subject = format!(
            "source: {{path: {source}}}\ntargets: [a.c]\ntests: {{command: ./a}}\n\
             setup: [sh, -c, 'cp a.c made && echo >> {}']",
            count.display()
        );
        let project = Subject::load(&folder.write("c.yaml", subject))
            .unwrap()
            .prepare(None)
            .unwrap();
        assert_eq!(
            std::fs::read_to_string(project.root.join("made")).unwrap(),
            text
        );
        assert!(project.root.ends_with(source) && !folder.path(source).join("made").exists());
        (std::fs::read(&count).unwrap().len(), project.root)
    };
    let runs =
        [("one", "1"), ("one", "1"), ("one", "2"), ("two", "2")].map(|it| prepare(it.0, it.1));
    assert_eq!(runs.each_ref().map(|it| it.0), [1, 1, 2, 3]);
    for (_, root) in &runs[1..] {
        let entry = root.ancestors().nth(2).unwrap();
        std::fs::remove_dir_all(entry).unwrap();
        std::fs::remove_file(entry.with_extension("lock")).unwrap();
    }
}
