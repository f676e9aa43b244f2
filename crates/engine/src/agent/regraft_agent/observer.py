"""Note, at baseline, what the coverage probes cannot: reads of the source, and global names."""

import builtins
import io
import linecache
import os
import sys
import tokenize
from importlib.machinery import SourceFileLoader
from os import getcwd
from types import ModuleType

from regraft_agent.job import child_faults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Dict, List, Optional, Set, Tuple

    from regraft_agent.targets import Targets

QUOTING_MODULES = ("traceback", "warnings", "_py_warnings")


def is_quoting(frame: "Optional[FrameType]") -> bool:
    while frame is not None and frame.f_globals.get("__name__") not in QUOTING_MODULES:
        frame = frame.f_back
    return frame is not None


def absolute(path: str) -> str:
    try:
        return path if path.startswith("/") else getcwd() + "/" + path
    except OSError:
        return path  # A test has removed its working folder.


def identifiers(namespace: "Dict[str, Any]") -> "List[str]":
    return [name for name in list(namespace) if isinstance(name, str) and name.isidentifier()]


def outline(namespace: "Dict[str, Any]", modules: "List[str]") -> object:
    """Differs once a name is bound anew, or one of the modules grows. It keeps no value alive."""
    sizes = [len(vars(value)) for value in map(namespace.get, modules) if type(value) is ModuleType]
    return list(namespace), list(map(id, list(namespace.values()))), sizes


class Observer:
    """Stands in for `open`. An object, since a function stored in a class would be bound."""

    def __init__(self, targets: "Targets") -> None:
        self.targets = targets
        self.open = io.open
        self.read_source = False
        self.quoted_source = False
        self.sizes: "Dict[Tuple[int, str], int]" = {}
        self.reported: "Set[Tuple[int, str]]" = set()
        self.builtins: "List[str]" = []
        # By a namespace's id, how it last looked and the names of the modules in it.
        self.known: "Dict[int, Tuple[object, List[str]]]" = {}
        for module, name in ((builtins, "open"), (io, "open"), (tokenize, "_builtin_open")):
            setattr(module, name, self)
        get_source = SourceFileLoader.get_source

        def get_source_openly(loader: SourceFileLoader, fullname: str) -> "Optional[str]":
            self.note(loader.path)
            return get_source(loader, fullname)

        SourceFileLoader.get_source = get_source_openly  # type: ignore[assignment,method-assign]

    def __call__(self, file: "Any", *args: "Any", **options: "Any") -> "Any":
        self.note(file)
        return self.open(file, *args, **options)

    def note(self, file: object) -> None:
        if isinstance(file, (str, bytes, os.PathLike)):
            path = os.fsdecode(file)
            if self.targets.index(absolute(path)) is not None:
                if is_quoting(sys._getframe()):
                    self.quoted_source = True
                else:
                    self.read_source = True

    def new_names(self, target: int, prefix: str, namespace: "Dict[str, Any]") -> "List[str]":
        """A namespace's names, and those of the modules in it that have changed size."""
        names = []
        for name in identifiers(namespace):
            path, value = prefix + name, namespace.get(name)
            names.append(path)
            if type(value) is not ModuleType or "__getattr__" in vars(value):
                if (target, path) in self.sizes:
                    names.append(path + ".*")
            elif path.count(".") < 2 and self.sizes.get((target, path)) != len(vars(value)):
                self.sizes[target, path] = len(vars(value))
                names += [path + ".", *self.new_names(target, path + ".", vars(value))]
        return names

    def has_changed(self, namespace: "Dict[str, Any]") -> bool:
        """Since the last call. Going through every name would take longer than a quick test."""
        before, modules = self.known.get(id(namespace), (None, []))
        if before == outline(namespace, modules):
            return False
        modules = [name for name, value in list(namespace.items()) if type(value) is ModuleType]
        self.known[id(namespace)] = outline(namespace, modules), modules
        return True

    def take(self) -> "Dict[str, object]":
        """What was seen since the last call."""
        if self.builtins != list(vars(builtins)):
            self.builtins, self.known = list(vars(builtins)), {}
        names = {
            (target, name)
            for target, namespace in getattr(builtins, "__regraft_modules__", [])
            if self.has_changed(namespace)
            for name in self.new_names(target, "", namespace) + identifiers(vars(builtins))
        }
        # A compiler reads a function as a whole. See numba_probes.py.
        has_compiled = bool(getattr(builtins, "__regraft__", b"\0")[0])
        seen = {
            "read_source": self.read_source or has_compiled,
            "quoted_source": self.quoted_source,
            "ran_process": child_faults() > 0,
            "globals": sorted(names - self.reported),
        }
        self.reported |= names
        self.read_source = self.quoted_source = False
        linecache.clearcache()
        return seen
