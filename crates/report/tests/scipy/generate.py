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
from statsmodels.stats.contingency_tables import mcnemar  # type: ignore[import-untyped]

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


def friedman(blocks: list[list[float]]) -> Case:
    result = stats.friedmanchisquare(*np.transpose(blocks))
    ranks = stats.rankdata(blocks, axis=1).mean(axis=0).tolist()
    expected = [result.statistic, result.pvalue, *ranks]
    return {"test": "friedman", "a": sum(blocks, []), "b": [len(ranks)], "expected": expected}


def permutation(differences: list[float]) -> Case:
    result = stats.permutation_test(
        (differences,), np.sum, permutation_type="samples", n_resamples=np.inf
    )
    return {"test": "permutation", "a": differences, "expected": [result.pvalue]}


def paired_runs(both: int, only_a: int, only_b: int, neither: int) -> Case:
    """One run a fault: McNemar's exact test, and Wald's interval with 0.5 added to each cell."""
    table = np.array([[both, only_a], [only_b, neither]])
    shares, count = (table + 0.5) / (table.sum() + 2), table.sum() + 2
    centre = shares[0, 1] - shares[1, 0]
    error = math.sqrt((shares[0, 1] + shares[1, 0] - centre**2) / count)
    expected = [mcnemar(table).pvalue, *stats.norm.interval(0.95, centre, error)]
    return {"test": "paired_runs", "a": table.ravel().tolist(), "expected": expected}


def bootstrap(successes: list[int], runs: int) -> Case:
    """The variance of the mean rate, when faults are drawn and then their runs."""
    rng = np.random.default_rng(0)

    def mean_rate(rates: np.ndarray, axis: int) -> np.ndarray:
        return np.asarray(rng.binomial(runs, rates).mean(axis=axis) / runs)

    rates = np.array(successes) / runs
    result = stats.bootstrap((rates,), mean_rate, n_resamples=50_000, method="basic", rng=rng)
    return {"test": "bootstrap", "a": successes, "b": [runs], "expected": [result.standard_error]}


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
        *(friedman([distinct(k) for _ in range(n)]) for n, k in [(2, 3), (12, 6)]),
        *(friedman([tied(k) for _ in range(n)]) for n, k in [(5, 3), (40, 8)]),
        *(permutation([it / 8 for it in tied(count, -3)]) for count in (2, 6, 14)),
        permutation([1 / 3, 2 / 3, -0.2, 0.35, 0.05, 1.0, 0.0, 0.15]),
        *(paired_runs(*it) for it in [(3, 0, 0, 7), (10, 9, 2, 20), (200, 130, 95, 575)]),
        *(bootstrap([rng.randint(0, m) for _ in range(n)], m) for n, m in [(30, 1), (8, 5)]),
    ]
    rows = ",\n".join(map(json.dumps, cases))
    sys.stdout.write(f'{{"scipy": "{scipy.__version__}", "cases": [\n{rows}\n]}}\n')


if __name__ == "__main__":
    main()
