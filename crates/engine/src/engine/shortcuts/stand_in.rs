//! Judges, in the candidate's place, a simpler variant that many others come down to.
//!
//! A constant that is bound to a name which nothing reads is as good as `pass`. Statements that
//! first read a missing name behave as that name alone would. If the error is what fails the tests,
//! then not even the name matters.

use std::ops::Range;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_languages::python::stand_in::StandIn;
use regraft_sandbox::Permit;

use super::question::{Context, Question, Shortcut};
use super::same_tree::share_by_tree;
use crate::engine::impact::Changes;
use crate::findings::{Decider, Findings};
use crate::levers::Lever;

pub(super) struct StandIns;

/// A text to put in the place of some edited statements.
struct Replacement<'a> {
    lever: Lever,
    file: usize,
    range: &'a Range<usize>,
    text: &'a str,
    /// It behaves exactly as those statements do.
    is_exact: bool,
}

impl Shortcut for StandIns {
    fn answer(
        &self,
        context: Context,
        question: Question,
        permit: &mut Permit,
    ) -> Result<Option<Findings>> {
        // An edit to another file may create the name.
        let one_file = question.variant.changed().len() == 1;
        let is_usable = |lever| context.has(lever) && (one_file || lever == Lever::Inert);
        let all = question.changes.into_iter().flat_map(replacements);
        for stand_in in all.filter(|it| is_usable(it.lever)) {
            let mut files = question.variant.changed().to_vec();
            for (_, bytes) in files.iter_mut().filter(|it| it.0 == stand_in.file) {
                bytes.splice(stand_in.range.clone(), stand_in.text.bytes());
            }
            let variant = Variant::new(context.tests.runner.targets(), files);
            let Ok(Some(changes)) = context.impact.analyse(&variant) else {
                break;
            };
            let question = Question {
                variant: &variant,
                changes: Some(&changes),
                ..question
            };
            let findings = share_by_tree(context, question, &changes, stand_in.lever, permit)?;
            // A survivor need not run the same tests again before the plain engine does.
            if stand_in.is_exact && findings.exhaustive
                || findings.reject(question.bound) && (stand_in.is_exact || findings.name_escaped)
            {
                return Ok(Some(match findings.decider {
                    Decider::Lever(Lever::Skip | Lever::DiskCache) => findings,
                    _ => findings.credited_to(stand_in.lever),
                }));
            }
        }
        Ok(None)
    }
}

/// For each edit, the one that most candidates share comes first.
fn replacements(changes: &Changes) -> Vec<Replacement<'_>> {
    let mut all = Vec::new();
    for (file, site) in changes.sites() {
        let Some((range, stand_in)) = &site.stand_in else {
            continue;
        };
        let replacement = |lever, text, is_exact| Replacement {
            lever,
            file,
            range,
            text,
            is_exact,
        };
        match stand_in {
            StandIn::Pass => all.push(replacement(Lever::Inert, "pass", true)),
            StandIn::Doomed {
                any_name,
                same_name,
            } => {
                all.push(replacement(Lever::UnboundName, any_name, false));
                all.extend((same_name.iter()).map(|it| replacement(Lever::UnboundName, it, true)));
            }
        }
    }
    all
}
