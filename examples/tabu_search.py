"""Algorithm 1 of the PyGGI paper: python examples/tabu_search.py faults/demo/fault-06.yaml"""

from __future__ import annotations

import sys

from regraft import LocalSearch, Patch, Problem


class TabuSearch(LocalSearch):
    def __init__(self, problem: Problem, seed: int = 0) -> None:
        super().__init__(problem, seed)
        self.tabu: set[Patch] = set()

    def neighbour(self, current: Patch) -> Patch | None:
        for _ in range(10_000):  # The paper loops for ever once every neighbour is tabu.
            if current and self.random.random() < 0.5:
                patch = current.without(self.random.randrange(len(current)))
            else:
                patch = current + self.problem.draw(self.random)
            if patch not in self.tabu:
                self.tabu.add(patch)
                return patch
        return None


if __name__ == "__main__":
    with Problem(sys.argv[1], operators=["delete", "replace", "insert"]) as problem:
        found = TabuSearch(problem).run(budget=2000)
        print(f"{found.end} after {found.evaluations} evaluations")
        print(problem.program.diff(found.best.patch), end="")
