//! Verdicts are kept between runs, until anything changes that they depend on.

use std::path::PathBuf;

use regraft_engine::{Decider, Lever, Levers};
use tempfile::TempDir;

use crate::support::{Engines, FIX, MISS, Sample, in_child};

/// The basic fixture and its `site-packages`, both in Regraft's cache like those of a pinned subject.
pub(crate) fn pinned() -> (Sample, PathBuf) {
    let cache = PathBuf::from(std::env::var_os("XDG_CACHE_HOME").unwrap()).join("regraft");
    let mut sample = Sample::of(&["basic"]);
    let files = ["m.py", "test_m.py", "as_unittest.py"].map(|name| (name, sample.read(name)));
    fs_err::create_dir_all(cache.join("source")).unwrap();
    sample.project.root = cache.join("source").canonicalize().unwrap();
    let installed = sample.own_environment(&cache.join("environment"));
    let files = files.into_iter();
    (
        files.fold(sample, |it, (name, text)| it.with(name, text)),
        installed,
    )
}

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
        let (sample, installed) = pinned();
        let library = installed.join("library/__init__.py");
        let sample = sample
            .with(&library, "")
            .appending("test_m.py", "import library\n");
        let mut engines = sample.open();
        assert!(!remembers(&engines) && remembers(&engines));
        let changes: [&dyn Fn(Sample) -> Sample; 8] = [
            &|it| it.appending("test_m.py", "# changed\n"),
            &|it| it.appending("m.py", "# changed\n"),
            &|it| it.with("data.txt", "new"),
            &|it| it.with("../conftest.py", ""),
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
            // None of them makes the baseline untrue.
            engines.sample = change(engines.sample);
            assert!(!remembers(&engines), "change {number}");
            assert!(remembers(&engines), "change {number}");
        }
        std::os::unix::fs::symlink(&installed, engines.sample.path("data")).unwrap();
        assert!(!remembers(&engines) && !remembers(&engines));
    });
}

#[test]
fn nothing_is_kept_of_tests_that_may_read_outside_the_project() {
    let cache = TempDir::new().unwrap();
    let variables = [("XDG_CACHE_HOME", cache.path().to_str().unwrap())];
    let name = "caches::nothing_is_kept_of_tests_that_may_read_outside_the_project";
    in_child(name, &variables, || {
        let only_computes = Sample::of(&["basic"]).open();
        assert!(!remembers(&only_computes) && remembers(&only_computes));
        for sample in [
            Sample::of(&["basic"]).appending("test_m.py", "def later(): open('../data')\n"),
            Sample::of(&["basic"]).command(&["python3", "-m", "unittest", "as_unittest"]),
        ] {
            let engines = sample.open();
            assert!(!remembers(&engines) && !remembers(&engines));
        }
    });
}
