//! Patches as text.

use regraft_core::patch::Patch;
use regraft_core::source::Level;

use crate::samples::{file, program, random_patch, rng};

#[test]
fn text_round_trips_and_is_one_harmless_cell() {
    let names = ["=1+1", "a b;c#1", "a%20b", "a b", "é/☃\n\",", "with", ""];
    let program = program(names.map(|name| file(name, "a\nb\n")), Level::Line);
    let mut rng = rng();
    for case in 0..200 {
        let patch = random_patch(&mut rng, &program, case % 5);
        let text = patch.to_text(&program);
        assert_eq!(Patch::parse(&text, &program).unwrap(), patch, "{text}");
        assert_eq!(text.is_empty(), patch.is_empty());
        assert!(!text.contains(['\n', ',', '"', '=']), "{text}");
    }
}

#[test]
fn typed_text_is_read_in_any_case_and_spacing() {
    let program = program([file("src/m.py", "a\nb\n")], Level::Line);
    let typed = " Delete  src/m.py#1;INSERT src/m.py#0 After src/m.py#1;\r\n";
    assert_eq!(
        Patch::parse(typed, &program).unwrap().to_text(&program),
        "delete src/m.py#1; insert src/m.py#0 after src/m.py#1"
    );
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let program = program([file("m.py", "a\nb\n"), file("n.py", "c")], Level::Line);
    let cases = [
        ("delete m.py#2", "m.py has 2 points at line level"),
        ("delete x.py#0", "x.py is not a target file"),
        ("delete m.py#-1", "expected `delete P`"),
        ("delete m.py#0; swap m.py#0", "the edit `swap m.py#0`"),
    ];
    for (text, cause) in cases {
        let error = Patch::parse(text, &program).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
