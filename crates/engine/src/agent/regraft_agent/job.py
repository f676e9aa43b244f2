"""What the harness asks of a test process, whichever runner it uses."""

import sys
from os import _exit
from resource import RUSAGE_CHILDREN, getrusage

from regraft_agent import clock
from regraft_agent.channel import Channel
from regraft_agent.disguise import Revealed
from regraft_agent.ids import printable, stable_ids
from regraft_agent.modules import files_of, loaded_files
from regraft_agent.result import Result
from regraft_agent.targets import Targets
from regraft_agent.trail import frames_in, line_of_test, raised_at, take_probes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import (
        Any,
        Callable,
        Dict,
        Iterable,
        List,
        Optional,
        Tuple,
        TypeVar,
        Union,
    )

    from regraft_agent.calls import Calls
    from regraft_agent.libraries import Preloaded, Recorder
    from regraft_agent.observer import Observer
    from regraft_agent.reach import Reach
    from regraft_agent.siblings import Siblings
    from regraft_agent.values import Values

    Watcher = Union[Calls, Reach, Siblings, Values]
    Prepare = Callable[[List[str]], None]
    Test = TypeVar("Test")

# The id of a test that no runner has. It passes if, after the last test, the runner exits with 0.
ENDING = "(ending the session)"
PRINTED_LENGTH = 4 << 20


class Job:
    """One process's orders. A warm process forks for each request; its children carry on here."""

    def __init__(self) -> None:
        self.channel = Channel()
        setup = self.channel.receive()
        self.runner: str = setup["runner"]
        self.args: "List[str]" = setup["args"]
        self.fork_when: "Optional[str]" = setup["fork_when"]
        self.files: "Optional[List[str]]" = setup["files"]
        self.root: str = setup["root"]
        self.folder: str = setup["folder"]
        self.lent_packages: "List[str]" = setup["lent_packages"]
        self.libraries: "Optional[Dict[str, Any]]" = setup["libraries"]
        self.preloaded: "Optional[Preloaded]" = None
        # What a child must not free, since that would touch, and so copy, many pages.
        self.kept: "List[object]" = []
        self.recorder: "Optional[Recorder]" = None
        self.lists_libraries: bool = setup["lists_libraries"]
        self.watch_loops: "Optional[Callable[[], None]]" = None
        self.targets = Targets(self.root, setup["targets"])
        # Files that run the tests, and so must no more be edited than a test.
        self.runner_files: "List[str]" = []
        self.last_steps: "List[Callable[[], None]]" = []
        self.awaits_ending = False
        self.is_ending = False
        self.survey: bool = setup["survey"]
        self.meter: object = setup["meter"]
        self.read_meter: "Optional[Callable[[], Dict[str, object]]]" = None
        # Other forks only reject candidates, so no value is read from their output.
        self.output_matters = self.fork_when is None or self.meter is not None
        self.load_errors: "List[str]" = []
        self.request: "Dict[str, Any]" = {}
        # Whether the request asks only which tests fail, and not where or why.
        self.is_screening = False
        # Whether it has left tests uncollected because of their names.
        self.has_narrowed = False
        self.finished = 0
        self.failures = 0
        self.child_faults = 0
        self.program_skipped = False
        self.started = 0.0
        self.observer: "Optional[Observer]" = None
        if self.survey:
            from regraft_agent import observer

            self.observer = observer.Observer(self.targets)
        self.watcher: "Optional[Watcher]" = None

    def begin(self) -> None:
        """A process that will not fork serves one request itself."""
        if self.fork_when is None:
            self.accept(self.channel.receive())

    def accept(self, request: "Dict[str, Any]") -> None:
        """Take a request, before any target that it wants watched can run."""
        self.request = request
        self.is_screening = request["screening"]
        if request["watch"] is not None:
            self.watcher = watcher_class(request["watch"]["kind"])(self, request["watch"])
        if request["proves_loops"] and self.watch_loops is not None:
            self.watch_loops()

    def resume(self, request: "Dict[str, Any]", pause: float) -> None:
        """Take a request in the middle of its tests, after a pause of so many seconds."""
        self.started += pause
        self.accept(request)
        if self.failures >= (request["stop_after"] or self.failures + 1):
            self.finish()

    def watch_skips(self, *errors: "Any") -> None:
        """Note when a target raises one of these. Runners do not say who skipped a subtest."""
        for kind in errors:

            def note(*args: object, _init: "Any" = kind.__init__, **options: object) -> None:
                frame: "Any" = sys._getframe()
                while frame is not None:
                    self.program_skipped |= self.targets.index(frame.f_code.co_filename) is not None
                    frame = frame.f_back
                _init(*args, **options)

            kind.__init__ = note

    def reach(self, point: str, prepare: "Optional[Prepare]" = None) -> None:
        """If this is the point to fork at, return only in the children."""
        if point == "imported":
            self.child_faults = child_faults()
            if self.lists_libraries:
                with Revealed():
                    from regraft_agent import libraries

                self.recorder = libraries.Recorder(self.root)
        if point == self.fork_when:
            if self.recorder is not None:
                self.channel.send("imported", libraries=self.recorder.finish())
            with Revealed():
                from regraft_agent.forkserver import serve

            if self.observer is not None:
                self.observer.take()  # Otherwise each child would report all that loading did.
            self.accept(serve(self, point == "collected", prepare))

    def forbid_fork(self, reason: str) -> None:
        """If this process is yet to fork, leave, and so let the harness start a less warm one."""
        if not self.request:
            self.channel.send("unforkable", reason=reason)
            _exit(0)

    def decline(self) -> None:
        """Leave the request to a less warm process."""
        self.channel.send("declined", reason="")
        _exit(0)

    def select(
        self,
        collected: "Iterable[Tuple[str, Test]]",
        definition: "Callable[[Test], Tuple[object, object]]",
        warm: "Optional[Callable[[Test], object]]" = None,
        end_may_fail: bool = False,
    ) -> "List[Test]":
        """Name the collected tests, and return those to run, in the order asked for.

        `definition` gives a test's module and function, which for a doctest are not its subject's.
        A warm process calls `warm` on each of them, for work that every child would repeat.
        If `end_may_fail`, the list of tests ends with ENDING.
        """
        tests = dict(stable_ids(collected, self.root, self.folder))

        def prepare(names: "List[str]") -> None:
            for name in names:
                if warm is not None and name in tests:
                    warm(tests[name])

        self.reach("collected", prepare)
        self.forbid_fork("the runner stopped before collecting")
        if self.preloaded is not None and not self.preloaded.were_faithful(not self.load_errors):
            self.decline()
        wanted = self.request["tests"]
        if wanted is None:
            wanted = []
            homes = {file for test in tests.values() for file in files_of(*definition(test))}
            holders = {self.targets.index(file) for file in homes.union(self.runner_files)}
            listed = [*tests, ENDING] if tests and end_may_fail else list(tests)
            self.channel.send(
                "listed", tests=listed, modules=loaded_files(), holders=list(holders - {None})
            )
        self.awaits_ending = ENDING in wanted and not self.load_errors
        self.send_observation()
        missing = [name for name in wanted if name not in tests]
        if self.awaits_ending:
            missing.remove(ENDING)
        if missing and self.has_narrowed and not self.load_errors:
            self.decline()
        self.channel.send("collected", missing=missing, errors=self.load_errors)
        if not wanted:
            self.finish()
        if self.meter is not None:
            with Revealed():
                from regraft_agent import meter

            self.read_meter = meter.start(self.meter, self.targets.paths)
        self.started, self.child_faults = clock.now(), child_faults()
        return [tests[name] for name in wanted if name in tests]

    def send_observation(self) -> None:
        if self.observer is not None:
            # The harness reads the probes after a run, which is too late to tell its tests apart.
            probes = take_probes(self.folder) if len(self.request["tests"] or ()) > 1 else []
            self.channel.send("observed", probes=probes, **self.observer.take())

    def report(self, result: Result) -> None:
        """Send the next test's result, and stop if the harness needs no more."""
        now, faults = clock.now(), child_faults()
        if self.watcher is not None:
            self.watcher.end_test()
        self.send_observation()
        self.channel.send(
            "tested",
            status=result.status,
            error=result.error,
            frames=[] if self.is_screening else frames_in(self.targets, result.frames),
            raised_at="" if self.is_screening else raised_at(self.root, result.frames),
            test_line=line_of_test(self.root, result.frames),
            in_teardown=result.in_teardown,
            spawned=faults > self.child_faults,
            seconds=now - self.started,
        )
        self.started, self.child_faults = now, faults
        self.program_skipped = False
        self.finished += 1
        if result.status != "passed" and not result.in_teardown:
            self.failures += 1
            if self.failures == self.request["stop_after"]:
                self.finish()

    def skip_teardown(self, result: Result) -> None:
        """Report at once a failure after which nothing matters."""
        is_last = self.failures + 1 == self.request["stop_after"]
        has_failed = result.status == "failed" and not result.in_teardown
        if is_last and has_failed and self.request["skips_teardown"]:
            self.report(result)

    def end_tests(self) -> None:
        """Return only if the runner is to go on to its own end."""
        if not self.awaits_ending:
            self.finish()
        self.is_ending = True

    def end_session(self, error: "Optional[BaseException]") -> None:
        """The runner has come back after starting the tests, perhaps by raising."""
        if not self.is_ending:
            _exit(1)  # A test has interrupted it.
        result = Result()
        if isinstance(error, SystemExit) and error.code:
            result.fail(SystemExit(f"the runner exits with {error.code} after the last test"))
        elif error is not None and not isinstance(error, SystemExit):
            result.fail(error)
        self.report(result)
        self.finish()

    def give_up(self, why: str) -> None:
        """The runner has come back without reaching any test."""
        self.load_errors.append(why)
        flush_output()
        self.select([], lambda _: (None, None))
        self.finish()

    def pass_on(self, captured: str) -> None:
        """Send output that the runner kept to itself."""
        if captured and self.output_matters:
            self.channel.send("printed", text=printable(captured[-PRINTED_LENGTH:]))

    def finish(self) -> None:
        if self.read_meter is not None:
            self.channel.send("metered", **self.read_meter())
        if self.output_matters:
            flush_output()
        if self.watcher is not None:
            self.watcher.finish()
        for step in self.last_steps:
            step()
        self.channel.send("done")
        # Exit handlers and stray threads cannot change a result, only delay it.
        _exit(0)


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except Exception:
            pass  # A test has closed or replaced it.


WATCHERS: "Dict[str, Callable[..., Watcher]]" = {}


def watcher_class(kind: str) -> "Callable[..., Watcher]":
    """Imported only when needed, as most processes watch nothing."""
    if kind not in WATCHERS:
        with Revealed():
            module = __import__("regraft_agent." + kind, fromlist=[kind])
        WATCHERS[kind] = getattr(module, kind.capitalize())
    return WATCHERS[kind]


def child_faults() -> int:
    """A count that grows whenever a child process has run."""
    return getrusage(RUSAGE_CHILDREN).ru_minflt
