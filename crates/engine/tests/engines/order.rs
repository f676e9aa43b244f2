//! Tests that depend on the tests before them.

use regraft_engine::{Lever, Suite};

use crate::support::{Engines, Sample, fast, quick};

const ACCOUNT: &str = "\
BALANCE = [0]
def deposit(amount):
    BALANCE[0] += amount
def withdraw(amount):
    BALANCE[0] -= amount
    return BALANCE[0]
";
/// Makes the earlier tests too dear to be run without a reason.
const SLOW: &str = "def test_slow(): __import__('time').sleep(0.05)\n";
const FAULT: (&str, &str) = ("-= amount", "*= amount");
const FIX: (&str, &str) = (FAULT.1, FAULT.0);

fn account(first: &str, check: &str) -> Sample {
    let tests =
        format!("import m\n{first}def test_in(): m.deposit(100)\ndef test_out(): {check}\n");
    Sample::of(&[])
        .with("m.py", ACCOUNT)
        .with("test_m.py", tests)
}

#[test]
fn a_test_that_fails_otherwise_alone_keeps_its_place() {
    let sample = account(SLOW, "left = m.withdraw(30); assert left == 70, left");
    let sample = sample.replacing("m.py", FAULT);
    let (bench, limits) = (sample.bench(2, fast()), &sample.limits);
    let baseline = quick(&bench, 30.0).unwrap();
    let suite = Suite::select(&bench, &baseline, &baseline.failing(), limits).unwrap();
    let engines = Engines::new(sample, baseline, &suite);
    engines.reject_by(Lever::Swap, &[(FAULT.1, "= amount")]);
    engines.accept(&[FIX]);
    // The failing test never runs this line itself.
    assert!(engines.lines("test_out").contains(&3));
    engines.accept(&[("+= amount", "+= 70 / 30")]);
}

#[test]
fn a_dependence_that_the_fault_hides_loses_no_repair() {
    let check = "[70].index(m.withdraw(30) == 70 and 70)";
    account("", check)
        .replacing("m.py", FAULT)
        .open()
        .accept(&[FIX]);
    account(SLOW, check).seed(FAULT).accept(&[FIX]);
    // In a slow suite, the tests of one module still run together if they share an object.
    let after_slow = account("", check).with("test_a.py", SLOW).pytest(&[]);
    after_slow.replacing("m.py", FAULT).open().accept(&[FIX]);
}

#[test]
fn a_test_that_fails_only_after_another_is_a_failing_test() {
    let sample = account(SLOW, "assert m.withdraw(0) == 0");
    let quick = quick(&sample.bench(2, fast()), 30.0).unwrap();
    assert_eq!(quick.failing(), ["test_out"]);
    let engines = sample.open();
    assert_eq!(engines.baseline.failing(), ["test_out"]);
    engines.reject(&[("+= amount", "+= 1")]);
    engines.accept(&[("+= amount", "+= 0")]);
}

#[test]
fn a_test_follows_those_that_fill_its_object_however_slow_they_are() {
    let source = "AGES = {'cy': 40}\ndef register(name, age):\n    AGES.update({name: age})\n\
        def can_vote(name):\n    return AGES.get(name, 0) > 18\n";
    let first = "import m, time\ndef test_in(): time.sleep(0.2); m.register('ann', 18)\n";
    let sample = Sample::of(&[])
        .with("m.py", source)
        .with("test_a.py", first)
        .with(
            "test_m.py",
            "import m\ndef test_vote(): assert m.can_vote('ann')\n",
        );
    let engines = sample.pytest(&[]).open();
    engines.reject_by(Lever::Swap, &[("> 18", "> 19")]);
    engines.accept(&[("> 18", ">= 18")]);
}
