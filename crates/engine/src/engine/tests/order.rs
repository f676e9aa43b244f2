//! Verdicts are those of judging one by one, whichever candidate finishes first.

use std::sync::mpsc;

use parking_lot::Mutex;
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

use super::fake::{Call, FAILING, Scripted};
use crate::engine::judge::Ask;
use crate::engine::stream::judge_in_order;
use crate::levers::{Lever, Levers};
use crate::outcome::TestResult;

/// A candidate's text says what becomes of it.
fn as_named(call: &Call) -> Result<TestResult> {
    match call.text.split('\'').nth(1).unwrap_or("right") {
        "right" => call.passes(),
        "trouble" => Err(std::io::Error::other("the disk is full").into()),
        _ => call.ends(TestStatus::Failed, "KeyError: 1"),
    }
}

/// Whether each verdict accepts its candidate.
fn accepted(it: &Scripted, names: &[&str], until_below: Option<usize>) -> Result<Vec<bool>> {
    let variant = |(number, name)| it.variant(&format!("return '{name}', {number}"));
    let variants = names.iter().enumerate().map(variant);
    let verdicts = judge_in_order(&it.judge, &it.limiter, variants, Ask::Below(1), until_below)?;
    Ok(verdicts.iter().map(|verdict| verdict.is_below(1)).collect())
}

/// Of three candidates, the first two are held back until the last has begun.
fn backwards(names: [&str; 3], until_below: Option<usize>) -> Result<Vec<bool>> {
    let (release, released) = mpsc::channel::<()>();
    let (release, released) = (Mutex::new(Some(release)), Mutex::new(released));
    let scripted = Scripted::new(Levers::FAST, move |call| {
        if call.text.contains("', 2") {
            release.lock().take();
        } else if !call.text.is_empty() {
            released.lock().recv().unwrap_err();
        }
        as_named(call)
    });
    accepted(&scripted, &names, until_below)
}

#[test]
fn the_first_accepted_candidate_ends_the_stream_although_a_later_one_is_quicker() {
    assert_eq!(
        backwards(["wrong", "right", "right"], Some(1)).unwrap(),
        [false, true]
    );
    assert_eq!(
        backwards(["wrong", "wrong", "right"], Some(1)).unwrap(),
        [false, false, true]
    );
    assert_eq!(
        backwards(["right", "right", "wrong"], None).unwrap(),
        [true, true, false]
    );
}

#[test]
fn trouble_is_an_error_unless_its_candidate_was_never_needed() {
    assert_eq!(
        backwards(["wrong", "right", "trouble"], Some(1)).unwrap(),
        [false, true]
    );
    let needed = backwards(["wrong", "trouble", "right"], Some(1));
    assert!(matches!(needed, Err(Error::Io(_))), "{needed:?}");
}

#[test]
fn trouble_is_not_remembered() {
    let trouble = Mutex::new(Some(std::io::Error::other("the disk is full")));
    let scripted = Scripted::new(Levers::FAST, move |call| {
        (trouble.lock().take()).map_or_else(|| call.passes(), |it| Err(it.into()))
    });
    accepted(&scripted, &["right"], None).unwrap_err();
    assert_eq!(accepted(&scripted, &["right"], None).unwrap(), [true]);
}

#[test]
fn without_speculation_nothing_runs_after_an_accepted_candidate() {
    let scripted = Scripted::new(Levers::FAST.without(Lever::Speculation), as_named);
    let verdicts = accepted(&scripted, &["wrong", "right", "right"], Some(1));
    assert_eq!(verdicts.unwrap(), [false, true]);
    assert!(
        !scripted
            .take_calls()
            .iter()
            .any(|it| it.text.contains("', 2"))
    );
}

#[test]
fn the_test_that_failed_before_runs_first_and_is_enough_to_reject() {
    let scripted = Scripted::new(Levers::FAST, as_named);
    assert!(!scripted.verdict("return 'wrong'").is_below(1));
    assert_eq!(
        Vec::from_iter(scripted.take_calls().into_iter().map(|it| it.id)),
        [FAILING]
    );
}
