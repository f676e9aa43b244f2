"""Checks statement edits against the same edits made to CPython's own syntax tree.

Reads one JSON request a line, and answers each with a line: a list of the disagreements, or
null if this interpreter cannot parse the original.
"""

from __future__ import annotations

import ast
import copy
import json
import sys
import warnings
from collections.abc import Iterator
from typing import Any

# The kind of edit, the target's number and the ingredient's.
Edit = tuple[str, int, int]

BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


def blocks(node: ast.AST) -> Iterator[tuple[str, list[ast.AST]]]:
    return ((name, getattr(node, name)) for name in BLOCKS if hasattr(node, name))


def statements(node: ast.AST, except_bodies: bool) -> Iterator[ast.stmt]:
    if isinstance(node, ast.stmt):
        yield node
    for name, children in blocks(node):
        if except_bodies or name != "handlers":
            for child in children:
                yield from statements(child, except_bodies)


def edited(node: ast.AST, edits: list[Edit], points: list[ast.stmt]) -> list[ast.AST]:
    """What stands in the place of `node`, which is itself left as it was."""
    rebuilt = copy.copy(node)
    for name, children in blocks(node):
        block = [new for child in children for new in edited(child, edits, points)]
        setattr(rebuilt, name, block)
    inserted: dict[str, list[ast.AST]] = {"before": [], "after": []}
    for kind, target, ingredient in edits:
        if points[target] is not node:
            continue
        if kind == "delete":
            rebuilt = ast.Pass()
        elif kind == "replace":
            rebuilt = points[ingredient]
        else:
            inserted[kind].append(points[ingredient])
    return [*inserted["before"], rebuilt, *inserted["after"]]


def without_passes(node: ast.AST) -> ast.AST:
    """A copy with no `pass`, but for a first one that keeps a string from being a docstring."""
    rebuilt = copy.copy(node)
    for name, children in blocks(node):
        kept = [without_passes(child) for child in children if not isinstance(child, ast.Pass)]
        if children and isinstance(children[0], ast.Pass) and (not kept or is_string(kept[0])):
            kept.insert(0, ast.Pass())
        setattr(rebuilt, name, kept)
    return rebuilt


def is_string(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def first_line(statement: ast.stmt) -> int:
    decorators = getattr(statement, "decorator_list", [])
    return min(node.lineno for node in [statement, *decorators])


def disagreements(tree: ast.Module, request: dict[str, Any]) -> Iterator[str]:
    points = list(statements(tree, request["except_bodies"]))
    if [first_line(point) for point in points] != request["first_lines"]:
        yield "the statements begin on other lines"
        return
    original = ast.dump(without_passes(tree))
    for case in request["cases"]:
        try:
            actual = ast.parse(bytes.fromhex(case["variant"]))
        except SyntaxError as error:
            yield f"{case['patch']}: {error}"
            continue
        if ast.dump(actual) != ast.dump(edited(tree, case["edits"], points)[0]):
            yield f"{case['patch']}: another tree"
        if (ast.dump(without_passes(actual)) == original) != case["same_identity"]:
            yield f"{case['patch']}: wrong identity"


def answer(request: dict[str, Any]) -> list[str] | None:
    try:
        tree = ast.parse(bytes.fromhex(request["original"]))
    except (SyntaxError, ValueError):
        return None
    return list(disagreements(tree, request))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
