from concurrent.futures import ThreadPoolExecutor
from math import inf
from random import Random

import pytest

from regraft import Delete, Error, LocalSearch, Patch, Problem, Replace, Rewrite

REPAIR = Patch([Delete(2)])
WORSE = Patch([Delete(3)])
HARMLESS = Patch([Delete(1)])
INVALID = Patch([Rewrite(1, "before", b"break")])


def test_the_fault_is_measured_and_localised(problem):
    assert problem.failing_tests == ["test_shapes.Test.test_oblong"]
    assert problem.passing_tests == ["test_shapes.Test.test_square"]
    assert problem.excluded_tests == {}
    assert ("shapes.py", 3) in problem.coverage()["test_shapes.Test.test_oblong"]
    scores = {suspect.line: suspect.score for suspect in problem.localise("jaccard")}
    assert scores[3] == 0.5 and 8 not in scores


def test_scores_are_exact_and_in_order(problem):
    patches = [WORSE, REPAIR, INVALID, HARMLESS]
    scores = problem.evaluate_all(iter(patches))
    assert [(it.evaluation, it.patch) for it in scores] == list(enumerate(patches, 1))
    assert [it.failing for it in scores] == [2, 0, inf, 1]
    assert [it.failing for it in problem.evaluate_all(patches, max_failing=1)] == [inf, 0, inf, 1]
    assert problem.evaluate(list(REPAIR)).passes and not problem.original.passes


def test_threads_share_a_problem(problem):
    with ThreadPoolExecutor() as threads:
        scores = threads.map(problem.evaluate, [WORSE, REPAIR, INVALID, HARMLESS])
    assert [it.failing for it in scores] == [2, 0, inf, 1]


def test_the_first_better_patch_is_found(problem):
    better = problem.first_better([WORSE, HARMLESS, REPAIR, INVALID], problem.original)
    assert (better.patch, better.evaluation) == (REPAIR, 3)
    assert problem.first_better([REPAIR], better) is None
    assert problem.first_better([INVALID, WORSE], problem.evaluate(INVALID)).patch == WORSE


def test_a_run_says_what_went_wrong(problem):
    failed = [test for test in problem.run([]).tests if test.status == "failed"]
    assert [test.error for test in failed] == ["AssertionError: 5 != 6"]
    outcome = problem.run(INVALID)
    assert (outcome.passed, outcome.ending) == (False, "syntax_error")
    assert "break" in outcome.message


def test_a_repair_is_minimised_and_ablated(problem):
    padded = REPAIR + [Replace(5, 3)]
    assert problem.minimise(padded) == REPAIR
    assert [(it.edit, it.failing) for it in problem.ablate(padded)] == list(zip(padded, [1, 0]))
    with pytest.raises(Error, match="does not pass"):
        problem.minimise(WORSE + HARMLESS)


@pytest.mark.parametrize("algorithm", ["tabu", "first_improvement", "genetic"])
def test_a_built_in_search_repairs_and_repeats(problem, algorithm):
    found = problem.search(algorithm, seed=1, budget=200)
    assert (found.end, found.best.evaluation) == ("repaired", found.evaluations)
    assert problem.run(found.best.patch).passed
    assert problem.search(algorithm, seed=1, budget=200) == found


def test_weights_decide_the_targets(tap):
    with Problem(tap, fitness=["size"]) as problem:
        count, random = len(problem.program.points), Random(0)
        problem.weights = [3 * (point == 4) for point in range(count)]
        assert problem.weights[4] == 1
        assert {problem.draw(random)[0].target for _ in range(20)} == {4}
        for weights, cause in [([1], "one for each"), ([0] * count, "positive weight")]:
            with pytest.raises(Error, match=cause):
                problem.weights = weights
    with pytest.raises(Error, match="closed"):
        problem.draw()


def test_a_folder_is_searched_at_expression_level(subject):
    folder = subject.parent / "src"
    with Problem(folder, level="expression", targets=["shapes.py"], jobs=1) as problem:
        problem.weights = [point.first_line == 3 for point in problem.program.points]
        found = problem.search(budget=300)
        assert found.end == "repaired" and isinstance(found.best.patch[-1], Rewrite)
        assert problem.run(found.best.patch).passed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"formulae": "dstar"}, "did you mean `formula`"),
        ({"timeout": -1}, "seconds above 0"),
        ({"test_timeout": None}, "would never end"),
        ({"level": "word"}, "statement"),
        ({"operators": []}, "operator"),
        ({"fitness": ["speed"]}, "no fitness"),
        ({"engine": "slow"}, "fast or plain"),
        ({"python": "no-such-python"}, "no-such-python"),
    ],
)
def test_a_bad_option_is_refused(subject, options, cause):
    with pytest.raises(Error, match=cause):
        Problem(subject, **options)


class Scripted(LocalSearch):
    def __init__(self, problem, *patches):
        super().__init__(problem)
        self.patches, self.visited = iter(patches), []

    def neighbour(self, current):
        self.visited.append(current)
        return next(self.patches, None)


@pytest.mark.parametrize("batch", [1, 2, 10])
def test_a_local_search_counts_the_same_in_any_batch(problem, batch):
    def run(budget, *patches):
        search = Scripted(problem, *patches)
        search.batch = batch
        found = search.run(budget)
        return found.end, found.evaluations, found.best.evaluation

    assert run(9, WORSE, INVALID, REPAIR, HARMLESS) == ("repaired", 3, 3)
    assert run(2, WORSE, INVALID, REPAIR) == ("budget", 2, 0)
    assert run(9, WORSE) == ("exhausted", 1, 0)


def test_a_local_search_may_accept_worse_patches(problem):
    class Walk(Scripted):
        def accepts(self, candidate, current):
            return candidate.failing < inf

    walk = Walk(problem, WORSE, INVALID)
    assert walk.run().best == problem.original
    assert walk.visited == [Patch(), WORSE, WORSE]
