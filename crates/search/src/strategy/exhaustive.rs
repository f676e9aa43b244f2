//! Every single edit, in order.

use std::collections::VecDeque;

use regraft_core::Result;
use regraft_core::patch::Patch;

use super::Strategy;
use super::climbing::take_best;
use crate::evaluator::Evaluator;
use crate::options::Options;
use crate::step::{End, SearchResult, Step};
use crate::stream::Stream;
use crate::task::Task;

/// It goes on after a repair, so that the evaluator's log shows every plausible single edit.
struct Exhaustive;

inventory::submit!(&Exhaustive as &dyn Strategy);

impl Strategy for Exhaustive {
    fn name(&self) -> &'static str {
        "exhaustive"
    }

    fn ignores(&self, setting: &str, _: &Options) -> bool {
        setting == "budget"
    }

    fn search(
        &self,
        task: &Task,
        _: &Options,
        evaluator: &mut Evaluator,
        _: &mut Stream,
    ) -> Result<SearchResult> {
        let applications = evaluator.space().applications();
        let mut patches = applications.map(|(edits, _)| Patch::from_iter(edits));
        let (mut best, mut steps) = (evaluator.original(), Vec::new());
        if !evaluator.goal().is_repair() {
            let patches = Vec::from_iter(patches.take(evaluator.remaining()));
            take_best(&patches, &mut best, &mut steps, evaluator)?;
            return Ok(SearchResult::new(evaluator.end(&best), steps));
        }
        if !task.is_repeatable() {
            until_enough(evaluator)?;
            return Ok(SearchResult::new(evaluator.end(&best), steps));
        }
        let judged = evaluator.each(&mut patches, 1)?;
        let first = (1..).zip(judged).find(|(_, it)| it.verdict.is_below(1));
        steps.extend(first.map(|(evaluation, it)| Step::new(evaluation, 0, it.patch.clone())));
        let end = match (steps.is_empty(), patches.next()) {
            (false, _) => End::Repaired,
            (true, Some(_)) => End::Budget,
            (true, None) => End::Exhausted,
        };
        Ok(SearchResult::new(end, steps))
    }
}

/// A user who is waiting wants a repair, and not a count of them. The levels take turns, since one
/// alone may outlast the time.
fn until_enough(evaluator: &mut Evaluator) -> Result<()> {
    const TURN: usize = 128;
    let mut levels = VecDeque::from_iter(evaluator.space().applications_by_level());
    while evaluator.shortlist.wants_more()
        && let Some(mut level) = levels.pop_front()
    {
        let (before, turn) = (evaluator.spent(), level.by_ref().take(TURN));
        let judged = evaluator
            .each(turn.map(|(edits, _)| Patch::from_iter(edits)), 1)?
            .to_vec();
        for (number, repair) in (before + 1..)
            .zip(&judged)
            .filter(|(_, it)| it.verdict.is_below(1))
        {
            evaluator
                .shortlist
                .offer_patch(&repair.patch, Exhaustive.name(), number)?;
        }
        if judged.len() == TURN {
            levels.push_back(level);
        }
    }
    Ok(())
}
