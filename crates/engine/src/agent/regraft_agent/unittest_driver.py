"""Load tests as `python -m unittest` does, and run those that the harness asks for."""

import os
import sys
import unittest
import warnings

from regraft_agent import disguise
from regraft_agent.ids import printable
from regraft_agent.job import Job
from regraft_agent.result import Result, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator, List, Optional, Tuple


def flatten(suite: "Any") -> "Iterator[unittest.TestCase]":
    if isinstance(suite, unittest.BaseTestSuite):
        for member in suite:
            yield from flatten(member)
    else:
        yield suite


class Reporter(unittest.TestResult):
    """Reports each test once, in order, even if its class's or module's set-up kept it back."""

    def __init__(self, job: Job, tests: "List[unittest.TestCase]") -> None:
        super().__init__()
        self.job = job
        self.waiting = tests[::-1]
        self.running: "Optional[unittest.TestCase]" = None
        self.ended: "Optional[unittest.TestCase]" = None
        self.result = Result()

    def report_ended(self) -> None:
        if self.ended is not None:
            self.ended = None
            self.job.report(self.result)
            self.result = Result()

    def report_unstarted(self, until: "Optional[unittest.TestCase]") -> None:
        while self.waiting and self.waiting[-1] is not until:
            self.waiting.pop()
            if self.result.status == "passed":
                self.result.fail(None)
            self.job.report(self.result)

    def startTest(self, test: unittest.TestCase) -> None:
        # A test may run others with this result; they count as its parts.
        if self.running is None and any(test is other for other in reversed(self.waiting)):
            self.report_unstarted(until=test)
            self.running = self.waiting.pop()
            self.result = Result()

    def stopTest(self, test: unittest.TestCase) -> None:
        # CPython 3.12.1 stops a skipped test without having started it.
        if self.running is None and self.waiting and self.waiting[-1] is test:
            self.running = self.waiting.pop()
        # No report yet: a teardown may follow, or an interrupt may be on its way out of the test.
        if test is self.running:
            self.running, self.ended = None, test

    def addError(self, test: unittest.TestCase, err: "Any") -> None:
        self.result.fail(err[1], in_teardown=self.ended is not None)
        self.skip_teardown(test)

    def addFailure(self, test: unittest.TestCase, err: "Any") -> None:
        self.result.fail(err[1])
        self.skip_teardown(test)

    def addSubTest(self, test: unittest.TestCase, subtest: "Any", err: "Any") -> None:
        if err is not None:
            self.result.fail(err[1])
            self.skip_teardown(test)

    def skip_teardown(self, test: unittest.TestCase) -> None:
        if test is self.running:
            self.job.skip_teardown(self.result)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        # A skipped subtest leaves the verdict to the others.
        if self.running is None or test is self.running or self.job.program_skipped:
            self.result.skip()

    def addExpectedFailure(self, test: unittest.TestCase, err: "Any") -> None:
        self.result.skip()

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.result.fail(AssertionError("unexpected success"))


class Suite(unittest.TestSuite):
    """Counts a class's or module's teardown as part of the test before it, as pytest does."""

    def _tearDownPreviousClass(self, test: object, result: Reporter) -> None:
        super()._tearDownPreviousClass(test, result)  # type: ignore[misc]
        if type(test).__module__ == type(result.ended).__module__:
            result.report_ended()

    def _handleModuleTearDown(self, result: Reporter) -> None:
        super()._handleModuleTearDown(result)  # type: ignore[misc]
        result.report_ended()


class Loader(unittest.TestProgram):
    """The command line's own way of finding tests, without running them."""

    test: unittest.TestSuite

    def runTests(self) -> None:
        pass


def load(job: Job) -> "List[unittest.TestCase]":
    disguise.pose_as(unittest, job.args)
    sys.argv[0] = os.path.basename(sys.executable) + " -m unittest"
    try:
        tests = list(flatten(Loader(module=None, argv=sys.argv).test))
    except BaseException as error:
        job.load_errors.append(describe(error))
        return []
    job.load_errors += [printable(str(error)) for error in unittest.defaultTestLoader.errors]
    return [test for test in tests if type(test).__name__ != "_FailedTest"]


def definition(test: unittest.TestCase) -> "Tuple[object, object]":
    method = getattr(test, getattr(test, "_testMethodName", ""), None)
    return sys.modules.get(type(test).__module__), method


def run_in_order(job: Job, tests: "List[unittest.TestCase]") -> None:
    reporter = Reporter(job, tests)
    Suite(tests).run(reporter)
    reporter.report_unstarted(until=None)
    job.end_tests()


def run(job: Job) -> None:
    job.watch_skips(unittest.SkipTest)
    job.reach("imported")
    job.reach("started")
    tests = job.select(((test.id(), test) for test in load(job)), definition)
    if not sys.warnoptions:
        warnings.simplefilter("default")
    run_in_order(job, tests)
    job.end_session(None)
