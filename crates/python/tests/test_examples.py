import csv
import json
import os
import re
import runpy
import subprocess
import sys

from regraft import Problem


def printed(repository, *args):
    command = [sys.executable, "-B", *args]
    return subprocess.check_output(command, cwd=repository, text=True)


def test_tabu_search_makes_a_repair_of_two_edits(repository):
    text = printed(repository, "examples/tabu_search.py", "faults/demo/fault-06.yaml")
    assert text.startswith("repaired after") and "--- a/billing.py" in text


def test_deap_finds_a_true_front(repository):
    subject = repository / "faults/demo/subject.yaml"
    _, *lines = printed(repository, "examples/deap_nsga2.py", subject).splitlines()
    rows = [line.split("\t") for line in lines]
    front = sorted((int(failing), int(size)) for failing, size, _ in rows)
    assert len(front) > 1 and all(a[0] < b[0] and a[1] > b[1] for a, b in zip(front, front[1:]))
    with Problem(subject, fitness=["size"], engine="plain") as problem:
        scores = problem.evaluate_all(problem.program.parse(patch) for *_, patch in rows)
    assert sorted(score.fitness for score in scores) == front


def test_the_manuals_code_runs(repository):
    page = (repository / "docs/reference/python.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert "+++ b/billing.py" in printed(repository, "-c", "\n".join(blocks))


def test_a_row_has_the_same_api_packages_and_search_as_the_package(repository, subject, tmp_path):
    example = (repository / "examples/tabu_search.py").read_text()
    names = [name for name in dir(Problem) if not name.startswith("_") and name != "close"]
    checks = f"import deap\nassert all(hasattr(Problem, name) for name in {names})\n"
    (tmp_path / "mine.py").write_text(example + checks)
    row = {"name": "mine", "python": "mine.py:TabuSearch"}
    matrix = {"faults": str(subject), "levels": "statement", "seeds": [3], "algorithms": [row]}
    (tmp_path / "m.yaml").write_text(json.dumps(matrix))
    command = [sys.executable, "-m", "regraft", "run", "m.yaml"]
    subprocess.run(command, cwd=tmp_path, check=True, env={**os.environ, "PATH": os.defpath})
    [trial] = csv.DictReader((tmp_path / "results/m/trials.csv").read_text().splitlines())
    with Problem(subject) as problem:
        found = runpy.run_path(str(tmp_path / "mine.py"))["TabuSearch"](problem, 3).run()
    assert (trial["status"], int(trial["evaluations"])) == ("repaired", found.evaluations)
