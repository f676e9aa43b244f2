//! Verdicts are kept between runs, until anything changes that they depend on.

use regraft_core::runner::{Decider, Lever, Levers};
use tempfile::TempDir;

use crate::support::{Engines, FIX, MISS, Sample, in_child};

/// Whether a new run finds its verdicts on the disk.
fn remembers(engines: &Engines) -> bool {
    let engine = engines.engine(2, Levers::FAST);
    let [miss, fix] = [MISS, FIX].map(|edit| engines.verdict(&engine, &[edit]));
    assert!(!miss.is_below(1) && fix.is_below(1));
    let [miss, fix] = [miss, fix].map(|it| it.decider() == Decider::Lever(Lever::DiskCache));
    assert!(!fix, "an acceptance is never taken from the disk");
    miss
}

#[test]
fn the_disk_cache_is_reused_until_something_changes() {
    let cache = TempDir::new().unwrap();
    let variables = [("XDG_CACHE_HOME", cache.path().to_str().unwrap())];
    let name = "caches::the_disk_cache_is_reused_until_something_changes";
    in_child(name, &variables, || {
        let (mut sample, environment) = (Sample::of(&["basic"]), TempDir::new().unwrap());
        let installed = sample.own_environment(environment.path());
        let library = installed.join("library/__init__.py");
        let sample = sample
            .with(&library, "")
            .appending("test_m.py", "import library\n");
        let mut engines = sample.open();
        assert!(!remembers(&engines) && remembers(&engines));
        let changes: [&dyn Fn(Sample) -> Sample; 7] = [
            &|it| it.appending("test_m.py", "# changed\n"),
            &|it| it.appending("m.py", "# changed\n"),
            &|it| it.with("data.txt", "new"),
            &|it| it.with(installed.join("another.py"), ""),
            &|it| it.with(&library, "VERSION = 2"),
            &|mut it| {
                it.project.env.insert("MODE".into(), "other".into());
                it
            },
            &|mut it| {
                it.project.limits.memory_mb += 1;
                it
            },
        ];
        for (number, change) in changes.iter().enumerate() {
            engines = change(engines.sample).open();
            assert!(!remembers(&engines), "change {number}");
            assert!(remembers(&engines), "change {number}");
        }
    });
}
