//! Rejects what does not compile, mostly without asking the interpreter.

use regraft_core::Result;
use regraft_core::outcome::Ending;
use regraft_sandbox::Permit;

use super::question::{Context, Question, Shortcut};
use crate::engine::impact::{BadSyntax, Changes};
use crate::findings::{Decider, Findings};
use crate::levers::Lever;

/// Holds what the parser made of the variant.
pub(super) struct Syntax<'a>(pub &'a Result<Option<Changes>, BadSyntax>);

impl Shortcut for Syntax<'_> {
    /// Without its lever it asks the interpreter about the whole file, since the shortcuts after it
    /// take the variant to compile.
    fn answer(
        &self,
        context: Context,
        Question { variant, .. }: Question,
        _: &mut Permit,
    ) -> Result<Option<Findings>> {
        let (parsed, decider) = match context.has(Lever::Syntax) {
            true => (self.0, Decider::Lever(Lever::Syntax)),
            false => (&Ok(None), Decider::Plain),
        };
        if let Ok(changes) = parsed
            && (context.tests.compile_error(variant, changes.as_ref())?).is_none()
        {
            return Ok(None);
        }
        let mut findings = Findings::new(decider);
        findings.note_ending(Ending::SyntaxError);
        Ok(Some(findings))
    }
}
