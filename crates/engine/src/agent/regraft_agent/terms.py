"""Evaluate the harness's expressions, whose common parts are shared, without any effect."""

import sys
import warnings

from regraft_agent import operations
from regraft_agent.purity import REAL_BUILTINS, Impure, attribute, kind_of, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Tuple

    # A form, its name or symbol, and its operands' numbers.
    Terms = Dict[int, Tuple[str, Any, List[int]]]

__builtins__ = REAL_BUILTINS

# What a pure operation raises because of its operands, and not because of the machine.
ORDINARY_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

STRICT: "Dict[str, Callable[..., object]]" = {
    "attribute": lambda name, owner: attribute(owner, name),
    "binary": operations.binary,
    "call": operations.call,
    "compare": operations.compare,
    "display": operations.display,
    "format": operations.formatted,
    "not": lambda _, value: not operations.truth(value),
    "subscript": operations.subscript,
    "unary": operations.unary,
}

references = getattr(sys, "getrefcount", id)
SAMPLE = {0: object()}
ONLY_IN_A_DICT = references(SAMPLE[0])


class Failure:
    """An exception as a value. Failures with equal keys raise the same."""

    def __init__(self, kind: type, *arguments: object) -> None:
        self.arguments = arguments
        self.key = (kind, *(it if type(it) is str else id(it) for it in arguments))


IMPURE = Failure(Impure)


def load(numbered: "List[Any]") -> "Terms":
    """Give each constant its value."""
    terms: "Terms" = {}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for number, (form, label, operands) in numbered:
            if form == "constant":
                try:
                    label = eval(f"({label})", {})
                except (SyntaxError, ValueError):
                    label = IMPURE
            terms[number] = (form, label, operands)
    return terms


class Evaluation:
    """The terms' values at one moment. `read` gives a name's value, or raises NameError."""

    def __init__(self, terms: "Terms", read: "Callable[[str], object]") -> None:
        self.terms = terms
        self.read = read
        self.values: "Dict[int, Any]" = {}

    def value(self, term: int) -> "Any":
        if term not in self.values:
            form, label, operands = self.terms[term]
            try:
                self.values[term] = self.compute(form, label, operands)
            except Impure:
                self.values[term] = IMPURE
            except NameError:
                self.values[term] = Failure(NameError, label)
            except ORDINARY_ERRORS as error:
                self.values[term] = Failure(type(error), *error.args)
        return self.values[term]

    def compute(self, form: str, label: "Any", operands: "List[int]") -> object:
        if form == "constant":
            return label
        if form == "name":
            return self.read(label)
        if form in ("and", "or", "if"):
            return self.branch(form, operands)
        values = []
        for operand in operands:
            values.append(self.value(operand))
            if type(values[-1]) is Failure:
                return values[-1]
        if form == "identity":
            require(self.are_stored(*operands) or identity_is_by_value(*values))
            return (values[0] is values[1]) == (label == "is")
        result = STRICT[form](label, *values)
        # Containers find a NaN by identity, and sharing would make one object of two new ones.
        is_nan = kind_of(result) in (float, complex) and result != result
        require(form == "attribute" or not is_nan)
        return result

    def branch(self, form: str, operands: "List[int]") -> object:
        first = self.value(operands[0])
        if type(first) is Failure:
            return first
        holds = operations.truth(first)
        if form == "if":
            return self.value(operands[1 if holds else 2])
        return self.value(operands[1]) if holds == (form == "and") else first

    def are_stored(self, one: int, other: int) -> bool:
        """Whether two terms give the very objects that the program would get."""
        forms = {self.terms[one][0], self.terms[other][0]}
        # Each read of a method makes another object.
        return forms <= {"name", "attribute"} and (one != other or forms == {"name"})

    def is_new(self, term: int) -> bool:
        """Whether nothing else refers to the term's value."""
        return references(self.values[term]) == ONLY_IN_A_DICT


def identity_is_by_value(left: object, right: object) -> bool:
    return type(left) is not type(right) or kind_of(left) in (type(None), bool, type)
