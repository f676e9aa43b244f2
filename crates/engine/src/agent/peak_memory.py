"""Run a command, and write the peak resident size of its largest process to a file.

The kernel counts what a process held before `exec`, so the harness, which is large, cannot
measure its own children.
"""

import os
import signal
import sys


def main(report: str, program: str, *args: str) -> None:
    child = os.fork()
    if child == 0:
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execvp(program, [program, *args])
    os.close(0)
    _, status, usage = os.wait4(child, 0)
    with open(report, "w") as file:
        file.write(str(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)))
    os._exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status))


if __name__ == "__main__":
    main(*sys.argv[1:])
