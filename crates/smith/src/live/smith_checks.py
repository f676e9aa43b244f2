"""The checks that the generator writes into its own copy of each statement.

They refuse whatever would make a program large, long or dependent on addresses or hash order.
They count and never time, so a refusal does not depend on the machine.
"""

import sys
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, Iterable

DEEPEST_VALUE = 6
DEEPEST_CALL = 40
LARGEST_COUNT = 16

SETS = {set, frozenset}
COLLECTIONS = {list, tuple, set, frozenset}
RUNS = {str, bytes, range}
SCALARS = {type(None), bool, int, float, complex} | RUNS
OPAQUE = {type(None), bool, FunctionType, BuiltinFunctionType, MethodType}

TOO_LARGE = "value too large"
TOO_LONG = "too many steps"
UNSTABLE = "address or hash order"


class Refusal(BaseException):
    """Not an `Exception`, so that a generated `except` clause lets it pass."""


def is_generated(kind: type) -> bool:
    return kind.__module__ == "__main__"


class Checks:
    """Each public method is a built-in of the live interpreter, with `_` before its name."""

    def __init__(self, bits: int, size: int) -> None:
        self._bits = bits
        self._size = size
        self.steps_left = 0
        # A `finally` clause that raises can replace a refusal, so it is also noted here.
        self.refusal = ""

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        raise Refusal(reason)

    def step(self) -> None:
        """Count an iteration or a call."""
        self.steps_left -= 1
        if self.steps_left < 0:
            self.refuse(TOO_LONG)
        try:
            sys._getframe(DEEPEST_CALL)
        except ValueError:
            return
        self.refuse(TOO_LONG)

    def bound(self, value: Any) -> Any:
        if type(value) is not int or value.bit_length() > self._bits:
            self._room_after((value,), self._size, DEEPEST_VALUE)
        return value

    def _room_after(self, values: Iterable[Any], room: int, depth: int) -> int:
        for value in values:
            kind = type(value)
            room -= 1
            if kind is int:
                if value.bit_length() > self._bits:
                    self.refuse(TOO_LARGE)
            elif kind in RUNS:
                room -= len(value)
            elif kind is float or kind is complex:
                if not abs(value.real) + abs(value.imag) < 1 << self._bits:
                    self.refuse(TOO_LARGE)
            elif kind not in OPAQUE:
                if depth == 0 or room < 0:
                    self.refuse(TOO_LARGE)
                parts = value if kind in COLLECTIONS else self._parts(value)
                room = self._room_after(parts, room, depth - 1)
        if room < 0:
            self.refuse(TOO_LARGE)
        return room

    def _parts(self, value: Any) -> Iterable[Any]:
        if type(value) is dict:
            return [*value, *value.values()]
        if not is_generated(value if type(value) is type else type(value)):
            self.refuse(UNSTABLE)
        return [field for name, field in vars(value).items() if name[0] != "_"]

    def ordered(self, value: Any) -> Any:
        """For an operand whose items are taken in order."""
        if type(value) in SETS and len(value) > 1:
            self.refuse(UNSTABLE)
        return value

    def sequence(self, value: Any) -> Any:
        """For what a loop runs over. If the loop changed a hash table, its layout would show."""
        if type(value) in SETS or type(value) is dict:
            self.refuse(UNSTABLE)
        return value

    def sortable(self, value: Any) -> Any:
        """For an operand whose order does not matter if its items have a total one."""
        if type(value) in SETS:
            kinds = set(map(type, value))
            if kinds == {str} or kinds <= {bool, int, float}:
                return value
        return self.ordered(value)

    def plain(self, value: Any) -> Any:
        """For an operand that is turned into text."""
        if type(value) is dict or type(value) in COLLECTIONS:
            for part in value.items() if type(value) is dict else self.ordered(value):
                self.plain(part)
        elif type(value) not in SCALARS:
            self.refuse(UNSTABLE)
        return value

    def small(self, value: Any) -> Any:
        """For an exponent, a width or a count."""
        if type(value) is int and abs(value) > LARGEST_COUNT:
            self.refuse(TOO_LARGE)
        return value

    def scalar(self, value: Any) -> Any:
        """For a factor, which the other one could repeat any number of times."""
        if type(value) in (str, bytes, list, tuple):
            self.refuse(TOO_LARGE)
        return value
