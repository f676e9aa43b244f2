//! Results that a release stored open whole in this one.
//!
//! `released/` holds a folder for each format, with stores and the tables that were made from them.
//! Those files never change: a new format adds a folder.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::lab::{Lab, assert_contains, snapshot};

fn released() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released")
}

#[test]
fn released_stores_give_every_value_that_they_gave() {
    let (lab, released) = (Lab::empty(), released());
    let mut files = Vec::new();
    for (path, bytes) in snapshot(&released) {
        let name = path.strip_prefix(&released).unwrap().display().to_string();
        lab.write(&format!("old/{name}"), str::from_utf8(&bytes).unwrap());
        files.push(name);
    }
    for store in files.iter().flat_map(|it| it.strip_suffix("/store/format")) {
        lab.printed(&format!("report old/{store} --out new/{store}"));
        assert_contains(&lab.printed(&format!("show old/{store} 1")), "shapes.py");
    }
    let tables = Vec::from_iter(files.iter().filter(|it| it.ends_with(".csv")));
    assert!(!tables.is_empty());
    for table in tables {
        let [old, new] = ["old", "new"].map(|age| lab.rows(&format!("{age}/{table}")));
        assert_eq!(old.len(), new.len(), "{table}");
        for (old, new) in old.iter().zip(&new) {
            // A time's interval once left out the variation between seeds.
            let is_corrected =
                |it: &str| it.ends_with("seconds_low") || it.ends_with("seconds_high");
            for (column, value) in old.iter().filter(|(column, _)| !is_corrected(column)) {
                let now = match &**column {
                    "label" if table.ends_with("patches.csv") => new.get("fault_label"),
                    // This count was once 0 for a program without a known fix.
                    "same_tree" if table.contains("gains") && new[column].is_empty() => continue,
                    _ => new.get(column),
                };
                assert!(
                    now.is_some_and(|now| are_alike(value, now)),
                    "{table}: `{column}` was {value:?}, and is {now:?}"
                );
            }
        }
    }
}

/// A stored fingerprint holds for one interpreter alone, so the released settings are put into a
/// new store.
#[test]
fn a_run_with_released_settings_resumes() {
    let old = fs_err::read(released().join("format-1/repairs/store/plan.json")).unwrap();
    let old: Value = serde_json::from_slice(&old).unwrap();
    let settings = &old["plan"]["cells"][0]["settings"];
    let lines = settings.as_object().unwrap().iter().map(|(name, value)| {
        let value = value.as_str().unwrap();
        match value.contains('+') {
            true => format!("{name}: [{}]", value.replace('+', ", ")),
            false => format!("{name}: {value}"),
        }
    });
    let lines = Vec::from_iter(lines);
    let lab = Lab::new();
    lab.matrix(&Vec::from_iter(lines.iter().map(String::as_str)));
    lab.printed("run m.yaml");

    let mut new: Value = serde_json::from_str(&lab.read("results/m/store/plan.json")).unwrap();
    new["plan"]["cells"][0]["settings"] = settings.clone();
    lab.write("results/m/store/plan.json", &new.to_string());
    assert_contains(&lab.messages("run m.yaml"), "2 trials are stored already");
}

/// The last digits of a statistic depend on the platform's mathematics library.
fn are_alike(old: &str, new: &str) -> bool {
    let numbers = old.parse::<f64>().ok().zip(new.parse::<f64>().ok());
    old == new || numbers.is_some_and(|(old, new)| (old - new).abs() <= 1e-9 * old.abs())
}
