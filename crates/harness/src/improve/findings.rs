//! Measures a search's result, and puts it in the form that is stored and printed.

use anyhow::Result;
use regraft_core::patch::Patch;
use regraft_core::source::Program;
use regraft_report::findings::{Contribution, Findings, Front, MeasuredChange, Member};
use regraft_search::{Evaluator, Goal, SearchResult, Step};

/// The best patch of a search that had a fitness.
pub(crate) struct BestPatch {
    /// Empty if none was still better when measured again.
    pub patch: Patch,
    pub is_gain: bool,
    pub findings: Findings,
}

pub(crate) fn of_improvement(evaluator: &Evaluator, found: &SearchResult) -> Result<BestPatch> {
    let program = evaluator.space().program();
    let (goal, best) = (evaluator.goal(), evaluator.assess(found)?);
    let mut front = front(&best.front, goal, program);
    // No test fails anywhere on it.
    if let Some(front) = &mut front {
        front.objectives.remove(0);
        for member in &mut front.members {
            member.values.remove(0);
        }
    }
    let findings = Findings {
        changes: changes(&best.changes, goal),
        ablation: match best.is_gain {
            true => ablation(evaluator, &best.patch, program)?,
            false => Vec::new(),
        },
        front,
    };
    Ok(BestPatch {
        patch: best.patch,
        is_gain: best.is_gain,
        findings,
    })
}

/// `repair` is the minimised patch, which is empty if the search found none.
pub(crate) fn of_repair(
    evaluator: &Evaluator,
    found: &SearchResult,
    repair: &Patch,
) -> Result<Findings> {
    let program = evaluator.space().program();
    Ok(Findings {
        changes: Vec::new(),
        ablation: ablation(evaluator, repair, program)?,
        front: front(&found.front, evaluator.goal(), program),
    })
}

/// A lone edit contributes all that its patch does, so it is not measured a second time.
fn ablation(evaluator: &Evaluator, patch: &Patch, program: &Program) -> Result<Vec<Contribution>> {
    if patch.len() < 2 {
        return Ok(Vec::new());
    }
    let contributions = evaluator.ablate(patch)?.into_iter().map(|it| Contribution {
        edit: Patch::from_iter([it.edit]).to_text(program),
        failing: it.failing.map(|count| count as u64),
        changes: changes(&it.changes, evaluator.goal()),
    });
    Ok(contributions.collect())
}

fn changes(changes: &[regraft_search::Change], goal: &Goal) -> Vec<MeasuredChange> {
    let named = goal.names().into_iter().zip(changes);
    let change = |(fitness, it): (_, &regraft_search::Change)| MeasuredChange {
        fitness,
        before: it.before,
        after: it.after,
        difference: it.difference,
        low: it.low,
        high: it.high,
        relative: it.relative,
    };
    named.map(change).collect()
}

fn front(steps: &[Step], goal: &Goal, program: &Program) -> Option<Front> {
    let member = |step: &Step| Member {
        values: step.objectives(),
        patch: step.patch.to_text(program),
        diff: step.patch.to_diff(program),
    };
    (!steps.is_empty()).then(|| Front {
        objectives: goal.objectives(),
        members: steps.iter().map(member).collect(),
    })
}
