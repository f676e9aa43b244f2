"""Trades failing tests against code size, with DEAP's NSGA-II.

pip install deap
python examples/deap_nsga2.py faults/demo/subject.yaml
"""

from __future__ import annotations

import random
import sys
from typing import Any

from deap import algorithms, base, creator, tools  # type: ignore

from regraft import Edit, Problem

POPULATION = 12
GENERATIONS = 4
# DEAP's crowding distance cannot subtract infinities.
INVALID = 1e9

creator.create("Costs", base.Fitness, weights=(-1.0, -1.0))
creator.create("Individual", list, fitness=creator.Costs)


def crossover(one: list[Edit], other: list[Edit]) -> tuple[list[Edit], list[Edit]]:
    cut, other_cut = random.randint(0, len(one)), random.randint(0, len(other))
    one[cut:], other[other_cut:] = other[other_cut:], one[cut:]
    return one, other


def pareto_front(problem: Problem) -> Any:
    def mutate(edits: list[Edit]) -> tuple[list[Edit]]:
        if edits and random.random() < 0.3:
            del edits[random.randrange(len(edits))]
        else:
            edits.extend(problem.draw())
        return (edits,)

    def costs(generation: list[list[Edit]]) -> list[list[float]]:
        scores = problem.evaluate_all(generation)
        return [[min(cost, INVALID) for cost in score.fitness] for score in scores]

    toolbox = base.Toolbox()
    toolbox.register("mate", crossover)
    toolbox.register("mutate", mutate)
    toolbox.register("select", tools.selNSGA2)
    # DEAP maps `evaluate` over a generation; handing it over whole uses every processor.
    toolbox.register("evaluate", costs)
    toolbox.register("map", lambda evaluate, generation: evaluate(generation))

    population = [creator.Individual(problem.draw()) for _ in range(POPULATION)]
    front = tools.ParetoFront(similar=lambda one, other: one.fitness == other.fitness)
    algorithms.eaMuPlusLambda(
        population,
        toolbox,
        mu=POPULATION,
        lambda_=POPULATION,
        cxpb=0.4,
        mutpb=0.6,
        ngen=GENERATIONS,
        halloffame=front,
        verbose=False,
    )
    return front


if __name__ == "__main__":
    random.seed(0)
    with Problem(sys.argv[1], operators=["delete"], fitness=["size"]) as problem:
        print("failing\tsize\tpatch")
        for edits in pareto_front(problem):
            failing, size = edits.fitness.values
            print(f"{failing:.0f}\t{size:.0f}\t{problem.program.describe(edits)}")
