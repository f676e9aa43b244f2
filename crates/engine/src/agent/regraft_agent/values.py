"""Record the types, short values and attribute names that chosen statements find in scope."""

import builtins
import random
import sys
from _thread import get_ident
from os import environ, getpid
from types import ModuleType

from regraft_agent.ids import printable
from regraft_agent.purity import (
    BUILT_IN,
    COMPUTED,
    REAL_BUILTINS,
    SLOT,
    Impure,
    ancestry,
    attribute,
    is_method,
    kind_of,
    lookup,
    namespace,
)
from regraft_agent.terms import Evaluation, Failure, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Dict, List, Optional, Set, Tuple

    from regraft_agent.job import Job

__builtins__ = REAL_BUILTINS

VISITS_PER_TEST = 8
VISITS_IN_ALL = 40
MOST_VALUES = 6
MOST_NAMES = 200
LONGEST_TEXT = 24
# A longer number is seldom a constant of the program, and often a time or an address.
LONGEST_NUMBER = 7

CO_OPTIMIZED = 1
# Reading a frame's variables would change the dict that these have given out.
SHARING_LOCALS = {"locals", "vars", "exec", "eval"}

type_name = vars(type)["__name__"].__get__


def literal(value: "Any") -> "Optional[str]":
    kind = kind_of(value)
    if value is None or kind is bool or (kind in (tuple, list, dict, set) and not value):
        return repr(value)
    if kind in (int, float) and abs(value) < 10**LONGEST_NUMBER:
        return repr(value) if len(repr(value)) <= LONGEST_NUMBER else None
    if kind in (str, bytes) and len(value) <= LONGEST_TEXT:
        return ascii(value)
    return None


def is_ordinary(name: object) -> bool:
    return type(name) is str and name.isidentifier() and not name.startswith("__")


def members(value: "Any") -> "Tuple[List[str], List[str]]":
    """The names of an object's attributes, and of its methods."""
    if kind_of(value) in BUILT_IN:
        return [], []
    cls, is_class = type(value), issubclass(type(value), type)
    methods: "Dict[str, bool]" = {}
    for ancestor in reversed(ancestry(value if is_class else cls)):
        methods.update((name, is_method(it)) for name, it in list(namespace(ancestor).items()))
    storage = lookup(cls, "__dict__")
    if not is_class and kind_of(storage) in (COMPUTED, SLOT):
        stored = list(dict.items(storage.__get__(value)))
        methods.update((name, cls is ModuleType and callable(it)) for name, it in stored)
    names = sorted(filter(is_ordinary, methods))[:MOST_NAMES]
    return [it for it in names if not methods[it]], [it for it in names if methods[it]]


def variables(frame: "FrameType") -> "Optional[Dict[str, object]]":
    if not frame.f_code.co_flags & CO_OPTIMIZED:
        # A metaclass may have given a class's body a mapping of its own.
        return dict(frame.f_locals) if type(frame.f_locals) is dict else None
    if not SHARING_LOCALS.isdisjoint(frame.f_code.co_names):
        return None
    snapshot = frame.f_locals
    copy = dict(snapshot)
    if type(snapshot) is dict:
        snapshot.clear()  # Before 3.13 the frame keeps it, and so would keep the values alive.
    return copy


class Values:
    """Called before each chosen statement, until that has been seen often enough."""

    def __init__(self, job: "Job", order: "Dict[str, Any]") -> None:
        self.channel = job.channel
        self.thread = get_ident()
        self.terms = load(order["terms"])
        self.statements: "List[List[Tuple[str, int]]]" = order["statements"]
        self.due = [VISITS_PER_TEST] * len(self.statements)
        self.left = [VISITS_IN_ALL] * len(self.statements)
        self.known: "Dict[Tuple[int, str, str], Set[Optional[str]]]" = {}
        self.unsent: "List[object]" = []
        random.seed(0)
        # numba cannot compile the calls of this watcher. No verdict comes from this run.
        environ["NUMBA_DISABLE_JIT"] = "1"
        vars(builtins).update(__regraft_due__=self.due, __regraft_watch__=self)

    def __call__(self, statement: int) -> None:
        self.due[statement] = max(self.due[statement] - 1, 0)
        self.left[statement] -= 1
        try:
            self.look(statement, sys._getframe(1))
            # At once, as the test may never end. Two writers would mix their lines.
            if get_ident() == self.thread and getpid() == self.channel.owner:
                self.finish()
        except Exception:
            pass  # The stack is full, or another thread changed what was being read.

    def look(self, statement: int, frame: "FrameType") -> None:
        scope = variables(frame)
        if scope is None:
            return
        code = frame.f_code
        own = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)

        def read(name: str) -> object:
            for names in [scope] if name in own else [scope, frame.f_globals, frame.f_builtins]:
                if name in names:
                    return names[name]
            raise NameError(name)

        for name in filter(is_ordinary, scope):
            self.note(statement, name, scope[name])
        for name in members(scope.get("self"))[0]:
            try:
                self.note(statement, "self." + name, attribute(scope["self"], name))
            except (Impure, AttributeError):
                pass
        now = Evaluation(self.terms, read)
        for text, term in self.statements[statement]:
            if type(now.value(term)) is not Failure:
                self.note(statement, text, now.value(term))

    def note(self, statement: int, text: str, value: object) -> None:
        kind, short = printable(type_name(type(value))), literal(value)
        known = self.known.setdefault((statement, text, kind), set())
        if short not in known and len(known) < MOST_VALUES:
            known.add(short)
            self.unsent.append((statement, text, kind, short, *members(value)))

    def end_test(self) -> None:
        self.due[:] = [max(min(VISITS_PER_TEST, left), 0) for left in self.left]
        self.finish()

    def finish(self) -> None:
        if self.unsent:
            sightings, self.unsent = self.unsent, []
            self.channel.send("watched", report={"saw": sightings})
