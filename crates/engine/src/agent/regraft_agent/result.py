"""What became of one test."""

from errno import EDQUOT, EFBIG, ENOSPC

from regraft_agent.ids import printable
from regraft_agent.trail import frames_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List, Optional, Tuple

MESSAGE_LENGTH = 300


def describe(error: BaseException) -> str:
    try:
        message = str(error)
    except Exception:
        message = "(its __str__ fails)"
    return printable(type(error).__name__ + ": " + message[:MESSAGE_LENGTH])


class Result:
    """The gravest thing seen in any phase or subtest of one test."""

    def __init__(self) -> None:
        self.status = "passed"
        self.error = ""
        self.in_teardown = False
        self.frames: "List[List[Tuple[str, int]]]" = []

    @staticmethod
    def endless() -> "Result":
        result = Result()
        result.status, result.error = "timed_out", "it loops for ever"
        return result

    def skip(self) -> None:
        if self.status == "passed":
            self.status = "skipped"

    def fail(self, error: "Optional[BaseException]", in_teardown: bool = False) -> None:
        if self.status in ("passed", "skipped"):
            self.status = "failed"
            self.error = describe(error) if error is not None else ""
            self.in_teardown = in_teardown
            self.frames = frames_of(error)
        if isinstance(error, MemoryError) or (
            isinstance(error, OSError) and error.errno in (EFBIG, ENOSPC, EDQUOT)
        ):
            self.status = "over_limit"
