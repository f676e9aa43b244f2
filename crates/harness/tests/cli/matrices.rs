//! What a matrix can ask for, and how its trials can end.

use crate::lab::{Lab, TESTS, assert_contains};

#[test]
fn a_dry_run_lists_the_trials_and_writes_nothing() {
    let lab = Lab::new();
    lab.matrix(&[
        "algorithms: [exhaustive, tabu]",
        "seeds: [4, 7]",
        "vary: {insert: [after]}",
    ]);
    let ids = [
        "tiny/easy/statement/exhaustive/insert=after/0",
        "tiny/easy/statement/tabu/insert=after/4",
        "tiny/easy/statement/tabu/insert=after/7",
    ];
    assert!(lab.printed("run m.yaml --dry-run").lines().eq(ids));
    let shard = lab.json("run m.yaml --dry-run --shard 0/2 --json");
    assert_eq!(shard, serde_json::json!([ids[0], ids[2]]));
    assert!(!lab.path("results").exists());
}

#[test]
fn an_axis_changes_its_setting_and_not_the_random_draws() {
    let lab = Lab::new();
    lab.matrix(&["operators: [delete]", "seeds: 3"]);
    lab.printed("run m.yaml --out fixed");
    lab.matrix(&["vary: {operators: [replace, delete]}", "seeds: 3"]);
    lab.printed("run m.yaml");
    let mut varied = lab.trials("results/m");
    for row in &mut varied {
        let operator = row.remove("operators").unwrap();
        assert!(row["patch"].is_empty() || row["patch"].starts_with(&operator));
    }
    assert_eq!(varied[3..], lab.trials("fixed"));
    let compared = lab.columns("results/m/comparisons.csv", "axis,a,b");
    assert_eq!(compared, ["operators,replace,delete"]);
    let shown = lab.printed("show results/m tiny/easy/statement/tabu/operators=delete/2");
    assert_contains(&shown, "\n-    size = width + height\n");
}

#[test]
fn a_space_smaller_than_the_budget_ends_exhausted() {
    let lab = Lab::new();
    let common = [
        "faults: [tiny/hard.yaml]",
        "operators: [delete]",
        "weights: uniform",
    ];
    for (budget, ending) in [(2, "budget,false,2,1"), (50, "exhausted,false,3,1")] {
        lab.matrix(&[&common[..], &[&format!("budget: {budget}")]].concat());
        lab.printed(&format!("run m.yaml --out {budget}"));
        let columns = "status,success,evaluations,best_fitness";
        assert_eq!(
            lab.columns(&format!("{budget}/trials.csv"), columns),
            [ending; 2]
        );
    }
}

#[test]
fn a_baseline_over_the_time_limit_is_not_searched_and_the_run_goes_on() {
    let lab = Lab::new();
    lab.fault(
        "slow",
        "line: 2, replace: '    size = __import__(\"time\").sleep(1.2 * (height == 3)) or 4'",
    );
    lab.matrix(&[
        "faults: [tiny/slow.yaml, tiny/easy.yaml]",
        "timeout: 1",
        "seeds: 1",
    ]);
    let messages = lab.messages("run m.yaml");
    assert_contains(&messages, "warning: tiny/slow: its selected tests take");
    let trials = lab.columns("results/m/trials.csv", "status,evaluations");
    assert_eq!(trials[0], "baseline_timeout,0");
    let summary = lab.columns("results/m/summary.csv", "searched,valid_rate");
    assert_eq!(summary[0], "0,");
    assert!(summary[1].starts_with("1,") && summary[1] != "1,");
    assert_contains(&lab.read("results/m/regraft.log"), "WARN tiny/slow");
}

#[test]
fn a_census_ignores_the_budget_runs_once_and_predicts_the_searches() {
    let lab = Lab::new();
    lab.matrix(&[
        "algorithms: [tabu, exhaustive]",
        "operators: [delete]",
        "weights: uniform",
        "budget: 2",
        "seeds: [5, 6]",
    ]);
    assert_contains(&lab.printed("run m.yaml"), "Chance %");
    let trials = lab.columns("results/m/trials.csv", "algorithm,seed,evaluations");
    assert_eq!(trials[2..], ["exhaustive,0,4"]);
    let edits = lab.columns("results/m/plausible_edits.csv", "probability,patch");
    assert_eq!(edits, ["0.25,delete shapes.py#2"]);
    let check = &lab.rows("results/m/tables/census_check.csv")[0];
    assert!((check["expected_successes"].parse::<f64>().unwrap() - 1.0).abs() < 1e-5);
    assert!(lab.rows("results/m/comparisons.csv").is_empty());
    assert_contains(&lab.printed("show results/m 3"), "1 of 4 single edits");
}

#[test]
fn a_run_of_censuses_alone_counts_edits_and_no_trials() {
    let lab = Lab::new();
    lab.matrix(&[
        "algorithms: [exhaustive]",
        "operators: [delete]",
        "weights: uniform",
    ]);
    let messages = lab.messages("run m.yaml");
    assert_contains(&messages, "Census edits: ");
    assert!(!messages.contains("Trials: "), "{messages}");
}

#[test]
fn results_inside_the_subject_are_no_part_of_it() {
    let lab = Lab::new();
    let unseen =
        "    def test_alone(self): self.assertFalse(__import__('glob').glob('results/*/*'))\n";
    lab.write("tiny/src/test_shapes.py", &format!("{TESTS}{unseen}"));
    lab.printed("run m.yaml --out outside");
    lab.printed("run m.yaml --out tiny/src/results/m");
    lab.matrix(&["seeds: 3"]);
    for out in ["tiny/src/results/m", "outside"] {
        let messages = lab.messages(&format!("run m.yaml --out {out}"));
        assert_contains(&messages, "Trials: 1/1");
        assert!(!messages.contains("test_alone"), "{messages}");
    }
    assert_eq!(lab.trials("tiny/src/results/m"), lab.trials("outside"));
}
