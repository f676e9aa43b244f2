import copy
import pickle

import pytest

from regraft import Delete, Error, Insert, Patch, Point, Program, Replace, Rewrite, Splice

PROGRAM = Program({"m.py": b"if a < 1:\n    b()\nc()\n"})
EDITS = {
    Delete(1): b"if a < 1:\n    pass\nc()\n",
    Replace(1, 2): b"if a < 1:\n    c()\nc()\n",
    Insert(2, 1, "after"): b"if a < 1:\n    b()\nc()\nb()\n",
    Rewrite(0, (5, 6), b"<="): b"if a <= 1:\n    b()\nc()\n",
    Rewrite(2, "guard", b"d"): b"if a < 1:\n    b()\nif d:\n    c()\n",
    Rewrite(2, "before", b"e = 1"): b"if a < 1:\n    b()\ne = 1\nc()\n",
    Splice(1, 0, (14, 15), b"z"): b"if a < 1:\n    z()\nc()\n",
}


def test_a_diff_is_a_patch():
    patch = PROGRAM.parse_diff(PROGRAM.diff([Replace(1, 2)]))
    assert patch == Patch([Splice(1, 0, (14, 15), b"c")])


def test_points_are_lines_or_statements():
    assert PROGRAM.points[0] == Point(0, "m.py", 1, 2, b"if a < 1:\n    b()")
    lines = Program(PROGRAM.apply([]), level="LINE")
    assert (lines.level, lines.points[0].source) == ("line", b"if a < 1:")


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_applies_and_is_read_back(edit):
    assert PROGRAM.apply([edit]) == {"m.py": EDITS[edit]}
    assert PROGRAM.parse(PROGRAM.describe([edit])) == Patch([edit])


def test_a_patch_is_a_value():
    patch = Patch(EDITS)
    assert {patch, copy.deepcopy(patch), pickle.loads(pickle.dumps(patch))} == {patch}
    assert repr((patch + [Delete(2)]).without(0)) == repr(Patch([*patch[1:], Delete(2)]))


def test_a_diff_keeps_bytes_that_are_not_utf_8():
    diff = Program({"m.txt": b"caf\xe9\nb\n"}, "line").diff([Delete(1)])
    assert b"\n caf\xe9\n-b\n" in diff.encode(errors="surrogateescape")


@pytest.mark.parametrize(
    ("edit", "error", "cause"),
    [
        (Delete(3), Error, "the program has 3"),
        (Replace(0, -1), Error, "names no point"),
        (Insert(0, 1, "above"), Error, "no side"),
        (Rewrite(2, (1, 9), b"x"), Error, "0..3"),
        (Rewrite(2, "guard", "text"), TypeError, "bytes"),
        ("delete m.py#0", TypeError, "a patch holds"),
    ],
)
def test_a_bad_edit_is_refused(edit, error, cause):
    with pytest.raises(error, match=cause):
        PROGRAM.apply([edit])


def test_bad_source_is_refused_with_its_line():
    with pytest.raises(Error, match="m.py:2: invalid Python"):
        Program({"m.py": b"a\nb b\n"})
