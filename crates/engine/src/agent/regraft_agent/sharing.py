"""What a fork would share with its parent, or lose. Either makes it unlike a fresh process."""

import builtins
import sys
from fcntl import F_GETFL, fcntl
from io import FileIO

# Bound now, because tests mock the `os` module's attributes.
from os import (
    O_ACCMODE,
    O_RDONLY,
    O_RDWR,
    SEEK_CUR,
    SEEK_SET,
    WNOHANG,
    fstat,
    ftruncate,
    listdir,
    lseek,
    pread,
    pwrite,
    waitpid,
)
from stat import S_ISCHR, S_ISREG
from sys import _current_frames

from regraft_agent.purity import REAL_BUILTINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable, List, Optional, Set, Tuple

__builtins__ = REAL_BUILTINS


class Unforkable(Exception):
    """A child of this process would not behave like a fresh one."""


class SharedFiles:
    """Open files, whose offsets a child shares with this process and so with the next child."""

    def __init__(self, own: "Iterable[int]", before_tests: "Optional[SharedFiles]" = None) -> None:
        self.offsets: "List[Tuple[int, int, Optional[bytes]]]" = []
        in_test = before_tests is not None
        ours = [fstat(descriptor) for descriptor in own]
        ours.append(getattr(builtins, "__regraft_file__", ours[0]))
        identities = {(status.st_dev, status.st_ino) for status in ours}
        self.identities: "Set[Tuple[int, int]]" = identities
        identities.update(before_tests.identities if before_tests else ())
        for descriptor in map(int, listdir("/dev/fd")):
            try:
                status = fstat(descriptor)
            except OSError:
                continue  # The descriptor of the listing itself.
            # While pytest captures, standard output is a nameless file, which must be emptied too.
            is_nameless = S_ISREG(status.st_mode) and status.st_nlink == 0
            is_ours = (status.st_dev, status.st_ino) in identities
            # Devices such as /dev/null, which keep no state, have the major number 1.
            is_terminal = in_test and status.st_rdev >> 8 != 1
            if (S_ISCHR(status.st_mode) and not is_terminal) or (is_ours and not is_nameless):
                continue
            if not S_ISREG(status.st_mode):
                raise Unforkable("a pipe or socket was opened at import")
            content, mode = None, fcntl(descriptor, F_GETFL) & O_ACCMODE
            if mode == O_RDWR and is_nameless:
                content = pread(descriptor, status.st_size, 0)
            elif mode == O_RDWR or (in_test and mode != O_RDONLY):
                raise Unforkable("a file was opened for update at import")
            self.offsets.append((descriptor, lseek(descriptor, 0, SEEK_CUR), content))

    def rewind(self) -> None:
        for descriptor, offset, content in self.offsets:
            if content is not None and (content or fstat(descriptor).st_size):
                ftruncate(descriptor, 0)
                pwrite(descriptor, content, 0)
            lseek(descriptor, offset, SEEK_SET)


def read_file(path: str) -> bytes:
    with FileIO(path) as file:
        return file.readall()


def has_children() -> bool:
    try:
        while waitpid(-1, WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def has_native_threads() -> bool:
    return len(listdir("/proc/self/task")) > 1


def check_alone() -> None:
    if len(_current_frames()) > 1:
        raise Unforkable("a thread was started at import")
    if has_children():
        raise Unforkable("a process was started at import")
    if sys.platform == "linux":
        maps = read_file("/proc/self/maps").splitlines()
        if any(b" rw-s " in line and b"/regraft-probes" not in line for line in maps):
            raise Unforkable("memory was shared at import")
