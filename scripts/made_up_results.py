#!/usr/bin/env python3
"""Write a results folder of made-up trials, to try the report at any size without a run.

scripts/made_up_results.py DIR [--faults 1000] [--seeds 5] [--vary]
"""

from __future__ import annotations

import argparse
import hashlib
import json
import math
import random
from pathlib import Path
from typing import Any, Dict, NamedTuple

Record = Dict[str, Any]

PROJECTS = "boltons humanize pyflakes semver tabulate cachetools mistletoe wcwidth".split()
BUDGET = 2000
MAX_TIME = 60.0


class Row(NamedTuple):
    name: str
    technique: str
    skill: float
    axes: dict[str, str]

    @property
    def is_search(self) -> bool:
        return self.technique in ("search", "python")

    @property
    def ignores_seed(self) -> bool:
        return self.technique == "patches"


def rows_of(vary: bool) -> list[Row]:
    """Six rows under a limit of time, or two algorithms with two axes under a budget."""
    if not vary:
        return [
            Row("best_first", "search", 1.6, {}),
            Row("tabu", "search", 0.2, {}),
            Row("annealing", "python", 0.1, {}),
            Row("their-tool", "command", -0.9, {}),
            Row("small-model", "model", 0.7, {}),
            Row("reported", "patches", -0.4, {}),
        ]
    return [
        Row(name, "search", skill + bonus - abs(math.log(top / 10)) / 2, axes)
        for name, skill in [("tabu", 0.6), ("nsga2", 0.0)]
        for top in [1, 10, 100]
        for insert, bonus in [("before", 0.0), ("both", 0.5)]
        for axes in [{"top": str(top), "insert": insert}]
    ]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def make_fault(rng: random.Random, number: int, count: int) -> Record:
    project = PROJECTS[int((number / count) ** 1.4 * min(len(PROJECTS), 1 + count // 4))]
    rank = 1 + int(rng.expovariate(0.15))
    return {
        "id": f"{project}/fault-{number + 1:03}",
        "label": None,
        "interpreter": "CPython 3.11.7",
        "fingerprint": digest(number),
        "excluded": {"tests/test_clock.py::test_now": "flaky"} if project == "humanize" else {},
        "project": project,
        "has_fix": True,
        "has_held_out": project != "semver",
        "localisation": {
            "lines": [[f"{project}/core.py", 10 + number]],
            "executable": 900,
            "ranks": [{"formula": "ochiai", "min": rank, "max": rank + rng.randrange(4)}],
        },
    }


def make_cell(fault: Record, row: Row, timed: bool) -> Record:
    level = "statement" if row.is_search else "any"
    return {
        "key": {"fault": fault["id"], "level": level, "algorithm": row.name, "axes": row.axes},
        "settings": {"formula": "ochiai", "sample": "10", **row.axes},
        "budget": 0 if timed else BUDGET,
        "total_points": 1707,
        "suspicious_points": 12,
        "passing_tests": 40,
        "failing_tests": 1,
        "technique": row.technique,
        "ignores_seed": row.ignores_seed,
        "max_time": MAX_TIME if timed and not row.ignores_seed else None,
    }


def make_repair(rng: random.Random, fault: Record) -> Record:
    kind = min(int(rng.expovariate(0.7)), 4)
    (path, line), *_ = fault["localisation"]["lines"]
    kept = "".join(f"     total += items[{it}].price\n" for it in range(3))
    change = f"-    if count < limit:\n+    if count <= limit + {kind}:\n"
    return {
        "patch": f"replace {path}#{line} with {path}#{line + kind + 1}",
        "diff": f"--- a/{path}\n+++ b/{path}\n@@ -{line},7 +{line},7 @@\n{kept}{change}{kept}",
        "identity": digest(fault["id"], kind),
        "class": "same_tree" if kind == 0 else "whole_suite",
        "held_out": kind < 2 if fault["has_held_out"] else None,
    }


def make_sample(rng: random.Random, evaluations: int) -> list[Record]:
    fates = rng.choices(["failed_tests", "import_error", "timeout"], [16, 3, 1], k=10)
    return [
        {
            "evaluation": 1 + rng.randrange(evaluations),
            "compiled": True,
            "fate": fate,
            "seconds": 2.0 if fate == "timeout" else rng.uniform(0.1, 0.3),
            "decided_by": "early_stop",
            "contradicted": False,
        }
        for fate in fates[:evaluations]
    ]


def make_trial(
    rng: random.Random, fault: Record, cell: Record, row: Row, seed: int, effort: float
) -> Record:
    """`effort` is the mean share of its limit that a success takes."""
    spent = rng.expovariate(1 / effort)
    repair = make_repair(rng, fault) if spent < 1 else None
    spent = min(spent, 1)
    evaluations = 1 + int(spent * (BUDGET - 1 if row.is_search else 14))
    if repair:
        status = "repaired"
    elif row.is_search:
        status = "time" if cell["max_time"] else "budget"
    else:
        status = rng.choice(["no_patch", "rejected", "rejected"])
    trial = {
        "cell": cell["key"],
        "seed": seed,
        "status": status,
        "evaluations": evaluations,
        "compiled": evaluations,
        "best_fitness": 0 if repair else 1,
        "patch": repair["patch"] if repair else "",
        "diff": repair["diff"] if repair else "",
        "wall_s": spent * 20,
        "history": [],
        "engine": "fast",
        "decided_by": {"early_stop": evaluations},
        "overturned": 0,
        "sample": make_sample(rng, evaluations) if row.is_search else [],
        "repair": repair,
        "cpu_s": cell["max_time"] and 0.2 + spent * (MAX_TIME - 0.2),
        "note": "its patch fails the tests" if status == "rejected" else "",
    }
    if row.technique == "model":
        trial["tokens"] = {"requests": evaluations, "prompt": 410 * evaluations, "completion": 900}
    if row.name == "nsga2" and seed < 2 and row.axes == {"top": "10", "insert": "both"}:
        members = [
            {"values": [3 - it, it + rng.randrange(it + 1)], "patch": "edit" * it, "diff": ""}
            for it in range(3)
        ]
        front = {"objectives": ["tests", "edits"], "members": members}
        trial["findings"] = {"changes": [], "ablation": [], "front": front}
    return trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--vary", action="store_true")
    args = parser.parse_args()

    rng, rows = random.Random(0), rows_of(args.vary)
    faults = [make_fault(rng, number, args.faults) for number in range(args.faults)]
    cells, trials = [], []
    for fault in faults:
        hardness = rng.gauss(0.8, 3)
        for row in rows:
            cells.append(make_cell(fault, row, timed=not args.vary))
            effort = math.exp(hardness - 1.5 * row.skill + rng.gauss(0, 1.3))
            seeds = range(1 if row.ignores_seed else args.seeds)
            trials += [make_trial(rng, fault, cells[-1], row, seed, effort) for seed in seeds]
    plan = {
        "name": "made-up",
        "axes": list(rows[0].axes),
        "faults": faults,
        "cells": cells,
        "seeds": list(range(args.seeds)),
        "published": [],
        "provenance": {"Data": "made up"},
    }
    ledger: Record = {"plan": plan, "shard": None, "dropped_faults": [], "dropped_cells": []}
    store = args.dir / "store"
    store.mkdir(parents=True)
    (store / "format").write_text("1\n")
    (store / "plan.json").write_text(json.dumps(ledger))
    (store / "trials.jsonl").write_text("".join(json.dumps(it) + "\n" for it in trials))


if __name__ == "__main__":
    main()
