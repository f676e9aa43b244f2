//! Points at statement level, and how edits are laid out.

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointId, PointOptions, Program};

use crate::samples::{content, file, program};

fn patched(source: &str, patch: &str) -> String {
    crate::samples::patched(Level::Statement, source, patch)
}

#[test]
fn points_span_decorators_and_the_rest_of_an_elif_chain() {
    let source = "@d\ndef f():\n  if a: b;\n  elif c: d\n  else:\n    e;  # end\n\n";
    let program = program([file("m.py", source)], Level::Statement);
    let points = program.points().iter();
    let lines = Vec::from_iter(points.map(|it| (it.first_line, it.last_line)));
    assert_eq!(lines, [(1, 6), (3, 6), (3, 3), (4, 6), (4, 4), (6, 6)]);
    assert_eq!(program.text(PointId::new(3)), b"elif c: d\n  else:\n    e");
}

#[test]
fn bytes_outside_the_target_are_kept() {
    assert_eq!(
        patched(
            "\u{feff}a  # one\r\nif b :\r\n\tc ;  # two",
            "insert #2 after #0; delete #2"
        ),
        "\u{feff}a  # one\r\nc\r\nif b :\r\n\tpass ;  # two"
    );
}

#[test]
fn a_shared_line_is_split_only_for_a_compound_statement() {
    let source = "if a: b; c\n";
    assert_eq!(patched(source, "insert #2 before #1"), "if a: c; b; c\n");
    assert_eq!(
        patched(source, "replace #1 with #0"),
        "if a:\n    if a: b; c\n    c\n"
    );
}

#[test]
fn an_elif_is_spelt_out_only_when_it_must_be() {
    let source = "if a:\n  b\nelif c:\n  d\n";
    assert_eq!(
        patched(source, "insert #1 before #2; delete #3"),
        "if a:\n  b\nelse:\n  b\n  if c:\n    pass\n"
    );
    assert_eq!(patched(source, "replace #2 with #2"), source);
    assert_eq!(patched(source, "replace #0 with #2"), "if c:\n  d\n");
}

#[test]
fn an_edit_inside_a_replaced_statement_is_void() {
    let source = "if a:\n  b\nwhile c:\n  d\n";
    for patch in [
        "delete #1; replace #0 with #2",
        "replace #0 with #2; delete #1",
    ] {
        assert_eq!(patched(source, patch), "while c:\n  d\nwhile c:\n  d\n");
    }
}

#[test]
fn a_copy_takes_the_indentation_and_endings_of_another_file() {
    let files = [
        file("a.py", "f(1,\r\n  '''\r\n  ''')\r\n"),
        file("b.py", "if a:\n\tb\n"),
    ];
    let program = program(files, Level::Statement);
    let patch = Patch::parse("replace b.py#1 with a.py#0", &program).unwrap();
    let expected = b"if a:\n\tf(1,\n\t  '''\n  ''')\n";
    assert_eq!(content(&program, &patch)[1], expected);
}

#[test]
fn unusable_files_are_refused_with_their_cause() {
    let refusal = |files: &[_]| {
        let result = Program::new(files.to_vec(), Level::Statement, PointOptions::default());
        result.unwrap_err().to_string()
    };
    assert!(refusal(&[file("m.py", "a\r\nb c\r\n")]).starts_with("m.py:2: invalid Python"));
    assert!(refusal(&[file("m.go", "a")]).ends_with("use the line level"));
    assert!(refusal(&[file("m.py", ""), file("m.py", "")]).contains("twice"));
    assert!(refusal(&[file("m.py", vec![b'\n'; 17 << 20])]).contains("larger than 16 MiB"));
}
