"""Measure the tests alone, from the start of the first to the end of the last."""

import os
import sys
import threading
import tracemalloc
from itertools import count
from resource import RUSAGE_CHILDREN, getrusage

from regraft_agent.clock import now as wall_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Dict, List, Optional

    Clock = Callable[[], float]
    Read = Callable[[], Dict[str, object]]


def start(meter: "Any", targets: "List[str]") -> "Read":
    """Start the meter that the harness names. The result reads it."""
    if meter == "time":
        return stopwatch()
    if meter == "memory":
        return memory_gauge()
    clocks: "Dict[str, Callable[[], Clock]]" = {
        "time": lambda: wall_clock,
        "memory": Allocations,
        "executions": lambda: count().__next__,
    }
    return Profiler(clocks[meter["profile"]](), targets).read


def seconds_waited() -> float:
    """How long the main thread has waited for a processor. Only Linux says."""
    try:
        with open("/proc/self/schedstat", "rb") as statistics:
            return int(statistics.read().split()[1]) / 1e9
    except OSError:
        return 0.0


def stopwatch() -> "Read":
    def now() -> float:
        # A wait between the two clocks would show in only one of them.
        while True:
            waited, wall = seconds_waited(), wall_clock()
            if seconds_waited() == waited:
                return wall - waited

    began = now()
    return lambda: {"seconds": now() - began}


def memory_gauge() -> "Read":
    faults = getrusage(RUSAGE_CHILDREN).ru_minflt
    tracemalloc.start()

    def read() -> "Dict[str, object]":
        if not tracemalloc.is_tracing():
            return {}  # A test has stopped it, and the peak is lost.
        peak, children = tracemalloc.get_traced_memory()[1], getrusage(RUSAGE_CHILDREN)
        if children.ru_minflt > faults:
            peak += children.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return {"bytes": peak}

    return read


class Allocations:
    """A clock that advances by how far memory has risen since it was last read."""

    def __init__(self) -> None:
        self.total = self.held = self.peak = 0
        tracemalloc.start()

    def __call__(self) -> float:
        held, peak = tracemalloc.get_traced_memory()
        self.total += max((peak if peak > self.peak else held) - self.held, 0)
        self.held, self.peak = held, peak
        if sys.version_info >= (3, 9):
            tracemalloc.reset_peak()
            self.peak = held
        return self.total


class LineTracer:
    """Charges each line of one frame with what the clock shows until the next."""

    def __init__(self, clock: "Clock", costs: "Dict[int, float]") -> None:
        self.clock = clock
        self.costs = costs
        self.line = 0
        self.began = 0.0

    def __call__(self, frame: "FrameType", event: str, _: object) -> "LineTracer":
        now = self.clock()
        if self.line:
            self.costs[self.line] = self.costs.get(self.line, 0.0) + now - self.began
        self.line, self.began = frame.f_lineno, now
        return self


class Profiler:
    def __init__(self, clock: "Clock", targets: "List[str]") -> None:
        self.clock = clock
        self.targets: "Dict[str, Dict[int, float]]" = {os.path.realpath(it): {} for it in targets}
        self.by_name: "Dict[str, Optional[Dict[int, float]]]" = {}
        threading.settrace(self.enter)
        sys.settrace(self.enter)

    def enter(self, frame: "FrameType", event: str, _: object) -> "Optional[LineTracer]":
        name = frame.f_code.co_filename
        if name not in self.by_name:
            self.by_name[name] = self.targets.get(os.path.realpath(name))
        costs = self.by_name[name]
        return None if costs is None else LineTracer(self.clock, costs)

    def read(self) -> "Dict[str, object]":
        sys.settrace(None)
        files = enumerate(self.targets.values())
        return {"lines": [(file, *line) for file, costs in files for line in list(costs.items())]}
