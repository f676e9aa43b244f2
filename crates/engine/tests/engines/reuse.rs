//! Baselines that are derived from another, or taken from the cache.

use regraft_core::source::SourceFile;
use regraft_engine::{Baseline, Levers, Reference, measure};
use tempfile::TempDir;

use crate::caches::pinned;
use crate::support::{Sample, fast, in_child};

const MODULE: &str = "\
SEEN = []
def first(x):
    if x > 5:
        return 0
    x += 1
    return x
def last(x):
    return x + len(SEEN)
";

const TESTS: &str = "\
import m
def test_early(): assert m.first(9) == 0
def test_late(): assert m.first(1) == 2
def test_last(): assert m.last(1) == 1
";

#[test]
fn a_derived_baseline_is_the_measured_one() {
    let sample = Sample::of(&[])
        .with("m.py", MODULE)
        .with("test_m.py", TESTS);
    let (bench, limits) = (sample.bench(2, fast()), &sample.limits);
    let reference = measure::reference(&bench, limits).unwrap();
    let unfaulted = measure::unfaulted(&bench, &reference, limits).unwrap();
    // No two runs take just as long.
    let first_time = |it| serde_json::to_value(it).unwrap()["tests"][0]["alone_seconds"].clone();
    for (fault, is_derived) in [
        ("    x += 1\n    x += 1\n", true),
        // `test_last` never reaches this one, and fails after `test_late`.
        ("    SEEN.append(x)\n", false),
    ] {
        let faulty = bench.with_targets(vec![SourceFile {
            path: "m.py".into(),
            bytes: MODULE.replace("    x += 1\n", fault).into(),
        }]);
        let derived = measure::with_fault(&unfaulted, &bench, &faulty, &reference, limits).unwrap();
        let measured = measure::baseline(&faulty, Some(&reference), limits).unwrap();
        assert_eq!(derived.failing().len(), if is_derived { 1 } else { 2 });
        assert_eq!(derived.passing(), measured.passing());
        assert_eq!(derived.excluded(), measured.excluded());
        assert_eq!(derived.coverage(), measured.coverage());
        assert_eq!(
            first_time(derived) == first_time(unfaulted.clone()),
            is_derived
        );
    }
}

#[test]
fn a_cached_baseline_is_used_only_while_it_holds() {
    let cache = TempDir::new().unwrap();
    let name = "reuse::a_cached_baseline_is_used_only_while_it_holds";
    in_child(
        name,
        &[("XDG_CACHE_HOME", cache.path().to_str().unwrap())],
        || {
            let outside = TempDir::new().unwrap();
            let switch = outside.path().join("on");
            let test = format!("import os\ndef test_switch(): assert os.path.exists({switch:?})\n");
            let sample = pinned().0.appending("test_m.py", &test);
            // They hold times, so two that are equal are one measurement.
            let recall = |sample: &Sample| {
                let (bench, limits) = (sample.bench(2, Levers::FAST), &sample.limits);
                let measure = || measure::baseline(&bench, None, limits);
                let baseline = measure::cached_baseline(&bench, None, limits, measure).unwrap();
                (measure::cached_reference(&bench, limits).unwrap(), baseline)
            };
            let first = recall(&sample);
            let stored = |it: &(Reference, Baseline)| serde_json::to_value(it).unwrap();
            assert_eq!(stored(&recall(&sample)), stored(&first));

            fs_err::write(&switch, "").unwrap();
            let switched = recall(&sample);
            assert_ne!(switched.0, first.0);
            assert_eq!(switched.1.failing().len() + 1, first.1.failing().len());
        },
    );
}
