//! The search for one more edit of one program: the task's own, or one with a partial fix in it.
//!
//! A quick search asks first whether a candidate is a full repair, under a short time limit, and
//! asks again if the verdict gives it hope. What a rejection shows depends on the engine and on the
//! load, so a repeatable search asks only once, of the engine that every other strategy has.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use regraft_core::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_engine::{Suite, Verdict};
use regraft_rewrite::Ranker;

use super::queue::{CandidateQueue, Next, Queued};
use crate::attempt::{Attempt, Reason};
use crate::evaluator::Evaluator;
use crate::stream::Stream;
use crate::task::Task;

/// A round is judged before anything is learnt from it, so that the order of the candidates does
/// not depend on which worker was quicker. Rounds grow, since each waits for its slowest.
const FIRST_ROUND: usize = 24;
const LARGEST_ROUND: usize = 512;
/// What is left of a candidate's priority when it must run again: having mended a test, having
/// timed out, and having timed out as the program itself or a sibling does.
const HAS_MENDED: f64 = 0.3;
const HAS_TIMED_OUT: f64 = 0.1;
const STILL_HANGS: f64 = 0.01;
/// About what a rewrite of C takes without a build, and what a search that looks at no clock takes
/// a build to need.
const HOSTED_SECONDS: f64 = 0.003;
const USUAL_BUILD_SECONDS: f64 = 0.1;

/// An attempt whose last edit makes fewer tests fail and breaks none.
pub(super) struct Gain {
    pub attempt: Attempt,
    pub failing: usize,
    /// The one that found it, from 1.
    pub evaluation: usize,
    /// Only the shortcuts have judged it.
    pub awaits_plain: bool,
}

/// What a round is looking for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// A gain must leave fewer failing tests than this.
    pub below: usize,
    /// An attempt must be likelier than this.
    pub chance: f64,
}

pub(super) struct Branch<'a> {
    root: &'a Task,
    /// What makes the branch's program of the root's.
    base: Attempt,
    task: Task,
    queue: CandidateQueue,
    failing: Vec<String>,
    /// By place, how many failing tests never get there.
    unreached: HashMap<Location, usize>,
    seen: HashSet<u64>,
    hasher: RandomState,
    judged: usize,
}

impl<'a> Branch<'a> {
    pub(super) fn new(
        root: &'a Task,
        base: Attempt,
        task: Task,
        ranker: &'static dyn Ranker,
        lots: Stream,
    ) -> Result<Self> {
        let (mut failing, left_out) = (task.baseline().failing(), root.suite()?.excluded());
        failing.retain(|id| !left_out.contains_key(id));
        let if_built = match root.is_repeatable() {
            true => HOSTED_SECONDS / USUAL_BUILD_SECONDS,
            false => (HOSTED_SECONDS / root.baseline().load_seconds()).min(1.0),
        };
        // A trial is charged for its work, and must do the same on any machine.
        let threads = if root.is_repeatable() {
            0
        } else {
            root.project().jobs()
        };
        Ok(Self {
            queue: CandidateQueue::new(task.space()?, ranker, if_built, threads, lots),
            root,
            base,
            task,
            failing,
            unreached: HashMap::new(),
            seen: HashSet::new(),
            hasher: RandomState::new(),
            judged: 0,
        })
    }

    /// Judges the next candidates, up to the first gain of each group that shares an engine and a
    /// bound. None if there is no candidate left.
    pub(super) fn round(
        &mut self,
        wanted: Wanted,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Vec<Gain>>> {
        let (below, least) = (
            wanted.below.min(self.failing.len()),
            wanted.chance / self.base.chance(),
        );
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut room = (self.judged / 2).clamp(FIRST_ROUND, LARGEST_ROUND);
        while room > 0 && evaluator.remaining() > 0 {
            let is_wanted = |place, chance| {
                let count = || unreached(&self.task, &self.failing, place);
                chance > least && *self.unreached.entry(place).or_insert_with(count) < below
            };
            let candidate = match self.queue.next(is_wanted) {
                Next::New(candidate) if self.is_unseen(&candidate) => candidate,
                Next::Again(candidate) if !candidate.is_partial || below > 1 => candidate,
                Next::Exhausted => break,
                _ => continue,
            };
            let bound = match candidate.is_partial || self.root.is_repeatable() {
                true => below,
                false => self.unreached[&candidate.place] + 1,
            };
            groups
                .entry((bound, candidate.timeouts))
                .or_default()
                .push(candidate);
            room -= 1;
        }
        let mut gains = (!groups.is_empty()).then(Vec::<Gain>::new);
        for ((bound, timeouts), group) in groups {
            let gains = gains.get_or_insert_default();
            if gains.iter().any(|gain| gain.failing < bound) {
                group.into_iter().for_each(|it| self.queue.put_back(it));
            } else {
                gains.extend(self.judge_group(group, bound, timeouts, evaluator)?);
            }
        }
        Ok(gains)
    }

    fn is_unseen(&mut self, candidate: &Queued) -> bool {
        let variant = self.variant(candidate);
        !variant.changed().is_empty() && self.seen.insert(self.hasher.hash_one(&variant))
    }

    fn judge_group(
        &mut self,
        mut group: Vec<Queued>,
        bound: usize,
        timeouts: usize,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Gain>> {
        let (rung, program) = (self.task.rung(timeouts)?, self.root.program());
        let engine = rung.map_or_else(|| self.root.engine(), Ok)?;
        let entrants = group.iter().map(|candidate| {
            let variant = self.variant(candidate);
            let patch = self
                .base
                .patch_for(&candidate.proposal.patch, &variant, program);
            let variant = if rung.is_some() {
                variant
            } else {
                patch.apply(program)
            };
            (patch, variant, Some(candidate.place))
        });
        let (before, suite) = (evaluator.spent(), engine.suite().clone());
        let judged = evaluator.spend(entrants, |all| engine.judge_until_below(all, bound))?;
        let verdicts = Vec::from_iter(judged.iter().map(|it| it.verdict.clone()));
        self.judged += verdicts.len();
        group
            .drain(verdicts.len()..)
            .for_each(|it| self.queue.put_back(it));
        let mut gain = None;
        for (mut candidate, verdict) in group.into_iter().zip(&verdicts) {
            if !std::mem::replace(&mut candidate.is_counted, true) {
                let features = candidate.proposal.features;
                *evaluator
                    .shortlist
                    .tried
                    .entry((features.level, features.rule))
                    .or_default() += 1;
            }
            if verdict.awaits_plain() || verdict.is_below(bound) && suite.broken_by(verdict) == 0 {
                gain = Some(Gain {
                    attempt: self.attempt(&candidate),
                    failing: verdict.fitness() as usize,
                    evaluation: before + verdicts.len(),
                    awaits_plain: verdict.awaits_plain(),
                });
            } else if !self.root.is_repeatable() {
                self.learn(candidate, verdict, &suite);
                continue;
            }
            if verdict.is_below(bound) && self.root.is_repeatable() {
                self.queue.encourage(candidate.place);
            }
        }
        Ok(gain)
    }

    /// Gives a rejected candidate another turn if its verdict leaves room for a gain.
    fn learn(&mut self, mut candidate: Queued, verdict: &Verdict, suite: &Suite) {
        let has_mended = suite.mended_by(verdict) > 0;
        if has_mended {
            self.queue.encourage(candidate.place);
        }
        let has_timed_out = verdict.ending() == Ending::Timeout || verdict.is_provisional();
        if has_timed_out && candidate.can_have_longer() {
            candidate.timeouts += 1;
        } else if has_mended && !candidate.is_partial && suite.broken_by(verdict) == 0 {
            candidate.is_partial = true;
        } else {
            return;
        }
        let still_hangs = self.task.baseline().any_runs_away() || verdict.is_provisional();
        candidate.discount *= match (has_mended, still_hangs) {
            (true, _) => HAS_MENDED,
            (false, false) => HAS_TIMED_OUT,
            (false, true) => STILL_HANGS,
        };
        self.queue.put_back(candidate);
    }

    fn variant(&self, candidate: &Queued) -> Variant {
        candidate.proposal.patch.apply_tidily(self.task.program())
    }

    fn attempt(&self, candidate @ Queued { proposal, .. }: &Queued) -> Attempt {
        let reason = Reason {
            location: candidate.place,
            level: proposal.features.level,
            rule: proposal.features.rule,
            drops_behaviour: proposal.drops_behaviour,
            chance: candidate.chance,
        };
        (self.base).then(
            reason,
            &proposal.patch,
            &self.variant(candidate),
            self.root.program(),
        )
    }
}

/// How many of the `failing` tests never run the statement that begins at `place`. Where none
/// does, coverage cannot tell.
fn unreached(task: &Task, failing: &[String], Location { file, line }: Location) -> usize {
    let (coverage, structure) = (task.baseline().coverage(), task.program().structure(file));
    let own = structure.and_then(|it| Some(it.own_lines(it.at(line)?)));
    let lines = LineSet::from_iter(
        own.unwrap_or(line..=line)
            .map(|line| Location { file, line }),
    );
    let tests = failing.iter().filter_map(|id| coverage.tests.get(id));
    match tests.filter(|test| test.intersects(&lines)).count() {
        reaching if reaching > 0 && !coverage.at_import.intersects(&lines) => {
            failing.len() - reaching
        }
        _ => 0,
    }
}
