"""Where a test has been: the frames of its exception, and the probes that it set."""

import os

# Bound now, because tests mock the `os` module's attributes.
from os import close, fstat, pread, pwrite
from os import open as open_descriptor
from os.path import dirname, normpath

from regraft_agent.ids import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional, Tuple

    from regraft_agent.targets import Targets

LIBRARY = dirname(os.__file__) + "/"
MOST_CAUSES = 4
MOST_FRAMES = 20


def frames_of(error: "Optional[BaseException]") -> "List[List[Tuple[str, int]]]":
    """The files and lines of the error's traceback, the innermost last; then its causes'."""
    tracebacks: "List[List[Tuple[str, int]]]" = []
    while error is not None and len(tracebacks) < MOST_CAUSES:
        frames, entry = [], error.__traceback__
        while entry is not None:
            frames.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0))
            entry = entry.tb_next
        tracebacks.append(frames)
        error = error.__context__ if error.__cause__ is None else error.__cause__
    return tracebacks


def frames_in(
    targets: "Targets", tracebacks: "List[List[Tuple[str, int]]]"
) -> "List[Dict[str, int]]":
    """The distinct frames that lie in a target, the innermost of the first cause first."""
    frames = (frame for frames in reversed(tracebacks) for frame in reversed(frames))
    places = dict.fromkeys((targets.index(path), line) for path, line in frames if line > 0)
    return [{"file": file, "line": line} for file, line in places if file is not None][:MOST_FRAMES]


def raised_at(root: str, tracebacks: "List[List[Tuple[str, int]]]") -> str:
    """The innermost line of the project, tests included, that the error passed through."""
    for path, line in (frame for frames in tracebacks for frame in reversed(frames)):
        name = own_name(root, normpath(path))
        if name is not None:
            return printable(f"{name}:{line}")
    return ""


def line_of_test(root: str, tracebacks: "List[List[Tuple[str, int]]]") -> int:
    """The outermost line of the project that the error passed through, or 0."""
    frames = tracebacks[0] if tracebacks else []
    return next((line for path, line in frames if own_name(root, path) is not None), 0)


def own_name(root: str, path: str) -> "Optional[str]":
    """The path from the root, unless it lies outside or in an environment."""
    name = path[len(root) + 1 :]
    is_own = path.startswith(root + "/") and "site-packages/" not in name
    return name if is_own and not path.startswith(LIBRARY) else None


def take_probes(folder: str) -> "List[int]":
    """The probes that are set, in this process or another. They are cleared."""
    descriptor = open_descriptor(folder + "/regraft-probes", os.O_RDWR)
    try:
        probes = pread(descriptor, fstat(descriptor).st_size, 0)
        pwrite(descriptor, bytes(len(probes)), 0)
    finally:
        close(descriptor)
    fired = []
    probe = probes.find(1)
    while probe >= 0:
        fired.append(probe)
        probe = probes.find(1, probe + 1)
    return fired
