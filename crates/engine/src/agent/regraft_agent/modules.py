"""The files behind the modules and tests of this process."""

import os
import sys

from regraft_agent.ids import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List

MOST_WRAPPERS = 20


def files_of(module: object, function: object) -> "List[str]":
    """Where a test is collected, and where it is written if it is inherited or imported."""
    files = [getattr(module, "__file__", None)]
    # A decorator's wrapper is no test, and may come from the program.
    while function is not None and len(files) < MOST_WRAPPERS:
        code = getattr(function, "__code__", None)
        files.append(code.co_filename if code and code.co_name.lower().startswith("test") else None)
        function = getattr(function, "__wrapped__", None)
    return [os.path.abspath(file) for file in files if isinstance(file, str)]


def loaded_files() -> "List[str]":
    """The files of the imported modules. Lazy modules are not woken."""
    files = set()
    for module in list(sys.modules.values()):
        if issubclass(type(module), type(sys)):
            file = object.__getattribute__(module, "__dict__").get("__file__")
            if isinstance(file, str):
                files.add(printable(os.path.abspath(file)))
    return sorted(files)
