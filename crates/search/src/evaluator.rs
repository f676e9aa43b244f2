//! Judges a search's patches and counts its budget.
//!
//! Every evaluation of every strategy passes through here, and counts once whether it was run,
//! cached or skipped. So a budget means the same on any engine, and for any strategy.

use std::collections::VecDeque;
use std::time::Instant;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
use regraft_engine::{Account, Engine, Verdict};

use crate::fitness::{Assessment, Assessor, Basis, Contribution, Goal, Sampler};
use crate::shortlist::{Event, Shortlist};
use crate::space::Space;
use crate::step::{End, SearchResult, Step};
use crate::task::Task;

/// One patch that a search spent an evaluation on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The patch.
    pub patch: Patch,
    /// What the engine found.
    pub verdict: Verdict,
    /// The processor seconds that the search had been charged by its end, if it is charged any.
    pub charged: Option<f64>,
}

/// A patch that is about to be judged, with the text that the engine gets and the line of its edit.
pub(crate) type Entrant = (Patch, Variant, Option<Location>);

/// Counts every patch as one evaluation, whether it was run, cached or skipped.
pub struct Evaluator<'a> {
    engine: &'a Engine,
    space: &'a Space,
    sampler: Sampler<'a>,
    original: Step,
    log: Vec<Evaluation>,
    budget: usize,
    max_time: f64,
    pub(crate) shortlist: Shortlist<'a>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with `budget` evaluations to spend on patches of `task`. Measuring the
    /// unpatched program costs none.
    #[doc(hidden)]
    pub fn new(task: &'a Task, budget: usize) -> Result<Self> {
        let (engine, space) = (task.engine()?, task.space()?);
        let evaluator = Self {
            engine,
            space,
            sampler: Sampler::new(engine, space.program()),
            original: Step::new(0, engine.suite().failing(), Patch::default()),
            log: Vec::new(),
            budget,
            max_time: f64::INFINITY,
            shortlist: Shortlist::new(task),
        };
        evaluator.with_goal(task.goal().clone())
    }

    /// Pursues another goal than the task's.
    ///
    /// # Errors
    ///
    /// If the goal's timing is out of range, or the unpatched program has no value.
    #[doc(hidden)]
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        self.original = self.sampler.pursue(goal, self.original)?;
        Ok(self)
    }

    /// Ends the budget at `deadline`, if it lasts so long. Evaluations under way are finished.
    #[must_use]
    #[doc(hidden)]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.shortlist.deadline = Some(deadline);
        self
    }

    /// Ends the budget once the account that the search works for holds so many seconds. An
    /// evaluation that ends later does not count.
    #[must_use]
    #[doc(hidden)]
    pub fn with_max_time(mut self, seconds: f64) -> Self {
        self.max_time = seconds;
        self
    }

    #[must_use]
    #[doc(hidden)]
    pub fn with_events(mut self, on_event: &'a (dyn Fn(Event) + Sync)) -> Self {
        self.shortlist.on_event = on_event;
        self
    }

    /// The edits of its task.
    pub fn space(&self) -> &'a Space {
        self.space
    }

    fn program(&self) -> &'a Program {
        self.space.program()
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

    /// Evaluations left.
    pub fn remaining(&self) -> usize {
        if self.shortlist.is_late() || charged().is_some_and(|it| it >= self.max_time) {
            0
        } else {
            self.budget - self.spent()
        }
    }

    /// Evaluations so far.
    pub fn spent(&self) -> usize {
        self.log.len()
    }

    /// The evaluations so far, in order.
    #[doc(hidden)]
    pub fn log(&self) -> &[Evaluation] {
        &self.log
    }

    /// Whether a search is over whose best patch is `best`.
    pub fn is_over(&self, best: &Step) -> bool {
        self.goal().is_met_by(best) || self.remaining() == 0
    }

    /// Whether `one` is the better by the goal: it has fewer failing tests or, with as many, a
    /// lower fitness.
    pub fn prefers(&self, one: &Step, other: &Step) -> bool {
        self.goal().prefers(one, other)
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
        let (engine, bound) = (self.engine, bound.min(u32::MAX as usize));
        let judged =
            (self.spend(self.entrants(patches), |all| engine.count_each(all, bound))?).len();
        let counted = self.latest(judged, bound);
        let viable = counted.iter().flatten().cloned().collect();
        let mut valued = self.sampler.value(viable)?.into_iter();
        let scores = counted
            .iter()
            .map(|it| it.as_ref().and_then(|_| valued.next()?));
        Ok(scores.collect())
    }

    /// Why a search whose best patch is `best` has ended, given that it has.
    pub fn end(&self, best: &Step) -> End {
        match self.remaining() {
            _ if self.goal().is_met_by(best) => End::Repaired,
            0 => End::Budget,
            _ => End::Exhausted,
        }
    }

    /// Takes back the evaluations that were made ahead of `step`, with which a search ends.
    #[doc(hidden)]
    pub fn end_with(&mut self, step: &Step) {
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

    /// Evaluates patches until one has fewer than `bound` failing tests, or the budget or the
    /// patches run out. Patches drawn ahead of that one are not counted.
    pub(crate) fn until_below(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        let engine = self.engine;
        self.spend(self.entrants(patches), |all| {
            engine.judge_until_below(all, bound)
        })
    }

    /// Evaluates patches until they or the budget run out.
    pub(crate) fn each(
        &mut self,
        patches: impl IntoIterator<Item = Patch>,
        bound: usize,
    ) -> Result<&[Evaluation]> {
        let engine = self.engine;
        self.spend(self.entrants(patches), |all| engine.judge_each(all, bound))
    }

    fn entrants<P: IntoIterator<Item = Patch>>(
        &self,
        patches: P,
    ) -> impl Iterator<Item = Entrant> + use<'a, P> {
        let program = self.program();
        patches.into_iter().map(move |patch| {
            let point = patch
                .edits()
                .last()
                .and_then(|it| program.points().get(it.target().index()));
            let at = point.map(|it| Location {
                file: it.file,
                line: it.first_line,
            });
            let variant = patch.apply(program);
            (patch, variant, at)
        })
    }

    /// Hands `judge` the variants for which there is budget, and logs those that get a verdict.
    pub(crate) fn spend(
        &mut self,
        entrants: impl Iterator<Item = Entrant>,
        judge: impl FnOnce(&mut dyn Iterator<Item = Variant>) -> Result<Vec<Verdict>>,
    ) -> Result<&[Evaluation]> {
        let (before, mut drawn, mut readings) = (self.spent(), Vec::new(), Vec::new());
        let mut entrants = entrants.take(self.remaining());
        let verdicts = judge(&mut std::iter::from_fn(|| {
            // A search that is charged asks for a candidate when the one before it has its verdict.
            readings.push(charged());
            let (patch, variant, at) = entrants.next().filter(|_| self.remaining() > 0)?;
            drawn.push(patch);
            (self.shortlist.on_event)(Event::Evaluating(before + drawn.len(), at));
            Some(variant)
        }))?;
        let ends = readings.into_iter().skip(1).chain([charged()]);
        let judged = drawn.into_iter().zip(verdicts).zip(ends);
        let judged = judged.map(|((patch, verdict), charged)| Evaluation {
            patch,
            verdict,
            charged,
        });
        let max_time = self.max_time;
        (self.log).extend(judged.take_while(|it| it.charged.is_none_or(|it| it <= max_time)));
        Ok(&self.log[before..])
    }

    /// Picks the best patch that a search found, minimises it, and tests it for a gain on new runs.
    /// It spends no budget.
    ///
    /// # Errors
    ///
    /// If the goal has no fitness, or the unpatched program fails a test.
    #[doc(hidden)]
    pub fn assess(&self, found: &SearchResult) -> Result<Assessment> {
        self.assessor().assess(found, self.original())
    }

    /// Takes each edit out of `patch` in turn, and measures what is lost.
    pub fn ablate(&self, patch: &Patch) -> Result<Vec<Contribution>> {
        self.assessor().ablate(patch)
    }

    fn assessor(&self) -> Assessor<'_> {
        Assessor {
            engine: self.engine,
            program: self.program(),
            sampler: &self.sampler,
        }
    }
}

fn charged() -> Option<f64> {
    Account::current().map(|it| it.seconds())
}
