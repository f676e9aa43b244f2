"""Fork a child for each request, from a process that has done the slow start-up once."""

import gc
import os
import sys
from os import _exit

from regraft_agent import loops
from regraft_agent.checkpoints import Checkpoints
from regraft_agent.job import Job, child_faults, watcher_class
from regraft_agent.libraries import Preloaded
from regraft_agent.outlines import Assembler
from regraft_agent.prefix import Prefix
from regraft_agent.sharing import SharedFiles, Unforkable, check_alone
from regraft_agent.swap import Swapper, Unswappable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Optional

    from regraft_agent.job import Prepare

SIGKILL = 9


def check_untouched(job: Job, swapper: Swapper) -> None:
    """Where nothing is swapped, the children must be the first to run any target."""
    if swapper.sources:
        raise Unforkable("a plugin or conftest.py imports a target")
    if child_faults() > job.child_faults:
        raise Unforkable("a plugin or conftest.py ran a process, which may have run a target")


def serve(job: Job, swapping: bool, prepare: "Optional[Prepare]") -> "Dict[str, Any]":
    """Return a request in each child. The parent never returns."""
    try:
        if job.libraries:
            job.preloaded = Preloaded(job.libraries, quietly=job.runner == "pytest")
        check_alone()
        swapper = Swapper(job.targets)
        if not swapping:
            check_untouched(job, swapper)
        if job.preloaded is not None:
            job.preloaded.hide()
        return Server(job, swapper, None if swapping else Assembler(job.targets), prepare).run()
    except Unforkable as reason:
        job.channel.send("unforkable", reason=str(reason))
        _exit(0)
    except BaseException:
        # A candidate may interrupt its parent. The runner would take that for a failure to load.
        _exit(1)


class Server:
    def __init__(
        self,
        job: Job,
        swapper: Swapper,
        assembler: "Optional[Assembler]",
        prepare: "Optional[Prepare]",
    ) -> None:
        self.job = job
        self.channel = job.channel
        self.swapper = swapper
        self.assembler = assembler
        self.prepare = prepare
        self.files = SharedFiles([0, 1, 2, job.channel.descriptor])
        self.checkpoints = Checkpoints(job.channel)
        # A fork reseeds `random`, but a fresh process keeps a seed that was set at import.
        self.generator: "Any" = getattr(sys.modules.get("random"), "_inst", None)
        self.state = self.generator.getstate() if self.generator is not None else None
        job.kept.append(self)
        job.watch_loops = lambda: loops.watch(job, swapper.sources)

    def run(self) -> "Dict[str, Any]":
        # Collecting in a child would touch, and so copy, every page that it inherited.
        if sys.version_info >= (3, 7):
            gc.freeze()
        self.channel.send("ready")
        while True:
            request = self.channel.receive()
            self.checkpoints.end(request["forget"])
            try:
                if self.answer(request):
                    return request
            except Unswappable as reason:
                self.channel.send("declined", reason=str(reason))
            except OSError:
                self.channel.send("killed")
            self.checkpoints.await_orphans()
            self.channel.send("exited")

    def answer(self, request: "Dict[str, Any]") -> bool:
        """True in the child that is to run the tests."""
        codes = self.swapper.prepare(request["swaps"])
        if request["watch"] is not None:
            watcher_class(request["watch"]["kind"])  # Otherwise each child would import it.
        if self.checkpoints.resume(request, codes):
            return False
        if self.prepare is not None:
            self.prepare(request["tests"] or [])
        modules = self.assembler.prepare(request["outlines"]) if self.assembler else {}
        self.files.rewind()
        pause_at = request["pause_at"]
        prefix = None if pause_at is None else Prefix(self.job, self.swapper, self.files, pause_at)
        child = os.fork()
        if child == 0:
            self.channel.owner = os.getpid()
            if sys.platform == "linux":
                os.setpgid(0, 0)
            if self.generator is not None:
                self.generator.setstate(self.state)
            self.checkpoints.close_pipes()
            self.swapper.install(codes)
            if self.assembler is not None:
                self.assembler.install(modules)
            if prefix is not None:
                prefix.start()
            return True
        if prefix is None or not self.checkpoints.adopt(child, prefix.pipes):
            status = os.waitpid(child, 0)[1]
            if os.WIFSIGNALED(status) and os.WTERMSIG(status) == SIGKILL:
                self.channel.send("killed")
        return False
