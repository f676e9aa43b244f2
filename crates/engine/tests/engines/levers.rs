//! Each lever decides something, can be switched off, and is caught when it is wrong.

use regraft_core::coverage::LineSet;
use regraft_engine::{Baseline, Decider, Engine, Lever, Levers, Verdict};

use crate::support::{Edits, FIX, MISS, Sample, UNBOUND, fast};

const CANDIDATES: [(Edits, Decider); 10] = [
    (&[("number * 3", "(")], Decider::Lever(Lever::Syntax)),
    (&[MISS], Decider::Lever(Lever::Swap)),
    (&[MISS], Decider::Lever(Lever::Cache)),
    (&[("* 3", "* (4)  # four")], Decider::Lever(Lever::Layout)),
    (&[("# Twice", "\n# Two")], Decider::Lever(Lever::Layout)),
    (&[("len(items)", "0")], Decider::Lever(Lever::Skip)),
    (&[UNBOUND], Decider::Lever(Lever::UnboundName)),
    (&[("= 10", "= 11")], Decider::Lever(Lever::Fork)),
    (
        &[("# Twice the number.", "spare = 1")],
        Decider::Lever(Lever::Inert),
    ),
    (&[FIX], Decider::Plain),
];

#[test]
fn each_lever_can_be_switched_off_without_changing_a_decision() {
    let engines = Sample::of(&["basic"]).open();
    let judge = |engine: &Engine| CANDIDATES.map(|(edits, _)| engines.verdict(engine, edits));
    let deciders = |verdicts: &[Verdict; 10]| verdicts.each_ref().map(Verdict::decider);
    let plain = judge(&engines.plain);
    assert_eq!(deciders(&plain), [Decider::Plain; 10]);
    assert_eq!(deciders(&judge(&engines.fast)), CANDIDATES.map(|it| it.1));
    for &lever in Lever::ALL {
        let verdicts = judge(&engines.engine(2, fast().without(lever)));
        assert!(
            !deciders(&verdicts).contains(&Decider::Lever(lever)),
            "{lever}"
        );
        for (fast, plain) in verdicts.iter().zip(&plain) {
            assert!(engines.agree(fast, plain), "{lever}: {fast:?}");
        }
    }
    let cold = engines.engine(2, fast().without(Lever::Swap).without(Lever::Fork));
    let decider = engines.verdict(&cold, &[MISS]).decider();
    assert_eq!(decider, Decider::Lever(Lever::EarlyStop));
}

#[test]
fn a_stream_ends_at_its_first_acceptance_whatever_the_jobs() {
    let engines = Sample::of(&["basic"]).open();
    let slow_fix = "__import__('time').sleep(0.2) or number * 2";
    let codes = ["1", "2", "items", slow_fix, "number + number", "3"];
    let variants = codes.map(|code| engines.variant(&[("number * 3", code)]));
    let in_turn = fast().without(Lever::Speculation);
    for (jobs, levers) in [(1, fast()), (4, fast()), (4, in_turn), (4, Levers::PLAIN)] {
        let verdicts = (engines.engine(jobs, levers)).judge_until_below(variants.clone(), 1);
        let accepted = Vec::from_iter(verdicts.unwrap().iter().map(|it| it.is_below(1)));
        assert_eq!(accepted, [false, false, false, true]);
    }
}

#[test]
fn a_verdict_that_stopped_early_answers_only_the_bounds_that_it_decides() {
    let engines = Sample::of(&["basic"]).open();
    let breaks_two = engines.variant(&[("number * 3", "1")]);
    let judge = |bound| {
        engines
            .fast
            .judge_each([breaks_two.clone()], bound)
            .unwrap()
            .remove(0)
    };
    assert_eq!(judge(1).fitness(), 1.0);
    assert_eq!(judge(2).fitness(), 2.0);
    assert!(judge(3).is_below(3));
    let full = engines.fast.judge_each_in_full([engines.variant(&[MISS])]);
    assert_eq!(full.unwrap()[0].decider(), Decider::Plain);
}

#[test]
fn a_repair_that_breaks_another_test_is_rejected() {
    let engines = Sample::of(&["basic"]).open();
    engines.reject(&[("number * 3", "4")]);
    engines.reject(&[FIX, ("return value", "return 0")]);
}

#[test]
fn the_audit_catches_falsified_coverage() {
    let engines = Sample::of(&["basic"]).open();
    let mut json = serde_json::to_value(&engines.baseline).unwrap();
    let tests = &mut json["coverage"]["tests"];
    tests["test_double"] = serde_json::to_value(LineSet::default()).unwrap();
    let falsified: Baseline = serde_json::from_value(json).unwrap();
    let bench = engines.sample.bench(2, fast());
    let broken = Engine::new(&bench, &falsified, engines.plain.suite()).unwrap();
    for edits in [&[FIX], &[("number * 3", "4")]] {
        let claimed = engines.verdict(&broken, edits);
        assert_eq!(claimed.decider(), Decider::Lever(Lever::Skip));
        let full = broken.judge_each_in_full([engines.variant(edits)]).unwrap();
        assert!(claimed.is_contradicted_by(&full[0]));
    }
}
