"""Fork a child for each request, from a process that has done the slow start-up once."""

import builtins
import fcntl
import gc
import os
import stat
import sys
from os import _exit

from regraft_agent.job import Job, child_faults, watcher_class
from regraft_agent.swap import Swapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Tuple

    from regraft_agent.channel import Channel
    from regraft_agent.job import Prepare

SIGKILL = 9


class Unforkable(Exception):
    """A child of this process would not behave like a fresh one."""


class SharedFiles:
    """Open files, whose offsets a child shares with this process and so with the next child."""

    def __init__(self, channel: "Channel") -> None:
        self.offsets: "List[Tuple[int, int, Optional[bytes]]]" = []
        ours = [os.fstat(descriptor) for descriptor in (0, 1, 2, channel.descriptor)]
        ours.append(getattr(builtins, "__regraft_file__", ours[0]))
        for descriptor in map(int, os.listdir("/dev/fd")):
            try:
                status = os.fstat(descriptor)
            except OSError:
                continue  # The descriptor of the listing itself.
            # While pytest captures, standard output is a nameless file, which must be emptied too.
            is_nameless = stat.S_ISREG(status.st_mode) and status.st_nlink == 0
            is_ours = any(os.path.samestat(status, own) for own in ours)
            if stat.S_ISCHR(status.st_mode) or (is_ours and not is_nameless):
                continue
            if not stat.S_ISREG(status.st_mode):
                raise Unforkable("a pipe or socket was opened at import")
            content = None
            if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDWR:
                if not is_nameless:
                    raise Unforkable("a file was opened for update at import")
                content = os.pread(descriptor, status.st_size, 0)
            self.offsets.append((descriptor, os.lseek(descriptor, 0, os.SEEK_CUR), content))

    def rewind(self) -> None:
        for descriptor, offset, content in self.offsets:
            if content is not None and (content or os.fstat(descriptor).st_size):
                os.ftruncate(descriptor, 0)
                os.pwrite(descriptor, content, 0)
            os.lseek(descriptor, offset, os.SEEK_SET)


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def check_alone() -> None:
    if len(sys._current_frames()) > 1:
        raise Unforkable("a thread was started at import")
    if has_children():
        raise Unforkable("a process was started at import")
    if sys.platform == "linux":
        with open("/proc/self/maps", "rb") as maps:
            if any(b" rw-s " in line and b"/regraft-probes" not in line for line in maps):
                raise Unforkable("memory was shared at import")


def reap(channel: "Channel", child: int) -> None:
    """Wait for the child, then for the orphans that it left, which the harness kills."""
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status) and os.WTERMSIG(status) == SIGKILL:
        channel.send("killed")
    if has_children():
        channel.send("orphans")
        try:
            while True:
                os.wait()
        except ChildProcessError:
            pass


def check_untouched(job: Job, swapper: Swapper) -> None:
    """Where nothing is swapped, the children must be the first to run any target."""
    if swapper.sources:
        raise Unforkable("a plugin or conftest.py imports a target")
    if child_faults() > job.child_faults:
        raise Unforkable("a plugin or conftest.py ran a process, which may have run a target")


def serve(job: Job, swapping: bool, prepare: "Optional[Prepare]") -> "Dict[str, Any]":
    """Return a request in each child. The parent never returns."""
    channel = job.channel
    try:
        check_alone()
        swapper = Swapper(job.targets)
        if not swapping:
            check_untouched(job, swapper)
        return fork_for_each(channel, swapper, SharedFiles(channel), prepare)
    except Unforkable as reason:
        channel.send("unforkable", reason=str(reason))
        _exit(0)
    except BaseException:
        # A candidate may interrupt its parent. The runner would take that for a failure to load.
        _exit(1)


def fork_for_each(
    channel: "Channel", swapper: Swapper, files: SharedFiles, prepare: "Optional[Prepare]"
) -> "Dict[str, Any]":
    # A fork reseeds `random`, but a fresh process keeps a seed that was set at import.
    generator = getattr(sys.modules.get("random"), "_inst", None)
    state = generator.getstate() if generator is not None else None
    # Collecting in a child would touch, and so copy, every page that it inherited.
    if sys.version_info >= (3, 7):
        gc.freeze()
    channel.send("ready")
    while True:
        request = channel.receive()
        swaps = swapper.prepare(request["swaps"])
        if swaps is None:
            channel.send("unswappable")
            continue
        if prepare is not None:
            prepare(request["tests"] or [])
        if request["watch"] is not None:
            watcher_class(request["watch"])  # Otherwise each child would import it.
        try:
            child = os.fork()
        except OSError:
            channel.send("killed")
            channel.send("exited")
            continue
        if child == 0:
            channel.owner = os.getpid()
            if sys.platform == "linux":
                os.setpgid(0, 0)
            if generator is not None:
                generator.setstate(state)
            for function, code in swaps:
                function.__code__ = code
            return request
        reap(channel, child)
        files.rewind()
        channel.send("exited")
