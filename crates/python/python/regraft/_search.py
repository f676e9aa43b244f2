"""The loop that local searches share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import islice
from random import Random

from ._edits import Patch
from ._native import Problem
from ._records import Found, Score


class LocalSearch(ABC):
    """Walks from the empty patch to neighbours. Define `neighbour`, and call `run`."""

    batch = 1
    """Neighbours to draw at once, so that they are tested side by side.

    Those after the first that is accepted are dropped, and cost no evaluation.
    """

    def __init__(self, problem: Problem, seed: int = 0) -> None:
        self.problem = problem
        self.random = Random(seed)

    @abstractmethod
    def neighbour(self, current: Patch) -> Patch | None:
        """The next patch to try from `current`, or None if there is none left."""

    def accepts(self, candidate: Score, current: Score) -> bool:
        """Whether to move to `candidate`. Overriding this gives up early rejection."""
        return candidate.fitness < current.fitness

    def stops(self, best: Score) -> bool:
        """Whether to end before the budget does: by default, at a repair if there is no fitness."""
        return best.passes and not best.values

    def run(self, budget: int = 1000) -> Found:
        """Searches for at most `budget` evaluations."""
        if self.batch < 1:
            raise ValueError(f"batch is {self.batch}, but must be at least 1")
        current = best = self.problem.original
        steps: list[Score] = []
        spent = 0
        while not self.stops(best):
            neighbours = self._draw(current.patch, min(self.batch, budget - spent))
            if not neighbours:
                return Found("exhausted" if spent < budget else "budget", spent, best, tuple(steps))
            accepted = self._first_accepted(neighbours, current)
            spent += accepted.evaluation if accepted else len(neighbours)
            if accepted:
                current = replace(accepted, evaluation=spent)
            if current.fitness < best.fitness:
                best = current
                steps.append(best)
        is_repair = LocalSearch.stops(self, best)
        return Found("repaired" if is_repair else "stopped", spent, best, tuple(steps))

    def _draw(self, patch: Patch, count: int) -> list[Patch]:
        return list(islice(iter(lambda: self.neighbour(patch), None), max(count, 0)))

    def _first_accepted(self, neighbours: list[Patch], current: Score) -> Score | None:
        if type(self).accepts is LocalSearch.accepts:
            return self.problem.first_better(neighbours, current)
        scores = self.problem.evaluate_all(neighbours)
        return next((score for score in scores if self.accepts(score, current)), None)
