//! A fork within a test must give the verdict of a run from the start.

use std::time::Duration;

use regraft_engine::{Decider, Lever};

use crate::support::{Engines, FIX, MISS, Sample};

const LATE: Decider = Decider::Lever(Lever::LateFork);

/// Rejects up to `most` edits of `old`, and says whether one came to start from a checkpoint.
fn forks_late(engines: &Engines, old: &str, most: usize) -> bool {
    (0..most).any(|number| {
        let new = old.replace("wrong", &number.to_string());
        let verdict = engines.verdict(&engines.fast, &[(old, &new)]);
        assert!(!verdict.is_below(engines.bound()), "{old}");
        verdict.decider() == LATE
    })
}

#[test]
fn no_repair_is_lost_to_what_the_test_did_before_the_fork() {
    let engines = Sample::of(&["late"]).open();
    let wrong = |what: &str| format!("wrong {what}\"");
    let pausing = [
        "clock",
        "unseen clock",
        "pid",
        "plain",
        "lock",
        "seed",
        "offset",
        "alarm",
    ];
    let others = [
        "second",
        "file",
        "pipe",
        "thread",
        "worker",
        "process",
        "generator",
        "copy",
        "reload",
    ];
    for what in pausing {
        assert!(forks_late(&engines, &wrong(what), 200), "{what}");
    }
    for what in others {
        forks_late(&engines, &wrong(what), 10);
    }
    // The first checkpoint must be older than `test_clock` allows.
    std::thread::sleep(Duration::from_millis(1500));
    for what in pausing.into_iter().chain(others) {
        let verdict = engines.verdict(&engines.fast, &[(&wrong(what), "right\"")]);
        assert!(verdict.is_below(engines.bound()), "{what}: {verdict:?}");
    }
}

#[test]
fn a_checkpoint_under_pytest_survives_hostile_candidates() {
    let fixture = "import pytest, time\n\
        @pytest.fixture(autouse=True)\n\
        def slow(capsys): time.sleep(0.025); print('before'); yield";
    let test = "def test_double(capsys):\n    print('own')\n    assert m.double(2) == 4\n    \
        assert capsys.readouterr().out == 'before\\nown\\n'\n";
    let old = "def test_double():\n    assert m.double(2) == 4\n";
    let sample = Sample::of(&["basic"]).with("conftest.py", fixture);
    let engines = sample
        .replacing("test_m.py", (old, test))
        .pytest(&[])
        .open();
    let orphan = "__import__('subprocess').Popen(['sleep', '987']) and number";
    let hostile = [
        "print('more') or number",
        orphan,
        "__import__('os')._exit(0)",
        "__import__('os').kill(__import__('os').getppid(), 9) or number",
    ];
    for (round, code) in hostile.into_iter().enumerate() {
        let old = MISS.0;
        let mut edits = (0..200).map(|it| format!("{old} + {round} + {it}"));
        assert!(edits.any(|new| engines.verdict(&engines.fast, &[(old, &new)]).decider() == LATE));
        engines.reject(&[(MISS.0, code)]);
        assert_eq!(engines.sample.processes("987"), [0; 0]);
    }
    engines.accept(&[FIX]);
}
