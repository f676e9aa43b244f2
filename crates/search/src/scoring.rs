//! Evaluations by a goal: the tests first, and then each fitness.

use std::collections::VecDeque;

use regraft_core::Result;
use regraft_core::patch::Patch;

use crate::{Basis, End, Evaluator, Goal, Step};

impl Evaluator<'_> {
    /// Pursues `goal` in place of a repair. Measuring the unpatched program costs no evaluation.
    ///
    /// # Errors
    ///
    /// If the goal's timing is out of range, or the unpatched program has no value.
    #[doc(hidden)]
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        self.original = self.sampler.pursue(goal, self.original)?;
        Ok(self)
    }

    /// What it judges by.
    #[doc(hidden)]
    pub fn goal(&self) -> &Goal {
        &self.sampler.goal
    }

    /// The empty patch, where a search starts.
    pub fn original(&self) -> Step {
        self.original.clone()
    }

    /// Evaluates patches in order, up to the first that the goal prefers to `best`. Patches drawn
    /// ahead of that one are not counted.
    ///
    /// A patch that seems quicker must be so again, when both are timed in turns.
    pub fn first_better(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        best: &Step,
    ) -> Result<Option<Step>> {
        let bound = best.failing + usize::from(!self.goal().is_repair());
        let (mut patches, mut uncounted) = (patches.into_iter().fuse(), VecDeque::new());
        loop {
            let drawn = (0..).map_while(|next| {
                if next == uncounted.len() {
                    uncounted.push_back(patches.next()?);
                }
                Some(uncounted[next].clone())
            });
            let judged = self.until_below(drawn, bound)?.len();
            uncounted.drain(..judged);
            let Some(step) = self.latest(judged.min(1), bound).pop().flatten() else {
                return Ok(None);
            };
            if let Some(better) = self.if_better(step, best)? {
                return Ok(Some(better));
            }
        }
    }

    /// Evaluates patches side by side, until they or the budget run out. None stands for one that
    /// is invalid or has `bound` or more failing tests; a lower bound is quicker.
    pub fn score_each(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<Vec<Option<Step>>> {
        let bound = bound.min(u32::MAX as usize);
        let judged = (self.spend(patches, |engine, all| engine.count_each(all, bound))?).len();
        let counted = self.latest(judged, bound);
        let viable = counted.iter().flatten().cloned().collect();
        let mut valued = self.sampler.value(viable)?.into_iter();
        let scores = counted
            .iter()
            .map(|it| it.as_ref().and_then(|_| valued.next()?));
        Ok(scores.collect())
    }

    /// Why a search whose best patch is `best` has ended, given that it has.
    pub(crate) fn end(&self, best: &Step) -> End {
        match self.remaining() {
            _ if self.goal().is_met_by(best) => End::Repaired,
            0 => End::Budget,
            _ => End::Exhausted,
        }
    }

    /// Takes back the evaluations that were made ahead of `step`, with which a search ends.
    pub(crate) fn end_with(&mut self, step: &Step) {
        self.log.truncate(step.evaluation);
    }

    /// The last `count` evaluations, where fewer than `bound` tests fail. They have no values yet.
    /// What is known of the others differs between the engines, so no search may use it.
    fn latest(&self, count: usize, bound: usize) -> Vec<Option<Step>> {
        let before = self.log.len() - count;
        let numbered = (before + 1..).zip(&self.log[before..]);
        let steps = numbered.map(|(number, it)| {
            let failing = it.verdict.count().filter(|&failing| failing < bound)?;
            Some(Step::new(number, failing, it.patch.clone()))
        });
        steps.collect()
    }

    fn if_better(&self, step: Step, best: &Step) -> Result<Option<Step>> {
        let goal = self.goal();
        let valued = self.sampler.value(vec![step])?.pop().flatten();
        match valued.filter(|step| goal.prefers(step, best)) {
            Some(step) if goal.needs(Basis::Timed) && step.failing == best.failing => {
                let mut again = self.sampler.value(vec![best.clone(), step])?;
                let (step, best) = (again.pop().flatten(), again.pop().flatten());
                Ok(step.filter(|step| best.is_none_or(|best| goal.prefers(step, &best))))
            }
            better => Ok(better),
        }
    }
}
