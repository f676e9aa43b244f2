//! What a search's result is really worth. Nothing here spends its budget.

use regraft_core::patch::{Edit, Patch};
use regraft_core::source::Program;
use regraft_core::{Error, Result};
use regraft_engine::{Engine, Start};

use super::{Change, Goal, Sampler};
use crate::minimise::{removals, without};
use crate::step::{SearchResult, Step, dominates};

/// The last improvements of a search, any of which may be the best once noise is set aside.
const FINALISTS: usize = 5;

/// The best patch of a search, measured anew.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The patch, minimised. It is empty if none was still better when measured again.
    pub patch: Patch,
    /// How it changes each fitness; nothing for the empty patch.
    pub changes: Vec<Change>,
    /// Whether it passed every run, and the whole interval of a change shows a gain.
    pub is_gain: bool,
    /// What is left of [`SearchResult::front`] when measured again.
    #[doc(hidden)]
    pub front: Vec<Step>,
}

/// What one edit does for a patch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// The edit.
    pub edit: Edit,
    /// The tests that fail without it. None if the rest does not compile, load or halt.
    pub failing: Option<usize>,
    /// How it changes each fitness, if the tests pass both with and without it.
    pub changes: Vec<Change>,
}

pub(crate) struct Assessor<'a> {
    pub engine: &'a Engine,
    pub program: &'a Program,
    pub sampler: &'a Sampler<'a>,
}

impl Assessor<'_> {
    /// The best of many noisy values is too good, so no measurement that helped to choose the
    /// patch is used to judge it. The test is made once, on runs in new processes.
    pub(crate) fn assess(&self, found: &SearchResult, original: Step) -> Result<Assessment> {
        let goal = &self.sampler.goal;
        if goal.is_repair() || original.failing > 0 {
            return Err(Error::Input(
                "a gain needs a fitness, and a program that passes its tests".into(),
            ));
        }
        let last = found.steps.iter().rev().take(FINALISTS);
        let mut finalists = Vec::from_iter(last.chain(&found.front).cloned());
        finalists.push(original.clone());
        finalists.sort_by_key(|step| (step.patch.len(), step.evaluation));
        finalists.dedup_by_key(|step| step.evaluation);
        let finalists = Vec::from_iter(self.sampler.value(finalists)?.into_iter().flatten());
        let better = |best, step| if goal.prefers(step, best) { step } else { best };
        let best = finalists.iter().reduce(better).unwrap_or(&original);

        let mut assessment = Assessment {
            patch: self.prune(best.patch.clone())?,
            ..Assessment::default()
        };
        if !found.front.is_empty() {
            assessment.front = distinct_front(goal, finalists);
        }
        let variant = assessment.patch.apply(self.program);
        if !assessment.patch.is_empty() && self.engine.run(&variant)?.passed() {
            assessment.changes = self.compare(&original.patch, &assessment.patch, Start::New)?;
            assessment.is_gain = shows_gain(goal, &assessment.changes);
        }
        Ok(assessment)
    }

    pub(crate) fn ablate(&self, patch: &Patch) -> Result<Vec<Contribution>> {
        let passes = !self.sampler.goal.is_repair() && self.passes(patch)?;
        let rests = Vec::from_iter(removals(patch));
        let variants = rests.iter().map(|rest| rest.apply(self.program));
        let verdicts = self.engine.judge_each_in_full(variants)?;
        let failing = verdicts.iter().map(|verdict| verdict.count());
        let contribution = |((edit, rest), failing): ((&Edit, _), _)| {
            Ok(Contribution {
                edit: edit.clone(),
                failing,
                changes: match failing {
                    Some(0) if passes => self.compare(rest, patch, Start::Forked)?,
                    _ => Vec::new(),
                },
            })
        };
        let edits = patch.edits().iter().zip(&rests).zip(failing);
        edits.map(contribution).collect()
    }

    /// Drops the edits that show no gain; a move or a swap may have to go as a whole. Then deletes
    /// where a replacement gains only by what it takes away.
    fn prune(&self, mut patch: Patch) -> Result<Patch> {
        let mut length = usize::MAX;
        while patch.len() < length {
            length = patch.len();
            for (at, width) in (0..length).rev().flat_map(|at| [(at, 1), (at, 2)]) {
                if at + width <= patch.len() && width < patch.len() {
                    patch = self.simpler_unless_worse(without(&patch, at..at + width), patch)?;
                }
            }
        }
        for at in 0..patch.len() {
            let mut edits = patch.edits().to_vec();
            if let Edit::Replace { target, .. } = edits[at] {
                edits[at] = Edit::Delete { target };
                patch = self.simpler_unless_worse(Patch::from_iter(edits), patch)?;
            }
        }
        Ok(patch)
    }

    fn simpler_unless_worse(&self, simpler: Patch, patch: Patch) -> Result<Patch> {
        let changes = match self.passes(&simpler)? {
            true => self.compare(&simpler, &patch, Start::Forked)?,
            false => Vec::new(),
        };
        let is_worse = changes.is_empty() || shows_gain(&self.sampler.goal, &changes);
        Ok(if is_worse { patch } else { simpler })
    }

    fn passes(&self, patch: &Patch) -> Result<bool> {
        let verdicts = self.engine.judge_each([patch.apply(self.program)], 1)?;
        Ok(verdicts.iter().all(|it| it.is_below(1)))
    }

    /// For two patches that pass. Empty if either proves invalid.
    fn compare(&self, before: &Patch, after: &Patch, start: Start) -> Result<Vec<Change>> {
        let [before, after] = [before, after].map(|patch| Step::new(0, 0, patch.clone()));
        let changes = self.sampler.compare(&before, &after, start)?;
        Ok(changes.unwrap_or_default())
    }
}

/// Whether a fitness is certainly better, and none that matters more is worse.
fn shows_gain(goal: &Goal, changes: &[Change]) -> bool {
    for (index, change) in changes.iter().enumerate() {
        let ([difference, _, high], margin) = match change.relative {
            Some(shares) => (shares, goal.margin(index, 1.0)),
            None => ([change.difference, change.low, change.high], 0.0),
        };
        if high < -margin {
            return true;
        } else if difference > margin {
            return false;
        }
    }
    false
}

/// The undominated `steps`, less those that differ from a shorter patch only within the margin.
fn distinct_front(goal: &Goal, steps: Vec<Step>) -> Vec<Step> {
    let mut front: Vec<Step> = Vec::new();
    for step in steps {
        let gains_on = |kept: &Step| {
            let mut pairs = step.values.iter().zip(&kept.values).enumerate();
            pairs.any(|(index, (new, old))| *new < old - goal.margin(index, *old))
        };
        if front.iter().all(gains_on) {
            front.retain(|kept| !dominates(&step.objectives(), &kept.objectives()));
            front.push(step);
        }
    }
    front
}
