"""Regraft inside a process that is not its own."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from regraft import Delete, Error, Problem, Rewrite

REPAIR = [Delete(2)]
HANG = [Rewrite(1, "before", b"__import__('time').sleep(100_000)")]


def children():
    found = set()
    for thread in Path("/proc/self/task").iterdir():
        with suppress(OSError):
            found.update((thread / "children").read_text().split())
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def interrupted_when(condition):
    """The thread that presses Ctrl-C can run only if the GIL is released."""

    def press():
        wait_until(condition)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell has background jobs ignore the signal.
    with handler(signal.SIGINT, signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        threading.Thread(target=press).start()
        yield


@contextmanager
def handler(number, function):
    before = signal.signal(number, function)
    try:
        yield
    finally:
        signal.signal(number, before)


def test_ctrl_c_ends_every_process_and_spares_the_problem(subject):
    others = children()
    with Problem(subject, test_timeout_floor=100_000) as problem:
        with interrupted_when(lambda: len(children() - others) > 1):
            problem.evaluate_all([HANG, HANG + REPAIR])
        assert children() <= others
        assert problem.evaluate(REPAIR).passes
    assert children() <= others


def test_ctrl_c_ends_the_opening(tmp_path, monkeypatch):
    for folder in ("src", "tmp"):
        (tmp_path / folder).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    (tmp_path / "src/a.sh").write_text("touch started; sleep 100000\n")
    subject = tmp_path / "subject.yaml"
    subject.write_text("{source: {path: src}, targets: a.sh, tests: {command: sh a.sh}}")
    others = children()
    with interrupted_when(lambda: any("started" in files for *_, files in os.walk(tmp_path))):
        Problem(subject, timeout=100_000)
    assert children() <= others


def test_ctrl_c_ends_a_callback_that_loops(tap):
    entered = threading.Event()

    def stuck(*_):
        while True:
            entered.set()

    with Problem(tap, operators=[stuck], fitness=["size"]) as problem:
        with interrupted_when(entered.is_set):
            problem.search()
        assert problem.evaluate([Delete(0)]).passes


def test_a_forked_child_can_neither_use_nor_harm_a_problem(tap):
    problem = Problem(tap, fitness=["size"])
    child = os.fork()
    if child == 0:
        code = 1
        try:
            with pytest.raises(Error, match="another process"):
                problem.evaluate([])
            del problem
            code = 0
        finally:
            os._exit(code)
    assert os.waitpid(child, 0)[1] == 0
    assert problem.run([]).passed


def test_an_ignored_sigchld_is_refused(problem):
    with handler(signal.SIGCHLD, signal.SIG_IGN), pytest.raises(Error, match="SIGCHLD"):
        problem.evaluate(REPAIR)


def test_killed_workers_do_not_raise_sigpipe(subject):
    others, raised = children(), []
    with Problem(subject) as problem, handler(signal.SIGPIPE, lambda *_: raised.append(True)):
        assert problem.evaluate([Delete(3)]).failing == 2
        for worker in children() - others:
            if b"compiler.py" in Path(f"/proc/{worker}/cmdline").read_bytes():
                os.kill(int(worker), signal.SIGKILL)
                os.waitid(os.P_PID, int(worker), os.WEXITED | os.WNOWAIT)
                break
        else:
            pytest.fail("no compiler is running")
        assert problem.evaluate(REPAIR).passes
    assert not raised


def test_a_problem_left_open_is_removed_at_exit(tap, tmp_path):
    keep = "ctypes.pythonapi.Py_IncRef(ctypes.py_object(problem))"
    code = (
        f"import ctypes, regraft; problem = regraft.Problem({str(tap)!r}, fitness=['size']); {keep}"
    )
    subprocess.run([sys.executable, "-c", code], env={**os.environ, "TMPDIR": tmp_path}, check=True)
    assert not list(tmp_path.iterdir())


def test_warnings_reach_logging(tap, monkeypatch, caplog):
    monkeypatch.setenv("REGRAFT_CONTAINMENT", "basic")
    Problem(tap, fitness=["size"]).close()
    name, level, message = caplog.record_tuples[0]
    assert (name, level) == ("regraft", logging.WARNING) and "containment is partial" in message


def test_the_command_has_its_exit_codes(subject, tmp_path):
    refused = subprocess.run(["regraft", "run"], capture_output=True, text=True)
    assert refused.returncode == 2 and "Usage: regraft run" in refused.stderr

    matrix = tmp_path / "m.yaml"
    matrix.write_text(f"{{faults: '{subject}', levels: line, seeds: 10000}}")
    with handler(signal.SIGINT, signal.default_int_handler):
        run = subprocess.Popen(["regraft", "run", matrix], cwd=tmp_path, stderr=subprocess.PIPE)
    wait_until((tmp_path / "results/m/store/plan.json").exists)
    run.send_signal(signal.SIGINT)
    assert b"Interrupted" in run.communicate()[1] and run.returncode == 130
