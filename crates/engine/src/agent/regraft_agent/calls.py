"""Repeat the calls of a function in each of its versions, as they are and with small variations.

Every repetition has a process of its own, so that none sees what another has changed.
"""

import builtins
import signal
import sys
from _thread import get_ident
from hashlib import sha256
from itertools import islice
from os import _exit, close, environ, fork, getpid, pipe, read, waitpid, write
from types import FunctionType, GeneratorType, ModuleType

from regraft_agent import clock
from regraft_agent.ids import printable
from regraft_agent.purity import REAL_BUILTINS
from regraft_agent.swap import compile_quietly, find_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

    from regraft_agent.job import Job

__builtins__ = REAL_BUILTINS

CALLS_PER_TEST = 2
VISITS_PER_TEST = 50
MOST_VARIATIONS = 10
CALL_SECONDS = 0.2
# Of one result: the most values that are read of it, and the most that are drawn from a generator.
MOST_PARTS = 2000
MOST_DRAWN = 100
LONGEST_TEXT = 30
SCALARS = (type(None), bool, int, float, complex, str, bytes, bytearray, range)

CO_VARARGS, CO_VARKEYWORDS = 4, 8


def parts(root: object) -> "Iterator[str]":
    """What a value holds, nearest first, without its address."""
    pending, seen = [root], set()
    for value in islice(pending, MOST_PARTS):
        yield type(value).__name__
        if type(value) in SCALARS:
            yield repr(value)
        elif isinstance(value, (type, FunctionType, ModuleType)):
            yield value.__name__
        elif id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, dict):
                pending += islice(dict.items(value), MOST_PARTS)
            elif isinstance(value, (list, tuple)):
                yield str(len(value))
                pending += value[:MOST_PARTS]
            elif isinstance(value, (set, frozenset)):
                yield from sorted(repr(it) for it in value if type(it) in SCALARS)
            elif not hasattr(value, "__dict__") and type(value).__repr__ is not object.__repr__:
                yield repr(value).partition(" at 0x")[0]
            pending += [getattr(value, "__dict__", None)]


def digest(value: object) -> str:
    return sha256(ascii(list(parts(value))).encode()).hexdigest()[:12]


def variations(value: "Any") -> "List[object]":
    kind = type(value)
    if kind is bool:
        return [not value]
    if kind in (int, float):
        return [kind(0), value + 1, value - 1, -value]
    if kind in (str, bytes):
        return [kind(), value[:-1], value[1:], value.swapcase(), value + value[-1:]]
    if kind in (list, tuple):
        return [kind(), value[:-1], value[1:], value[::-1], value + value[-1:]]
    if kind is dict:
        return [{}, dict(list(value.items())[1:])]
    return []


def cell(value: object) -> "Any":
    closure = (lambda: value).__closure__
    return closure and closure[0]


def call(code: "CodeType", frame: "FrameType", variables: "Dict[str, Any]") -> str:
    """What becomes of a call of `code` with these values of its parameters."""
    names = iter(code.co_varnames)
    args = [variables[it] for it in islice(names, code.co_argcount)]
    options = {it: variables[it] for it in islice(names, code.co_kwonlyargcount)}
    if code.co_flags & CO_VARARGS:
        args += variables[next(names)]
    if code.co_flags & CO_VARKEYWORDS:
        options.update(variables[next(names)])
    closure = tuple(cell(variables.get(it)) for it in code.co_freevars)
    try:
        result = FunctionType(code, frame.f_globals, closure=closure)(*args, **options)
        if type(result) is GeneratorType:
            result = list(islice(result, MOST_DRAWN))
    except Exception as error:
        return "raises " + printable(type(error).__name__)
    return "returns " + digest(result) + digest((args, options))


def in_child(code: "CodeType", frame: "FrameType", variables: "Dict[str, Any]") -> str:
    reader, writer = pipe()
    child = fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, CALL_SECONDS)
            write(writer, call(code, frame, variables).encode())
        except BaseException:
            write(writer, b"unknown")
        finally:
            _exit(0)
    # Something that the call started may hold the pipe open, so the writer must not be waited for.
    waitpid(child, 0)
    write(writer, b"\n")
    outcome = read(reader, 1024).decode(errors="replace").strip()
    close(reader)
    close(writer)
    return outcome or "hangs"


class Calls:
    """Called at the start of each chosen function."""

    def __init__(self, job: "Job", order: "Dict[str, Any]") -> None:
        self.job = job
        self.thread = get_ident()
        self.sources: "List[str]" = order["sources"]
        # For each function, its name, and its source and first line in each version.
        self.functions: "List[Tuple[str, List[Tuple[int, int]]]]" = order["functions"]
        self.seconds_per_test: float = order["seconds_per_test"]
        self.modules: "Dict[int, CodeType]" = {}
        self.known: "Set[Tuple[int, str]]" = set()
        self.due = [0] * len(self.functions)
        self.end_test()
        # numba cannot compile the calls of this watcher. No verdict comes from this run.
        environ["NUMBA_DISABLE_JIT"] = "1"
        vars(builtins).update(__regraft_due__=self.due, __regraft_watch__=self)

    def __call__(self, function: int) -> None:
        due, started = list(self.due), clock.now()
        due[function] -= 1
        self.due[:] = [0] * len(due)
        try:
            is_own = get_ident() == self.thread and getpid() == self.job.channel.owner
            if is_own and self.job.started and self.calls_left[function] and self.seconds_left > 0:
                self.repeat(function, sys._getframe(1), started + self.seconds_left)
                self.seconds_left -= clock.now() - started
        except Exception:
            pass  # The stack is full, or an argument cannot be read.
        finally:
            self.due[:] = due

    def repeat(self, function: int, frame: "FrameType", deadline: float) -> None:
        variables = dict(frame.f_locals)
        key = (function, digest(variables))
        if key in self.known:
            return
        self.known.add(key)
        self.calls_left[function] -= 1
        name, versions = self.functions[function]
        codes = [self.code(name, source, line, frame) for source, line in versions]
        # The first variation of each parameter comes before the second of any.
        varied = [
            (rank, parameter, other)
            for parameter, value in variables.items()
            if parameter not in frame.f_code.co_freevars
            for rank, other in enumerate(variations(value))
            if other != value
        ]
        varied.sort(key=lambda it: it[0])
        changes = [{parameter: other} for _, parameter, other in varied[:MOST_VARIATIONS]]
        for change in [{}, *changes]:
            given = {**variables, **change}
            outcomes: "Dict[CodeType, str]" = {}
            for code in codes:
                if clock.now() > deadline:
                    return
                outcomes[code] = outcomes.get(code) or in_child(code, frame, given)
            # A result that depends on the time or on chance shows nothing.
            is_alike = len(set(outcomes.values())) == 1
            if is_alike or in_child(codes[0], frame, given) == outcomes[codes[0]]:
                self.send(name, change, [outcomes[it] for it in codes])

    def code(self, name: str, source: int, line: int, frame: "FrameType") -> "CodeType":
        if source not in self.modules:
            self.modules[source] = compile_quietly(self.sources[source], frame.f_code.co_filename)
        found = find_code(self.modules[source], name, line)
        if found is None:
            raise LookupError(name)
        return found

    def send(self, function: str, change: "Dict[str, object]", outcomes: "List[str]") -> None:
        variation: "Optional[str]" = None
        for name, value in change.items():
            is_simple = type(value) in SCALARS or not value
            is_short = is_simple and len(ascii(value)) <= LONGEST_TEXT
            variation = f"{name} == {value!a}" if is_short else ""
        called = {"function": function, "variation": variation, "outcomes": outcomes}
        self.job.channel.send("watched", report={"called": called})

    def end_test(self) -> None:
        self.due[:] = [VISITS_PER_TEST] * len(self.functions)
        self.calls_left = [CALLS_PER_TEST] * len(self.functions)
        self.seconds_left = self.seconds_per_test

    def finish(self) -> None:
        pass
