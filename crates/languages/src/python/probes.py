"""Run at the top of an instrumented target, in whichever process imports it.

Probes write to a file that is mapped into memory, so they reach the harness from threads and
subprocesses, and from a process that hangs or crashes.
"""

import builtins
import mmap
import os

FILE_NAME = "regraft-probes"
# Where a view shows the worker's own folder.
IN_A_VIEW = "/tmp/.regraft/" + FILE_NAME


def find_probes(start: str) -> str:
    """Without a view, the worker's folder holds both the probes and the copy of the project."""
    folder = os.path.realpath(start)
    while not os.path.isfile(os.path.join(folder, FILE_NAME)):
        if folder == os.path.dirname(folder):
            return IN_A_VIEW
        folder = os.path.dirname(folder)
    return os.path.join(folder, FILE_NAME)


def install(target: int, namespace: "dict[str, object]") -> None:
    shared = vars(builtins)
    if "__regraft__" not in shared:
        descriptor = os.open(find_probes(str(namespace.get("__file__", "."))), os.O_RDWR)
        shared["__regraft__"] = mmap.mmap(descriptor, 0)
        shared["__regraft_file__"] = os.fstat(descriptor)
        os.close(descriptor)
    shared.setdefault("__regraft_modules__", []).append((target, namespace))


install(*globals()["arguments"])
