"""Teach numba to compile the coverage probes. Runs after probes.py, if a target mentions numba.

Coverage then comes from the compiled code itself, at its own speed. Probe 0, which belongs to no
line, tells the harness that a test depends on such code.
"""

import builtins
import sys
from importlib import import_module
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Iterator

NAME = "__regraft__"
COMPILED = 0
# Code that numba has cached must work in a process that maps the probes elsewhere.
SYMBOL = "regraft_probes"

probes = vars(builtins)[NAME]


def probes_in(code: "CodeType") -> "Iterator[int]":
    is_due = False
    for instruction in import_module("dis").get_instructions(code):
        if instruction.argval == NAME:
            is_due = True
        elif is_due and instruction.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            is_due = False
            yield instruction.argval


def fire(context: "Any", builder: "Any", signature: "Any", arguments: "Any") -> "Any":
    ir = import_module("llvmlite.ir")
    byte = ir.IntType(8)
    first = builder.module.globals.get(SYMBOL) or ir.GlobalVariable(builder.module, byte, SYMBOL)
    for place in (first, builder.gep(first, [arguments[1]])):
        builder.store(byte(1), place)
    return context.get_dummy_value()


def compile_probes() -> None:
    ctypes, setitem = import_module("ctypes"), import_module("operator").setitem
    types, extending = import_module("numba.core.types"), import_module("numba.extending")
    address = ctypes.addressof(ctypes.c_char.from_buffer(probes))
    import_module("llvmlite.binding").add_symbol(SYMBOL, address)
    kind = types.Opaque(SYMBOL)
    usual_type = extending.typeof_impl.dispatch(type(probes))

    def type_of(value: object, context: object) -> object:
        if id(value) != id(probes):
            return usual_type(value, context)
        probes[COMPILED] = 1
        return kind

    def type_setitem(context: object) -> object:
        return lambda probed, index, value: types.none if probed == kind else None

    def as_method(array: "Any", index: "Any", value: "Any") -> "Any":
        def set_probe(array: "Any", index: "Any", value: "Any") -> None:
            array[index] = value

        return set_probe if array == kind else None

    extending.typeof_impl.register(type(probes))(type_of)
    extending.type_callable(setitem)(type_setitem)
    extending.lower_builtin(setitem, kind, types.Integer, types.Integer)(fire)
    extending.overload_method(types.Opaque, "__setitem__")(as_method)


def cover_what_does_not_compile() -> None:
    """None of its lines runs, and any of them may be the cause."""
    events = import_module("numba.core.event")

    def on_end(listener: object, event: "Any") -> None:
        # numba's own `is_failed` has its answer the wrong way round.
        if vars(event).get("_exc_details") is not None:
            for probe in probes_in(event.data["dispatcher"].py_func.__code__):
                probes[probe] = probes[COMPILED] = 1

    methods = {"on_start": lambda *_: None, "on_end": on_end}
    events.register("numba:compile", type("Listener", (events.Listener,), methods)())


def teach() -> None:
    compile_probes()
    cover_what_does_not_compile()


class AfterImport:
    """Leaves it to the project when to import numba, which reads its settings then."""

    def find_spec(self, name: str, path: "Any" = None, target: object = None) -> "Any":
        spec: "Any" = PathFinder.find_spec(name, path) if name == "numba" else None
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_teach(module: object) -> None:
                execute(module)
                teach()

            spec.loader.exec_module = execute_and_teach
        return spec


if "__regraft_numba__" not in vars(builtins):
    vars(builtins)["__regraft_numba__"] = True
    if "numba" in sys.modules:
        teach()
    else:
        sys.meta_path.insert(0, AfterImport())
