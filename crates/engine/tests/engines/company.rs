//! Suites so large that most tests never run alone.

use regraft_engine::{Lever, Suite, measure};

use crate::support::{Engines, Sample, fast};

const MODULE: &str = "\
import functools
AGES = {}
@functools.lru_cache()
def rate():
    return 2
def price(count):
    return count * rate()
def register(name):
    AGES[name] = 18
def can_vote(name):
    return AGES.get(name, 0) >= 18
";
const FAULT: (&str, &str) = (">= 18", "> 18");
const PRICES: usize = 450;

/// Many tests that share a cache, between the `first` tests and the `last`.
fn sample(first: &str, last: &str) -> Sample {
    let test = |n| format!("def test_{n}(): assert m.price({n} + 1) == 2 * {n} + 2\n");
    let prices = String::from_iter((0..PRICES).map(test));
    let tests = format!("import m, os, time\n{first}{prices}{last}");
    Sample::of(&[])
        .with("m.py", MODULE)
        .with("test_m.py", tests)
}

#[test]
fn a_test_that_only_reads_a_cache_is_not_skipped() {
    let sample = sample(
        "def test_crash(): os.abort()\n",
        "def test_rate(): assert m.rate() == 0\n",
    );
    let engines = sample.open();
    assert_eq!(engines.baseline.failing(), ["test_crash", "test_rate"]);
    assert_eq!(engines.lines("test_rate"), [5]);
    assert_eq!(engines.lines("test_200"), [7]);
    let variant = engines.variant(&[("return 2", "return 0")]);
    let verdicts = engines.fast.count_each([variant], 2 * PRICES).unwrap();
    assert_eq!(verdicts[0].count(), Some(PRICES + 1));
    engines.reject_by(Lever::Skip, &[FAULT]);
}

#[test]
fn a_test_that_ran_without_those_it_may_need_rejects_only_provisionally() {
    let tests = "import m, time\ndef test_early(): time.sleep(0.3); m.register('ann')\n\
        def test_vote(): assert m.can_vote('ann')\n";
    let sample = Sample::of(&[]).with("m.py", MODULE.replace(FAULT.0, FAULT.1));
    let engines = sample.with("test_m.py", tests).open();
    let deferring = engines.engine(2, fast());
    let deferring = deferring.deferring_earlier_tests(&engines.baseline);
    let fix = [(FAULT.1, FAULT.0)];
    assert!(engines.verdict(&deferring, &fix).is_provisional());
    assert_eq!(deferring.executions(), 1);
    engines.accept(&fix);
}

#[test]
fn a_dependence_that_neither_order_shows_loses_no_repair() {
    let register = |name| format!("def {name}(): time.sleep(0.05); m.register('ann')\n");
    let last = "def test_vote(): assert m.can_vote('ann')\n".to_owned() + &register("test_late");
    let sample = sample(&register("test_early"), &last);
    let (sound, limits) = (sample.bench(2, fast()), sample.limits);
    let reference = measure::reference(&sound, &limits).unwrap();
    let faulty = sound.with_targets(vec![
        sound.targets()[0].with_bytes(MODULE.replace(FAULT.0, FAULT.1).as_bytes()),
    ]);
    let mut baseline = measure::baseline(&faulty, Some(&reference), &limits).unwrap();
    measure::check_order(&mut baseline, &sound, &reference, &limits).unwrap();
    assert_eq!(baseline.failing(), ["test_vote"]);
    let suite = Suite::whole(&baseline, &limits);
    let engines = Engines::new(sample.replacing("m.py", FAULT), baseline, &suite);
    engines.accept(&[(FAULT.1, FAULT.0)]);
}
