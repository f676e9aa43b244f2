"""Run the tests as far as a candidate cannot matter, and fork there for each candidate.

A running function cannot take new code, so the fork must come just before the edited one is called.
That moment is known only afterwards. So one run counts the calls and returns up to each function's
first, and a second pauses at that count. The second reports for itself which functions it has not
used, so nothing rests on the two runs being alike.
"""

import sys
from _signal import ITIMER_REAL, SIG_DFL, SIGCHLD, getsignal, setitimer  # type: ignore
from marshal import loads
from os import WIFSIGNALED, WTERMSIG, _exit, fork, getpid, setpgid, waitpid, write
from resource import RUSAGE_SELF, getpagesize, getrusage
from sys import getrefcount, setprofile

from regraft_agent import clock
from regraft_agent.checkpoints import DONE, KILLED, Pipes
from regraft_agent.job import child_faults, watcher_class
from regraft_agent.purity import REAL_BUILTINS
from regraft_agent.sharing import SharedFiles, check_alone, has_native_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Dict, List, Tuple

    from regraft_agent.job import Job
    from regraft_agent.swap import Place, Swapper

__builtins__ = REAL_BUILTINS

# No checkpoint comes after these. They give what would be stale later, or start a process or thread
# whose calls are not seen.
PERISHABLE = frozenset(
    """time time_ns monotonic monotonic_ns perf_counter perf_counter_ns process_time
    process_time_ns thread_time thread_time_ns clock clock_gettime clock_gettime_ns localtime gmtime
    ctime asctime strftime now utcnow today times getrusage getpid getppid getpgrp getpgid
    get_native_id generate_time_safe fork forkpty fork_exec posix_spawn posix_spawnp
    system start_new start_new_thread start_joinable_thread""".split()
)
# These only put the time in reports.
REPORTERS = ("_pytest.", "regraft_agent.", "logging.", "unittest.case.")


def bare_fork() -> "Callable[[], int]":
    """The C library's own. `os.fork` would reset locks that the test holds, and reseed `random`."""
    if sys.version_info < (3, 7):
        return fork  # It does neither yet.
    was_loaded = "_ctypes" in sys.modules
    native: "Any" = __import__("_ctypes")
    if not was_loaded:
        del sys.modules["_ctypes"]
    result = type("Int", (native._SimpleCData,), {"_type_": "i"})
    flags = native.FUNCFLAG_CDECL | native.FUNCFLAG_PYTHONAPI
    function = type("Function", (native.CFuncPtr,), {"_flags_": flags, "_restype_": result})
    call: "Callable[[], int]" = function(native.dlsym(native.dlopen(None), "fork"))
    if sys.version_info >= (3, 9):
        return call
    # Until it is told, an older interpreter ignores the signals of a process with another id.
    tell = function(native.dlsym(native.dlopen(None), "_PySignal_AfterFork"))

    def fork_and_tell() -> int:
        child = call()
        if child == 0:
            tell()
        return child

    return fork_and_tell


def is_perishable(frame: "FrameType", callee: "Any") -> bool:
    """A date's own `time()` and `strftime()` read no clock."""
    is_dates = callee.__name__ in ("time", "ctime", "strftime") and callee.__module__ != "time"
    return not is_dates and not f"{frame.f_globals.get('__name__')}.".startswith(REPORTERS)


class Prefix:
    """Made before the fork. With a `pause_at` of 0, the child only counts."""

    def __init__(self, job: "Job", swapper: "Swapper", files: SharedFiles, pause_at: int) -> None:
        self.job = job
        self.swapper = swapper
        self.files = files
        self.pause_at = pause_at
        self.pipes = Pipes()
        self.entries: "List[Tuple[Place, Tuple[int, float]]]" = []
        self.events = 0
        self.started = 0.0
        watcher_class("siblings")

    def start(self) -> None:
        try:
            self.fork = bare_fork()
        except Exception:
            _exit(0)  # This interpreter was built without ctypes.
        self.pipes.close_servers_ends()
        self.unused = {
            id(live[0].__code__): place for place, live in self.swapper.functions.items()
        }
        self.references = self.count_references()
        self.job.kept.append(self)
        self.job.channel.held = []
        self.job.last_steps.append(lambda: self.stop(is_cut_short=False))
        self.started = clock.now()
        setprofile(self.notice)

    def count_references(self) -> "Dict[Place, int]":
        """A generator or a copy of a function holds its code without having run it."""
        functions = self.swapper.functions.items()
        return {place: getrefcount(live[0].__code__) for place, live in functions}

    def notice(self, frame: "FrameType", event: str, callee: "Any") -> None:
        if event == "call":
            code = frame.f_code
            if id(code) in self.unused:
                self.entries.append((self.unused.pop(id(code)), self.moment()))
            elif code.co_name == "<module>" and self.is_reloaded(code.co_filename):
                # Nobody knows how much earlier it was read from the disk.
                self.entries.clear()
                self.stop(is_cut_short=False)
        elif event == "c_call" and callee.__name__ in PERISHABLE and is_perishable(frame, callee):
            self.stop(is_cut_short=True)
        self.events += 1
        if self.events == self.pause_at:
            setprofile(None)
            try:
                self.pause()
            except BaseException:
                _exit(1)

    def is_reloaded(self, file: str) -> bool:
        return self.job.targets.index(file) in self.swapper.sources

    def moment(self) -> "Tuple[int, float]":
        return self.events, clock.now() - self.started

    def stop(self, is_cut_short: bool) -> None:
        setprofile(None)
        self.job.channel.held = None
        if not self.pause_at:
            end = self.moment() if is_cut_short else None
            self.job.channel.send("scouted", entries=self.entries, end=end)
        _exit(0)

    def pause(self) -> None:
        """Return in each child, as the tests of its candidate."""
        job, pipes, channel = self.job, self.pipes, self.job.channel
        alarm, paused = setitimer(ITIMER_REAL, 0), clock.now()
        check_alone()
        # A process that has ended may have read the target from the disk.
        if has_native_threads() or child_faults() or getsignal(SIGCHLD) != SIG_DFL:
            _exit(0)
        files = SharedFiles([pipes.orders_out, pipes.replies_in], self.files)
        now = self.count_references()
        unused = [place for place in self.unused.values() if now[place] == self.references[place]]
        held, channel.held = channel.held or [], None
        memory = getrusage(RUSAGE_SELF).ru_minflt * getpagesize()
        channel.send("paused", checkpoint=getpid(), unused=unused, bytes=memory)
        job.kept += [files, now, unused]
        length = self.serve(files)
        channel.owner = getpid()
        setpgid(0, 0)
        request, codes = loads(pipes.receive(length))
        pipes.close_checkpoints_ends()
        self.swapper.install(codes)
        job.last_steps.pop()
        channel.write(b"".join(held))
        job.resume(request, clock.now() - paused)
        if alarm[0]:
            setitimer(ITIMER_REAL, *alarm)

    def serve(self, files: SharedFiles) -> int:
        """Return in each child, with the length of its order."""
        reply = DONE
        while True:
            write(self.pipes.replies_in, reply)
            length = self.pipes.await_order()
            if not length:
                _exit(0)
            files.rewind()
            child = self.fork()
            if child == 0:
                return length
            status = waitpid(child, 0)[1] if child > 0 else _exit(1)
            reply = KILLED if WIFSIGNALED(status) and WTERMSIG(status) == 9 else DONE
