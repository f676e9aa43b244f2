"""What a user's fitness and result parser take and give."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ._edits import Patch
from ._records import Outcome


@dataclass(frozen=True)
class Candidate:
    """A patch, the targets as it leaves them and, unless the basis is "text", one run."""

    patch: Patch
    files: dict[str, bytes]
    outcome: Outcome | None


@dataclass(frozen=True)
class Fitness:
    """A number to minimise. A candidate for which `measure` gives None is invalid.

    The `basis` says what is measured: the "text", a "run" that gives the same value each time, a
    passing run's peak "memory", or "timed" passing runs, which are made alone and repeated.
    """

    name: str
    measure: Callable[[Candidate], float | None]
    basis: Literal["text", "run", "memory", "timed"] = "run"


@dataclass(frozen=True)
class Results:
    """What a parser read: the number of failing tests, or whether each named test passed."""

    tests: int | Mapping[str, bool]
    values: Mapping[str, float] = field(default_factory=dict)
