"""Where a test has been: the frames of its exception, and the probes that it set."""

import os

# Bound now, because tests mock the `os` module's attributes.
from os import close, fstat, pread, pwrite
from os import open as open_descriptor
from os.path import normpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional, Tuple

MOST_CAUSES = 4
MOST_FRAMES = 20


def frames_of(error: "Optional[BaseException]") -> "List[Tuple[str, int]]":
    """Each distinct file and line, the innermost frame of the first cause last."""
    frames: "Dict[Tuple[str, int], None]" = {}
    for _ in range(MOST_CAUSES):
        if error is None:
            break
        entry = error.__traceback__
        while entry is not None:
            frame = (entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0)
            frames[frame] = frames.pop(frame, None)
            entry = entry.tb_next
        error = error.__context__ if error.__cause__ is None else error.__cause__
    return list(frames)


def frames_in(targets: "List[str]", frames: "List[Tuple[str, int]]") -> "List[Dict[str, int]]":
    """Those that lie in a target, the innermost first."""
    paths = ((normpath(path), line) for path, line in reversed(frames) if line > 0)
    inside = [(path, line) for path, line in paths if path in targets]
    return [{"file": targets.index(path), "line": line} for path, line in inside[:MOST_FRAMES]]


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
