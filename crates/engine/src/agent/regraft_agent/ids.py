"""Test ids that are the same wherever the project lies, and whichever worker runs it."""

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterable, Iterator, Tuple, TypeVar

    Test = TypeVar("Test")


def printable(text: str) -> str:
    """JSON cannot carry lone surrogates."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def escaped(text: str) -> str:
    """As pytest spells a parameter."""
    return text.encode("unicode_escape").decode("ascii")


def stable_ids(
    collected: "Iterable[Tuple[str, Test]]", root: str, folder: str
) -> "Iterator[Tuple[str, Test]]":
    """Ids without the paths of the project and of the worker's folder. Repeats are numbered."""
    stand_ins = {folder: "<copy>", root: "<copy>/copy/" + os.path.basename(root)}
    stand_ins.update([(escaped(path), escaped(name)) for path, name in stand_ins.items()])
    # One may lie in the other.
    paths = sorted(stand_ins, key=len, reverse=True)
    seen: "Dict[str, int]" = {}
    for name, test in collected:
        for path in paths:
            if path in name:
                whole = r"(?<![\w>])" + re.escape(path) + r"(?!\w)"
                name = re.sub(whole, stand_ins[path].replace("\\", r"\\"), name)
        name = printable(name)
        seen[name] = seen.get(name, 0) + 1
        yield (name if seen[name] == 1 else f"{name}#{seen[name]}"), test
