//! Which trials a matrix has, and what keys their random streams.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_contains};

const SEEDS: &str = "seeds: 4";

fn draws(lab: &Lab, dir: &str) -> Vec<String> {
    lab.columns(&format!("{dir}/trials.csv"), "seed,evaluations,patch")
}

/// Leaves the plan as the first release would have stored it, and its first `trials`.
fn as_released(lab: &Lab, dir: &str, trials: usize, change: impl Fn(&mut Value)) {
    let file = format!("{dir}/store/plan.json");
    let mut ledger: Value = serde_json::from_str(&lab.read(&file)).unwrap();
    ledger
        .as_object_mut()
        .unwrap()
        .remove("identities")
        .unwrap();
    change(&mut ledger["plan"]);
    lab.write(&file, &ledger.to_string());
    let kept = lab.stored(dir)[..trials].concat();
    lab.write(&format!("{dir}/store/trials.jsonl"), &kept);
}

#[test]
fn renaming_a_folder_changes_no_trial() {
    let lab = Lab::new();
    lab.matrix(&[SEEDS]);
    lab.printed("run m.yaml --out first");
    let first = draws(&lab, "first");
    fs_err::rename(lab.path("tiny"), lab.path("moved")).unwrap();
    lab.matrix(&[SEEDS, "faults: [moved/easy.yaml]"]);
    lab.printed("run m.yaml --out second");
    assert_eq!(draws(&lab, "second"), first);

    let resumed = lab.messages("run m.yaml --out first");
    assert_contains(&resumed, "4 trials are stored already");
    assert_eq!(lab.trials("first"), lab.trials("second"));
}

#[test]
fn a_released_plan_draws_as_a_fault_with_its_name_for_an_id() {
    let lab = Lab::new();
    lab.matrix(&[SEEDS]);
    lab.printed("run m.yaml --out old");
    let by_content = draws(&lab, "old");
    as_released(&lab, "old", 0, |_| ());
    lab.printed("run m.yaml --out old");
    assert_ne!(draws(&lab, "old"), by_content);

    let fault = format!("id: tiny/easy\n{}", lab.read("tiny/easy.yaml"));
    lab.write("tiny/other.yaml", &fault);
    lab.matrix(&[SEEDS, "faults: [tiny/other.yaml]"]);
    lab.printed("run m.yaml --out new");
    assert_eq!(lab.trials("new"), lab.trials("old"));
}

#[test]
fn a_row_runs_once_for_an_axis_that_it_ignores_and_is_compared_with_each_value() {
    let lab = Lab::new();
    let matrix = |vary| lab.matrix(&["seeds: 1", "algorithms: [random, genetic]", vary]);
    matrix("vary: {population: [4, 8]}");
    lab.printed("run m.yaml --out r");
    assert_eq!(
        lab.columns("r/trials.csv", "algorithm,population"),
        ["random,", "genetic,4", "genetic,8"]
    );
    assert_eq!(
        lab.columns("r/comparisons.csv", "algorithm,population,a,b"),
        [",4,random,genetic", ",8,random,genetic", "genetic,,4,8"]
    );
    matrix("vary: {population: [8]}");
    assert_contains(&lab.messages("run m.yaml --out r"), "2 trials are stored");

    as_released(&lab, "r", 0, |plan| {
        plan["cells"][0]["key"]["axes"] = json!({"population": "8"});
        plan["cells"][0]["settings"]["population"] = json!("8");
    });
    assert_eq!(
        lab.json("run m.yaml --out r --dry-run --json")[0],
        "tiny/easy/statement/random/population=8/0"
    );
}

#[test]
fn one_census_serves_every_budget_and_levels_stay_side_by_side() {
    let lab = Lab::new();
    let text = "faults: [tiny/easy.yaml]\nseeds: 1\nsample: 0\nlevels: [line, statement]\n\
        algorithms: [random, exhaustive]\noperators: delete\n\
        vary: {budget: [2, 3], except_bodies: [true, false]}";
    lab.write("m.yaml", text);
    lab.printed("run m.yaml --out r");
    assert_eq!(
        lab.columns("r/tables/census.csv", "level,budget,except_bodies"),
        ["line,,", "statement,,true", "statement,,false"]
    );
    assert_eq!(lab.rows("r/tables/census_check.csv").len(), 6);
    let columns = "budget,except_bodies,line_searched,statement_searched";
    assert_eq!(
        lab.columns("r/tables/table5.csv", columns),
        ["2,true,1,1", "2,false,1,1", "3,true,1,1", "3,false,1,1"]
    );
}
