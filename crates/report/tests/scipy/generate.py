"""Print the reference values in values.json. Needs SciPy and statsmodels.

python generate.py > values.json
"""

import json
import math
import random
import sys

import numpy as np
import scipy
from scipy import stats
from scipy.stats.contingency import odds_ratio
from statsmodels.stats import multitest  # type: ignore[import-untyped]

Case = dict[str, object]


def number(value: float) -> float | None:
    """JSON has no infinity, so null stands for it."""
    return None if math.isinf(value) else float(value)


def wilson(successes: int, runs: int) -> Case:
    low, high = stats.binomtest(successes, runs).proportion_ci(method="wilson")
    return {"test": "wilson", "a": [successes, runs], "expected": [low, high]}


def fisher(a: int, a_runs: int, b: int, b_runs: int) -> Case:
    table = np.array([[a, a_runs - a], [b, b_runs - b]])
    expected: list[float | None] = [float(stats.fisher_exact(table).pvalue)]
    odds = odds_ratio(table)
    if not math.isnan(odds.statistic):
        expected += map(number, [odds.statistic, *odds.confidence_interval()])
    return {"test": "fisher", "a": [a, a_runs], "b": [b, b_runs], "expected": expected}


def binomial(successes: int, runs: int, chance: float) -> Case:
    expected = [stats.binomtest(successes, runs, chance).pvalue]
    return {"test": "binomial", "a": [successes, runs], "b": [chance], "expected": expected}


def mann_whitney(a: list[float], b: list[float]) -> Case:
    result = stats.mannwhitneyu(a, b)
    wins = sum((x > y) + (x == y) / 2 for x in a for y in b)
    return {
        "test": "mann_whitney",
        "a": list(map(number, a)),
        "b": list(map(number, b)),
        "expected": [result.statistic, wins / len(a) / len(b), result.pvalue],
    }


def wilcoxon(differences: list[float]) -> Case:
    result = stats.wilcoxon(differences)
    expected = [result.statistic, result.pvalue]
    return {"test": "wilcoxon", "a": differences, "expected": expected}


def quartiles(values: list[float]) -> Case:
    expected = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
    return {"test": "quartiles", "a": values, "expected": expected}


def holm(raw: list[float]) -> Case:
    expected = multitest.multipletests(raw, method="holm")[1].tolist()
    return {"test": "holm", "a": raw, "expected": expected}


def main() -> None:
    rng = random.Random(0)

    def distinct(count: int, low: int = 1) -> list[float]:
        return [float(value) for value in rng.sample(range(low, low + 9000), count)]

    def tied(count: int, low: int = 1) -> list[float]:
        return [float(rng.randint(low, low + 7)) for _ in range(count)]

    never = [math.inf]
    shares = [(0, 1), (1, 1), (0, 20), (1, 20), (9, 20), (20, 20), (81, 263)]
    tables = [
        (2, 20, 9, 20),
        (0, 20, 5, 20),
        (20, 20, 19, 20),
        (20, 20, 0, 20),
        (0, 20, 0, 20),
        (20, 20, 20, 20),
        (7, 20, 7, 20),
        (1, 1, 0, 1),
        (3, 4, 1, 4),
        (3, 7, 15, 31),
        (480, 1000, 530, 1000),
    ]
    sizes = [(1, 1), (3, 4), (8, 8), (40, 5), (9, 9), (20, 20)]
    cases = [
        *(wilson(*share) for share in shares),
        *(fisher(*table) for table in tables),
        *(mann_whitney(distinct(m), distinct(n, 3000)) for m, n in sizes),
        *(mann_whitney(tied(m), tied(n, 3)) for m, n in sizes),
        mann_whitney(distinct(2) + never * 18, distinct(9) + never * 11),
        mann_whitney(never * 20, distinct(5) + never * 15),
        mann_whitney(distinct(2) + never, distinct(3)),
        *(wilcoxon(distinct(count, -3000)) for count in (1, 5, 10, 50, 51)),
        *(wilcoxon(tied(count, -3)) for count in (6, 10, 13, 100)),
        *(quartiles(distinct(count)) for count in (1, 2, 5, 20)),
        holm([0.3]),
        holm([0.04, 0.01, 0.03, 0.005, 0.9]),
        holm([0.02, 0.02, 0.7, 0.6]),
        *(binomial(*share, chance) for share in shares for chance in (0.0, 0.31, 0.5, 1.0)),
    ]
    rows = ",\n".join(map(json.dumps, cases))
    sys.stdout.write(f'{{"scipy": "{scipy.__version__}", "cases": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    main()
