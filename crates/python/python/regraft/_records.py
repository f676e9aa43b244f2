"""What Regraft reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ._edits import Edit, Patch


@dataclass(frozen=True)
class Point:
    """A line or statement that an edit can change or copy. Lines count from 1."""

    index: int
    file: str
    first_line: int
    last_line: int
    source: bytes


@dataclass(frozen=True)
class Suspect:
    """A line that a failing test covers. Tied lines share the last of their ranks."""

    file: str
    line: int
    score: float
    rank: float


@dataclass(frozen=True)
class Score:
    """How good a patch is.

    `failing` counts tests, and `values` has a number for each fitness of the problem. All are
    infinite if the patch does not compile, load or halt. `evaluation` is the patch's place, from
    1, in the search or call that scored it.
    """

    patch: Patch
    failing: float
    values: tuple[float, ...]
    evaluation: int

    @property
    def passes(self) -> bool:
        """Whether no test fails."""
        return self.failing == 0

    @property
    def fitness(self) -> tuple[float, ...]:
        """The failing tests and then the values. Lower is better."""
        return (self.failing, *self.values)


@dataclass(frozen=True)
class Found:
    """The result of a search: each improvement in `steps`, and NSGA-II's Pareto `front`."""

    end: Literal["repaired", "budget", "exhausted", "stopped"]
    evaluations: int
    best: Score
    steps: tuple[Score, ...]
    front: tuple[Score, ...] = ()


@dataclass(frozen=True)
class TestResult:
    """One test in one run. Only the status "passed" counts as passing."""

    id: str
    status: str
    seconds: float
    error: str


@dataclass(frozen=True)
class Outcome:
    """One run of a patch's tests.

    `ending` is "completed" if every test has a result; otherwise `message` may say more. `output`
    is the last 64 KiB that the run printed, and `values` are the named numbers that it reported.
    """

    passed: bool
    ending: str
    message: str
    tests: tuple[TestResult, ...]
    seconds: float
    output: bytes
    values: dict[str, float]
    peak_memory: int | None


@dataclass(frozen=True)
class Change:
    """One fitness without and with a patch, and the difference with its 95% interval."""

    before: float
    after: float
    difference: float
    low: float
    high: float


@dataclass(frozen=True)
class Assessment:
    """A patch, minimised and measured anew, with a change for each fitness."""

    patch: Patch
    changes: tuple[Change, ...]
    is_gain: bool


@dataclass(frozen=True)
class Contribution:
    """What one edit does for a patch: the tests that fail without it, or else its changes."""

    edit: Edit
    failing: float
    changes: tuple[Change, ...]
