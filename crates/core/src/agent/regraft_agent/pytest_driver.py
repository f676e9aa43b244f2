"""Collect tests as `python -m pytest` does, and run those that the harness asks for."""

import _imp
import os
import sys

import pytest
from _pytest.assertion import rewrite
from _pytest.assertion import util as assertion_util
from _pytest.reports import CollectReport

from regraft_agent.ids import printable
from regraft_agent.job import Job, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generator, List, Optional, Tuple

    Wrapper = Generator[None, Any, None]

# Options that would spread, repeat, reorder or cut short the run, or wait for a person.
NEUTRAL_OPTIONS = {
    "numprocesses": 0,
    "dist": "no",
    "distload": False,
    "tx": [],
    "looponfail": False,
    "maxfail": 0,
    "usepdb": False,
    "trace": False,
    "stepwise": False,
    "stepwise_skip": False,
    "lf": False,
    "failedfirst": False,
    "newfirst": False,
    "reruns": 0,
    "randomly_seed": 0,
    "no_cov": True,
    "cov_source": [],
    "cov_fail_under": None,
    "continue_on_collection_errors": True,
}

PROGRESS_HOOKS = (
    "pytest_runtest_logstart",
    "pytest_runtest_logreport",
    "pytest_runtest_logfinish",
    "pytest_warning_recorded",
)


def neutralise(options: object) -> None:
    for name, value in NEUTRAL_OPTIONS.items():
        if hasattr(options, name):
            setattr(options, name, value)


def no_failure_text(*args: object, **options: object) -> str:
    """Formatting a traceback takes longer than most tests."""
    return "failed"


def follow_moved_bytecode() -> None:
    """Bytecode comes from another copy. CPython gives it its new path, but pytest does not."""
    read: "Any" = vars(rewrite).get("_read_pyc")

    def read_moved(source: "Any", *args: "Any", **options: "Any") -> "Any":
        code = read(source, *args, **options)
        if code is not None:
            vars(_imp)["_fix_co_filename"](code, str(source))
        return code

    vars(rewrite)["_read_pyc"] = read_moved


def silence_terminal(config: "Any") -> None:
    """Its progress line and its list of warnings cost a tenth of a quick test in a fork."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    for name in PROGRESS_HOOKS:
        implementations = getattr(getattr(config.hook, name, None), "get_hookimpls", list)
        for implementation in implementations():
            if implementation.plugin is terminal:
                implementation.function = lambda *_: None


def id_prefix(config: "Any", root: str) -> str:
    """What a settings file above the project's root adds to the start of every id."""
    top = str(getattr(config, "rootpath", None) or config.rootdir)
    way = os.path.relpath(root, top)
    return "" if way.split("/")[0] in (".", "..") else way + "/"


def definition(item: "Any") -> "Tuple[object, object]":
    return (item.module, item.obj) if isinstance(item, pytest.Function) else (None, None)


class Plugin:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.result = Result()
        self.error: "Optional[BaseException]" = None
        self.id_prefix = ""

    def id_of(self, node: "Any") -> str:
        name: str = node.nodeid
        return name[len(self.id_prefix) :] if name.startswith(self.id_prefix) else name

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: "Any") -> "Wrapper":
        neutralise(early_config.known_args_namespace)
        self.job.reach("imported")
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: "Any") -> "Wrapper":
        neutralise(config.option)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection(self, session: "Any") -> "Wrapper":
        self.id_prefix = id_prefix(session.config, self.job.root)
        self.job.reach("started")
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
        if files is not None and is_file and printable(self.id_of(collector)) not in files:
            return CollectReport(collector.nodeid, "passed", None, [])
        return None

    def pytest_collectreport(self, report: "Any") -> None:
        self.job.pass_on(report.capstdout + report.capstderr)
        if report.failed:
            self.job.load_errors.append(printable(f"{report.nodeid}: {report.longreprtext}"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: "Any") -> None:
        self.error = call.excinfo.value if call.excinfo is not None else None

    def pytest_runtest_logreport(self, report: "Any") -> None:
        if report.when == "teardown":
            self.job.pass_on(report.capstdout + report.capstderr)
        # A subtest that the test itself skips leaves the verdict to the others.
        is_spared = hasattr(report, "context") and not self.job.program_skipped
        if report.failed:
            self.result.fail(self.error, in_teardown=report.when == "teardown")
        elif (report.skipped or hasattr(report, "wasxfail")) and not is_spared:
            self.result.skip()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: "Any") -> None:
        if not self.job.output_matters:
            silence_terminal(session.config)
        self.job.watch_skips(pytest.skip.Exception, pytest.xfail.Exception)
        if "unittest" in sys.modules:
            self.job.watch_skips(sys.modules["unittest"].SkipTest)
        items: "List[Any]" = self.job.select(
            ((self.id_of(item), item) for item in session.items),
            definition,
            warm=lambda item: item.location,
        )
        for item, following in zip(items, [*items[1:], None]):
            self.result = Result()
            item.repr_failure = item._repr_failure_py = no_failure_text
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            self.job.report(self.result)
        self.job.finish()


def run(job: Job) -> None:
    sys.argv = [os.path.join(os.path.dirname(pytest.__file__), "__main__.py"), *job.args]
    follow_moved_bytecode()
    code = pytest.main(list(job.args), plugins=[Plugin(job)])
    # It returns only if it never reached the tests, as when a conftest.py cannot be imported.
    if job.started == 0.0:
        job.load_errors.append(f"pytest stopped with exit code {int(code)} before any test")
        sys.stdout.flush()
        job.select([], definition)
        job.finish()
