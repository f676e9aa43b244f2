//! Results that a release stored open whole in this one.
//!
//! `released/` holds a folder for each format, with stores and the tables that were made from them.
//! Those files never change: a new format adds a folder.

use std::path::Path;

use crate::lab::{Lab, assert_contains, snapshot};

#[test]
fn released_stores_give_every_value_that_they_gave() {
    let lab = Lab::empty();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released");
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
            for (column, value) in old {
                let now = new.get(column);
                assert!(
                    now.is_some_and(|now| are_alike(value, now)),
                    "{table}: `{column}` was {value:?}, and is {now:?}"
                );
            }
        }
    }
}

/// The last digits of a statistic depend on the platform's mathematics library.
fn are_alike(old: &str, new: &str) -> bool {
    let numbers = old.parse::<f64>().ok().zip(new.parse::<f64>().ok());
    old == new || numbers.is_some_and(|(old, new)| (old - new).abs() <= 1e-9 * old.abs())
}
