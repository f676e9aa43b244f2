//! Verdicts are kept between runs, until anything changes that they depend on.

use std::sync::Arc;

use regraft_core::results::{Pattern, ResultParser, Results, TestRun};
use regraft_core::runner::{Decider, Lever, Levers};
use tempfile::TempDir;

use crate::support::{Engines, FIX, MISS, Sample, in_child, words};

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

#[derive(Debug)]
struct Anonymous;

impl ResultParser for Anonymous {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        Ok(Results::counted(run.exit_code as usize))
    }
}

#[test]
fn a_commands_verdicts_depend_on_its_build_parser_and_tools() {
    let cache = TempDir::new().unwrap();
    let variables = [("XDG_CACHE_HOME", cache.path().to_str().unwrap())];
    let name = "caches::a_commands_verdicts_depend_on_its_build_parser_and_tools";
    in_child(name, &variables, || {
        let outside = TempDir::new().unwrap();
        let (tools, script) = (outside.path().join("bin"), outside.path().join("check.sh"));
        let mut sample = Sample::of(&[])
            .with("m.txt", FIX.0)
            .with(tools.join("cc"), "")
            .with(&script, "grep 'r . 2' m.txt")
            .targets(&["m.txt"])
            .command(&["sh", script.to_str().unwrap()]);
        let path = format!("{}:/usr/bin:/bin", tools.display());
        sample.project.env.insert("PATH".into(), path);
        let reading = |mut sample: Sample, parser: Arc<dyn ResultParser>| {
            sample.project.results = Some(parser);
            sample
        };
        let changes: [&dyn Fn(Sample) -> Sample; 6] = [
            &|it| it,
            &|it| it.with(tools.join("c++"), ""),
            &|it| it.with(&script, "grep 'er . 2' m.txt"),
            &|it| reading(it, Arc::new(Pattern::new("number").unwrap())),
            &|it| reading(it, Arc::new(Pattern::new("2").unwrap())),
            &|mut it| {
                it.project.build = words(&["true"]);
                it
            },
        ];
        for (number, change) in changes.iter().enumerate() {
            let engines = change(sample).open();
            assert!(!remembers(&engines), "change {number}");
            assert!(remembers(&engines), "change {number}");
            sample = engines.sample;
        }
        let engines = reading(sample, Arc::new(Anonymous)).open();
        assert!(!remembers(&engines) && !remembers(&engines));
    });
}
