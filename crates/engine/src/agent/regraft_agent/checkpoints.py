"""The warm process's children that have paused within the tests, and fork from there."""

import marshal
import os
from fcntl import F_DUPFD_CLOEXEC, fcntl
from os import close, read, write

from regraft_agent.channel import FIRST_DESCRIPTOR
from regraft_agent.sharing import read_file
from regraft_agent.swap import Unswappable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable

    from regraft_agent.channel import Channel
    from regraft_agent.swap import Codes

# What a checkpoint answers when it has paused, and when each of its children has ended.
DONE, KILLED = b".", b"k"
HEADER = 8


def high(descriptor: int) -> int:
    """The same file, out of the way of the descriptors that tests open."""
    moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR)
    close(descriptor)
    return moved


class Pipes:
    """Both ends of the pipes to and from one checkpoint, until each side has closed the other's."""

    def __init__(self) -> None:
        (self.orders_out, self.orders_in), (self.replies_out, self.replies_in) = (
            map(high, os.pipe()),
            map(high, os.pipe()),
        )

    def close_servers_ends(self) -> None:
        close(self.orders_in)
        close(self.replies_out)

    def close_checkpoints_ends(self) -> None:
        close(self.orders_out)
        close(self.replies_in)

    def send(self, order: bytes) -> None:
        data = len(order).to_bytes(HEADER, "little") + order
        while data:
            data = data[write(self.orders_in, data) :]

    def await_order(self) -> int:
        """Its length, or 0 if there will be no more."""
        return int.from_bytes(read(self.orders_out, HEADER), "little")

    def receive(self, length: int) -> bytes:
        order = read(self.orders_out, length)
        while len(order) < length:
            order += read(self.orders_out, length - len(order))
        return order


class Checkpoints:
    """By process id. The harness chooses where they pause, and which one serves a request."""

    def __init__(self, channel: "Channel") -> None:
        self.channel = channel
        self.paused: "Dict[int, Pipes]" = {}

    def adopt(self, child: int, pipes: Pipes) -> bool:
        """Wait until the child pauses. False if it ends instead."""
        pipes.close_checkpoints_ends()
        if read(pipes.replies_out, 1):
            self.paused[child] = pipes
            return True
        pipes.close_servers_ends()
        return False

    def resume(self, request: "Dict[str, Any]", codes: "Codes") -> bool:
        """Have a checkpoint's child serve the request. False if there is no such checkpoint."""
        pipes = self.paused.get(request["resume"])
        if pipes is None:
            return False
        try:
            pipes.send(marshal.dumps((request, codes)))
        except BrokenPipeError:
            return False
        reply = read(pipes.replies_out, 1)
        if not reply:
            self.end([request["resume"]])
            raise Unswappable  # The candidate may have ended its parent.
        if reply == KILLED:
            self.channel.send("killed")
        return True

    def end(self, processes: "Iterable[int]") -> None:
        for process in processes:
            if process in self.paused:
                os.kill(process, 9)
                self.note_end(os.waitpid(process, 0)[0])

    def note_end(self, process: int) -> int:
        if process in self.paused:
            self.paused.pop(process).close_servers_ends()
            self.channel.send("lost", checkpoint=process)
        return process

    def close_pipes(self) -> None:
        for pipes in self.paused.values():
            pipes.close_servers_ends()

    def has_orphans(self) -> bool:
        try:
            while self.note_end(os.waitpid(-1, os.WNOHANG)[0]):
                pass
        except ChildProcessError:
            return False
        count = len(self.paused)
        return not count or len(read_file("/proc/thread-self/children").split()) > count

    def await_orphans(self) -> None:
        """The harness kills what a candidate leaves running."""
        if self.has_orphans():
            self.channel.send("orphans")
            while self.has_orphans():
                self.note_end(os.wait()[0])
