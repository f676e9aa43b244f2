"""Look at the program's values without running any of its code."""

import builtins
import collections
import sys
from _ast import AST
from dis import get_instructions
from types import FunctionType, MethodType, ModuleType, SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, FrozenSet, Iterable, List, Mapping, Optional, Tuple

# Tests mock built-in functions. A module that takes this copy goes on seeing the real ones.
REAL_BUILTINS: "Any" = dict(vars(builtins))
__builtins__ = REAL_BUILTINS

# The most that one operation may read or make, in elements or in words of text.
MOST_ELEMENTS = 2000
MOST_BITS = 4096
CHARACTERS_PER_ELEMENT = 4

# Properties that read one another.
MOST_PROPERTIES = 4
# The flags of the code of a generator or coroutine.
SUSPENDS = 0x3A0
STEPS: "Dict[object, List[Tuple[str, Any, str]]]" = {}

MISSING = object()

# Under -b, comparing bytes with text warns.
TEXTS = {str} if sys.flags.bytes_warning else {str, bytes}
SCALARS = {type(None), bool, int, float, complex, *TEXTS}
VIEWS = {type({}.keys()), type({}.values()), type({}.items())}
CONTAINERS = {tuple, list, set, frozenset, dict, *VIEWS}
BUILT_IN = {range, slice, *SCALARS, *CONTAINERS}
SCALAR_IDS = set(map(id, SCALARS))

TRUTH_HOOKS = frozenset({"__bool__", "__len__"})
COMPARISON_HOOKS = frozenset(f"__{name}__" for name in "eq ne lt le gt ge hash".split())
CONTAINER_HOOKS = TRUTH_HOOKS.union(
    COMPARISON_HOOKS, "__contains__ __getitem__ __missing__ __iter__ values".split()
)

# A metaclass can intercept `cls.__mro__` and `cls.__dict__`, but not these.
ancestry = vars(type)["__mro__"].__get__
namespace = vars(type)["__dict__"].__get__

# These types have a `__getattribute__` of their own, which does only the usual.
USUAL = (object, type, ModuleType, BaseException, SimpleNamespace, AST, property, *BUILT_IN)
PLAIN_LOOKUPS = {id(kind.__getattribute__) for kind in USUAL}
SLOT = type(vars(slice)["start"])
COMPUTED = type(vars(type)["__name__"])
METHODS = {
    FunctionType,
    staticmethod,
    type(str.join),
    type(str.__add__),
    type(vars(dict)["fromkeys"]),
}
FIELDS = {SLOT, getattr(collections, "_tuplegetter", SLOT)}
HARMLESS_COMPUTED = {id(vars(object)["__class__"]), id(vars(type)["__name__"])}


class Impure(Exception):
    """The operation might have an effect, or take too much time or memory."""


def require(condition: object) -> None:
    if not condition:
        raise Impure


def kind_of(value: object) -> "Optional[type]":
    """The value's exact type, unless hashing or comparing that could run a metaclass's code."""
    kind = type(value)
    return kind if type(kind) is type else None


def lookup(cls: type, name: str) -> "Any":
    for ancestor in ancestry(cls):
        found = namespace(ancestor).get(name, MISSING)
        if found is not MISSING:
            return found
    return MISSING


def overrides(value: object, hooks: "FrozenSet[str]") -> bool:
    spaces: "Iterable[Mapping[str, object]]" = map(namespace, ancestry(type(value))[:-1])
    return any(not space.keys().isdisjoint(hooks) for space in spaces)


def acts_as(value: object) -> "Optional[type]":
    """As `kind_of`, but a container's subclass that is read and compared like it counts as that."""
    kind = kind_of(value)
    if kind in BUILT_IN:
        return kind
    for ancestor in ancestry(type(value)):
        if type(ancestor) is type and ancestor in CONTAINERS:
            return ancestor
        if not namespace(ancestor).keys().isdisjoint(CONTAINER_HOOKS):
            break
    return kind


def has_plain_truth(value: object) -> bool:
    return acts_as(value) in BUILT_IN or not overrides(value, TRUTH_HOOKS)


def is_plain(values: "Iterable[object]", only_compared: bool = False) -> bool:
    """Whether these are small and built-in all through.

    What is only compared or hashed may also hold objects that leave both to their identity.
    """
    unseen: "List[Any]" = list(values)
    room = MOST_ELEMENTS
    while unseen and room >= 0:
        value = unseen.pop()
        kind = acts_as(value) if only_compared else kind_of(value)
        if kind in CONTAINERS:
            room -= len(value)
            if room >= 0 and not (only_compared and SCALAR_IDS >= set(map(id, map(type, value)))):
                unseen.extend(value)
            if room >= 0 and kind is dict:
                unseen.append(value.values())
        elif kind is range or kind is slice:
            room -= abs(value.stop - value.start) if kind is range else 0
            unseen += [value.start, value.stop, value.step]
        elif kind not in SCALARS:
            if not only_compared or overrides(value, COMPARISON_HOOKS):
                return False
        elif kind is int and value.bit_length() > MOST_BITS:
            return False
        elif kind in TEXTS and not only_compared:
            room -= len(value) // CHARACTERS_PER_ELEMENT
    return room >= 0


def is_method(found: "Any") -> bool:
    kind = kind_of(found)
    # A class method passes the look-up on to what it wraps, which may be a property.
    return kind in METHODS or (kind is classmethod and type(found.__func__) is FunctionType)


def is_read_plainly(found: object) -> bool:
    """Whether reading a class's attribute gives it, a bound method or a stored field."""
    return (
        lookup(type(found), "__get__") is MISSING
        or is_method(found)
        or kind_of(found) in FIELDS
        or id(found) in HARMLESS_COMPUTED
    )


def gotten(getter: "Any", owner: object, depth: int) -> object:
    """What a property gives, if it only takes attributes and items, as in `self.stack[-1]`."""
    require(type(getter) is FunctionType)
    code = getter.__code__
    require(code.co_argcount == 1 and not code.co_kwonlyargcount and len(code.co_code) < 100)
    require(not code.co_flags & SUSPENDS and not getattr(code, "co_exceptiontable", None))
    if code not in STEPS:
        STEPS[code] = [(it.opname, it.argval, it.argrepr) for it in get_instructions(code)]
    stack: "List[Any]" = []
    for name, value, text in STEPS[code]:
        if name in ("LOAD_FAST", "LOAD_FAST_BORROW") and value == code.co_varnames[0]:
            stack.append(owner)
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT"):
            stack.append(value)
        elif name == "LOAD_ATTR" and text == value:
            stack.append(attribute(stack.pop(), value, depth))
        elif name == "BINARY_SUBSCR" or (name, text) == ("BINARY_OP", "[]"):
            index, items = stack.pop(), stack.pop()
            require(kind_of(items) in (list, tuple) and type(index) is int)
            stack.append(items[index])
        elif name == "RETURN_VALUE":
            return stack.pop()
        else:
            require(name in ("RESUME", "NOP"))
    raise Impure


def attribute(owner: "Any", name: str, depth: int = 0) -> object:
    """`owner.name`, where neither the class nor a descriptor intercepts the read."""
    is_bound = type(owner) is MethodType and type(owner.__func__) is FunctionType
    if kind_of(owner) in BUILT_IN or (is_bound and not name.startswith("__")):
        return getattr(owner, name)
    cls = type(owner)
    read = lookup(cls, "__getattribute__")
    found = lookup(cls, name)
    require(id(read) in PLAIN_LOOKUPS)
    if type(found) is property and lookup(cls, "__getattr__") is MISSING:
        require(depth < MOST_PROPERTIES and not issubclass(cls, ModuleType))
        return gotten(found.fget, owner, depth + 1)
    require(is_read_plainly(found))
    if issubclass(cls, type):
        require(is_read_plainly(lookup(owner, name)))
    elif issubclass(cls, ModuleType):
        names = vars(ModuleType)["__dict__"].__get__(owner)
        require(name in names or "__getattr__" not in names)
    try:
        return read(owner, name)
    except AttributeError:
        require(lookup(cls, "__getattr__") is MISSING)
        raise
