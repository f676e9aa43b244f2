//! Applies edits to lines. A copied line keeps its own indentation.

use crate::source::plan::{Addition, Fate, Plan};
use crate::text::Lines;

/// A deleted line stays as a blank one, unless the result `is_tidy`.
pub(super) fn apply(bytes: &[u8], lines: &Lines, plan: &Plan<&[u8]>, is_tidy: bool) -> Vec<u8> {
    let (mut out, mut copied) = (Vec::with_capacity(bytes.len() + 256), 0);
    for (&number, change) in &plan.changes {
        let span = lines.spans()[number].clone();
        out.extend_from_slice(&bytes[copied..span.start]);
        copied = span.end;
        let own = match change.fate {
            Fate::Kept => Some(&bytes[span]),
            Fate::Deleted => (!is_tidy).then_some(&b""[..]),
            Fate::Replaced(line) => Some(line),
        };
        let [before, after] = [&change.before, &change.after].map(|added| {
            added
                .iter()
                .map(|&(Addition::Copy(line) | Addition::New(line))| line)
        });
        let written = Vec::from_iter(before.chain(own).chain(after));
        if written.is_empty() {
            copied = lines
                .spans()
                .get(number + 1)
                .map_or(bytes.len(), |next| next.start);
        }
        out.extend(written.join(lines.newline()));
    }
    out.extend_from_slice(&bytes[copied..]);
    out
}
