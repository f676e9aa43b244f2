"""Undoing: a record of every mutable object that a namespace reaches, restored in place.

Objects keep their identity, so two names for one list are still that after a restore.
"""

import builtins
from itertools import chain
from operator import is_
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, Callable, Dict, Iterable, List, Optional, Tuple

from smith_checks import SCALARS, UNSTABLE, Refusal, is_generated

IMMUTABLE = SCALARS | {BuiltinFunctionType}
EMPTY = object()
# Stands between one object's parts and the next one's.
BORDER = (EMPTY,)
# A snapshot that builds on another inherits its garbage, so now and then one starts anew.
LONGEST_LINEAGE = 50


class Snapshot:
    def __init__(self, namespace: Dict[str, Any], intact: Optional["Snapshot"] = None) -> None:
        """Most statements only bind names. Then the last snapshot is `intact`, and is built on."""
        self._namespace = namespace
        self._bindings = namespace.copy()
        self._lineage = 0
        self._seen: Dict[int, Any] = {id(it): it for it in (builtins, vars(builtins), EMPTY)}
        self._containers: List[Tuple[Any, Any]] = []
        self._classes: List[Tuple[type, Dict[str, Any]]] = []
        self._cells: List[Tuple[Any, Any]] = []
        # Live views of the containers and classes, and what they showed.
        self._views: List[Iterable[Any]] = []
        if intact and intact._lineage < LONGEST_LINEAGE:
            self._build_on(intact)
        found = [value for value in namespace.values() if type(value) not in IMMUTABLE]
        for value in found:
            if id(value) not in self._seen:
                self._seen[id(value)] = value
                found += [part for part in self._record(value) if type(part) not in IMMUTABLE]
        self._shown = list(chain.from_iterable(self._views))

    def _build_on(self, earlier: "Snapshot") -> None:
        self._lineage = earlier._lineage + 1
        self._seen.update(earlier._seen)
        self._containers += earlier._containers
        self._classes += earlier._classes
        self._cells += earlier._cells
        self._views += earlier._views

    def _record(self, value: Any) -> Iterable[Any]:
        """Note what can change in the value itself, and return what it holds."""
        kind = type(value)
        if kind is list or kind is set:
            self._containers.append((value, value.copy()))
            self._views += value, BORDER
            return list(value)
        if kind is dict:
            self._containers.append((value, value.copy()))
            self._views += value, value.values(), BORDER
            return [*value, *value.values()]
        if kind is tuple or kind is frozenset:
            return list(value)
        if kind is FunctionType:
            cells = [(cell, _read(cell)) for cell in value.__closure__ or ()]
            self._cells += cells
            contents = [content for _, content in cells]
            return [vars(value), value.__defaults__, value.__kwdefaults__, *contents]
        if kind is MethodType:
            return [value.__self__, value.__func__]
        if kind is type:
            if not is_generated(value):
                return []
            fields = _fields(value)
            self._classes.append((value, fields))
            self._views += vars(value).values(), BORDER
            return [*value.__bases__, *fields.values()]
        if not is_generated(kind):
            # An iterator, say, which cannot be wound back.
            raise Refusal(UNSTABLE)
        return [kind, vars(value)]

    def is_intact(self) -> bool:
        """Whether every object is as it was. Names may have been bound since."""
        # With a border at the end, a change of length also shows as a change of some part.
        return all(map(is_, chain.from_iterable(self._views), self._shown)) and all(
            _read(cell) is content for cell, content in self._cells
        )

    def rebound(self) -> List[Any]:
        """The values of the names that have been bound since."""
        bindings = self._namespace.items()
        return [value for name, value in bindings if self._bindings.get(name) is not value]

    def restore(self) -> None:
        self._namespace.clear()
        self._namespace.update(self._bindings)
        if self.is_intact():
            return
        for container, copy in self._containers:
            if type(container) is list:
                container[:] = copy
            else:
                container.clear()
                container.update(copy)
        for owner, fields in self._classes:
            for name, field in _fields(owner).items():
                if name not in fields:
                    delattr(owner, name)
                elif field is not fields[name]:
                    setattr(owner, name, fields[name])
        for cell, content in self._cells:
            if _read(cell) is not content:
                FunctionType(_writer().__code__, globals(), None, None, (cell,))(content)
        # A set that is filled again may come out in another order.
        self._shown = list(chain.from_iterable(self._views))


def _fields(owner: type) -> Dict[str, Any]:
    return {
        name: field
        for name, field in vars(owner).items()
        if name[0] != "_" or type(field) is FunctionType
    }


def _read(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return EMPTY


def _writer() -> Callable[[Any], None]:
    """A function that sets its one cell. Before Python 3.7, a cell cannot be set directly."""
    content = None

    def write(value: Any) -> None:
        nonlocal content
        content = value
        if value is EMPTY:
            del content

    return write
