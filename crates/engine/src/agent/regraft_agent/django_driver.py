"""Run `manage.py test`, and take over where its runner would run the suite.

The project's own script, settings, test command and TEST_RUNNER thus do all the setting up.
"""

import os
import runpy
import sys
import traceback
import unittest
from binascii import crc32
from importlib import import_module

from regraft_agent import disguise
from regraft_agent.ids import printable
from regraft_agent.job import Job
from regraft_agent.result import describe
from regraft_agent.unittest_driver import definition, flatten, run_in_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, List

USUAL_RUNNER = "django.test.runner.DiscoverRunner"
# The harness looks for these words, and then searches for no patch.
NOT_SET_UP = "Django is not set up"
SET_UP_ERRORS = ("ImproperlyConfigured", "OperationalError", "InterfaceError", "SystemExit")


def use_own_databases(job: Job) -> None:
    """Workers share a database server, with each other and with the user's own runs.

    SQLite's databases are private already, and get their names elsewhere.
    """
    creation = import_module("django.db.backends.base.creation").BaseDatabaseCreation
    usual_name, create = creation._get_test_db_name, creation.create_test_db
    # Each worker has its own file for output, and keeps it from one run to the next.
    worker = ascii((os.uname().nodename, os.fstat(1).st_dev, os.fstat(1).st_ino))
    suffix = f"_regraft_{crc32(worker.encode()):08x}"

    def own_name(self: "Any") -> str:
        job.forbid_fork("the test database is on a server")
        name: str = usual_name(self)
        return name if name.endswith(suffix) else name[:40] + suffix

    def create_for_this_run(self: "Any", *args: "Any", **options: "Any") -> "Any":
        name = create(self, *args, **options)
        if str(name).endswith(suffix):
            # The runner would drop it, but the process leaves before that.
            job.last_steps.append(lambda: drop(self, name))
        return name

    creation._get_test_db_name, creation.create_test_db = own_name, create_for_this_run


def drop(creation: "Any", name: str) -> None:
    try:
        import_module("django.db").connections.close_all()
        creation._destroy_test_db(name, 0)
    except Exception:
        pass  # The runner has dropped it, or it is in use. This worker's next run replaces it.


def take_over(job: Job) -> None:
    """Every runner calls its suite in the end, be it a parallel one."""
    call = unittest.BaseTestSuite.__call__

    def run_instead(suite: "Any", result: "Any", *_: object, **__: object) -> "Any":
        unittest.BaseTestSuite.__call__ = call  # type: ignore[method-assign]
        runner = import_module("django.conf").settings.TEST_RUNNER
        module = sys.modules.get(runner.rpartition(".")[0])
        job.runner_files += [os.path.abspath(sys.argv[0]), getattr(module, "__file__", "")]
        named = ((test.id(), test) for test in loaded(job, suite))
        tests = job.select(named, definition, end_may_fail=runner != USUAL_RUNNER)
        run_in_order(job, tests)
        result.testsRun = len(tests)
        return result

    unittest.BaseTestSuite.__call__ = run_instead  # type: ignore[assignment,method-assign]


def loaded(job: Job, suite: object) -> "List[unittest.TestCase]":
    tests = list(flatten(suite))
    failures = [test for test in tests if type(test).__name__ == "_FailedTest"]
    job.load_errors += [printable(str(vars(test)["_exception"])) for test in failures]
    return [test for test in tests if type(test).__name__ != "_FailedTest"]


def explain(error: BaseException) -> str:
    """Why no test was reached. Broken settings and an absent server are no bug in the program."""
    settings = getattr(sys.modules.get("django.conf"), "settings", None)
    kinds = [kind.__name__ for kind in type(error).__mro__]
    if isinstance(error, SystemExit) and error.__context__ is not None:
        # Django has printed it. A failed system check may well be a bug.
        kinds = [type(error.__context__).__name__, "SystemExit"]
        if kinds[0] == "SystemCheckError":
            return describe(error.__context__)
    text = printable("".join(traceback.format_exception(type(error), error, error.__traceback__)))
    if isinstance(error, SystemExit):
        text = f"{sys.argv[0]} exits with {error.code} before any test"
    if getattr(settings, "configured", False) and not any(kind in SET_UP_ERRORS for kind in kinds):
        return text
    return f"{text.rstrip()}\n{NOT_SET_UP}."


def run(job: Job) -> None:
    manage, *args = job.args
    folder, script = os.path.split(os.path.join(job.root, manage))
    os.chdir(folder)
    sys.path[0] = folder
    if any(arg.startswith("--parallel") for arg in args):
        args.append("--parallel=1")  # Otherwise it would clone the databases, for nothing.
    disguise.set_arguments([script], script, ["test", "--noinput", *args])
    job.watch_skips(unittest.SkipTest)
    try:
        import_module("django.test.runner")
        if "--keepdb" not in args:
            use_own_databases(job)
    except ImportError as error:
        job.give_up(describe(error))
    job.reach("imported")
    job.reach("started")
    take_over(job)
    try:
        runpy.run_path(script, run_name="__main__")
    except BaseException as error:
        if job.started:
            job.end_session(error)
        job.give_up(explain(error))
    if job.started:
        job.end_session(None)
    job.give_up(f"{script} ran no unittest suite; check TEST_RUNNER.\n{NOT_SET_UP}.")
