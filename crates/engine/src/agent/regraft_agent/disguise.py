"""Keep the agent out of what tests can see of their process.

Its modules stay out of `sys.modules`, where tools such as freezegun look for functions to replace.
`__main__` is the runner's, which a child that is spawned imports again.
"""

import builtins
import sys
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Dict, List, Set

PACKAGE = sys.modules["regraft_agent"]

hidden: "Dict[str, ModuleType]" = {PACKAGE.__name__: PACKAGE}


class Revealed:
    """Within this, more of the agent can be imported."""

    def __enter__(self) -> None:
        self.displaced = {name: sys.modules[name] for name in hidden if name in sys.modules}
        sys.modules.update(hidden)

    def __exit__(self, *_: object) -> None:
        hide()
        sys.modules.update(self.displaced)


def hide() -> None:
    for module in vars(PACKAGE).values():
        if isinstance(module, type(sys)):
            hidden[module.__name__] = module
    for name in hidden:
        sys.modules.pop(name, None)


def hide_shadowed(imported: "Set[str]", folders: "List[str]") -> None:
    """Hide the agent, and those of its imports for which the project has modules of its own."""
    packages = {name.partition(".")[0] for name in imported if not name.startswith("_")}
    for package in packages:
        if getattr(PathFinder.find_spec(package, folders), "has_location", False):
            parts = (name for name in imported if name.partition(".")[0] == package)
            hidden.update({name: sys.modules[name] for name in parts})
    hide()


def pose_as(runner: "ModuleType", args: "List[str]") -> None:
    """Give the process the `__main__` and the arguments of `python -m RUNNER ARGS`."""
    inner = PathFinder.find_spec(runner.__name__ + ".__main__", getattr(runner, "__path__", []))
    spec = inner or runner.__spec__
    assert spec is not None
    main = type(sys)("__main__")
    vars(main).update(
        __builtins__=builtins,
        __cached__=spec.cached,
        __file__=spec.origin,
        __loader__=spec.loader,
        __package__=spec.parent,
        __spec__=spec,
    )
    sys.modules["__main__"] = main
    set_arguments(["-m", runner.__name__], str(spec.origin), args)


def set_arguments(typed: "List[str]", program: str, args: "List[str]") -> None:
    sys.argv = [program, *args]
    if sys.version_info >= (3, 10):
        sys.orig_argv = [sys.executable, *typed, *args]
