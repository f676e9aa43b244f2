"""Give live functions the code of their edited versions."""

import gc
import warnings
from types import AsyncGeneratorType, CodeType, CoroutineType, FunctionType, GeneratorType

from regraft_agent.modules import loaded_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Set, Tuple, Union

    from regraft_agent.targets import Targets

    # A target's index, and a function's name and first line in it.
    Place = Tuple[int, str, int]
    Codes = List[Tuple[Place, CodeType]]

SUSPENDED = {GeneratorType: "gi_code", CoroutineType: "cr_code", AsyncGeneratorType: "ag_code"}


class Unswappable(Exception):
    """The process cannot become this variant."""


def compile_quietly(source: "Union[str, bytes]", file: str) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, file, "exec", dont_inherit=True)


def find_code(parent: CodeType, name: str, line: int) -> "Optional[CodeType]":
    for code in parent.co_consts:
        if isinstance(code, CodeType) and code.co_firstlineno <= line:
            if (code.co_name, code.co_firstlineno) == (name, line):
                return code
            nested = find_code(code, name, line)
            if nested is not None:
                return nested
    return None


class Swapper:
    """An index of the targets' functions, made once, before the first fork."""

    def __init__(self, targets: "Targets") -> None:
        self.functions: "Dict[Place, List[FunctionType]]" = {}
        self.suspended: "Set[Place]" = set()
        for thing in gc.get_objects():
            kind = type(thing)
            if kind is FunctionType or kind in SUSPENDED:
                code = getattr(thing, SUSPENDED.get(kind, "__code__"))
                target = targets.index(code.co_filename)
                if target is None:
                    continue
                place = (target, code.co_name, code.co_firstlineno)
                if kind is FunctionType:
                    self.functions.setdefault(place, []).append(thing)
                else:
                    self.suspended.add(place)
        loaded = {targets.index(file) for file in loaded_files()}
        loaded.update(place[0] for place in self.functions)
        self.sources: "Dict[int, bytes]" = {}
        for target in loaded:
            if target is not None:
                with open(targets.paths[target], "rb") as file:
                    self.sources[target] = file.read()
        self.modules: "Dict[int, CodeType]" = {}
        self.checked: "Dict[Place, str]" = {}

    def obstacle(self, place: "Place") -> str:
        """Why the function cannot take new code, if it cannot."""
        if place not in self.checked:
            target, name, line = place
            if target not in self.modules:
                self.modules[target] = compile_quietly(self.sources[target], "<original>")
            written = find_code(self.modules[target], name, line)
            live = self.functions.get(place, [])
            if place in self.suspended:
                self.checked[place] = f"importing leaves a generator of `{name}`"
            elif not live or any(function.__code__ != written for function in live):
                self.checked[place] = f"an import hook or a decorator replaces the code of `{name}`"
            else:
                self.checked[place] = ""
        return self.checked[place]

    def prepare(self, edits: "List[Dict[str, Any]]") -> "Codes":
        """The new code of each live function."""
        codes = []
        for edit in edits:
            if edit["file"] not in self.sources:
                continue  # Whoever imports it later reads the variant from disk.
            place = (edit["file"], edit["name"], edit["old_line"])
            if self.obstacle(place):
                raise Unswappable(self.obstacle(place))
            old = self.functions[place][0].__code__
            module = compile_quietly(edit["source"], old.co_filename)
            new = find_code(module, edit["name"], edit["new_line"])
            if new is None or new.co_freevars != old.co_freevars:
                raise Unswappable
            codes.append((place, new))
        return codes

    def install(self, codes: "Codes") -> None:
        for place, code in codes:
            for function in self.functions[place]:
                function.__code__ = code
