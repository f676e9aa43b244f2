from math import inf

import pytest

import regraft
from regraft import Delete, Error, Fitness, Problem, Results

REPAIR = [Delete(4)]


def read_tap(run):
    *tests, plan = run.text.splitlines() or [""]
    if plan != "1..3":
        return None
    passed = {line.partition(" - ")[2]: line.startswith("ok") for line in tests if " - " in line}
    return Results(passed, {"bytes": len(run.output)})


def test_a_parser_can_be_tried_alone():
    assert read_tap(regraft.TestRun(b"ok - a\n1..3\n")) == Results({"a": True}, {"bytes": 12})


def test_a_parser_names_tests_and_gives_values(tap):
    with Problem(tap, parser=read_tap, fitness=["exact:bytes"]) as problem:
        assert problem.failing_tests == ["too high"]
        assert problem.evaluate(REPAIR).fitness == (0, problem.original.values[0] - len("not "))
        assert problem.evaluate([Delete(7)]).fitness == (inf, inf)


def test_a_parser_may_only_count(tap):
    with Problem(tap, parser=lambda run: Results(run.text.count("not ok"))) as problem:
        assert [it.failing for it in problem.evaluate_all([REPAIR, [Delete(6)]])] == [0, 3]


def test_an_operator_alone_makes_the_edits(tap):
    def delete_a_test(program, target, random):
        tests = [point.index for point in program.points if b"&&" in point.source]
        return [Delete(random.choice(tests))]

    with Problem(tap, parser=read_tap, operators=[delete_a_test]) as problem:
        found = problem.search(budget=3)
        assert (found.end, list(found.best.patch)) == ("repaired", REPAIR)


def test_a_fitness_is_lowered_and_the_gain_assessed(tap):
    comments = Fitness("comments", lambda it: it.files["clamp.sh"].count(b"#"), basis="text")
    output = Fitness("output", lambda it: len(it.outcome.output))
    with Problem(tap, operators=["delete"], fitness=[comments, output]) as problem:
        found = problem.search("nsga2", budget=30)
        assert found.front and found.best.values[0] == 0
        assessed = problem.assess(found.best.patch)
        assert assessed.is_gain and Delete(0) in assessed.patch
        assert (assessed.changes[0].before, assessed.changes[0].after) == (1, 0)


class Breakable:
    def __init__(self, function):
        self.function, self.is_broken = function, False

    def __call__(self, *args):
        if self.is_broken:
            raise ZeroDivisionError("mine")
        return self.function(*args)


@pytest.mark.parametrize("broken", range(3))
def test_an_exception_in_a_callback_ends_only_its_call(tap, broken):
    functions = [read_tap, lambda *_: REPAIR, lambda candidate: len(candidate.patch)]
    parser, operator, measure = callbacks = [Breakable(it) for it in functions]
    fitness = [Fitness("edits", measure, "text")]
    with Problem(tap, parser=parser, operators=[operator], fitness=fitness) as problem:
        callbacks[broken].is_broken = True
        with pytest.raises(ZeroDivisionError, match="mine") as raised:
            problem.search(budget=1)
        assert raised.traceback[-1].name == "__call__"
        callbacks[broken].is_broken = False
        assert problem.search(budget=1).best.fitness == (0, 1)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"parser": lambda run: 0}, TypeError, "regraft.Results"),
        ({"parser": lambda run: Results(False)}, TypeError, "not a bool"),
        ({"parser": lambda run: None}, Error, "finds no result"),
        ({"parser": "tap"}, TypeError, "not callable"),
        ({"parser": read_tap, "operators": [lambda *_: [Delete(99)]]}, Error, "names no point"),
        ({"fitness": [len]}, TypeError, "regraft.Fitness"),
        ({}, Error, "no test fails"),
    ],
)
def test_a_bad_callback_is_refused(tap, options, error, cause):
    with pytest.raises(error, match=cause):
        Problem(tap, **options).draw()
