"""Collect tests as `python -m pytest` does, and run those that the harness asks for."""

import _imp
import sys

import pytest
from _pytest import skipping
from _pytest._code.code import ExceptionInfo
from _pytest.assertion import rewrite
from _pytest.assertion import util as assertion_util
from _pytest.reports import CollectReport

from regraft_agent import disguise
from regraft_agent.ids import printable
from regraft_agent.job import ENDING, Job
from regraft_agent.pytest_config import (
    end_may_fail,
    has_usual_ids,
    id_prefix,
    limits_warnings,
    needs_reports,
    neutralise,
    silence_terminal,
)
from regraft_agent.result import Result, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Generator, List, Optional, Set, Tuple

    Wrapper = Generator[None, Any, None]


def no_failure_text(*args: object, **options: object) -> str:
    """Formatting a traceback takes longer than most tests."""
    return "failed"


def brief_text(raised: "Any", *args: object, **options: object) -> str:
    """Quoting the lines of a traceback means parsing each of its files."""
    return "\n" + describe(raised.value)


def follow_moved_bytecode() -> None:
    """Bytecode comes from another copy. CPython gives it its new path, but pytest does not."""
    read: "Any" = vars(rewrite).get("_read_pyc")

    def read_moved(source: "Any", *args: "Any", **options: "Any") -> "Any":
        code = read(source, *args, **options)
        if code is not None:
            vars(_imp)["_fix_co_filename"](code, str(source))
        return code

    vars(rewrite)["_read_pyc"] = read_moved


def definition(item: "Any") -> "Tuple[object, object]":
    return (item.module, item.obj) if isinstance(item, pytest.Function) else (None, None)


class Plugin:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.result = Result()
        # By phase, since a plugin that reruns tests logs all the phases at the end.
        self.calls: "Dict[str, Any]" = {}
        self.id_prefix = ""
        self.needs_reports = True
        # While a fork collects for a request: the names in its tests' ids.
        self.wanted_names: "Optional[Set[str]]" = None
        self.has_usual_ids: "Optional[bool]" = None
        self.full_text = vars(ExceptionInfo)["getrepr"]

    def reach(self, point: str) -> None:
        self.job.reach(point)
        if point == self.job.fork_when and self.job.is_screening:
            ExceptionInfo.getrepr = brief_text  # type: ignore
            tests = self.job.request["tests"]
            if ENDING not in tests:
                names = (name for test in tests for name in test.split("::"))
                self.wanted_names = {name.partition("[")[0].partition("#")[0] for name in names}

    def id_of(self, node: "Any") -> str:
        name: str = node.nodeid
        return name[len(self.id_prefix) :] if name.startswith(self.id_prefix) else name

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: "Any") -> "Wrapper":
        neutralise(early_config.known_args_namespace)
        self.reach("imported")
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: "Any") -> "Wrapper":
        neutralise(config.option)
        # It would start a thread that serves xdist's workers, and no process could then be forked.
        reruns = sys.modules.get("pytest_rerunfailures")
        if reruns is not None:
            vars(reruns)["HAS_PYTEST_HANDLECRASHITEM"] = False
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection(self, session: "Any") -> "Wrapper":
        self.id_prefix = id_prefix(session.config, self.job.root)
        self.reach("started")
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        # Like a traceback, the explanation of a failed comparison is slow and never read.
        vars(assertion_util)["_reprcompare"] = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: "Any") -> "Optional[CollectReport]":
        """Leave unimported the test files that hold no wanted test."""
        files = self.job.files
        is_file = isinstance(collector, pytest.Module) and not isinstance(collector, pytest.Package)
        # A hook at the end of the session may look at any test.
        is_narrow = files is not None and ENDING not in files
        if is_narrow and is_file and printable(self.id_of(collector)) not in (files or ()):
            return CollectReport(collector.nodeid, "passed", None, [])
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: "Any", name: str) -> "Optional[List[Any]]":
        """Leave uncollected the functions and classes that hold no wanted test."""
        if self.wanted_names is None or name in self.wanted_names:
            return None
        if self.has_usual_ids is None:
            self.has_usual_ids = has_usual_ids(collector.config)
        self.job.has_narrowed |= self.has_usual_ids
        return [] if self.has_usual_ids and name.isidentifier() else None

    def pytest_collectreport(self, report: "Any") -> None:
        self.job.pass_on(report.capstdout + report.capstderr)
        if report.failed:
            self.job.load_errors.append(printable(f"{report.nodeid}: {report.longreprtext}"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: "Any") -> None:
        # A later hook puts a TestCase's exception into the call, so it is read with the report.
        self.calls[call.when] = call

    def pytest_runtest_logreport(self, report: "Any") -> None:
        if report.when == "teardown":
            self.job.pass_on(report.capstdout + report.capstderr)
        # A subtest that the test itself skips leaves the verdict to the others.
        is_spared = hasattr(report, "context") and not self.job.program_skipped
        if report.failed:
            raised = getattr(self.calls.get(report.when), "excinfo", None)
            error = raised.value if raised is not None else None
            self.result.fail(error, in_teardown=report.when == "teardown")
        elif (report.skipped or hasattr(report, "wasxfail")) and not is_spared:
            self.result.skip()

    def pytest_runtest_protocol(self, item: "Any", nextitem: "Any") -> "Optional[bool]":
        """Run a test without its three reports, which take longer than most tests."""
        if self.needs_reports or not self.job.is_screening or item.get_closest_marker("xfail"):
            return None
        if "tmp_path" in getattr(item, "fixturenames", ()):
            return None  # Its teardown reads the reports.
        hook = item.ihook
        self.run_phase(hook.pytest_runtest_setup, item)
        if self.result.status == "passed":
            self.run_phase(hook.pytest_runtest_call, item)
        # The test or a fixture may have added the mark.
        if item.get_closest_marker("xfail") and skipping.evaluate_xfail_marks(item):
            self.result.skip()
        self.job.skip_teardown(self.result)
        self.run_phase(hook.pytest_runtest_teardown, item, nextitem=nextitem)
        if hasattr(item, "_request"):
            item._request, item.funcargs = False, None
        return True

    def run_phase(self, hook: "Any", item: "Any", **more: object) -> None:
        error: "Optional[BaseException]" = None
        try:
            hook(item=item, **more)
        except (KeyboardInterrupt, pytest.exit.Exception):
            raise
        except BaseException as raised:
            error = raised
        # A TestCase's exception is not raised.
        if getattr(item, "_excinfo", None):
            error = item._excinfo.pop(0).value
        skips = getattr(sys.modules.get("unittest"), "SkipTest", ())
        if isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception, skips)):
            self.result.skip()
        elif error is not None:
            self.result.fail(error, in_teardown=bool(more))
        del error  # Its traceback holds this frame, and would keep the test's objects alive.

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: "Any") -> bool:
        ExceptionInfo.getrepr = self.full_text  # type: ignore[method-assign]
        self.needs_reports = needs_reports(session.config)
        if not (self.job.output_matters or limits_warnings(session.config)):
            silence_terminal(session.config)
        self.job.watch_skips(pytest.skip.Exception, pytest.xfail.Exception)
        if "unittest" in sys.modules:
            self.job.watch_skips(sys.modules["unittest"].SkipTest)
        items: "List[Any]" = self.job.select(
            ((self.id_of(item), item) for item in session.items),
            definition,
            warm=lambda item: item.location,
            end_may_fail=end_may_fail(session.config),
        )
        for item, following in zip(items, [*items[1:], None]):
            self.result, self.calls = Result(), {}
            item.repr_failure = item._repr_failure_py = no_failure_text
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            self.job.report(self.result)
        self.job.end_tests()
        # The tests have their own results. Any exit code but 0 is now the ending's doing.
        session.testsfailed = 0
        return True


def run(job: Job) -> None:
    disguise.pose_as(pytest, job.args)
    follow_moved_bytecode()
    try:
        code = int(pytest.main(list(job.args), plugins=[Plugin(job)]))
    except BaseException as error:
        if job.started:
            job.end_session(error)
        raise
    if job.started:
        job.end_session(SystemExit(code))
    # As when a conftest.py cannot be imported.
    job.give_up(f"pytest stopped with exit code {code} before any test")
