"""Python's operators and built-in functions, refusing whatever has an effect or could explode."""

import operator
import re
from types import BuiltinFunctionType, ModuleType

from regraft_agent.purity import (
    BUILT_IN,
    CONTAINERS,
    MISSING,
    MOST_BITS,
    MOST_ELEMENTS,
    REAL_BUILTINS,
    SCALARS,
    TEXTS,
    acts_as,
    attribute,
    has_plain_truth,
    is_plain,
    kind_of,
    lookup,
    require,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, Iterable, List

    Operators = Dict[str, Callable[..., Any]]

__builtins__ = REAL_BUILTINS

INTEGERS = {int, bool}
SEQUENCES = {list, tuple, *TEXTS}

UNARY: "Operators" = {"-": operator.neg, "+": operator.pos, "~": operator.invert}
BINARY: "Operators" = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "@": operator.matmul,
}
COMPARISONS: "Operators" = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

# These give the same result every time, and no iterator, which two readers could not share.
FUNCTIONS = {
    id(REAL_BUILTINS[name])
    for name in """abs all any ascii bin chr dict divmod float frozenset hex int max min oct ord
    range repr set sorted sum""".split()
}
MATH = set("ceil copysign fabs floor gcd isfinite isinf isnan log log10 log2 sqrt trunc".split())
METHODS = set(
    """bit_length capitalize casefold count difference endswith find index intersection
    is_integer isalnum isalpha isascii isdecimal isdigit isdisjoint isidentifier islower isnumeric
    isprintable isspace issubset issuperset istitle isupper join lower lstrip partition
    removeprefix removesuffix replace rfind rindex rpartition rsplit rstrip split splitlines
    startswith strip swapcase symmetric_difference title union upper""".split()
)
PADDING_METHODS = {"center", "ljust", "rjust", "zfill"}
# These do nothing with a container's elements.
SHALLOW_METHODS = {"copy", "items", "keys", "values"}

# A width or precision that is large, or is taken from an argument.
WIDE = re.compile(r"\d{4}|\*|\{[^}]*\{")


def truth(value: object) -> bool:
    require(has_plain_truth(value))
    return bool(value)


def unary(symbol: str, value: object) -> object:
    # Inverting a bool warns, from 3.12.
    require(is_plain([value]) and (symbol != "~" or type(value) is not bool))
    return UNARY[symbol](value)


def binary(symbol: str, left: "Any", right: "Any") -> object:
    if not is_plain([left, right]):
        require(ignores_elements(symbol, left, right))
    elif symbol == "%" and type(left) in TEXTS:
        require(not WIDE.search(ascii(left)))
    elif symbol == "*":
        for items, count in ((left, right), (right, left)):
            if type(items) in SEQUENCES and type(count) in INTEGERS:
                require(len(items) * count <= MOST_ELEMENTS)
    elif symbol in ("**", "<<") and type(left) in INTEGERS and type(right) in INTEGERS:
        require(right * (left.bit_length() if symbol == "**" else 1) <= MOST_BITS)
    return BINARY[symbol](left, right)


def ignores_elements(symbol: str, *operands: "Any") -> bool:
    """Whether the operator can only join two short lists or tuples, or raise TypeError."""
    name = BINARY[symbol].__name__.rstrip("_")
    others = [it for it in operands if kind_of(it) not in (type(None), bool, int, float, str)]
    for operand in others:
        hook = lookup(type(operand), f"__{name}__")
        joins = hook is list.__add__ or hook is tuple.__add__
        if joins and not (acts_as(operand) in SEQUENCES and len(operand) <= MOST_ELEMENTS):
            return False
        if not (joins or hook is MISSING) or not lacks(operand, f"__r{name}__"):
            return False
    return bool(others) and symbol not in ("*", "%")


def lacks(value: object, *hooks: str) -> bool:
    return all(lookup(type(value), hook) is MISSING for hook in hooks)


def compare(symbol: str, left: "Any", right: "Any") -> object:
    if symbol in COMPARISONS:
        kinds = {acts_as(left), acts_as(right)}
        # A container that meets a scalar does not look at its elements.
        is_shallow = kinds <= BUILT_IN and not kinds.isdisjoint(SCALARS)
        require(is_shallow or is_plain([left, right], only_compared=True))
        return COMPARISONS[symbol](left, right)
    if not lacks(right, "__contains__", "__iter__", "__getitem__"):
        require_searchable(right, left)
    return (left in right) == (symbol == "in")


def require_searchable(container: "Any", key: object) -> None:
    kind = acts_as(container)
    searched = dict.keys(container) if kind is dict else container
    require(kind in BUILT_IN and is_plain([searched, key], only_compared=kind in CONTAINERS))


def subscript(_: str, container: "Any", index: object) -> object:
    kind = acts_as(container)
    if kind is dict:
        require_searchable(container, index)
    elif issubclass(type(container), type) or not lacks(container, "__getitem__"):
        require(kind in BUILT_IN and is_plain([index]))
        require(
            type(index) is not slice or kind not in SEQUENCES or len(container) <= MOST_ELEMENTS
        )
    return container[index]


def display(kind: str, *items: object) -> object:
    if kind == "slice":
        return slice(*items)
    if kind in ("tuple", "list"):
        return items if kind == "tuple" else list(items)
    require(is_plain(items if kind == "set" else items[::2], only_compared=True))
    return set(items) if kind == "set" else dict(zip(items[::2], items[1::2]))


def formatted(template: str, *values: object) -> object:
    require(is_plain(values) and not WIDE.search(template))
    return template.format(*values)


def are_small(values: "Iterable[Any]") -> bool:
    return all(type(value) is not int or abs(value) <= MOST_ELEMENTS for value in values)


def call(keywords: str, callee: "Any", *arguments: "Any") -> object:
    """`keywords` names the last of the arguments."""
    names = keywords.split()
    first = len(arguments) - len(names)
    positional, named = arguments[:first], dict(zip(names, arguments[first:]))
    if (callee is getattr or callee is hasattr) and not named:
        return by_name(callee, *positional)
    require(is_pure_call(callee, list(arguments), len(arguments) == first))
    return callee(*positional, **named)


def by_name(callee: object, *arguments: "Any") -> object:
    require(len(arguments) == 2 or (len(arguments) == 3 and callee is getattr))
    owner, name, *default = arguments
    require(type(name) is str)
    try:
        value = attribute(owner, name)
    except AttributeError:
        if callee is getattr and not default:
            raise
        return default[0] if default else False
    return value if callee is getattr else True


def is_pure_call(callee: "Any", arguments: "List[Any]", all_positional: bool) -> bool:
    if id(callee) in FUNCTIONS:
        return is_plain(arguments)
    if callee is round:
        return is_plain(arguments) and are_small(arguments[1:])
    if callee is isinstance:
        return all_positional and len(arguments) == 2 and is_plain_instance_check(*arguments)
    owner: "Any" = callee.__self__ if type(callee) is BuiltinFunctionType else None
    if type(owner) is ModuleType and vars(owner).get("__name__") == "math":
        return callee.__name__ in MATH and is_plain(arguments)
    if owner is not None and callee.__name__ == "get" and acts_as(owner) is dict:
        return is_plain([dict.keys(owner), *arguments[:1]], only_compared=True)
    if owner is not None and kind_of(owner) in BUILT_IN:
        return is_pure_method(owner, callee.__name__, arguments)
    if all_positional and len(arguments) == 1:
        return is_pure_on_one(callee, arguments[0])
    # Calling a number or a list only raises TypeError.
    return kind_of(callee) in BUILT_IN


def is_pure_on_one(callee: object, value: "Any") -> bool:
    if callee is str:
        return is_plain([value])
    if callee is bool:
        return has_plain_truth(value)
    if callee is len:
        return acts_as(value) in BUILT_IN or lacks(value, "__len__")
    if callee is list or callee is tuple:
        return len(value) <= MOST_ELEMENTS if kind_of(value) in CONTAINERS else is_plain([value])
    return callee is type or callee is callable or kind_of(callee) in BUILT_IN


def is_pure_method(owner: "Any", name: str, arguments: "List[Any]") -> bool:
    if name in SHALLOW_METHODS:
        # Copying a dict or a set may compare its keys.
        keys = owner.keys() if type(owner) is dict else owner
        return is_plain([keys], only_compared=True)
    return is_plain([owner, *arguments]) and (
        name in METHODS
        or (name in PADDING_METHODS and are_small(arguments))
        or (name == "format" and not WIDE.search(owner))
    )


def is_plain_instance_check(value: object, classes: "Any") -> bool:
    """An abstract class runs hooks, and a proxy may compute its `__class__`."""
    ordinary = vars(type)["__instancecheck__"]
    for cls in classes if type(classes) is tuple else [classes]:
        if kind_of(cls) not in SCALARS and lookup(type(cls), "__instancecheck__") is not ordinary:
            return False
    return attribute(value, "__class__") is type(value)
