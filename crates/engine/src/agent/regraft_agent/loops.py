"""Prove that a `while` loop never ends, without waiting for the time limit.

The loop's body is run on the side, again and again, on values that only ever widen: from `3` to
"an int of at least 3", say. Once a round changes nothing, the values cover every later round. If no
statement on the way could leave the loop or raise, it is endless. Whatever is not understood ends
the attempt, and the test goes on.
"""

import _ast
import sys
from _signal import (  # type: ignore  # type: ignore
    ITIMER_REAL,
    ITIMER_VIRTUAL,
    SIG_DFL,
    SIGVTALRM,
    getitimer,
    getsignal,
    setitimer,
    siginterrupt,
    signal,
)
from _thread import _count as other_threads

from regraft_agent.estimates import UNKNOWN, Estimates, Some, join
from regraft_agent.purity import (
    MISSING,
    REAL_BUILTINS,
    SLOT,
    Impure,
    attribute,
    kind_of,
    lookup,
    require,
)
from regraft_agent.result import Result
from regraft_agent.sharing import read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

    from regraft_agent.job import Job

__builtins__ = REAL_BUILTINS

# Processor seconds before the first attempt, and between two.
PATIENCE = 0.04
MOST_ROUNDS = 50
# A function's variables are its own, and it is no generator or coroutine.
PLAIN_FUNCTION, ANY_FUNCTION = 0x3, 0x3A3
LITERALS = ("Constant", "Num", "Str", "Bytes", "NameConstant")


def watch(job: "Job") -> None:
    """From now on, look now and then at what the tests are busy with."""
    sources = {
        (it["file"], it["name"], it["new_line"]): it["source"] for it in job.request["swaps"]
    }
    if not any("while" in it for it in sources.values()) or getsignal(SIGVTALRM) != SIG_DFL:
        return
    trees: "Dict[str, Any]" = {}

    def look(_: int, frame: "FrameType") -> None:
        code = frame.f_code
        source = sources.get(
            (job.targets.index(code.co_filename), code.co_name, code.co_firstlineno)
        )
        try:
            # A thread, a timer or a process could change a value, or raise in the loop.
            if source is None or other_threads() or getitimer(ITIMER_REAL)[0]:
                return
            if read_file("/proc/thread-self/children") or not job.channel.is_own():
                return
            if source not in trees:
                trees[source] = compile(source, "<loop>", "exec", _ast.PyCF_ONLY_AST, True)
            if not is_endless(frame, trees[source]):
                return
        except Exception:
            return
        job.report(Result.endless())
        job.finish()

    signal(SIGVTALRM, look)
    siginterrupt(SIGVTALRM, False)
    setitimer(ITIMER_VIRTUAL, PATIENCE, PATIENCE)


def nodes(tree: "Any") -> "Iterator[Any]":
    unseen = [tree]
    while unseen:
        node = unseen.pop()
        if isinstance(node, list):
            unseen += node
        elif isinstance(node, _ast.AST):
            yield node
            unseen += [getattr(node, field, None) for field in node._fields]


def lines_of(tree: "Any") -> "Set[int]":
    return {node.lineno for node in nodes(tree) if hasattr(node, "lineno")}


def form(node: object) -> str:
    return type(node).__name__


def is_endless(frame: "FrameType", tree: "Any") -> bool:
    require(frame.f_code.co_flags & ANY_FUNCTION == PLAIN_FUNCTION)
    for loop in nodes(tree):
        if form(loop) == "While" and frame.f_lineno in lines_of([loop.test, loop.body]):
            try:
                return Proof(frame).holds(loop)
            except Impure:
                pass
    return False


class Proof:
    """Each variable has one estimate for the whole loop, so the round may begin anywhere."""

    def __init__(self, frame: "FrameType") -> None:
        code = frame.f_code
        self.frame = frame
        self.own = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        self.variables: "Dict[object, Any]" = dict(frame.f_locals.items())
        self.estimates = Estimates()
        self.reached: "Set[int]" = set()
        # The frame may hold a value for these lines that no variable does.
        self.unsafe: "Set[int]" = set()
        self.has_widened = False

    def holds(self, loop: "Any") -> bool:
        for _ in range(MOST_ROUNDS):
            self.has_widened, lists = False, self.estimates.version()
            require(self.truth(loop.test) is True)
            self.block(loop.body)
            if not self.has_widened and lists == self.estimates.version():
                statements = (it for it in nodes(loop.body) if isinstance(it, _ast.stmt))
                unreached = [it for it in statements if id(it) not in self.reached]
                return self.frame.f_lineno not in self.unsafe | lines_of([unreached, loop.orelse])
        return False

    def block(self, statements: "List[Any]") -> bool:
        """False if it always goes on to the next round."""
        return all(map(self.statement, statements))

    def statement(self, node: "Any") -> bool:
        self.reached.add(id(node))
        kind = form(node)
        if kind == "If":
            truth = self.truth(node.test)
            branches = [node.body] * (truth is not False) + [node.orelse] * (truth is not True)
            return any([self.block(branch) for branch in branches])
        if kind == "Assign":
            self.assign(node)
        elif kind == "AugAssign":
            old = self.value(node.target)
            require(self.estimates.kind(old) is not list)
            self.store(
                node.target, self.estimates.binary(form(node.op), old, self.value(node.value))
            )
        elif kind == "Expr":
            self.value(node.value)
        elif kind == "Assert":
            require(self.truth(node.test) is True)
        elif kind == "Import":
            for alias in node.names:
                require("." not in alias.name and alias.name in sys.modules)
                self.bind(self.local(alias.asname or alias.name), sys.modules[alias.name])
        elif kind == "FunctionDef":
            require(not node.decorator_list and not node.returns)
            require(all(form(it) in ("arguments", "arg", *LITERALS) for it in nodes(node.args)))
            self.bind(self.local(node.name), UNKNOWN)
        else:
            require(kind in ("Pass", "Continue", "Global", "Nonlocal"))
        return kind != "Continue"

    def assign(self, node: "Any") -> None:
        targets, values = node.targets, [node.value]
        if len(targets) == 1 and form(targets[0]) == form(node.value) == "Tuple":
            targets, values = targets[0].elts, node.value.elts
        require(len(targets) == len(values))
        if len(targets) > 1:
            self.unsafe |= lines_of(node)
        for target, value in zip(targets, [self.value(it) for it in values]):
            self.store(target, value)

    def local(self, name: str) -> str:
        require(name in self.own)
        return name

    def store(self, target: "Any", value: object) -> None:
        if form(target) == "Name":
            return self.bind(self.local(target.id), value)
        require(form(target) == "Attribute")
        owner, name = self.field(target)
        slot = lookup(type(owner), name)
        require(lookup(type(owner), "__setattr__") is vars(object)["__setattr__"])
        if kind_of(slot) is not SLOT:
            require(lookup(type(slot), "__set__") is MISSING)
            # Whoever reads that dict would see the old value.
            self.estimates.forget(object.__getattribute__(owner, "__dict__"))
        else:
            require(hasattr(slot.__objclass__, "__slots__"))
        if (id(owner), name) not in self.variables:
            try:
                self.variables[id(owner), name] = attribute(owner, name)
            except AttributeError:
                pass
        self.bind((id(owner), name), value)

    def bind(self, key: object, value: object) -> None:
        """What was unbound may still be so when it is read."""
        old = self.variables.get(key, MISSING)
        new = MISSING if old is MISSING else join(self.estimates, old, value)
        self.has_widened |= new is not old or key not in self.variables
        self.variables[key] = new

    def field(self, node: "Any") -> "Tuple[object, str]":
        owner, name = self.value(node.value), node.attr
        require(type(owner) is not Some and not name.startswith("__"))
        # A property would read the object, and not the estimates.
        require(type(lookup(type(owner), name)) is not property)
        return owner, name

    def truth(self, node: "Any") -> "Optional[bool]":
        """None where it may be either."""
        if form(node) == "BoolOp":
            decisive, truths = form(node.op) == "Or", []
            for operand in node.values:
                truths.append(self.truth(operand))
                if truths[-1] is decisive:
                    return decisive
            return None if None in truths else not decisive
        return self.estimates.truth(self.value(node))

    def value(self, node: "Any") -> "Any":
        kind, estimates = form(node), self.estimates
        if kind in LITERALS:
            return getattr(node, node._fields[0])
        if kind == "Name":
            return self.read(node.id)
        if kind == "Attribute":
            owner, name = self.field(node)
            if (id(owner), name) not in self.variables:
                return attribute(owner, name)
            require(self.variables[id(owner), name] is not MISSING)
            return self.variables[id(owner), name]
        if kind == "BinOp":
            return estimates.binary(form(node.op), self.value(node.left), self.value(node.right))
        if kind == "UnaryOp" and form(node.op) == "USub":
            return estimates.binary("Sub", 0, self.value(node.operand))
        if kind == "UnaryOp" and form(node.op) == "Not":
            truth = self.truth(node.operand)
            return Some(bool) if truth is None else not truth
        if kind == "Compare" and len(node.ops) == 1:
            left, right = self.value(node.left), self.value(node.comparators[0])
            return estimates.compare(form(node.ops[0]), left, right)
        if kind == "List":
            return estimates.new_list([self.value(it) for it in node.elts])
        if kind == "Tuple":
            items = tuple(self.value(it) for it in node.elts)
            return UNKNOWN if Some in map(type, items) else items
        if kind == "Index":
            return self.value(node.value)
        if kind == "Subscript" and form(node.slice) == "Slice":
            require(node.slice.step is None)
            bounds = [it and self.value(it) for it in (node.slice.lower, node.slice.upper)]
            return estimates.sliced(self.value(node.value), *bounds)
        if kind == "Subscript":
            return estimates.item(self.value(node.value), self.value(node.slice))
        require(kind == "Call" and not node.keywords)
        return self.call(node.func, [self.value(it) for it in node.args])

    def call(self, callee: "Any", arguments: "List[Any]") -> object:
        if form(callee) == "Attribute":
            owner = self.value(callee.value)
            if self.estimates.kind(owner) in (list, str, bytes):
                return self.estimates.method(owner, callee.attr, arguments)
        return self.estimates.call(self.value(callee), arguments)

    def read(self, name: str) -> object:
        require(not name.startswith("__"))
        spaces: "List[Any]" = [self.frame.f_globals, self.frame.f_builtins]
        for space in [self.variables] if name in self.own else spaces:
            require(type(space) is dict and not self.estimates.is_changed(space))
            if space.get(name, MISSING) is not MISSING:
                return space[name]
        raise Impure
