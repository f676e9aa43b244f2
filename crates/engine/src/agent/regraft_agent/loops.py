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

from regraft_agent.estimates import UNKNOWN, join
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
from regraft_agent.reading import Heap, Reader, form, parse
from regraft_agent.result import Result
from regraft_agent.sharing import read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Dict, Iterator, List, Set

    from regraft_agent.job import Job

__builtins__ = REAL_BUILTINS

# Processor seconds before the first attempt, and between two.
PATIENCE = 0.04
MOST_ROUNDS = 50
# The flag of a class that may have subclasses.
IS_BASE = 1 << 10


def watch(job: "Job", originals: "Dict[int, bytes]") -> None:
    """From now on, look now and then at what the tests are busy with."""
    sources = {
        (it["file"], it["name"], it["new_line"]): it["source"] for it in job.request["swaps"]
    }
    if not any("while" in it for it in sources.values()) or getsignal(SIGVTALRM) != SIG_DFL:
        return
    trees: "Dict[str, Any]" = {}

    def source_of(file: str) -> bytes:
        target = job.targets.index(file)
        return originals[target] if target in originals else read_file(file)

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
                trees[source] = parse(source)
            if not is_endless(frame, trees[source], source_of):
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


def is_endless(frame: "FrameType", tree: "Any", source_of: "Callable[[str], bytes]") -> bool:
    for loop in nodes(tree):
        if form(loop) == "While" and frame.f_lineno in lines_of([loop.test, loop.body]):
            try:
                return Proof(frame, Heap(source_of)).covers(loop, frame.f_lineno)
            except Impure:
                pass
    return False


class Proof(Reader):
    """Each variable has one estimate for the whole loop, so the round may begin anywhere."""

    def __init__(self, frame: "FrameType", heap: Heap) -> None:
        spaces = [frame.f_globals, frame.f_builtins]
        super().__init__(heap, frame.f_code, dict(frame.f_locals.items()), spaces)
        self.reached: "Set[int]" = set()
        # The frame may hold a value for these lines that no variable does.
        self.unsafe: "Set[int]" = set()
        self.has_widened = False

    def covers(self, loop: "Any", line: int) -> bool:
        """Whether the loop is endless for a frame that is now at `line`."""
        for _ in range(MOST_ROUNDS):
            self.has_widened, lists = False, self.estimates.version()
            require(self.truth(loop.test) is True)
            self.block(loop.body)
            if not self.has_widened and lists == self.estimates.version():
                statements = (it for it in nodes(loop.body) if isinstance(it, _ast.stmt))
                unreached = [it for it in statements if id(it) not in self.reached]
                return line not in self.unsafe | lines_of([unreached, loop.orelse])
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
        if kind == "Try":
            return all([self.block(node.body + node.orelse), self.block(node.finalbody)])
        if kind == "Assign":
            self.assign(node)
        elif kind == "AugAssign":
            old, operand = self.value(node.target), self.value(node.value)
            require(self.estimates.kind(old) in (int, float, str, bytes, tuple))
            self.store(node.target, self.estimates.binary(form(node.op), old, operand))
        elif kind == "Expr":
            self.value(node.value)
        elif kind == "Assert":
            require(self.holds(node.test))
        elif kind == "Import":
            for alias in node.names:
                require("." not in alias.name and sys.modules.get(alias.name) is not None)
                self.bind_local(alias.asname or alias.name, sys.modules[alias.name])
        elif kind == "ImportFrom" and not node.level:
            for alias in node.names:
                value = self.attribute(sys.modules[node.module], alias.name)
                self.bind_local(alias.asname or alias.name, value)
        elif kind in ("FunctionDef", "ClassDef"):
            self.define(node)
            self.bind_local(node.name, UNKNOWN)
        else:
            require(kind in ("Pass", "Continue", "Global", "Nonlocal"))
        return kind != "Continue"

    def define(self, node: "Any") -> None:
        """Require that a definition runs none of the program's code, and cannot fail."""
        wrappers = list(map(id, self.values(node.decorator_list)))
        require(set(wrappers) <= {id(property), id(staticmethod), id(classmethod)})
        require(not getattr(node, "type_params", None))
        if form(node) == "FunctionDef":
            annotations = [it.annotation for it in nodes(node.args) if form(it) == "arg"]
            evaluated = [*node.args.defaults, *node.args.kw_defaults, *annotations, node.returns]
            self.values([it for it in evaluated if it])
            return
        require(len(node.bases) < 2 and not node.keywords)
        for base in self.values(node.bases):
            require(type(base) is type and base.__flags__ & IS_BASE)
            require(lookup(base, "__init_subclass__") is vars(object)["__init_subclass__"])
        # The body's own names would hide those that its decorators and defaults are read from.
        members = {getattr(it, "name", None) for it in node.body}
        for member in node.body:
            if form(member) == "FunctionDef":
                names = nodes([member.decorator_list, member.args, member.returns])
                require(not any(form(it) == "Name" and it.id in members for it in names))
                self.define(member)
            else:
                require(form(member) == "Pass" or form(member) == "Expr")
                require(all(form(it) != "Name" for it in nodes(member)))
                self.statement(member)

    def assign(self, node: "Any") -> None:
        targets, values = node.targets, [node.value]
        if len(targets) == 1 and form(targets[0]) == form(node.value) == "Tuple":
            targets, values = targets[0].elts, node.value.elts
        require(len(targets) == len(values))
        if len(targets) > 1:
            self.unsafe |= lines_of(node)
        for target, value in zip(targets, [self.value(it) for it in values]):
            self.store(target, value)

    def store(self, target: "Any", value: object) -> None:
        if form(target) == "Name":
            return self.bind_local(target.id, value)
        require(form(target) == "Attribute")
        owner, name = self.field(target)
        slot, fields = lookup(type(owner), name), self.heap.fields
        require(lookup(type(owner), "__setattr__") is vars(object)["__setattr__"])
        if kind_of(slot) is not SLOT:
            require(lookup(type(slot), "__set__") is MISSING)
            # Whoever reads that dict would see the old value.
            self.estimates.forget(object.__getattribute__(owner, "__dict__"))
        else:
            require(hasattr(slot.__objclass__, "__slots__"))
        if (id(owner), name) not in fields:
            try:
                fields[id(owner), name] = attribute(owner, name)
            except AttributeError:
                pass
        self.bind(fields, (id(owner), name), value)

    def bind_local(self, name: str, value: object) -> None:
        require(name in self.own)
        self.bind(self.variables, name, value)

    def bind(self, space: "Dict[Any, Any]", key: object, value: object) -> None:
        """What was unbound may still be so when it is read."""
        old = space.get(key, MISSING)
        new = MISSING if old is MISSING else join(self.estimates, old, value)
        self.has_widened |= new is not old or key not in space
        space[key] = new
