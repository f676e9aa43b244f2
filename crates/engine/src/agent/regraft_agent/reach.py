"""Find the code in the project that the tests use and that no edit can change."""

import sys
import threading
from _thread import get_ident
from importlib.machinery import EXTENSION_SUFFIXES
from os import getpid
from os.path import normpath

from regraft_agent.ids import printable
from regraft_agent.modules import loaded_files
from regraft_agent.trail import own_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Dict, Set, Tuple

    from regraft_agent.job import Job


class Reach:
    """Reports compiled modules, and modules that are links out of the root."""

    def __init__(self, job: "Job", order: "Dict[str, Any]") -> None:
        self.job = job
        self.thread = get_ident()
        self.called: "Set[str]" = set()
        self.reported: "Set[Tuple[str, bool]]" = set()
        threading.setprofile(self.notice)
        sys.setprofile(self.notice)

    def notice(self, frame: "FrameType", event: str, _: object) -> None:
        file = frame.f_code.co_filename
        if file not in self.called and self.job.started:
            self.called.add(file)
            # At once, as the test may never end. Two writers would mix their lines.
            if get_ident() == self.thread and getpid() == self.job.channel.owner:
                self.report(file, called=True)

    def report(self, file: str, called: bool) -> None:
        name = own_name(self.job.root, normpath(file))
        if name is None or (name, called) in self.reported:
            return
        self.reported.add((name, called))
        real = self.job.targets.resolve(file)
        if name.endswith(tuple(EXTENSION_SUFFIXES)):
            self.job.channel.send("used", how="compiled", file=printable(name))
        elif not real.startswith(self.job.root + "/"):
            link = {"file": printable(name), "real": printable(real), "called": called}
            self.job.channel.send("used", how="linked", **link)

    def end_test(self) -> None:
        for file in list(self.called):
            self.report(file, called=True)
        for file in loaded_files():
            self.report(file, called=False)

    def finish(self) -> None:
        pass
