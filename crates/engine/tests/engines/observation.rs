//! What is seen of the values at a statement, and that seeing them changes nothing.

use std::collections::BTreeSet;

use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_engine::{inquiry, measure};

use crate::support::{Sample, fast};

fn listed(set: &BTreeSet<String>) -> String {
    Vec::from_iter(set.iter().cloned()).join(" ")
}

#[test]
fn values_are_seen_without_effects_even_in_a_test_that_hangs() {
    let mut sample = Sample::of(&["observed"]);
    sample.limits.test_timeout_floor = 0.1;
    let faulty = sample.read("m.py");
    let sample = sample.replacing("m.py", ("while left:", "while left > 0:"));
    let sample = sample.replacing("m.py", ("count + 1", "count or 1"));
    let reference = measure::reference(&sample.bench(2, fast()), &sample.limits).unwrap();
    let sample = sample.with("m.py", faulty);
    let bench = sample.bench(2, fast());
    let baseline = measure::baseline(&bench, Some(&reference), &sample.limits).unwrap();
    assert_eq!(baseline.failing(), ["test_total", "test_spin"]);

    let files = bench.targets().to_vec();
    let program = Program::new(files, Level::Statement, PointOptions::default()).unwrap();
    let points = Vec::from_iter((0..program.points().len()).map(PointId::new));
    let seen = inquiry::observe_repeatably(&baseline, &bench, &sample.limits, &program);
    let seen = seen.unwrap();
    let with_lines = Program::new(
        program.files().to_vec(),
        Level::All,
        PointOptions::default(),
    );
    let again =
        inquiry::observe_repeatably(&baseline, &bench, &sample.limits, &with_lines.unwrap());
    assert_eq!(again.unwrap(), seen);
    let at = |start: &str| {
        let begins = |it: &&PointId| program.text(**it).starts_with(start.as_bytes());
        &seen[&points.iter().find(begins).unwrap().index()]
    };

    let first = &at("count = ").failing;
    assert!(!first.contains_key("count") && !first.contains_key("self.size"));
    assert_eq!(listed(&first["label"].values), "'two'");
    assert_eq!(listed(&first["token"].types), "str");
    assert_eq!(listed(&first["token"].values), "");
    assert_eq!(listed(&first["self"].types), "Cart");
    assert_eq!(listed(&first["self"].attributes), "items rate size");
    assert_eq!(listed(&first["self"].methods), "total");
    assert_eq!(listed(&first["self.rate"].values), "0.5");
    assert_eq!(listed(&first["len(self.items)"].values), "2");
    let clause = at("elif");
    assert_eq!(listed(&clause.failing["count == 1"].values), "False");
    assert_eq!(listed(&clause.passing["self.items"].values), "[]");
    assert_eq!(listed(&clause.passing["label"].types), "NoneType");

    // The passing test gets here with 1 only if its subprocess worked and nothing left a mark.
    let looping = at("while");
    assert_eq!(listed(&looping.passing["step"].values), "1");
    assert_eq!(listed(&looping.failing["left"].values), "-1 -3 -5 -7 1 3");
}
