//! The expression level, as `points` shows it and as matrices search it.

use serde_json::json;

use crate::lab::{Lab, assert_contains};
use crate::repair::project;

const SOURCE: &str = "def fits(size, limit=9):\r\n    return size < limit\r\n";

#[test]
fn points_have_locations_expressions_and_components() {
    let lab = Lab::empty();
    lab.write("a.py", SOURCE);
    let point = &lab.json("points a.py --level expression --json")[1];
    let applications = point["applications"].as_array().unwrap();
    let ids = [
        "expression:0",
        "tighten:0",
        "loosen:0",
        "guard",
        "statement",
    ];
    assert!(
        applications
            .iter()
            .map(|it| it["id"].clone())
            .eq(ids.map(|it| json!(format!("a.py#1:{it}"))))
    );
    assert_eq!(
        applications[0]["location"],
        json!({"begin_line": 2, "begin_column": 12, "end_line": 2, "end_column": 23})
    );
    let name = |text| json!({"kind": "name", "types": ["int"], "repr": text});
    assert_eq!(
        applications[0]["expression"],
        json!({"kind": "compare", "types": ["bool"], "repr": "<", "args": [name("size"), name("limit")]})
    );
    assert_eq!(
        point["components"][0],
        json!({"kind": "local", "types": ["int"], "repr": "limit"})
    );
}

#[test]
fn a_lines_candidates_are_listed_in_order_of_cost() {
    let lab = Lab::empty();
    lab.write("a.py", SOURCE);
    let listed = lab.json("points a.py --line 2 --candidates --json");
    assert_eq!(
        listed[0]["patch"],
        "rewrite a.py#1 at 7..19 to size <= limit"
    );
    // Scripts may have kept it, so it must not change.
    assert_eq!(listed[0]["id"], "505df16887a2532b");
    assert!(
        listed
            .as_array()
            .unwrap()
            .is_sorted_by_key(|it| it["cost"].as_u64())
    );
    assert_contains(
        &lab.printed("points a.py --line 2 --candidates"),
        "size < limit  →  size <= limit",
    );
    lab.assert_refused("points a.py --line 3", "a.py:3: no point");
    lab.assert_refused(
        "points a.py --line 2 --candidates --level line",
        "only the expression level",
    );
}

#[test]
fn every_strategy_mends_an_operator_that_no_statement_can() {
    let lab = Lab::new();
    let algorithms =
        "algorithms: [tabu, random, first_improvement, best_improvement, genetic, nsga2]";
    lab.matrix(&[
        "faults: [tiny/hard.yaml]",
        "levels: [expression]",
        algorithms,
        "seeds: 1",
        "budget: 600",
    ]);
    lab.printed("run m.yaml");
    assert_eq!(
        lab.columns("results/m/trials.csv", "level,success"),
        ["expression,true"; 6]
    );
    let shown = lab.printed("show results/m tiny/hard/expression/tabu/0");
    assert_contains(&shown, "\n+    size = width * height\n");
}

#[test]
fn a_slip_that_was_made_twice_is_mended_though_neither_edit_helps_alone() {
    let source = "def f(a, b):\n    low = a[1:]\n    high = a[1:] + b\n    return low, high\n";
    let lab = project(source, &["f('xyz', '!') == ('xy', 'xy!')"]);
    let diff = lab.printed("repair");
    assert_contains(&diff, "+    low = a[:-1]\n+    high = a[:-1] + b\n");
}

#[test]
fn a_missing_import_is_added() {
    let source = "\"\"\"Sums.\"\"\"\nimport os\n\ndef f(a):\n    return Decimal(a)\n";
    let lab = project(source, &["str(f('1.50')) == '1.50' and f('2') * 2 == 4"]);
    let diff = lab.printed("repair");
    assert_contains(&diff, " import os\n+from decimal import Decimal\n");
}

#[test]
fn a_value_is_saved_before_it_changes() {
    let source = "def f(a):\n    a = a.strip().upper()\n    n = len(a)\n    return a, a[:n]\n";
    let checks = ["f(' ab ') == ('AB', ' a')", "f('xY z') == ('XY Z', 'xY z')"];
    let diff = project(source, &checks).printed("repair");
    assert_contains(&diff, "+    original_a = a\n     a = a.strip()");
    assert_contains(&diff, "+    return a, original_a[:n]\n");
}

#[test]
fn a_word_of_the_failing_test_is_an_ingredient() {
    let source = "YES = ['y', 'yes', 'true']\ndef f(a):\n    return a in YES\n";
    let checks = [
        "f('on')",
        "f('y') and f('yes') and f('true')",
        "not any(map(f, 'no off o'.split()))",
    ];
    let diff = project(source, &checks).printed("repair");
    assert_contains(&diff, "+YES = ['y', 'yes', 'true', 'on']\n");
}
