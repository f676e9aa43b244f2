//! Which tests are trusted, and how long each may take.

use regraft_core::outcome::{Ending, TestStatus};
use regraft_engine::{Lever, Levers, Suite};

use crate::support::{Engines, FIX, MISS, Sample, fast};

fn correct() -> Sample {
    Sample::of(&["basic"]).replacing("m.py", FIX)
}

#[test]
fn unstable_tests_are_named_and_left_out() {
    let engines = Sample::of(&["basic", "unstable"]).open();
    let excluded = engines.baseline.excluded();
    assert_eq!(excluded.len(), 2, "{excluded:?}");
    assert!(excluded["test_flaky"].contains("flaky"));
    assert!(excluded["test_hash_order"].contains("hash seed"));
    assert!(
        engines
            .baseline
            .passing()
            .contains(&"test_needs_the_first".into())
    );
    assert!(engines.fast.run(&engines.variant(&[FIX])).unwrap().passed());
}

#[test]
fn the_hash_seed_is_fixed() {
    let engines = Sample::of(&["basic"]).open();
    let fixed = "number * (2 + __import__('sys').flags.hash_randomization)";
    engines.accept(&[("number * 3", fixed)]);
}

#[test]
fn a_test_that_fails_without_the_fault_is_left_out() {
    let sample = correct().appending("test_m.py", "def test_broken(): assert False\n");
    let engines = sample.seed((FIX.1, FIX.0));
    assert!(engines.baseline.excluded()["test_broken"].contains("without the fault"));
    assert!(engines.fast.run(&engines.variant(&[FIX])).unwrap().passed());
}

#[test]
fn tests_that_cannot_be_loaded_are_refused_with_the_cause() {
    let sample = Sample::of(&["basic"]).appending("test_m.py", "import not_installed\n");
    let error = sample.baseline().unwrap_err().to_string();
    assert!(error.contains("not_installed"), "{error}");
}

#[test]
fn a_fault_that_hangs_is_a_failing_test_with_its_coverage() {
    let mut sample = correct();
    sample.limits.test_timeout_floor = 1.0;
    let fault = "while number: __import__('time').sleep(0.01)\n    return result";
    let engines = sample.seed(("return result", fault));
    assert_eq!(engines.baseline.failing(), ["test_double"]);
    assert_eq!(engines.lines("test_double"), [6, 7]);
    engines.reject_by(Lever::Skip, &[("len(items)", "0")]);
    let (_, still_hangs) = engines.reject(&[("* 2", "* 3")]);
    assert_eq!(
        (still_hangs.ending(), still_hangs.fitness()),
        (Ending::Timeout, 1.0)
    );
    engines.accept(&[("while number", "while 0")]);
}

#[test]
fn a_fault_that_overflows_the_stack_or_crashes_can_be_repaired() {
    for fault in ["double(number)", "number and __import__('os').abort()"] {
        let engines = correct().seed(("number * 2", fault));
        assert_eq!(engines.lines("test_double"), [6]);
        assert!(engines.baseline.passing().contains(&"test_clamp".into()));
        engines.accept(&[(&format!("= {fault}"), "= number * 2")]);
    }
}

#[test]
fn a_fault_that_lets_no_test_load_can_be_repaired() {
    let engines = correct().seed(("LIMIT = 10", "LIMIT = 1 / 0"));
    assert_eq!((engines.bound(), engines.baseline.passing().len()), (3, 0));
    engines.reject_by(Lever::Skip, &[("len(items)", "0")]);
    engines.reject(&[("1 / 0", "2 / 0")]);
    engines.accept(&[("1 / 0", "10")]);
}

#[test]
fn a_selected_test_that_fails_is_not_lost_with_the_other_files() {
    let helper = "import builtins\nbuiltins.READY = True\ndef test_other(): pass\n";
    let sample = Sample::of(&["basic"]).with("test_a.py", helper);
    let sample = sample.appending("test_m.py", "READY\n").pytest(&[]);
    let (baseline, bench) = (sample.baseline().unwrap(), sample.bench(2, fast()));
    let suite = Suite::select(&bench, &baseline, &baseline.failing(), &sample.limits).unwrap();
    Engines::new(sample, baseline, &suite).accept(&[FIX]);
}

#[test]
fn each_test_has_its_own_limit() {
    let slow = "import time\ndef test_slow(): time.sleep(1.5)\n";
    let mut sample = correct().appending("test_m.py", slow);
    sample.limits.test_timeout_floor = 1.0;
    let engines = sample.seed((FIX.1, FIX.0));
    engines.accept(&[FIX]);
    let dawdling = [
        FIX,
        ("return value", "__import__('time').sleep(9); return value"),
    ];
    engines.reject_as(Ending::Timeout, &dawdling);
    let outcome = engines.plain.run(&engines.variant(&dawdling)).unwrap();
    assert_eq!(outcome.tests[0].status, TestStatus::TimedOut);
}

#[test]
fn all_the_tests_together_have_a_limit() {
    let mut sample = Sample::of(&["basic"]);
    (sample.limits.timeout, sample.limits.test_timeout) = (Some(2.0), None);
    let dawdling = "__import__('time').sleep(1.5) or number * 2";
    (sample.open()).reject_as(Ending::Timeout, &[("number * 3", dawdling)]);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_processor_does_not_count() {
    // Eight of these on one processor take twice the limit each, by the wall's clock.
    let work = "import os, time\ndef work():\n    \
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n    \
        end = time.process_time() + 0.25\n    while time.process_time() < end: pass\n";
    let mut sample = Sample::of(&["basic"]).appending("m.py", work);
    sample.limits.test_timeout_floor = 1.0;
    let engines = sample.open();
    let code = |count| format!("number and (work() or {count} and 4)");
    let variants = || (1..=8).map(|count| engines.variant(&[("number * 3", &code(count))]));
    for levers in [fast(), Levers::PLAIN] {
        let verdicts = engines.engine(8, levers).judge_each(variants(), 1).unwrap();
        assert!(verdicts.iter().all(|it| it.is_below(1)), "{verdicts:?}");
    }
    engines.reject(&[MISS]);
}

#[test]
fn a_test_may_need_a_slow_fixture_that_another_set_up() {
    let slow = "import functools, time\n@functools.lru_cache()\ndef data(): time.sleep(2)\n\
        def test_a(): data()\ndef test_b(): data()\n";
    let mut sample = correct().appending("test_m.py", slow);
    sample.limits.test_timeout_floor = 0.2;
    let engines = sample.seed((FIX.1, FIX.0));
    assert_eq!(engines.baseline.failing(), ["test_double"]);
    assert!(engines.baseline.passing().contains(&"test_b".into()));
}
