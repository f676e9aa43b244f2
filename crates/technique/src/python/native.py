"""Stands for `regraft._native` in a row of a matrix, and passes each call on to the trial."""

from __future__ import annotations

import json
import math
import operator
import os
import random as default_random
import socket
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from regraft._edits import Delete, Edit, Insert, Patch, Replace, Rewrite, Splice
from regraft._records import Outcome, Point, Score, Suspect, TestResult

KINDS = {kind.__name__: kind for kind in (Delete, Replace, Insert, Rewrite, Splice)}
BYTES = "latin-1"

_channel = socket.socket(fileno=os.dup(0)).makefile("rwb")
_turn = threading.Lock()
_process = os.getpid()
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


class Error(Exception):
    """Bad input or set-up. The message names the cause and the remedy."""

    __module__ = "regraft"


def receive() -> Any:
    line = _channel.readline()
    if not line:
        os._exit(0)
    return json.loads(line)


START = receive()
__version__: str = START["version"]


def _plain(value: Any) -> Any:
    return value.decode(BYTES) if isinstance(value, bytes) else operator.index(value)


def call(name: str, **arguments: Any) -> Any:
    if os.getpid() != _process:
        raise Error("the problem was opened in another process; use `evaluate_all` there")
    message = {"call": name, **arguments}
    line = json.dumps(message, default=_plain, allow_nan=False, ensure_ascii=False)
    with _turn:
        _channel.write(line.encode(errors="replace") + b"\n")
        _channel.flush()
        answer = receive()
    if "error" in answer:
        raise Error(answer["error"])
    return answer["value"]


def sent(edits: Iterable[Edit]) -> list[dict[str, Any]]:
    def fields(edit: Edit) -> dict[str, Any]:
        for name, kind in KINDS.items():
            if isinstance(edit, kind):
                if not isinstance(getattr(edit, "text", b""), bytes):
                    raise TypeError(f"the text of {edit!r} must be bytes")
                return {**vars(edit), "kind": name}
        raise TypeError(f"a patch holds {', '.join(KINDS)} edits, not {edit!r}")

    return [fields(edit) for edit in edits]


def _patch(edits: list[dict[str, Any]]) -> Patch:
    for fields in edits:
        if "text" in fields:
            fields["text"] = fields["text"].encode(BYTES)
        if isinstance(fields.get("place"), list):
            fields["place"] = tuple(fields["place"])
    return Patch(KINDS[fields.pop("kind")](**fields) for fields in edits)


def _number(value: float | None) -> float:
    return math.inf if value is None else value


def _score(fields: list[Any]) -> Score:
    patch, failing, values, evaluation = fields
    return Score(_patch(patch), failing, tuple(map(_number, values)), evaluation)


class _Given:
    """Something that the trial gives, and a row cannot make."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        raise Error(f"a row of a matrix cannot make a {type(self).__name__} of its own")

    @classmethod
    def of_trial(cls) -> Any:
        return cls.__new__(cls)


class TestRun(_Given):
    """Only a parser sees one, and a row has none."""


class Program(_Given):
    """Source files, divided into the points that edits address. It never changes."""

    @cached_property
    def level(self) -> str:
        return str(call("level"))

    @cached_property
    def points(self) -> tuple[Point, ...]:
        return tuple(
            Point(index, file, first, last, source.encode(BYTES))
            for index, file, first, last, source in call("points")
        )

    def apply(self, patch: Iterable[Edit]) -> dict[str, bytes]:
        return {path: it.encode(BYTES) for path, it in call("apply", patch=sent(patch)).items()}

    def diff(self, patch: Iterable[Edit]) -> str:
        text: str = call("diff", patch=sent(patch))
        return text.encode(BYTES).decode(errors="surrogateescape")

    def describe(self, patch: Iterable[Edit]) -> str:
        return str(call("describe", patch=sent(patch)))

    def parse(self, text: str) -> Patch:
        return _patch(call("parse", text=text))

    def parse_diff(self, diff: str) -> Patch:
        return _patch(call("parse_diff", diff=diff.encode(errors="surrogateescape")))


class Problem(_Given):
    """The trial's program and tests. Each patch that it scores is one evaluation of the budget."""

    @cached_property
    def program(self) -> Program:
        program: Program = Program.of_trial()
        return program

    @cached_property
    def _tests(self) -> Any:
        return call("tests")

    @property
    def failing_tests(self) -> list[str]:
        return list(self._tests[0])

    @property
    def passing_tests(self) -> list[str]:
        return list(self._tests[1])

    @property
    def excluded_tests(self) -> dict[str, str]:
        return dict(self._tests[2])

    @cached_property
    def original(self) -> Score:
        return _score(call("original"))

    @property
    def weights(self) -> tuple[float, ...]:
        return tuple(call("weights"))

    @weights.setter
    def weights(self, weights: Sequence[float]) -> None:
        call("set_weights", weights=[float(weight) for weight in weights])

    def coverage(self) -> dict[str, set[tuple[str, int]]]:
        return {test: set(map(tuple, lines)) for test, lines in call("coverage").items()}

    def localise(self, formula: str = "ochiai") -> list[Suspect]:
        ranking = call("localise", formula=formula)
        return [Suspect(file, line, _number(score), rank) for file, line, score, rank in ranking]

    def draw(self, random: default_random.Random | None = None) -> Patch:
        return _patch(call("draw", seed=str((random or default_random).getrandbits(64))))

    def evaluate(self, patch: Iterable[Edit]) -> Score:
        return self.evaluate_all([patch])[0]

    def evaluate_all(
        self, patches: Iterable[Iterable[Edit]], *, max_failing: int | None = None
    ) -> list[Score]:
        asked = [Patch(patch) for patch in patches]
        found = call("evaluate", patches=list(map(sent, asked)), max_failing=max_failing)
        worst = (math.inf,) * len(self.original.values)
        return [
            _score(fields) if fields else Score(asked[index], math.inf, worst, index + 1)
            for index, fields in enumerate(found)
        ]

    def first_better(self, patches: Iterable[Iterable[Edit]], than: Score) -> Score | None:
        rival = {
            "patch": sent(than.patch),
            "failing": int(than.failing) if math.isfinite(than.failing) else None,
            "values": [value if math.isfinite(value) else None for value in than.values],
        }
        found = call("first_better", patches=list(map(sent, patches)), than=rival)
        return _score(found) if found else None

    def run(self, patch: Iterable[Edit]) -> Outcome:
        passed, ending, message, tests, seconds, output, *rest = call("run", patch=sent(patch))
        results = tuple(TestResult(*test) for test in tests)
        return Outcome(passed, ending, message, results, seconds, output.encode(BYTES), *rest)

    def _outside_the_budget(self, *_arguments: object, **_keywords: object) -> None:
        raise Error("a row has no `search`, `minimise`, `assess` or `ablate`; the trial does those")

    search = minimise = assess = ablate = _outside_the_budget
