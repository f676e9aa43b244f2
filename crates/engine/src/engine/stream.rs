//! Judges a sequence of candidates on all processors, with the results of doing so one by one.
//!
//! A search must take the same path on one processor as on fifty. So verdicts are returned in the
//! order of their candidates, whichever finishes first. A candidate that is accepted or fails
//! cancels only those after it, and what those came to, errors included, is dropped unseen.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use std::{io, thread};

use parking_lot::{Condvar, Mutex};
use regraft_core::patch::Variant;
use regraft_core::{Error, Result};
use regraft_sandbox::{Account, Cancel, LoadLimiter, spawn};

use super::judge::{Ask, Judge};
use crate::levers::Lever;
use crate::verdict::Verdict;

struct Running {
    cancel: Cancel,
    /// It has survived its first tests, so the candidates after it may never be needed.
    promising: bool,
}

#[derive(Default)]
struct State {
    results: Vec<Option<Result<Verdict>>>,
    running: BTreeMap<usize, Running>,
}

#[derive(Default)]
struct Stream {
    state: Mutex<State>,
    changed: Condvar,
    /// A candidate has been accepted, or something has failed.
    over: Cancel,
}

impl Stream {
    /// Waits until another candidate is worth starting. Work on those after a promising one is
    /// held to about what came before it.
    fn await_turn(&self, most_running: usize, spare: Option<usize>) {
        let mut state = self.state.lock();
        while !self.over.is_set() {
            let mut running = state.running.iter();
            let promising = running.find(|(_, it)| it.promising).map(|(index, _)| index);
            let too_far = |(first, spare)| state.results.len() > 2 * first + spare;
            if state.running.len() < most_running && !promising.zip(spare).is_some_and(too_far) {
                return;
            }
            self.changed.wait_for(&mut state, Duration::from_secs(1));
        }
    }

    fn begin(&self, cancel: Cancel) -> Option<usize> {
        let mut state = self.state.lock();
        if self.over.is_set() {
            return None;
        }
        let (index, promising) = (state.results.len(), false);
        state.results.push(None);
        state.running.insert(index, Running { cancel, promising });
        Some(index)
    }

    fn finish(&self, index: usize, result: Result<Verdict>, is_last: bool) {
        let mut state = self.state.lock();
        state.running.remove(&index);
        if is_last || result.is_err() {
            self.over.set();
            (state.running.range(index..)).for_each(|(_, later)| later.cancel.set());
        }
        state.results[index] = Some(result);
        self.changed.notify_all();
    }
}

/// The variants' verdicts in order, up to and including the first that is below `until_below`.
pub(super) fn judge_in_order(
    judge: &Judge,
    limiter: &LoadLimiter,
    variants: impl IntoIterator<Item = Variant>,
    ask: Ask,
    until_below: Option<usize>,
) -> Result<Vec<Verdict>> {
    let is_last =
        |it: &Verdict| until_below.is_some_and(|bound| it.is_below(bound) || it.awaits_plain());
    // Work that is done ahead, and each further worker's start, would make a search cost more on a
    // larger machine. So one whose time is charged takes its candidates in turn.
    if Account::current().is_some() {
        let mut verdicts = Vec::new();
        let mut variants = variants.into_iter();
        while !verdicts.last().is_some_and(is_last)
            && let Some(variant) = variants.next()
        {
            let mut permit = limiter.admit(&Cancel::default())?;
            verdicts.push(judge.verdict(&variant, ask, &mut permit, &|| ())?);
        }
        return Ok(verdicts);
    }
    let one_by_one = until_below.is_some() && !judge.tests.levers.has(Lever::Speculation);
    let most_running = if one_by_one { 1 } else { usize::MAX };
    let stream = Stream::default();
    thread::scope(|scope| {
        let stream = &stream;
        for variant in variants {
            stream.await_turn(most_running, until_below.map(|_| limiter.jobs));
            let mut permit = match limiter.admit(&stream.over) {
                Err(Error::Interrupted) if !limiter.interrupt.is_set() => break,
                admitted => admitted?,
            };
            let Some(index) = stream.begin(permit.own_cancel()) else {
                break;
            };
            spawn(scope, move || {
                let promising = || {
                    let mut state = stream.state.lock();
                    state
                        .running
                        .entry(index)
                        .and_modify(|it| it.promising = true);
                };
                let work =
                    AssertUnwindSafe(|| judge.verdict(&variant, ask, &mut permit, &promising));
                // The panic is printed already. Without a result, the stream would wait for ever.
                let result = catch_unwind(work).unwrap_or_else(|_| {
                    Err(io::Error::other("a bug in Regraft ended an evaluation").into())
                });
                let is_last = result.as_ref().is_ok_and(is_last);
                stream.finish(index, result, is_last);
            })?;
        }
        Ok::<_, Error>(())
    })?;
    let mut verdicts = Vec::new();
    for result in stream.state.into_inner().results.into_iter().flatten() {
        verdicts.push(result?);
        if verdicts.last().is_some_and(is_last) {
            break;
        }
    }
    Ok(verdicts)
}
