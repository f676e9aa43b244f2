//! How sure `regraft repair` is of a patch, and what it does when it is not.

use serde_json::Value;

use crate::lab::{assert_contains, snapshot};
use crate::repair::project;

const ADULT: &str = "def is_adult(age):\n    return age > 18\n";
const PINNED: [&str; 4] = [
    "is_adult(18) is True",
    "is_adult(19) is True",
    "is_adult(17.5) is False",
    "is_adult(0) is False",
];

fn all(found: &Value) -> impl Iterator<Item = &Value> {
    let lists = ["patches", "rivals"].map(|it| found[it].as_array().unwrap());
    lists.into_iter().flatten()
}

#[test]
fn a_patch_that_the_tests_pin_down_is_applied() {
    let lab = project(ADULT, &PINNED);
    assert_contains(&lab.exits("repair --apply", 0).1, "changes nothing");
    assert_contains(&lab.read("m.py"), "age >= 18");
}

#[test]
fn a_patch_that_mends_several_tests_is_surer() {
    let more = ["is_adult(18.0) is True", "is_adult(9 + 9) is True"];
    let [one, three] = [&PINNED[..], &[&PINNED[..], &more].concat()]
        .map(|checks| project(ADULT, checks).json("repair --json")["patches"][0].clone());
    assert!(one["confidence"].as_f64() < three["confidence"].as_f64());
    assert_eq!(three["reasons"][0], "it mends 3 failing tests");
}

#[test]
fn a_guess_is_printed_and_applied_only_on_demand() {
    let lab = project("def f(a, b, c):\n    return a - b\n", &["f(2, 2, 3)"]);
    let before = snapshot(&lab.path(""));
    let (diff, messages) = lab.exits("repair", 0);
    assert_contains(&messages, "a guess");
    assert_contains(&messages, "other patches also pass, and they differ in `f`");
    let (same, messages) = lab.exits("repair --apply", 1);
    assert_contains(&messages, "--min-confidence 0");
    assert_eq!((same, snapshot(&lab.path(""))), (diff, before));
    assert_eq!(lab.exits("repair --min-confidence 0.9", 1).0, "");
    lab.assert_refused("repair --min-confidence 80", "from 0 to 1");
    lab.exits("repair --apply --min-confidence 0", 0);
    lab.exits("repair", 3);
}

#[test]
fn what_a_patch_does_beyond_the_assertions_is_counted() {
    let source = "def f(items):\n    return items[:1]\n";
    let lab = project(source, &["f([4, 5]) == 4", "f([7, 8, 9])"]);
    let found = lab.json("repair --json");
    let first = all(&found).find(|it| it["diff"].to_string().contains("return items[:1].pop()"));
    let first = first.unwrap_or_else(|| panic!("{found:#}"));
    assert_eq!(first["calls"]["changed"], 1, "{first:#}");
    assert_eq!(first["variations"]["broken"], 1, "{first:#}");
}

#[test]
fn a_place_that_the_tests_do_not_pin_is_named() {
    let source = "def f(a):\n    if a > 1:\n        raise ValueError\n    return a\n";
    let lab = project(source, &["f(2) == 2"]);
    let found = lab.json("repair --level expression --json");
    let best = &found["patches"][0];
    assert_eq!(best["unpinned"], true, "{best:#}");
    assert!(best["confidence"].as_f64() < Some(0.5), "{best:#}");
}

#[test]
fn nonsense_is_never_offered() {
    let source = "def f(a):\n    b = a\n    if a:\n        b = 0\n    return b\n";
    let lab = project(source, &["f(7) == 7"]);
    let found = lab.json("repair --all --json");
    let diffs = Vec::from_iter(all(&found).map(|it| it["diff"].as_str().unwrap()));
    assert!(diffs.len() > 5);
    for nonsense in ["b = b\n", "return 7\n", "if False:", "a is not a"] {
        assert!(!diffs.concat().contains(nonsense), "{nonsense}: {diffs:#?}");
    }
}
