//! Tries single edits in the order of their chance: that of the point being the fault, times that
//! of the edit being the fix. Further edits are tried on top of the best partial fix.

mod branch;
mod openings;
mod queue;

use std::time::Duration;

use rand::Rng;
use regraft_core::{Error, Result};
use regraft_localise::Weighting;
use regraft_rewrite::{Ranker, rankers};

use self::branch::{Branch, Gain, Wanted};
use super::Strategy;
use crate::attempt::Attempt;
use crate::evaluator::Evaluator;
use crate::options::{Options, Parameter, Values};
use crate::step::{SearchResult, Step};
use crate::stream::{Stream, stream_for};
use crate::task::Task;

const RANKER: Parameter = Parameter {
    name: "ranker",
    help: "What orders the edits of best_first at one place",
    default: "learned",
    values: Values::Name(|| rankers().map(Ranker::name).collect()),
};
const FURTHER: Parameter = Parameter {
    name: "further",
    help: "After its first patch, best_first looks for a better one among at least this many more candidates",
    default: "0",
    values: Values::Count(0..=1_000_000_000),
};

/// A quick search looks for a better patch for as long again as the first took, and at least this.
const FURTHER_TIME: Duration = Duration::from_secs(20);
/// How much worse than the best patch a quick search's candidate may be, and still be tried. If it
/// passes, it lowers the confidence, and it may prove the better once both are weighed.
const WORTH_TRYING: f64 = 0.02;
/// With so many patches, the tests evidently cannot tell the right one.
const MOST_RIVALS: usize = 12;
/// Candidates that a single edit gets to do better than a partial fix, before that is built on.
const BEFORE_COMBINING: usize = 48;

struct BestFirst;

inventory::submit!(&BestFirst as &dyn Strategy);

impl Strategy for BestFirst {
    fn name(&self) -> &'static str {
        "best_first"
    }

    fn parameters(&self) -> &'static [Parameter] {
        &[RANKER, FURTHER]
    }

    fn ignores(&self, setting: &str, _: &Options) -> bool {
        matches!(setting, "operators" | "insert")
    }

    fn weighting(&self) -> Weighting {
        Weighting::Suspects
    }

    fn search(
        &self,
        task: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        if !evaluator.goal().is_repair() {
            return Err(Error::Input(
                "best_first only repairs; to lower a fitness, use another algorithm".into(),
            ));
        }
        let name: String = options.get(&RANKER);
        let ranker = rankers()
            .find(|it| it.name() == name)
            .expect("the name was checked");
        let mut search = Search {
            task,
            ranker,
            further: options.get(&FURTHER),
            seed: stream.next_u64(),
            branches: Vec::new(),
            combine_at: None,
            enough: None,
            steps: Vec::new(),
        };
        evaluator.shortlist.seeks_rivals = search.further > 0;
        search.branch(Attempt::default(), task.clone())?;
        search.run(evaluator)?;
        let best = search.steps.last().cloned().unwrap_or(evaluator.original());
        Ok(SearchResult::new(evaluator.end(&best), search.steps))
    }
}

struct Search<'a> {
    task: &'a Task,
    ranker: &'static dyn Ranker,
    further: usize,
    seed: u64,
    /// That of the task's own program, and then that of a partial fix.
    branches: Vec<Branch<'a>>,
    /// The count of candidates from which the best partial fix is due a branch.
    combine_at: Option<usize>,
    /// The count of candidates and the time at which to stop looking for a better patch.
    enough: Option<(usize, Duration)>,
    steps: Vec<Step>,
}

impl<'a> Search<'a> {
    fn run(&mut self, evaluator: &mut Evaluator) -> Result<()> {
        while !self.is_over(evaluator) {
            let has_more = self.round(0, evaluator)?;
            if self.is_over(evaluator) {
                break;
            }
            let is_due = |count| !has_more || evaluator.shortlist.candidates() >= count;
            if self.combine_at.take_if(|count| is_due(*count)).is_some() {
                self.descend(evaluator)?;
            }
            if !self.round(1, evaluator)? && !has_more && self.combine_at.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn is_over(&mut self, evaluator: &Evaluator) -> bool {
        let shortlist = &evaluator.shortlist;
        if evaluator.remaining() == 0 || shortlist.wants_more() {
            return evaluator.remaining() == 0;
        } else if shortlist.best().is_none()
            || self.further == 0
            || shortlist.rivals.len() >= MOST_RIVALS
        {
            return true;
        }
        let (count, time) = (shortlist.candidates(), shortlist.started.elapsed());
        let enough = (
            count + count.max(self.further),
            time + time.max(FURTHER_TIME),
        );
        let (most, latest) = *self.enough.get_or_insert(enough);
        count >= most || time >= latest && !self.task.is_repeatable()
    }

    /// One round of a branch. False if it has nothing left that could be better than what is known.
    fn round(&mut self, depth: usize, evaluator: &mut Evaluator) -> Result<bool> {
        let Some(branch) = self.branches.get_mut(depth) else {
            return Ok(false);
        };
        let shortlist = &evaluator.shortlist;
        let share = if self.task.is_repeatable() {
            1.0
        } else {
            WORTH_TRYING
        };
        let to_beat = shortlist
            .best()
            .map_or(0.0, |it| share * it.signs.chance_to_beat());
        let below = match &shortlist.partial {
            _ if !shortlist.repairs.is_empty() => 1,
            // One that takes code away gives way to an equal one that does not.
            Some((attempt, failing)) => failing + usize::from(attempt.drops_behaviour()),
            None => usize::MAX,
        };
        let Some(gains) = branch.round(
            Wanted {
                below,
                chance: to_beat,
            },
            evaluator,
        )?
        else {
            return Ok(false);
        };
        for gain in gains {
            self.take(gain, evaluator)?;
        }
        Ok(true)
    }

    fn take(
        &mut self,
        Gain {
            attempt,
            failing,
            evaluation,
            awaits_plain,
        }: Gain,
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        let shortlist = &mut evaluator.shortlist;
        let (candidates, mut patch) = (shortlist.candidates(), attempt.patch.clone());
        let is_better = if failing == 0 {
            shortlist.offer(
                attempt,
                awaits_plain,
                candidates,
                self.further > 0 || shortlist.wanted > 1,
            )?;
            let best = shortlist
                .repairs
                .first()
                .filter(|it| it.candidate == candidates);
            best.map(|best| patch.clone_from(&best.attempt.patch))
                .is_some()
        } else if shortlist.offer_partial(attempt, failing)? {
            self.combine_at.get_or_insert(candidates + BEFORE_COMBINING);
            self.steps.last().is_none_or(|last| failing < last.failing)
        } else {
            false
        };
        self.steps
            .extend(is_better.then(|| Step::new(evaluation, failing, patch)));
        Ok(())
    }

    /// The tests are measured anew, since they may now get to code that they did not reach.
    fn descend(&mut self, Evaluator { shortlist, .. }: &Evaluator) -> Result<()> {
        if let Some((attempt, _)) = shortlist
            .partial
            .as_ref()
            .filter(|_| shortlist.repairs.is_empty())
            && let Some(task) = self
                .task
                .with_variant(&attempt.variant(self.task.program()))?
            && !matches!(task.space(), Err(Error::Input(_)))
        {
            self.branches.truncate(1);
            self.branch(attempt.clone(), task)?;
        }
        Ok(())
    }

    fn branch(&mut self, base: Attempt, task: Task) -> Result<()> {
        let lots = stream_for(&self.seed.to_string());
        self.branches
            .push(Branch::new(self.task, base, task, self.ranker, lots)?);
        Ok(())
    }
}
