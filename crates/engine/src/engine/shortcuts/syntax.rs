//! Rejects what does not compile, mostly without asking the interpreter.

use regraft_core::Result;
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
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
        let compiles = match parsed {
            Ok(Some(changes)) => edited_parts_compile(context, variant, changes)?,
            Ok(None) if context.has(Lever::Syntax) && breaks_syntax(context, variant) => false,
            Ok(None) => context.tests.compile_error(variant)?.is_none(),
            Err(BadSyntax) => false,
        };
        if compiles {
            return Ok(None);
        }
        let mut findings = Findings::new(decider);
        findings.note_ending(Ending::SyntaxError);
        Ok(Some(findings))
    }
}

fn breaks_syntax(context: Context, variant: &Variant) -> bool {
    variant.changed().iter().any(|(file, new)| {
        let old = &context.tests.runner.targets()[*file];
        old.language().breaks_syntax(&old.bytes, new)
    })
}

fn edited_parts_compile(context: Context, variant: &Variant, changes: &Changes) -> Result<bool> {
    let (functions, outlines) = match changes.0.iter().all(|(_, it)| it.confined) {
        true => (&changes.0[..], Vec::new()),
        false => (&[][..], context.impact.outlines(variant)),
    };
    let functions = functions.iter().flat_map(|(_, it)| &it.functions);
    let outlines = outlines.iter().map(|it| &it.outline.source);
    for source in functions.map(|it| &it.source).chain(outlines) {
        if (context.tests.runner.compile_error(source.as_bytes())?).is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
