"""Import the project's libraries and compile its patterns once, for children that import it anew.

The modules wait outside `sys.modules` until a child asks for them. A child that asks in another
order, for fewer, or under other variables might have found them otherwise, and declines.
"""

import os
import re
import sys
import warnings
from importlib import import_module
from importlib.machinery import ModuleSpec

from regraft_agent.ids import printable
from regraft_agent.sharing import Unforkable
from regraft_agent.trail import own_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, ModuleType
    from typing import Any, Dict, List, Optional, Tuple

# With fewer modules and patterns, little time is saved.
FEWEST = 8


def cached_patterns() -> "List[Tuple[str, int]]":
    keys = [key for key in vars(re)["_cache"] if key[0] is str and type(key[2]) is int]
    return [(text, flags) for _, text, flags in keys if printable(text) == text]


def file_of(name: str) -> str:
    """Nothing for what only claims to be a module, as a library of cffi does."""
    module = sys.modules.get(name)
    if not issubclass(type(module), type(sys)):
        return ""
    return str(object.__getattribute__(module, "__dict__").get("__file__"))


class Recorder:
    """A finder that finds nothing, and notes what the project's own files import.

    The project may configure a library, and so change what later imports do. So only a package's
    first import statement counts, and none after the project has called an installed library.
    """

    def __init__(self, root: str) -> None:
        self.root = root
        self.before = set(sys.modules)
        self.patterns = set(cached_patterns())
        self.packages: "Dict[str, List[str]]" = {}
        self.statement: object = None
        self.is_over = False
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        frame: "Optional[FrameType]" = sys._getframe(1)
        while frame is not None and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        package = name.partition(".")[0]
        if self.is_over or frame is None or not own_name(self.root, frame.f_code.co_filename):
            return
        statement = (package, frame.f_code.co_filename, frame.f_lineno)
        if name == package or statement == self.statement:
            self.statement = statement
            self.packages.setdefault(package, []).append(name)
            if sys.getprofile() is None:
                sys.setprofile(self.notice)

    def notice(self, frame: "FrameType", event: str, _: object) -> None:
        if event == "call" and "-packages/" in frame.f_code.co_filename and frame.f_back:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package in self.packages and own_name(self.root, frame.f_back.f_code.co_filename):
                self.stop()

    def stop(self) -> None:
        self.is_over = True
        if sys.getprofile() == self.notice:
            sys.setprofile(None)

    def finish(self) -> "Optional[Dict[str, Any]]":
        """What `Preloaded` needs. Each package is with its file and the modules asked of it."""
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        self.stop()
        outside = {name for name in set(sys.modules) - self.before if self.is_outside(name)}
        patterns = [it for it in cached_patterns() if it not in self.patterns]
        packages = [
            (package, file_of(package), [name for name in names if name in outside])
            for package, names in self.packages.items()
            if package in outside
        ]
        is_worth_it = len(outside) + len(patterns) >= FEWEST
        return {"packages": packages, "patterns": patterns} if is_worth_it else None

    def is_outside(self, name: str) -> bool:
        file = file_of(name)
        return file.startswith("/") and not own_name(self.root, file)


class Preloaded:
    """A finder and loader of modules that are loaded already."""

    def __init__(self, libraries: "Dict[str, Any]", quietly: bool) -> None:
        """pytest undoes what imports do to the warnings' filters, and so does `quietly`."""
        self.waiting: "List[Tuple[str, Dict[str, ModuleType]]]" = []
        self.has_strayed = False
        self.variables = dict(os.environ)
        with warnings.catch_warnings():
            for package, file, names in libraries["packages"]:
                self.load(package, file, names)
            filters = list(warnings.filters)
            warnings.simplefilter("ignore")
            for text, flags in libraries["patterns"]:
                re.compile(text, flags)
        if not quietly:
            vars(warnings)["filters"][:] = filters
        if self.variables != os.environ:
            raise Unforkable("a library sets a variable")

    def load(self, package: str, file: str, names: "List[str]") -> None:
        before = set(sys.modules)
        try:
            for name in names:
                import_module(name)
        except BaseException as error:
            raise Unforkable(f"{package} cannot be imported before the project") from error
        if file_of(package) != file:
            raise Unforkable(f"{package} is another module before the project is imported")
        modules = {name: it for name, it in sys.modules.items() if name not in before}
        if package in modules:
            self.waiting.append((package, modules))
        elif self.waiting:
            self.waiting[-1][1].update(modules)

    def hide(self) -> None:
        for _, modules in self.waiting:
            for name in modules:
                sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> "Optional[ModuleSpec]":
        for _, modules in self.waiting:
            if name in modules:
                # The caller may only want to know where it is.
                real, loader = getattr(modules[name], "__spec__", None), self
                spec = ModuleSpec(name, loader, origin=getattr(real, "origin", None))  # type: ignore[arg-type]
                spec.submodule_search_locations = getattr(real, "submodule_search_locations", None)
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: "Any") -> None:
        """The import system returns whatever is then in `sys.modules`."""
        self.has_strayed |= self.variables != os.environ or not self.waiting
        while self.waiting:
            modules = self.waiting.pop(0)[1]
            self.has_strayed |= any(
                name in sys.modules for name in modules if name != module.__name__
            )
            sys.modules.update(modules)
            if module.__name__ in modules:
                break
            self.has_strayed = True

    def were_faithful(self, has_loaded: bool) -> bool:
        """Whether the imports went as in a fresh process, as far as they got."""
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        return not self.has_strayed and not (has_loaded and self.waiting)
