"""While one expression runs, find out which of its siblings would have done the same."""

import builtins
import linecache
from _thread import _count as other_threads
from os import getpid
from time import process_time

from regraft_agent.job import child_faults
from regraft_agent.purity import REAL_BUILTINS, has_plain_truth, kind_of
from regraft_agent.sharing import has_children
from regraft_agent.terms import IMPURE, Evaluation, Failure, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List

    from regraft_agent.job import Job

__builtins__ = REAL_BUILTINS


def behaviour(now: Evaluation, term: int, by_truth: bool) -> object:
    """A key that two terms share only if the program cannot tell their results apart."""
    if type(now.value(term)) is Failure:
        return now.value(term).key
    if by_truth and has_plain_truth(now.value(term)):
        return bool(now.value(term))
    # An object that exists already can be recognised by `is`, even if it is immutable.
    is_new, value = now.is_new(term), now.value(term)
    kind = kind_of(value) if is_new else None
    if kind in (int, str, bytes):
        return kind, value
    if kind in (float, complex):
        return kind, repr(value)  # 0.0 equals -0.0.
    if kind is tuple:
        return (kind, *map(id, value))
    return id(value)


class Siblings:
    """Called just before the leader's expression, which then runs as it was written."""

    def __init__(self, job: "Job", order: "Dict[str, Any]") -> None:
        self.channel = job.channel
        self.targets = job.targets
        self.file: int = order["file"]
        self.terms = load(order["terms"])
        self.positions = {name: at for at, name in enumerate(order["names"])}
        self.leader: int = order["leader"]
        self.agreeing: "List[int]" = order["followers"]
        self.by_truth: bool = order["by_truth"]
        self.budget: float = order["budget"]
        self.spent = 0.0
        self.finished = job.finished
        self.on = True
        self.in_visit = False
        self.child_faults = child_faults()
        for name in self.quoted_as():
            del linecache.cache[name]
        vars(builtins)["__regraft_watch__"] = self

    def __call__(self, readers: "List[Callable[[], object]]") -> None:
        # Another thread, or a finaliser that comes back here, could change a value in between.
        if self.in_visit or other_threads() or getpid() != self.channel.owner:
            self.on = False
            return
        self.in_visit = True
        try:
            started = process_time()
            self.compare(Evaluation(self.terms, lambda name: readers[self.positions[name]]()))
            self.spent += process_time() - started
        except Exception:
            # The stack is full, or a signal handler's error was meant for the program.
            self.on = False
            return
        self.in_visit = False
        self.on &= bool(self.agreeing) and self.spent < self.budget

    def compare(self, now: Evaluation) -> None:
        groups: "Dict[object, List[int]]" = {}
        own = behaviour(now, self.leader, self.by_truth)
        for term in self.agreeing:
            groups.setdefault(behaviour(now, term, self.by_truth), []).append(term)
        any_impure = groups.pop(IMPURE.key, None)
        self.agreeing = groups.pop(own, [])
        if groups or any_impure:
            impure = [term for term, value in now.values.items() if value is IMPURE]
            parted = {"finished": self.finished, "groups": list(groups.values()), "impure": impure}
            self.channel.send("watched", report={"parted": parted})

    def quoted_as(self) -> "List[str]":
        return [name for name in list(linecache.cache) if self.targets.index(name) == self.file]

    def end_test(self) -> None:
        self.finished += 1

    def finish(self) -> None:
        """Say who agreed throughout, unless the tests may have noticed the watch."""
        # Another process has no watch to call, and a traceback quotes the call.
        ran_process = has_children() or child_faults() > self.child_faults
        if not (self.in_visit or ran_process or self.quoted_as()):
            agreed = {"followers": self.agreeing if self.on else [], "seconds": self.spent}
            self.channel.send("watched", report={"agreed": agreed})
