"""Search-based repair and genetic improvement of programs.

Open a `Problem`, and then search it with a built-in algorithm, a `LocalSearch` of your own, or any
library that can call `Problem.evaluate_all`.
"""

from ._edits import Delete, Edit, Insert, Patch, Replace, Rewrite, Splice
from ._hooks import Candidate, Fitness, Results
from ._native import Error, Problem, Program, TestRun, __version__
from ._records import (
    Assessment,
    Change,
    Contribution,
    Found,
    Outcome,
    Point,
    Score,
    Suspect,
    TestResult,
)
from ._search import LocalSearch

__all__ = [
    "Assessment",
    "Candidate",
    "Change",
    "Contribution",
    "Delete",
    "Edit",
    "Error",
    "Fitness",
    "Found",
    "Insert",
    "LocalSearch",
    "Outcome",
    "Patch",
    "Point",
    "Problem",
    "Program",
    "Replace",
    "Results",
    "Rewrite",
    "Score",
    "Splice",
    "Suspect",
    "TestResult",
    "TestRun",
    "__version__",
]
