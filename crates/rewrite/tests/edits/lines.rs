//! Points and edits at line level.

use regraft_core::patch::{Edit, Patch, Side, Variant};
use regraft_core::source::{Level, PointId};

use crate::samples::{awkward_files, content, file, program};

fn patched(source: &str, patch: &str) -> String {
    crate::samples::patched(Level::Line, source, patch)
}

#[test]
fn a_file_has_as_many_points_as_lines() {
    let count = |text| program([file("m.c", text)], Level::Line).points().len();
    let texts = ["", "\u{feff}", "a", "a\n", "a\n\n", "a\r\nb\rc\x0cd\n"];
    assert_eq!(texts.map(count), [0, 0, 1, 1, 2, 3]);
}

#[test]
fn a_patch_that_changes_nothing_gives_the_original_byte_for_byte() {
    for level in [Level::Line, Level::Statement] {
        let program = program(awkward_files(), level);
        assert_eq!(Patch::default().apply(&program), Variant::default());
    }
    let program = program(awkward_files(), Level::Line);
    let points = (0..program.points().len()).map(PointId::new);
    let edits = points.map(|target| Edit::Replace {
        target,
        ingredient: target,
    });
    assert_eq!(Patch::from_iter(edits).apply(&program), Variant::default());
}

#[test]
fn deletion_leaves_a_blank_line_and_a_copy_keeps_its_indentation() {
    assert_eq!(
        patched("a\n  b\nc\n", "delete #1; replace #2 with #1"),
        "a\n\n  b\n"
    );
}

#[test]
fn the_mark_the_endings_and_a_missing_last_ending_are_kept() {
    assert_eq!(
        patched("\u{feff}a\r\nb", "insert #1 before #0; insert #0 after #1"),
        "\u{feff}b\r\na\r\nb\r\na"
    );
}

#[test]
fn insertions_keep_their_order_and_the_last_replacement_wins() {
    let patch = "insert #1 after #0; insert #2 after #0; delete #0; replace #0 with #3; \
                 insert #2 before #0; insert #1 before #0";
    assert_eq!(patched("a\nb\nc\nd\n", patch), "c\nb\nd\nb\nc\nb\nc\nd\n");
}

#[test]
fn a_line_moves_to_another_file() {
    let program = program([file("a", "1\r\n2\r\n"), file("b", "3\n")], Level::Line);
    let edits = Edit::moving(PointId::new(0), PointId::new(2), Side::After);
    let expected: [&[u8]; 2] = [b"\r\n2\r\n", b"3\n1\n"];
    assert_eq!(content(&program, &Patch::from_iter(edits)), expected);
}
