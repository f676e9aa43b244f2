"""The live interpreter. It runs statements as they are generated, and answers the guards.

Each line on standard input is a JSON list: the name of a method of `Live`, then its arguments.
A method that returns something other than None is answered with a line.
"""

import builtins
import io
import json
import sys
import warnings
from functools import lru_cache
from itertools import product
from types import CodeType, FrameType, FunctionType
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

import smith_members as members
from smith_checks import SCALARS, Checks, Refusal
from smith_printer import _show, _text
from smith_snapshot import Snapshot

# How often one guard may run generated functions in vain.
MOST_FAILED_CALLS = 6
CHECKS = ("step", "bound", "ordered", "sequence", "sortable", "plain", "small", "scalar")
FILE = "<generated>"

Failure = Optional[Dict[str, str]]
# An example of what fits, if there is one, and the operands on offer.
Hole = Tuple[Optional[str], List[str]]
# Its position in the offer, its source and its value.
Operand = Tuple[int, str, Any]


class Leave(BaseException):
    """A `return`, `break` or `continue` whose function or loop is not written yet."""


def leave(value: object = None) -> None:
    raise Leave


def truthy(value: object) -> None:
    if not value:
        raise ValueError


@lru_cache(maxsize=4096)
def compiled(source: str, mode: str) -> CodeType:
    code: CodeType = compile(source, FILE, mode)
    return code


class Live:
    def begin(self, bits: int, size: int, steps: int) -> None:
        """Start a program. Nothing of the last one remains."""
        self._checks = Checks(bits, size)
        self._steps = steps
        self._namespace: Dict[str, Any] = {"__name__": "__main__", "__builtins__": builtins}
        self._present = Snapshot(self._namespace)
        self._marks: List[Snapshot] = []
        self._hits = 0
        self._notes: List[str] = []
        vars(builtins).update(
            {"_" + name: getattr(self._checks, name) for name in CHECKS},
            _leave=leave,
            _truthy=truthy,
            _show=_show,
            _hit=self._hit,
            _note=self._note,
            _blank=object.__new__,
            _derive=lambda *bases: type("_", bases, {}),
        )

    def mark(self) -> None:
        self._marks.append(self._present)

    def back(self) -> None:
        """Undo everything since the last mark."""
        self._present = self._marks.pop()
        self._present.restore()

    def run(self, source: str) -> Dict[str, Any]:
        """Run a statement. If it fails, it is undone."""
        failure, after = self._attempt(source, self._present)
        if after is None:
            self._present.restore()
        else:
            self._present = after
        return {"failure": failure, "names": " ".join(members.readable(self._namespace))}

    def rehearse(self, source: str) -> List[Failure]:
        """Run a statement as things stood at the last mark, and undo it."""
        self._marks[-1].restore()
        failure, _ = self._attempt(source, self._marks[-1])
        self._present.restore()
        return [failure]

    def fit(self, operation: str, holes: List[Hole], distinct: bool) -> List[int]:
        """The first operands, by position, on which an operation succeeds; none if none fit."""
        definition = compiled(operation, "exec").co_consts[0]
        found = self._search(FunctionType(definition, self._namespace), holes, distinct)
        self._present.restore()
        return found

    def callees(self) -> List[members.Callee]:
        return list(members.callees(self._namespace))

    def inherited(self, method: str) -> List[members.Callee]:
        return members.inherited(self._namespace, method)

    def observe(self, source: str) -> List[Tuple[str, List[int]]]:
        """The text of `result` after some statements, and the lines that they reach.

        There is none if they fail, or change anything that was there before them.
        """
        lines: Set[int] = set()

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            code = frame.f_code
            if code.co_filename != FILE or code.co_name.startswith("<"):
                return None
            # Each definition was compiled apart, so its number is needed beside the line's.
            lines.add(int(code.co_consts[0]) << 32 | frame.f_lineno)
            return trace

        scope = dict(self._namespace)
        sys.settrace(trace)
        failure = self._execute(source, scope, self._steps)
        sys.settrace(None)
        is_pure = not failure and self._present.is_intact()
        observed = [(_text(scope["result"]), sorted(lines))] if is_pure else []
        self._present.restore()
        return observed

    def afresh(self, source: str, steps: int) -> Dict[str, Any]:
        """Run a whole program in a namespace of its own."""
        self._hits, self._notes = 0, []
        return self._report(self._execute(source, {"__name__": "__main__"}, steps))

    def conclude(self, source: str) -> Dict[str, Any]:
        """Run the statements that print the final state."""
        return self._report(self._execute(source, self._namespace, self._steps))

    def _report(self, failure: Failure) -> Dict[str, Any]:
        output = self._output.getvalue().encode("ascii", "backslashreplace").decode()
        return {"failure": failure, "output": output, "hits": self._hits, "notes": self._notes}

    def _hit(self, constructs: int) -> None:
        self._hits |= constructs

    def _note(self, value: object) -> object:
        self._notes.append(ascii(value))
        return value

    def _allow(self, steps: int) -> None:
        self._checks.steps_left = steps
        self._checks.refusal = ""

    def _execute(self, source: str, namespace: Dict[str, Any], steps: int) -> Failure:
        self._allow(steps)
        sys.stdout = self._output = io.StringIO()
        failure = None
        try:
            exec(compile(source, FILE, "exec"), namespace)
        except (Leave, Refusal):
            pass
        except (SyntaxError, MemoryError, RecursionError) as error:
            failure = {"refused": type(error).__name__}
        except Exception as error:
            failure = {"raised": type(error).__name__}
        return {"refused": self._checks.refusal} if self._checks.refusal else failure

    def _attempt(self, source: str, before: Snapshot) -> Tuple[Failure, Optional[Snapshot]]:
        failure = self._execute(source, self._namespace, self._steps)
        if failure:
            return failure, None
        try:
            intact = before if before.is_intact() else None
            # A value also grows when one that it holds does.
            for value in before.rebound() if intact else self._namespace.values():
                if type(value) not in SCALARS and value is not builtins:
                    self._checks.bound(value)
            return None, Snapshot(self._namespace, intact)
        except Refusal as refusal:
            return {"refused": str(refusal)}, None

    def _operands(self, sources: List[str]) -> Iterator[Operand]:
        """Those that can be evaluated. Few are ever needed, so each waits until it is."""
        for position, source in enumerate(sources):
            if source in self._namespace:
                yield position, source, self._namespace[source]
                continue
            self._allow(self._steps)
            try:
                value = eval(compiled(source, "eval"), self._namespace)
            except (Exception, Refusal):
                continue
            yield position, source, value

    def _offered(self, hole: Hole) -> Iterator[Operand]:
        example, sources = hole
        operands = self._operands(sources)
        for _, _, model in self._operands([example] if example else []):
            return (operand for operand in operands if members.is_alike(operand[2], model))
        return operands

    def _search(self, operation: FunctionType, holes: List[Hole], distinct: bool) -> List[int]:
        others = [list(self._offered(hole)) for hole in holes[1:]]
        failed_calls = 0
        for first in self._offered(holes[0]):
            for operands in product([first], *others):
                positions, sources, values = zip(*operands)
                if distinct and first[1] in sources[1:]:
                    continue
                self._allow(self._steps)
                try:
                    operation(*values)
                    return list(positions)
                except (Exception, Refusal) as error:
                    lacks_method = type(error) is AttributeError
                if self._checks.steps_left < self._steps:
                    self._present.restore()
                    failed_calls += 1
                    if failed_calls == MOST_FAILED_CALLS:
                        return []
                elif lacks_method:
                    break
        return []


def serve() -> None:
    warnings.simplefilter("ignore")
    live, answers = Live(), sys.stdout.buffer
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        answer = getattr(live, method)(*arguments)
        if answer is not None:
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()


if __name__ == "__main__":
    serve()
