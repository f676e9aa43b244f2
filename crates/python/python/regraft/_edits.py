"""Edits and patches, as plain values that can be hashed, copied and pickled."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Edit:
    """One change to the original source. Points are named by their index in `Program.points`."""

    target: int


@dataclass(frozen=True)
class Delete(Edit):
    """Leaves a blank line, or `pass`, in place of the target."""


@dataclass(frozen=True)
class Replace(Edit):
    """Puts a copy of the ingredient in place of the target."""

    ingredient: int


@dataclass(frozen=True)
class Insert(Edit):
    """Puts a copy of the ingredient next to the target."""

    ingredient: int
    side: Literal["before", "after"] = "before"


@dataclass(frozen=True)
class Rewrite(Edit):
    """Writes new text at a Python statement.

    `place` is the start and end of the bytes of `Point.source` that the text replaces, "guard" for
    the condition of a new `if` around the statement, or the side on which a new statement goes.
    """

    place: tuple[int, int] | Literal["guard", "before", "after"]
    text: bytes


@dataclass(frozen=True)
class Splice(Edit):
    """Puts any text at any bytes of a file, at any level. The target is the nearest point.

    `file` is the file's position among the targets, and `place` the start and end of its bytes.
    """

    file: int
    place: tuple[int, int]
    text: bytes


class Patch(tuple[Edit, ...]):
    """A tuple of edits. Each addresses the original source, so none moves another's target."""

    __slots__ = ()

    def __add__(self, edits: Iterable[Edit]) -> Patch:  # type: ignore[override]
        return Patch((*self, *edits))

    def without(self, index: int) -> Patch:
        """The patch less one edit."""
        edits = list(self)
        del edits[index]
        return Patch(edits)

    def __repr__(self) -> str:
        return f"Patch({list(self)})"
