//! Which candidates get more time after a timeout.

use regraft_core::outcome::{Ending, TestStatus};

use super::fake::{BOTH_ENGINES, FAILING, PASSING, Scripted};
use crate::levers::Levers;

const FIX: &str = "return 1";
/// More than a test's first limit, and less than its second.
const SLOW: f64 = 5.0;
/// The lines of a test that gets no further than at baseline, without and with the `while`.
const STRAIGHT: &[u32] = &[3, 4];
const LOOPING: &[u32] = &[2, 3, 4];

/// On any variant, the `slow` tests pass after so many seconds, and the other ends with `status`.
fn slowed(levers: Levers, slow: &'static [&str], seconds: f64, status: TestStatus) -> Scripted {
    Scripted::new(levers, move |call| match slow.contains(&&*call.id) {
        _ if call.text.is_empty() => call.passes(),
        true if call.limit < seconds => call.ends(TestStatus::TimedOut, ""),
        true => call.passes(),
        false => call.ends(status, ""),
    })
}

fn all_slow(levers: Levers, seconds: f64) -> Scripted {
    slowed(levers, &[PASSING, FAILING], seconds, TestStatus::Passed)
}

fn had_second_turn(scripted: &Scripted) -> bool {
    scripted.take_calls().iter().any(|it| it.limit > SLOW)
}

#[test]
fn a_mended_test_may_be_slow_while_the_others_are_not() {
    for levers in BOTH_ENGINES {
        let it = slowed(levers, &[FAILING], SLOW, TestStatus::Passed).reaching(LOOPING);
        assert!(it.verdict(FIX).is_below(1));
        let outcome = it.judge.outcome(&it.variant(FIX), &mut it.permit());
        assert!(outcome.unwrap().passed());
    }
}

#[test]
fn every_test_may_be_slow_if_it_reaches_a_new_line_or_no_loop() {
    for levers in BOTH_ENGINES {
        for lines in [STRAIGHT, &[2, 3, 5]] {
            let verdict = all_slow(levers, SLOW).reaching(lines).verdict(FIX);
            assert!(verdict.is_below(1), "{lines:?}");
        }
    }
}

#[test]
fn a_loop_that_holds_up_every_test_gets_no_more_time() {
    for levers in BOTH_ENGINES {
        let looping = all_slow(levers, SLOW).reaching(LOOPING);
        assert_eq!(looping.verdict(FIX).ending(), Ending::Timeout);
        assert!(!had_second_turn(&looping));
    }
}

#[test]
fn there_is_no_third_turn() {
    for levers in BOTH_ENGINES {
        let endless = all_slow(levers, f64::INFINITY).reaching(STRAIGHT);
        assert_eq!(endless.verdict(FIX).ending(), Ending::Timeout);
        assert_eq!(
            endless
                .take_calls()
                .iter()
                .filter(|it| it.limit > SLOW)
                .count(),
            1
        );
    }
}

#[test]
fn a_candidate_that_another_test_rejects_is_not_waited_for() {
    for levers in BOTH_ENGINES {
        let broken = slowed(levers, &[PASSING], SLOW, TestStatus::Failed).reaching(STRAIGHT);
        assert!(!broken.verdict(FIX).is_below(1));
        assert!(!had_second_turn(&broken));
    }
}
