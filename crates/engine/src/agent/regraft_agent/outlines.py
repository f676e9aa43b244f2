"""Compile an edited module without compiling again the functions that the edit leaves alone."""

import _imp
import warnings
from importlib.machinery import SourceFileLoader
from types import CodeType

from regraft_agent.sharing import read_file
from regraft_agent.swap import compile_quietly, find_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Tuple

    from regraft_agent.targets import Targets

    # By a function's name and first line in the variant, its first line in the original.
    Kept = Dict[Tuple[str, int], int]


def moved(code: "Any", lines: int) -> "Any":
    constants = (moved(it, lines) if type(it) is CodeType else it for it in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(constants))


class Assembler:
    """Made while the targets on the disk are still the originals."""

    def __init__(self, targets: "Targets") -> None:
        self.paths = targets.paths
        self.sources = [read_file(path) for path in self.paths]
        self.modules: "Dict[int, CodeType]" = {}
        self.functions: "Dict[Tuple[int, str, int], Any]" = {}

    def prepare(self, outlines: "List[Dict[str, Any]]") -> "Dict[bytes, CodeType]":
        """By their text, the variants that could be put together, and the originals at hand."""
        # An earlier edit has cost those their bytecode.
        modules = {self.sources[file]: code for file, code in self.modules.items()}
        for outline in outlines:
            file = outline["file"]
            kept = {(name, line): old_line for name, old_line, line in outline["kept"]}
            try:
                with warnings.catch_warnings():
                    # Only a real import can say what becomes of a warning.
                    warnings.simplefilter("error")
                    code = compile(outline["source"], self.paths[file], "exec", dont_inherit=True)
                code = self.filled(code, file, kept)
                if not kept:
                    modules[read_file(self.paths[file])] = code
            except Exception:
                pass  # The child compiles it whole.
        return modules

    def original(self, file: int, name: str, line: int) -> "Any":
        if file not in self.modules:
            self.modules[file] = compile_quietly(self.sources[file], self.paths[file])
        if (file, name, line) not in self.functions:
            self.functions[file, name, line] = find_code(self.modules[file], name, line)
        return self.functions[file, name, line]

    def filled(self, code: "Any", file: int, kept: "Kept") -> "Any":
        """Takes from `kept` the functions that it finds."""
        line = kept.pop((code.co_name, code.co_firstlineno), None)
        if line is None:
            constants = (
                self.filled(it, file, kept) if type(it) is CodeType else it for it in code.co_consts
            )
            return code.replace(co_consts=tuple(constants))
        body = self.original(file, code.co_name, line)
        if body.co_freevars != code.co_freevars:
            raise LookupError
        return moved(body, code.co_firstlineno - line) if line != code.co_firstlineno else body

    def install(self, modules: "Dict[bytes, CodeType]") -> None:
        """Only for the usual loader. Any other may rewrite what it compiles."""
        if not modules:
            return
        usual: "Any" = SourceFileLoader.source_to_code

        def source_to_code(
            loader: "Any", data: "Any", path: str, *more: "Any", **named: "Any"
        ) -> "Any":
            is_usual = type(loader) is SourceFileLoader and type(data) is bytes
            code = modules.pop(data, None) if is_usual and not (more or named) else None
            if code is None:
                return usual(loader, data, path, *more, **named)
            vars(_imp)["_fix_co_filename"](code, path)
            return code

        SourceFileLoader.source_to_code = source_to_code  # type: ignore
