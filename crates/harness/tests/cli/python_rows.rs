//! Python classes and operators as rows, and trials that are charged for their time.

use serde_json::Value;

use crate::lab::{Lab, assert_contains};

const MINE: &str = r#"
import regraft
from helper import PRODUCT

class Curious:
    text = "0"

    def __init__(self, problem, seed):
        self.problem = problem

    def run(self, budget):
        problem, program = self.problem, self.problem.program
        assert (budget, program.level, problem.original.failing) == (12, "statement", 1)
        [failing] = problem.failing_tests
        assert ("shapes.py", 2) in problem.coverage()[failing] and 2 in [it.line for it in problem.localise("dstar")]
        problem.weights = [point.first_line == 2 for point in program.points]
        assert {edit.target for _ in range(9) for edit in problem.draw()} == {1}
        broken = [regraft.Splice(1, 0, (0, 3), b"\xff")]
        assert program.apply(broken)["shapes.py"].startswith(b"\xff area")
        assert list(program.parse(program.describe([regraft.Insert(1, 2)]))) == [regraft.Insert(1, 2)]
        scores = problem.evaluate_all([broken, [regraft.Delete(2)]])
        assert [score.failing for score in scores] == [float("inf"), 2]
        assert "6" in problem.run([]).tests[0].error
        try:
            problem.evaluate([regraft.Delete(99)])
        except regraft.Error as error:
            print(error)
        patch = [regraft.Rewrite(1, (7, 21), str(self.text).encode())]
        assert program.apply(program.parse_diff(program.diff(patch))) == program.apply(patch)
        problem.first_better([patch], problem.original)

class Endless(regraft.LocalSearch):
    def neighbour(self, current):
        while True: pass

class Broken(regraft.LocalSearch):
    def neighbour(self, current):
        return 1 / 0

def multiply(program, target, random):
    source = program.points[target].source
    at = source.find(b"+")
    return [regraft.Rewrite(target, (at, at + 1), PRODUCT)] if at >= 0 else []

def stray(program, target, random):
    return [regraft.Delete(99)]
"#;

fn lab(rows: &str) -> Lab {
    let lab = Lab::new();
    lab.write("mine.py", MINE);
    lab.write("helper.py", "PRODUCT = b'*'\n");
    lab.matrix(&["faults: [tiny/hard.yaml]", "seeds: 1", "sample: 0", rows]);
    lab
}

#[test]
fn classes_and_operators_are_rows_and_their_source_is_part_of_the_plan() {
    let lab = lab("algorithms:
  - {name: right, python: mine.py:Curious, parameters: {text: width * height}}
  - {name: wrong, python: mine.py:Curious}
  - {name: endless, python: mine.py:Endless, max_time: 0.5}
  - {name: own, algorithm: random, operators: [delete, {name: multiply, python: mine.py:multiply}]}");
    lab.printed("run m.yaml");
    let found = lab.columns("results/m/trials.csv", "algorithm,status,evaluations");
    assert_eq!(
        found[..3],
        ["right,repaired,4", "wrong,exhausted,4", "endless,time,0"]
    );
    assert!(found[3].starts_with("own,repaired,"), "{found:?}");
    let log = lab.read("results/m/logs/tiny_hard_statement_right_0.log");
    assert_contains(&log, "there is no point 99");
    lab.write("helper.py", "PRODUCT = b'**'\n");
    lab.assert_refused("run m.yaml", "`technique` was ");
}

#[test]
fn an_exception_ends_the_run_with_the_users_own_traceback() {
    let (_, message) =
        lab("algorithms: [{name: a, python: mine.py:Broken}]").exits("run m.yaml", 2);
    for part in [
        "mine.py:Broken raised an exception",
        "return 1 / 0",
        "ZeroDivisionError",
    ] {
        assert_contains(&message, part);
    }
    lab("operators: [{python: mine.py:stray}]")
        .assert_refused("run m.yaml", "there is no point 99");
}

#[test]
fn a_charged_trial_ends_with_its_time_and_gains_nothing_from_another() {
    let lab = lab("algorithms:
  - {name: first, algorithm: random, weights: known}
  - {name: again, algorithm: random, weights: known}
  - {algorithm: genetic, population: 4, budget: off, max_time: 0.7}");
    lab.write("m.yaml", &(lab.read("m.yaml") + "\nlog: true"));
    lab.printed("run m.yaml");
    let stored = lab.stored_trials("results/m");
    let trial = |name: &str| {
        stored
            .iter()
            .find(|it| it["cell"]["algorithm"] == name)
            .unwrap()
    };
    let column = |name, field| {
        Vec::from_iter(
            trial(name)["log"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it: &Value| it[field].clone()),
        )
    };

    // With a shared cache, each verdict would have been worked out for only one of the two.
    let edits = column("first", "edit");
    assert_eq!(column("again", "edit"), edits);
    assert_eq!(trial("first")["evaluations"], edits.len());
    let cached = |name| trial(name)["decided_by"]["cache"].as_u64().unwrap_or(0);
    assert!(cached("first") + cached("again") < edits.len() as u64);
    let is_at_the_fault = |edit: &Value| edit.as_str().unwrap().contains("shapes.py#1");
    assert!(column("first", "edit").iter().all(is_at_the_fault));

    assert_eq!(trial("genetic")["status"], "time");
    assert!(trial("genetic")["cpu_s"].as_f64().unwrap() >= 0.7);
    let log = trial("genetic")["log"].as_array().into_iter().flatten();
    let times = Vec::from_iter(log.map(|it| it["cpu_s"].as_f64().unwrap()));
    assert!(
        times.is_sorted() && times.iter().all(|&it| it > 0.0 && it <= 0.7),
        "{times:?}"
    );
}
