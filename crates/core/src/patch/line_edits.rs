//! Applies edits at line level. A copied line keeps its own indentation.

use super::plan::{Fate, Plan};
use crate::source::Program;

pub(super) fn apply(program: &Program, file: usize, plan: &Plan) -> Vec<u8> {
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
