import re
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
