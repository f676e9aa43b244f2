"""Collect tests as `python -m pytest` does, and run those that the harness asks for."""

import _imp
import os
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
from regraft_agent.result import Result, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Generator, List, Optional, Set, Tuple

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

# Through these, a plugin may read a test's reports or change its result.
REPORT_HOOKS = (*PROGRESS_HOOKS[:3], "pytest_runtest_makereport", "pytest_exception_interact")

# Through these, a plugin may give a test an id without its function's name.
NAMING_HOOKS = (
    "pytest_pycollect_makeitem",
    "pytest_itemcollected",
    "pytest_collection_modifyitems",
)
KEEP_IDS = ("_pytest", "regraft_agent", "anyio", "_hypothesis_pytestplugin")

ENDING_HOOKS = ("pytest_sessionfinish", "pytest_terminal_summary", "pytest_unconfigure")
# pytest itself, and the plugins that NEUTRAL_OPTIONS switches off.
HARMLESS_AT_THE_END = ("_pytest", "xdist", "pytest_cov", "pytest_rerunfailures")


def neutralise(options: object) -> None:
    for name, value in NEUTRAL_OPTIONS.items():
        if hasattr(options, name):
            setattr(options, name, value)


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


def silence_terminal(config: "Any") -> None:
    """Its progress line and its list of warnings cost a tenth of a quick test in a fork."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    for name in PROGRESS_HOOKS:
        implementations = getattr(getattr(config.hook, name, None), "get_hookimpls", list)
        for implementation in implementations():
            if implementation.plugin is terminal:
                implementation.function = lambda *_: None


def home(hook: "Any") -> str:
    return str(getattr(hook.function, "__module__", "")).split(".")[0]


def needs_reports(config: "Any") -> bool:
    """Whether a plugin reads the tests' reports, or runs the tests in its own way."""
    hooks = [hook for name in REPORT_HOOKS for hook in getattr(config.hook, name).get_hookimpls()]
    for hook in config.hook.pytest_runtest_protocol.get_hookimpls():
        if not (hook.hookwrapper or getattr(hook, "wrapper", False)):
            hooks.append(hook)
    is_dry = getattr(config.option, "setuponly", False)
    is_old = not hasattr(skipping, "evaluate_xfail_marks")
    return is_dry or is_old or any(home(hook) not in ("_pytest", "regraft_agent") for hook in hooks)


def limits_warnings(config: "Any") -> bool:
    if not hasattr(config.option, "max_warnings"):
        return False
    return config.option.max_warnings is not None or config.getini("max_warnings") not in ("", None)


def end_may_fail(config: "Any") -> bool:
    """Whether the run can fail after its last test: by a hook, or by a warning that is an error."""
    hooks = (hook for name in ENDING_HOOKS for hook in getattr(config.hook, name).get_hookimpls())
    filters = list(getattr(config.option, "pythonwarnings", None) or [])
    if config.pluginmanager.hasplugin("warnings"):
        filters += config.getini("filterwarnings")
    return (
        any(home(hook) not in HARMLESS_AT_THE_END for hook in hooks)
        or any(text.strip().startswith("e") for text in [*filters, *sys.warnoptions])
        or limits_warnings(config)
    )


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
            relay = collector.config.hook
            hooks = [it for name in NAMING_HOOKS for it in getattr(relay, name).get_hookimpls()]
            self.has_usual_ids = all(home(hook) in KEEP_IDS for hook in hooks)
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
