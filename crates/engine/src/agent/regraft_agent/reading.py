"""Work out what a function's expressions give, from their syntax, without running any of them.

Every method raises `Impure` at what it does not understand, or might raise or have an effect.
"""

import _ast
from types import CodeType, FunctionType, MethodType

from regraft_agent.estimates import UNKNOWN, Estimates, Some
from regraft_agent.purity import (
    MISSING,
    REAL_BUILTINS,
    SUSPENDS,
    Impure,
    attribute,
    lookup,
    require,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Set, Tuple

__builtins__ = REAL_BUILTINS

LITERALS = ("Constant", "Num", "Str", "Bytes", "NameConstant")
# The statements of called functions that one proof may go through.
MOST_STEPS = 2000


def form(node: object) -> str:
    return type(node).__name__


def parse(source: "Any") -> "Any":
    return compile(source, "<reading>", "exec", _ast.PyCF_ONLY_AST, True)


def indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def definition(code: CodeType, source: bytes) -> "Any":
    """The function's syntax, if its lines in `source` compile to `code`."""
    lines = source.splitlines(keepends=True)[code.co_firstlineno - 1 :]
    body = next(at for at, it in enumerate(lines) if it.lstrip().startswith(b"def ")) + 1
    ends = (
        at
        for at, it in enumerate(lines)
        if at >= body and it.strip()[:1] not in b"#)" and indent(it) <= indent(lines[0])
    )
    text = b"if 1:\n" * bool(indent(lines[0])) + b"".join(lines[: next(ends, None)])
    constants = compile(text, "<reading>", "exec", dont_inherit=True).co_consts
    [written] = [it for it in constants if type(it) is CodeType]
    for part in ("co_code", "co_names", "co_varnames", "co_consts"):
        require(repr(getattr(written, part)) == repr(getattr(code, part)))
    [node] = parse(text).body
    return node.body[0] if form(node) == "If" else node


class Heap:
    """What the readers of one proof share."""

    def __init__(self, source_of: "Callable[[str], bytes]") -> None:
        self.source_of = source_of
        self.estimates = Estimates()
        # The attributes that are set, by their owner's id and their name.
        self.fields: "Dict[object, Any]" = {}
        self.definitions: "Dict[CodeType, Any]" = {}
        self.steps = 0


class Reader:
    """For one frame. `spaces` are its globals and built-ins."""

    def __init__(
        self, heap: Heap, code: CodeType, variables: "Dict[Any, Any]", spaces: "List[Any]"
    ) -> None:
        require(not code.co_flags & SUSPENDS)
        self.heap = heap
        self.estimates = heap.estimates
        self.own: "Set[str]" = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        self.variables = variables
        self.spaces = spaces

    def read(self, name: str) -> object:
        require(not name.startswith("__"))
        for space in [self.variables] if name in self.own else self.spaces:
            require(type(space) is dict and not self.estimates.is_changed(space))
            if space.get(name, MISSING) is not MISSING:
                return space[name]
        raise Impure

    def field(self, node: "Any") -> "Tuple[object, str]":
        owner, name = self.value(node.value), node.attr
        require(type(owner) is not Some and not name.startswith("__"))
        return owner, name

    def attribute(self, owner: object, name: str) -> object:
        found = lookup(type(owner), name)
        if type(found) is property:
            require(lookup(type(owner), "__getattribute__") is vars(object)["__getattribute__"])
            return self.invoke(found.fget, [owner])
        if (id(owner), name) not in self.heap.fields:
            return attribute(owner, name)
        require(self.heap.fields[id(owner), name] is not MISSING)
        return self.heap.fields[id(owner), name]

    def truth(self, node: "Any") -> "Optional[bool]":
        """None where it may be either."""
        if form(node) != "BoolOp":
            return self.estimates.truth(self.value(node))
        decisive, truths = form(node.op) == "Or", []
        for operand in node.values:
            truths.append(self.truth(operand))
            if truths[-1] is decisive:
                return decisive
        return None if None in truths else not decisive

    def holds(self, node: "Any") -> bool:
        truth = self.truth(node)
        require(truth is not None)
        return bool(truth)

    def value(self, node: "Any") -> "Any":
        kind, estimates = form(node), self.estimates
        if kind in LITERALS:
            return getattr(node, node._fields[0])
        if kind == "Name":
            return self.read(node.id)
        if kind == "Attribute":
            return self.attribute(*self.field(node))
        if kind == "BinOp":
            return estimates.binary(form(node.op), self.value(node.left), self.value(node.right))
        if kind == "BoolOp":
            decisive = form(node.op) == "Or"
            deciding = (it for it in node.values[:-1] if self.holds(it) is decisive)
            return self.value(next(deciding, node.values[-1]))
        if kind == "IfExp":
            return self.value(node.body if self.holds(node.test) else node.orelse)
        if kind == "UnaryOp" and form(node.op) == "USub":
            require(estimates.kind(self.value(node.operand)) is int)
            return estimates.binary("Sub", 0, self.value(node.operand))
        if kind == "UnaryOp" and form(node.op) == "Not":
            truth = self.truth(node.operand)
            return Some(bool) if truth is None else not truth
        if kind == "Compare" and len(node.ops) == 1:
            left, right = self.value(node.left), self.value(node.comparators[0])
            return estimates.compare(form(node.ops[0]), left, right)
        if kind == "List":
            return estimates.new_list(self.values(node.elts))
        if kind == "Tuple":
            return packed(self.values(node.elts))
        if kind == "Dict":
            require(all(form(key) in LITERALS for key in node.keys))
            self.values(node.values)
            return UNKNOWN
        if kind == "Index":
            return self.value(node.value)
        if kind == "Subscript" and form(node.slice) == "Slice":
            require(node.slice.step is None)
            bounds = [it and self.value(it) for it in (node.slice.lower, node.slice.upper)]
            return estimates.sliced(self.value(node.value), *bounds)
        if kind == "Subscript":
            return estimates.item(self.value(node.value), self.value(node.slice))
        require(kind == "Call" and not node.keywords)
        return self.call(node.func, self.values(node.args))

    def values(self, nodes: "List[Any]") -> "List[Any]":
        values: "List[Any]" = []
        for node in nodes:
            value = self.value(node.value if form(node) == "Starred" else node)
            require(form(node) != "Starred" or type(value) is tuple)
            values += value if form(node) == "Starred" else [value]
        return values

    def call(self, node: "Any", arguments: "List[Any]") -> object:
        if form(node) == "Attribute":
            owner = self.value(node.value)
            if self.estimates.kind(owner) in (list, str, bytes):
                return self.method(owner, node.attr, arguments)
        callee = self.value(node)
        if type(callee) is MethodType:
            return self.invoke(callee.__func__, [callee.__self__, *arguments])
        if type(callee) is FunctionType:
            return self.invoke(callee, arguments)
        if callee is getattr or callee is hasattr:
            return self.by_name(callee, *arguments)
        return self.estimates.call(callee, arguments)

    def by_name(self, callee: object, owner: object, name: object, *default: object) -> object:
        require(type(owner) is not Some and len(default) <= (callee is getattr))
        if type(name) is not str or name.startswith("__"):
            raise Impure
        try:
            value = self.attribute(owner, name)
        except AttributeError:
            require(default or callee is hasattr)
            # A property's own error may have come of another reading than the real one.
            require(lookup(type(owner), name) is MISSING)
            return default[0] if default else False
        return value if callee is getattr else True

    def method(self, owner: object, name: str, arguments: "List[Any]") -> object:
        return self.estimates.method(owner, name, arguments)

    def invoke(self, function: "Any", arguments: "List[Any]") -> object:
        require(type(function) is FunctionType and not function.__closure__)
        code, heap = function.__code__, self.heap
        if code not in heap.definitions:
            heap.definitions[code] = definition(code, heap.source_of(code.co_filename))
        node, names = heap.definitions[code], code.co_varnames[: code.co_argcount]
        variables = dict(zip(reversed(names), reversed(function.__defaults__ or ())))
        variables.update(zip(names, arguments))
        require(len(variables) == len(names) and not code.co_kwonlyargcount)
        if node.args.vararg:
            variables[node.args.vararg.arg] = packed(arguments[len(names) :])
        require(node.args.vararg or len(arguments) <= len(names))
        spaces = [function.__globals__, function.__globals__.get("__builtins__")]
        spaces[1] = spaces[1] if type(spaces[1]) is dict else vars(spaces[1])
        result = Callee(heap, code, variables, spaces).run(node.body)
        return None if result is MISSING else result


def packed(items: "List[Any]") -> object:
    return UNKNOWN if Some in map(type, items) else tuple(items)


class Callee(Reader):
    """A function that changes nothing but its own variables, and takes the same path every time."""

    def run(self, statements: "List[Any]") -> object:
        """What the statements return, or MISSING."""
        for node in statements:
            self.heap.steps += 1
            require(self.heap.steps < MOST_STEPS)
            kind, result = form(node), MISSING
            if kind == "Return":
                result = node.value and self.value(node.value)
            elif kind == "If":
                result = self.run(node.body if self.holds(node.test) else node.orelse)
            elif kind == "While":
                result = self.run([*node.body, node] if self.holds(node.test) else node.orelse)
            elif kind == "Try" and not node.finalbody:
                result = self.run(node.body + node.orelse)
            elif kind == "Assign" and list(map(form, node.targets)) == ["Name"]:
                require(node.targets[0].id in self.own)
                self.variables[node.targets[0].id] = self.value(node.value)
            elif kind != "Pass":
                require(kind == "Expr")
                self.value(node.value)
            if result is not MISSING:
                return result
        return MISSING

    def method(self, owner: object, name: str, arguments: "List[Any]") -> object:
        require(name != "append")
        return super().method(owner, name, arguments)
