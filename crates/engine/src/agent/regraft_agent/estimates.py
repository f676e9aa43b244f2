"""Values that are known exactly or only by their type, and the operations that cannot fail on them.

Every operation raises `Impure` unless it is sure to succeed, and to run none of the program's code.
"""

from sys import getrefcount
from types import BuiltinFunctionType

from regraft_agent import operations
from regraft_agent.purity import (
    BUILT_IN,
    CONTAINERS,
    MISSING,
    REAL_BUILTINS,
    SCALARS,
    TEXTS,
    VIEWS,
    Impure,
    acts_as,
    is_plain,
    kind_of,
    lookup,
    require,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, Iterable, List, Optional, Set, Tuple

__builtins__ = REAL_BUILTINS

INFINITY = float("inf")
SYMBOLS = dict(
    zip(
        "Add Sub Mult Div FloorDiv Mod Pow LShift RShift BitAnd BitOr BitXor".split()
        + "Eq NotEq Lt LtE Gt GtE In".split(),
        "+ - * / // % ** << >> & | ^ == != < <= > >= in".split(),
    ),
    NotIn="not in",
)


class Some:
    """Any value of a type, or of any type if that is None. An int lies within the bounds."""

    def __init__(self, kind: "Optional[type]", low: float = -INFINITY, high: float = INFINITY):
        self.kind, self.low, self.high = kind, low, high


UNKNOWN = Some(None)


def bounds(value: "Any") -> "Tuple[float, float]":
    return (value.low, value.high) if type(value) is Some else (value, value)


def join(estimates: "Estimates", old: "Any", new: "Any") -> object:
    """An estimate that covers both. It is `old` itself if that does."""
    kind = estimates.kind(old)
    is_equal = kind in (int, *TEXTS) and type(old) is type(new) is kind and old == new
    if old is new or is_equal or old is UNKNOWN:
        return old
    for value in (old, new):
        # Losing the last reference would run it.
        require(lookup(type(value), "__del__") is MISSING)
        if type(value) is list:
            estimates.blur(value)
    if kind not in SCALARS | {list} or kind is not estimates.kind(new):
        return UNKNOWN
    if kind is not int:
        return old if type(old) is Some else Some(kind)
    (low, high), (least, most) = bounds(old), bounds(new)
    if type(old) is Some and low <= least and most <= high:
        return old
    return Some(int, low if low <= least else -INFINITY, high if most <= high else INFINITY)


class Estimates:
    """All the lists that change count as one, whose elements are known only by their types."""

    def __init__(self) -> None:
        self.changed: "Dict[int, object]" = {}
        self.elements: "Set[Optional[type]]" = set()

    def version(self) -> int:
        return len(self.changed) + len(self.elements)

    def kind(self, value: "Any") -> "Optional[type]":
        return value.kind if type(value) is Some else kind_of(value)

    def is_changed(self, value: object) -> bool:
        return id(value) in self.changed

    def forget(self, container: object) -> None:
        self.changed[id(container)] = container

    def blur(self, items: "List[object]") -> None:
        if not self.is_changed(items):
            self.forget(items)
            self.elements.update(map(type, items))
            require(self.elements <= BUILT_IN)

    def new_list(self, items: "Iterable[object]") -> Some:
        self.elements.update(map(self.kind, items))
        return Some(list)

    def is_exact(self, value: "Any", shallow: bool = False) -> bool:
        """Whether it is now as it will always be, with all that it holds unless `shallow`."""
        if type(value) is Some or self.is_changed(value):
            return False
        kind = acts_as(value)
        if shallow or not self.changed or kind not in CONTAINERS:
            return True
        items = [*value, *value.values()] if kind is dict else value
        return kind in (list, tuple, set, frozenset, dict) and set(map(type, items)) <= SCALARS

    def exactly(self, operation: "Callable[..., Any]", label: str, *operands: object) -> object:
        """A result that can be changed is a new object in each round."""
        try:
            result = operation(label, *operands)
        except Exception as error:
            raise Impure from error
        if type(result) is list:
            new: "List[object]" = []
            require(getrefcount(result) == getrefcount(new))  # Or else `get` has found an old one.
            return self.new_list(result)
        return result if kind_of(result) in SCALARS or kind_of(result) is tuple else UNKNOWN

    def truth(self, value: "Any") -> "Optional[bool]":
        if self.is_exact(value, shallow=True):
            require(kind_of(value) not in VIEWS)
            return operations.truth(value)
        if self.kind(value) is int:
            return self.truth(self.compare("NotEq", value, 0))
        require(self.kind(value) in BUILT_IN)
        return None

    def binary(self, name: str, left: "Any", right: "Any") -> object:
        kinds = {self.kind(left), self.kind(right)}
        if name == "Add" and len(kinds) == 1 and kinds <= TEXTS and not is_plain([left, right]):
            return Some(kinds.pop())
        if self.is_exact(left) and self.is_exact(right):
            return self.exactly(operations.binary, SYMBOLS[name], left, right)
        require(kinds == {int})
        (low, high), (least, most) = bounds(left), bounds(right)
        if name in ("Add", "Sub"):
            least, most = (least, most) if name == "Add" else (-most, -least)
            return Some(int, low + least, high + most)
        require(name == "Mult" or (name in ("FloorDiv", "Mod") and least > 0))
        return Some(int, 0) if low >= 0 and least >= 0 else Some(int)

    def compare(self, name: str, left: "Any", right: "Any") -> object:
        if name in ("Is", "IsNot"):
            require(right is None and left is not UNKNOWN)
            return (left is None) == (name == "Is")
        if self.is_exact(left) and self.is_exact(right):
            return self.exactly(operations.compare, SYMBOLS[name], left, right)
        kinds = {self.kind(left), self.kind(right)}
        if len(kinds) == 1 and kinds <= TEXTS:
            return Some(bool)
        require(kinds == {int} and name not in ("In", "NotIn"))
        (low, high), (least, most) = bounds(left), bounds(right)
        if name in ("Eq", "NotEq"):
            return name == "NotEq" if high < least or most < low else Some(bool)
        test = operations.COMPARISONS[SYMBOLS[name]]
        return test(low, most) if test(low, most) == test(high, least) else Some(bool)

    def sliced(self, items: "Any", *ends: "Any") -> object:
        kind = self.kind(items)
        require(kind in (list, *TEXTS) and all(it is None or self.kind(it) is int for it in ends))
        if all(map(self.is_exact, [items, *ends])) and is_plain([items]):
            return self.exactly(operations.subscript, "", items, slice(*ends))
        if type(items) is list:
            self.elements.update(map(kind_of, items))
        return Some(kind)

    def item(self, container: "Any", index: object) -> object:
        require(self.is_exact(container, shallow=True) and self.is_exact(index))
        try:
            return operations.subscript("", container, index)
        except Exception as error:
            raise Impure from error

    def method(self, owner: "Any", name: str, arguments: "List[Any]") -> object:
        kind = self.kind(owner)
        if kind is list and name == "append" and len(arguments) == 1:
            if type(owner) is list:
                self.blur(owner)
            self.new_list(arguments)
            return None
        if type(owner) is str and name == "encode" and len(arguments) == 1:
            # Looking up any other codec may import it.
            require(
                type(arguments[0]) is str and arguments[0].lower() in ("utf-8", "utf8", "ascii")
            )
            return self.exactly(str.encode, owner, arguments[0])
        if all(map(self.is_exact, [owner, *arguments])) and is_plain([owner, *arguments]):
            return self.exactly(operations.call, "", getattr(owner, name), *arguments)
        require(kind in TEXTS and name == "join" and len(arguments) == 1)
        require(self.kind(arguments[0]) is list and not self.is_exact(arguments[0], shallow=True))
        require(self.elements <= {kind})
        return Some(kind)

    def call(self, callee: "Any", arguments: "List[Any]") -> object:
        if callee is len and len(arguments) == 1 and self.kind(arguments[0]) in (list, *TEXTS):
            return len(arguments[0]) if self.is_exact(arguments[0], shallow=True) else Some(int, 0)
        owner = callee.__self__ if type(callee) is BuiltinFunctionType else None
        require(all(map(self.is_exact, [callee, owner, *arguments])))
        return self.exactly(operations.call, "", callee, *arguments)
