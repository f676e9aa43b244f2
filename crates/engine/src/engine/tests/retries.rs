//! Failures that load may have caused get further tries, but not for ever.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

use regraft_core::outcome::TestStatus;

use super::fake::{BOTH_ENGINES, FAILING, KNOWN_ERROR, PASSING, Scripted};
use crate::engine::retry::MOST_TRIES;
use crate::levers::Levers;
use crate::outcome::TestResult;

const FIX: &str = "return 1";
const LOST: &str = "AssertionError: lost the race";

/// On any variant, all is well but that one test fails so many `times`, with this `error`.
fn failing(
    levers: Levers,
    id: &'static str,
    times: i32,
    error: &'static str,
    how: fn(&mut TestResult),
) -> Scripted {
    let left = AtomicI32::new(times);
    Scripted::new(levers, move |call| {
        if call.id != id || call.text.is_empty() || left.fetch_sub(1, SeqCst) <= 0 {
            return call.passes();
        }
        let mut result = call.ends(TestStatus::Failed, error)?;
        how(&mut result);
        Ok(result)
    })
}

fn in_a_race(result: &mut TestResult) {
    result.spawned = true;
}

fn delayed(result: &mut TestResult) {
    result.disturbed = true;
}

fn runs_of(scripted: &Scripted, id: &str) -> usize {
    scripted
        .take_calls()
        .iter()
        .filter(|it| it.id == id && !it.text.is_empty())
        .count()
}

#[test]
fn a_lost_race_is_run_again_but_not_for_ever() {
    for levers in BOTH_ENGINES {
        let lucky_at_last = failing(levers, PASSING, MOST_TRIES as i32, LOST, in_a_race);
        assert!(lucky_at_last.verdict(FIX).is_below(1));

        let unlucky = failing(levers, PASSING, 100, LOST, in_a_race);
        let verdict = unlucky.verdict(FIX);
        assert!(!verdict.is_below(1) && !verdict.findings.lasting);
        assert_eq!(runs_of(&unlucky, PASSING), 1 + MOST_TRIES);
    }
}

#[test]
fn a_delayed_test_gets_one_try_in_quiet_and_an_undisturbed_one_none() {
    for levers in BOTH_ENGINES {
        assert!(
            failing(levers, PASSING, 1, LOST, delayed)
                .verdict(FIX)
                .is_below(1)
        );
        for (how, runs) in [(delayed as fn(&mut _), 2), (|_| (), 1)] {
            let broken = failing(levers, PASSING, 100, LOST, how);
            let verdict = broken.verdict(FIX);
            assert!(!verdict.is_below(1));
            assert_eq!(runs_of(&broken, PASSING), runs);
            assert_eq!(verdict.findings.lasting, runs == 1);
        }
    }
}

#[test]
fn a_test_that_failed_before_is_doubted_only_on_another_assertion() {
    for levers in BOTH_ENGINES {
        for (error, is_repaired) in [(KNOWN_ERROR, false), ("KeyError: 1", false), (LOST, true)] {
            let verdict = failing(levers, FAILING, 1, error, delayed).verdict(FIX);
            assert_eq!(verdict.is_below(1), is_repaired, "{error}");
        }
    }
}

#[test]
fn a_repair_is_confirmed_although_the_test_that_it_mends_loses_a_race() {
    for (losses, is_confirmed) in [(2, true), (100, false)] {
        let it = failing(Levers::FAST, FAILING, losses, LOST, in_a_race);
        let confirmed = it.judge.confirms(&it.variant(FIX), &mut it.permit());
        assert_eq!(confirmed.unwrap(), is_confirmed);
    }
}

#[test]
fn variants_with_one_tree_share_the_further_tries() {
    let unlucky = failing(Levers::FAST, PASSING, 100, LOST, in_a_race);
    assert!(!unlucky.verdict(FIX).is_below(1));
    assert!(runs_of(&unlucky, PASSING) > 1);
    assert!(!unlucky.verdict("return 1  # The same.").is_below(1));
    assert_eq!(runs_of(&unlucky, PASSING), 0);
}

#[test]
fn what_passes_only_in_forks_is_overturned() {
    let scripted = Scripted::new(Levers::FAST, |call| match call.is_warm {
        true => call.passes(),
        false => call.ends(TestStatus::Failed, "KeyError: 1"),
    });
    let verdict = scripted.verdict(FIX);
    assert!(!verdict.is_below(1) && verdict.was_overturned());
}
