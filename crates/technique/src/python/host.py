"""Loads a user's class or operator, and runs it for one trial."""

from __future__ import annotations

import importlib
import importlib.util
import os
import random
import sys
import traceback
from typing import Any

OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("a Python row needs Python 3.9 or later; set REGRAFT_PYTHON to such an interpreter")

native: Any = importlib.import_module("regraft._native")


def load(file: str, name: str, paths: list[str]) -> Any:
    folder, stem = os.path.split(os.path.splitext(file)[0])
    sys.path[:1] = [folder, *paths]
    spec = importlib.util.spec_from_file_location(stem, file)
    if spec is None or spec.loader is None:
        raise native.Error(f"{file} is no Python module")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(stem, module)
    spec.loader.exec_module(module)
    return getattr(module, name)


def search(technique: Any, start: dict[str, Any]) -> None:
    instance = technique(native.Problem.of_trial(), start["seed"])
    for name, value in start["parameters"].items():
        if not hasattr(instance, name):
            raise native.Error(f"the parameter `{name}` is no attribute of {start['name']}")
        setattr(instance, name, value)
    instance.run(start["budget"] or sys.maxsize)
    native.call("done", patch=[])


def operate(operator: Any, parameters: dict[str, Any]) -> None:
    program = native.Program.of_trial()
    while True:
        target, seed = native.receive()
        edits = operator(program, target, random.Random(seed), **parameters)
        native.call("done", patch=native.sent(edits))


def main() -> None:
    start = native.START
    random.seed(start["seed"])
    try:
        loaded = load(start["file"], start["name"], start["paths"])
        if start["kind"] == "search":
            search(loaded, start)
        else:
            operate(loaded, start["parameters"])
    except BaseException as error:
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [it for it in told.stack if not it.filename.startswith((OWN_FOLDER, "<"))]
        native.call("raised", traceback="".join(told.format()))


main()
