"""JSON lines to and from the harness, on a descriptor that the tests do not know of."""

import fcntl
import os
from json import JSONDecoder, JSONEncoder

# Bound now, because tests mock the `os` and `json` modules' attributes.
from os import _exit, getpid, read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional

# Above the descriptors that tests open and count, below the lowest usual limit.
FIRST_DESCRIPTOR = 60

encode = JSONEncoder().encode
decode = JSONDecoder().decode


class Channel:
    """The socket that arrives as standard input, which is left reading from the null device."""

    def __init__(self) -> None:
        self.descriptor = fcntl.fcntl(0, fcntl.F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR)
        self.owner = getpid()
        self.unread = b""
        # If it is a list, it takes the messages, to be sent later.
        self.held: "Optional[List[bytes]]" = None
        null = os.open(os.devnull, os.O_RDONLY)
        os.dup2(null, 0)
        os.close(null)

    def receive(self) -> "Dict[str, Any]":
        while b"\n" not in self.unread:
            chunk = read(self.descriptor, 1 << 16)
            if not chunk:
                _exit(0)
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        message: "Dict[str, Any]" = decode(line.decode())
        return message

    def is_own(self) -> bool:
        return getpid() == self.owner

    def send(self, event: str, **fields: object) -> None:
        if getpid() != self.owner:
            # A child that the candidate forked has fallen back into the test runner.
            _exit(1)
        fields["event"] = event
        # The first newline ends whatever a killed process left half written.
        data = ("\n" + encode(fields) + "\n").encode()
        if self.held is None:
            self.write(data)
        else:
            self.held.append(data)

    def write(self, data: bytes) -> None:
        while data:
            data = data[write(self.descriptor, data) :]
