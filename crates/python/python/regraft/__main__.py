"""The `regraft` command."""

import os
import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler only sets a flag, which nothing would read until the command was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A matrix's Python rows then run with the packages that are installed beside this one.
    os.environ.setdefault("REGRAFT_PYTHON", sys.executable)
    return run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
