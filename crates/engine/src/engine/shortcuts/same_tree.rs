//! Shares one execution among all variants with the same syntax tree.

use regraft_core::Result;
use regraft_sandbox::Permit;

use super::question::{Context, Question, Shortcut};
use super::selection::run_selected;
use crate::engine::impact::Changes;
use crate::findings::Findings;
use crate::levers::Lever;
use crate::verdict::Verdict;

pub(super) struct SameTree;

impl Shortcut for SameTree {
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        if !context.has(Lever::Layout) {
            return Ok(None);
        }
        permit.resume()?;
        let shared = |changes| share_by_tree(context, question, changes, Lever::Layout, permit);
        question.changes.map(shared).transpose()
    }
}

/// What was found of any variant with these `changes`, credited to `lever`; or else what the tests
/// now find.
pub(super) fn share_by_tree(
    context: Context,
    question: Question,
    changes: &Changes,
    lever: Lever,
    permit: &mut Permit,
) -> Result<Findings> {
    let suffices = |known: &Verdict| question.is_settled_by(&known.findings);
    let work = |permit: &mut Permit| run_selected(context, question, permit).map(Verdict::from);
    let verdict = (context.cache).share(changes.key(), lever, suffices, permit, work)?;
    Ok(verdict.findings)
}
