//! Applies edits at line level. A copied line keeps its own indentation.

use super::plan::{Fate, Plan};
use crate::source::Program;

/// A deleted line stays as a blank one, unless the result `is_tidy`.
pub(super) fn apply(program: &Program, file: usize, plan: &Plan, is_tidy: bool) -> Vec<u8> {
    let bytes = &program.files()[file].bytes;
    let lines = program.lines(file);
    let mut out = Vec::with_capacity(bytes.len() + 256);
    let mut copied = 0;
    for (&number, change) in &plan.changes {
        let span = lines.spans()[number].clone();
        out.extend_from_slice(&bytes[copied..span.start]);
        copied = span.end;
        for addition in &change.before {
            out.extend_from_slice(addition.text(program));
            out.extend_from_slice(lines.newline());
        }
        match change.fate {
            Fate::Kept => out.extend_from_slice(&bytes[span]),
            Fate::Deleted if is_tidy => {
                copied = lines
                    .spans()
                    .get(number + 1)
                    .map_or(bytes.len(), |next| next.start);
                for addition in &change.after {
                    out.extend_from_slice(addition.text(program));
                    out.extend_from_slice(lines.newline());
                }
                continue;
            }
            Fate::Deleted => {}
            Fate::Replaced(ingredient) => out.extend_from_slice(program.text(ingredient)),
        }
        for addition in &change.after {
            out.extend_from_slice(lines.newline());
            out.extend_from_slice(addition.text(program));
        }
    }
    out.extend_from_slice(&bytes[copied..]);
    out
}
