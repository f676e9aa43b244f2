//! The ways of rejecting a candidate without running all its tests in a new process.
//!
//! A shortcut never accepts. It returns [`Findings`], which list failures that a full run would
//! show too, and which cannot say that a candidate passes. Whatever they do not reject goes on to
//! the plain engine. So a wrong shortcut could lose a repair, but never invent one. Shortcuts go by
//! a variant's text alone, and so hold for anyone's edits.
//!
//! To add one, implement [`Shortcut`] in a file of its own and list it in [`examine`].

mod compile_once;
mod equivalence;
mod opening;
mod question;
mod same_tree;
mod selection;
mod stand_in;
mod syntax;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use self::question::{Question, Shortcut};
use self::same_tree::SameTree;
use self::selection::Selection;
use self::stand_in::StandIns;
use self::syntax::Syntax;
use crate::findings::Findings;

pub(super) use self::compile_once::CompileOnce;
pub(super) use self::equivalence::Equivalence;
pub use self::equivalence::{Sibling, Siblings};
pub(super) use self::opening::Openings;
pub(super) use self::question::Context;

/// Tries to show that at least `bound` tests fail, by the first shortcut that has an answer.
pub(super) fn examine(
    context: Context,
    compile_once: &CompileOnce,
    equivalence: &Equivalence,
    variant: &Variant,
    bound: usize,
    permit: &mut Permit,
    promising: &dyn Fn(),
) -> Result<Option<Findings>> {
    let analysis = context.impact.analyse(variant);
    let changes = analysis.as_ref().ok().and_then(Option::as_ref);
    let syntax = Syntax(&analysis);
    let shortcuts: [&dyn Shortcut; _] = [
        compile_once,
        &syntax,
        &StandIns,
        equivalence,
        &SameTree,
        &Selection,
    ];
    let mut ask = |changes| -> Result<Option<Findings>> {
        let question = Question {
            variant,
            changes,
            bound,
            known: None,
            watcher: None,
            promising,
        };
        let mut answers = (shortcuts.iter()).map(|it| it.answer(context, question, permit));
        answers.find_map(Result::transpose).transpose()
    };
    let failing = &context.tests.suite.failing;
    let is_transparent = |&&test: &&u32| context.impact.tests[test as usize].coverage.is_some();
    let transparent = failing.iter().filter(is_transparent).count();
    if transparent == failing.len() {
        return ask(changes);
    }
    // A test that may read the text needs an import of the variant, so the others go first.
    if changes.is_some()
        && transparent >= bound
        && let Some(findings) = ask(changes)?.filter(|it| it.reject(bound))
    {
        return Ok(Some(findings));
    }
    ask(None)
}
