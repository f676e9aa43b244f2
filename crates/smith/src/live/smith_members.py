"""What a namespace offers to read and to call, found by looking at its values."""

from types import FunctionType, MethodType
from typing import Any, Dict, Iterator, List, Optional, Tuple

from smith_checks import COLLECTIONS, OPAQUE, SCALARS, is_generated

MEMBERLESS = SCALARS | COLLECTIONS | OPAQUE | {dict}

# A path such as `v1.m0`, the number of its definition unless it is a lambda, and its arity.
Callee = Tuple[str, Optional[int], int]


def readable(namespace: Dict[str, Any]) -> List[str]:
    paths = [name for name in namespace if name[0] != "_"]
    for name in [name for name in paths if type(namespace[name]) not in MEMBERLESS]:
        fields = _members(namespace[name]).items()
        paths += [name + "." + field for field, value in fields if type(value) is not FunctionType]
    return paths


def callees(namespace: Dict[str, Any]) -> Iterator[Callee]:
    for name, value in namespace.items():
        if name[0] == "_" or type(value) in SCALARS:
            continue
        if type(value) is type:
            yield from _callee(name, _members(value).get("__init__", lambda self: None), 1)
            continue
        yield from _callee(name, value, 0)
        for field in _members(value):
            if field != "__init__":
                path = name if field == "__call__" else name + "." + field
                yield from _callee(path, getattr(value, field), 0)


def inherited(namespace: Dict[str, Any], method: str) -> List[Callee]:
    """What `super().method` stands for in the method that is being written."""
    if "self" not in namespace:
        return []
    found = getattr(super(namespace["__class__"], namespace["self"]), method, None)
    return list(_callee("super()." + method, found, 0))


def is_alike(one: Any, other: Any) -> bool:
    """Whether two values are of one type, and so are the first items of two sequences."""
    if type(one) is not type(other):
        return False
    return not (type(one) in (list, tuple) and one and other) or is_alike(one[0], other[0])


def _members(value: Any) -> Dict[str, Any]:
    """The fields and methods of a generated class or its instance, by name."""
    owner = value if type(value) is type else type(value)
    if not is_generated(owner):
        return {}
    members: Dict[str, Any] = {}
    for holder in (*owner.__mro__[-2::-1], value):
        members.update(vars(holder))
    return {
        name: members[name]
        for name in sorted(members)
        if name[0] != "_" or type(members[name]) is FunctionType
    }


def _callee(path: str, value: Any, bound: int) -> Iterator[Callee]:
    if type(value) is MethodType:
        value, bound = value.__func__, 1
    if type(value) is FunctionType:
        number = int(value.__doc__) if value.__doc__ else None
        yield path, number, max(0, value.__code__.co_argcount - bound)
