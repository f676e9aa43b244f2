//! Splices, and patches that mix lines with statements.

use regraft_core::patch::Patch;
use regraft_core::source::Level;

use crate::samples::{awkward_files, file, patched, program, random_patch, rng};

const SOURCE: &str = "if a:\n    b()\n    c()\nd()\n";

#[test]
fn any_variant_is_a_patch_at_any_level_and_so_is_its_diff() {
    let (statements, mut rng) = (program(awkward_files(), Level::Statement), rng());
    let lines = program(awkward_files(), Level::Line);
    for _ in 0..200 {
        let variant = random_patch(&mut rng, &statements, 3).apply(&statements);
        let splices = Patch::from_variant(&variant, &lines);
        assert_eq!(splices.apply(&lines), variant);
        assert_eq!(
            Patch::parse(&splices.to_text(&lines), &lines).unwrap(),
            splices
        );
    }
    let program = program([file("m.py", SOURCE)], Level::Expression);
    let diff = "--- a/m.py\r\n+++ b/m.py\r\n@@ -3,2 +3,2 @@\r\n-    c()\r\n d()\r\n+# end\r\n";
    let variant = Patch::from_diff(diff.as_bytes(), &program)
        .unwrap()
        .apply(&program);
    assert_eq!(variant.changed()[0].1, b"if a:\n    b()\nd()\n# end\n");
}

#[test]
fn a_diff_that_does_not_fit_is_refused_with_the_cause() {
    let program = program([file("m.py", SOURCE)], Level::Line);
    for (diff, cause) in [
        (
            "--- a/t.py\n+++ b/t.py\n@@ -1 +1 @@\n-a\n+b\n",
            "b/t.py is not a target",
        ),
        (
            "--- a/m.py\n+++ b/m.py\n@@ -1 +1 @@\n-a\n+b\n",
            "does not apply to m.py",
        ),
        (
            "--- /dev/null\n+++ b/n.py\n@@ -0,0 +1 @@\n+b\n",
            "adds or removes a file",
        ),
        ("hello\n", "not a unified diff"),
    ] {
        let error = Patch::from_diff(diff.as_bytes(), &program).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(Patch::parse("splice m.py at 3..99 to x", &program).is_err());
}

#[test]
fn lines_and_statements_are_edited_together_and_the_later_wins() {
    for (patch, expected) in [
        (
            "delete #1; replace #L4 with #L1",
            "if a:\n    pass\n    c()\nif a:\n",
        ),
        (
            "replace #3 with #1; splice m.py at 3..4 to not a",
            "if not a:\n    b()\n    c()\nb()\n",
        ),
        (
            "replace #1 with #3; replace #L2 with #L3",
            "if a:\n    c()\n    c()\nd()\n",
        ),
        (
            "replace #L2 with #L3; replace #1 with #3",
            "if a:\n    d()\n    c()\nd()\n",
        ),
        (
            "replace #1 with #L4; delete #L4",
            "if a:\n    b()\n    c()\n\n",
        ),
    ] {
        assert_eq!(patched(Level::All, SOURCE, patch), expected, "{patch}");
    }
}

#[test]
fn a_file_without_statements_keeps_its_lines() {
    let files = [
        file("a.go", "x;\ny;\n"),
        file("b.py", "def (\n"),
        file("c.py", "z\n"),
    ];
    let program = program(files, Level::All);
    let points = program.points().iter().map(|it| (it.file, it.is_line()));
    assert!(points.eq([(2, false), (0, true), (0, true), (1, true), (2, true)]));
}

#[test]
fn a_tidy_deletion_leaves_nothing_behind() {
    let program = program([file("m.py", "if a:\r\n  b\r\n\r\n  c\r\n")], Level::All);
    for patch in ["delete m.py#1", "delete m.py#L2"] {
        let variant = Patch::parse(patch, &program)
            .unwrap()
            .apply_tidily(&program);
        assert_eq!(variant.changed()[0].1, b"if a:\r\n\r\n  c\r\n", "{patch}");
    }
}
