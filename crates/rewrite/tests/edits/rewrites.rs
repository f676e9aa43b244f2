//! Applying rewrites, alone and with other edits, and writing them as text.

use regraft_core::patch::{Edit, Patch, Place, Rewrite, Side};
use regraft_core::source::{Level, PointId};

use crate::samples::{file, patched, program};

fn assert_patched(cases: &[[&str; 3]]) {
    for [source, patch, expected] in cases {
        assert_eq!(
            patched(Level::Expression, source, patch),
            *expected,
            "{patch}"
        );
    }
}

#[test]
fn a_guard_indents_its_statement_in_the_files_style() {
    assert_patched(&[
        [
            "if a:\r\n\tb(1,\r\n\t  2)  # c\r\n\td\r\n",
            "guard #1 with x",
            "if a:\r\n\tif x:\r\n\t\tb(1,\r\n\t\t  2)  # c\r\n\td\r\n",
        ],
        [
            "for a in b:\n  c = '''\n  '''\n",
            "guard #0 with x",
            "if x:\n  for a in b:\n    c = '''\n  '''\n",
        ],
        [
            "if a: b; c",
            "guard #2 with x",
            "if a:\n    b\n    if x:\n        c",
        ],
        [
            "if a:\n b\nelif c:\n d\n",
            "guard #2 with x",
            "if a:\n b\nelse:\n if x:\n  if c:\n   d\n",
        ],
    ]);
}

#[test]
fn a_new_statement_takes_the_indentation_of_its_neighbour() {
    assert_patched(&[
        [
            "def f():\n  a\n",
            "precede #1 with if x:%0A%09return",
            "def f():\n  if x:\n    return\n  a\n",
        ],
        [
            "if a: b\n",
            "follow #1 with c = d % 2",
            "if a: b; c = d % 2\n",
        ],
        [
            "if a: b\n",
            "follow #1 with if x:%0A%09y",
            "if a:\n    b\n    if x:\n        y\n",
        ],
    ]);
}

#[test]
fn rewrites_compose_with_each_other_and_with_other_edits() {
    let source = "if a < b:\n    c = d + e\n";
    assert_patched(&[
        [
            source,
            "rewrite #1 at 8..9 to 1; rewrite #0 at 3..8 to z; rewrite #1 at 4..5 to 2",
            "if z:\n    c = 2 + 1\n",
        ],
        [
            source,
            "rewrite #1 at 4..5 to x; rewrite #1 at 8..9 to y; rewrite #1 at 4..9 to z",
            "if a < b:\n    c = z\n",
        ],
        [
            source,
            "rewrite #1 at 4..9 to z; rewrite #1 at 4..5 to x",
            "if a < b:\n    c = x + e\n",
        ],
        [source, "rewrite #1 at 0..1 to x; delete #0", "pass\n"],
        [
            source,
            "rewrite #1 at 0..1 to x; insert #1 after #1",
            "if a < b:\n    x = d + e\n    c = d + e\n",
        ],
        [
            source,
            "guard #0 with p; guard #0 with q; follow #0 with r; rewrite #1 at 0..1 to x",
            "if p:\n    if q:\n        if a < b:\n            x = d + e\nr\n",
        ],
        [
            source,
            "rewrite #0 at 3..23 to z: y; guard #1 with p",
            "if z: y\n",
        ],
        [
            "f(a,\r\n  b)\r\n",
            "guard #0 with p; rewrite #0 at 2..5 to x%2C",
            "if p:\r\n    f(x,\r\n      b)\r\n",
        ],
    ]);
}

#[test]
fn any_code_round_trips_as_one_harmless_cell() {
    let program = program([file("m.py", "a = 1\n")], Level::Expression);
    let places = [
        Place::Part { start: 4, end: 5 },
        Place::Guard,
        Place::Beside(Side::Before),
        Place::Beside(Side::After),
    ];
    let texts: [&[u8]; 5] = [
        b"f(a,  \"b;c\")",
        b" x ",
        b"a %20",
        b"'\xe9\xa0'\r\n\t",
        "'\u{a0}☃'".as_bytes(),
    ];
    for (place, text) in places
        .into_iter()
        .flat_map(|place| texts.map(|text| (place, text)))
    {
        let (target, rewrite) = (
            PointId::new(0),
            Rewrite {
                place,
                text: text.into(),
            },
        );
        let patch = Patch::from_iter([Edit::Rewrite { target, rewrite }, Edit::Delete { target }]);
        let written = patch.to_text(&program);
        assert_eq!(
            Patch::parse(&written, &program).unwrap(),
            patch,
            "{written}"
        );
        assert!(!written.contains(['\n', ',', '"']), "{written}");
    }
}

#[test]
fn a_rewrite_that_cannot_apply_is_refused() {
    let cases = [
        (
            Level::Expression,
            "rewrite m.py#0 at 4..6 to x",
            "which are 0..5",
        ),
        (
            Level::Expression,
            "rewrite m.py#0 at 3..3 to x",
            "at least one",
        ),
        (Level::Expression, "rewrite m.py#0 at 3 to x", "START..END"),
        (Level::Expression, "guard m.py#0 with", "guard P with CODE"),
        (
            Level::Line,
            "guard m.py#0 with x",
            "use the expression level",
        ),
    ];
    for (level, text, cause) in cases {
        let error = Patch::parse(text, &program([file("m.py", "a = 1\n")], level)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
