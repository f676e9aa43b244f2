//! A mined fault as YAML, with as little of its subject's code as will do.

use std::collections::BTreeSet;
use std::path::Path;

use regraft_core::source::SourceFile;
use regraft_core::text::line_spans;
use regraft_subject::checksum;
use regraft_subject::history::Step;
use regraft_subject::line_edit::{Action, LineEdit};
use regraft_subject::yaml::quoted;

use super::reversal::Reversal;
use crate::fault_files::edit;
use crate::seeding::fragment::substitution;

/// The most code that one fault quotes.
const MOST_BYTES: usize = 200;

/// The items under `edits`, for a fault in the canonical `folder`.
pub(super) fn edits(
    reversals: &[Reversal],
    step: &Step,
    targets: &[SourceFile],
    folder: &Path,
) -> String {
    let mut left = MOST_BYTES;
    let item = |reversal: &Reversal| {
        let file = &targets[reversal.target];
        match quotation(reversal, file).filter(|(_, size)| *size <= left) {
            Some((short, size)) => {
                left -= size;
                edit(&file.path, &short, None)
            }
            None => {
                let lines = reversal.old_lines.start as u32 + 1..=reversal.old_lines.end as u32;
                let position = step.before.position(&reversal.old_path, lines, folder);
                edit(&file.path, &reversal.edit(), Some(&position))
            }
        }
    };
    reversals.iter().map(item).collect()
}

/// The edit with its text in it, and the size of that text. None if YAML cannot hold the bytes.
fn quotation(reversal: &Reversal, file: &SourceFile) -> Option<(LineEdit, usize)> {
    let (whole, old) = (reversal.edit(), reversal.old.join(&b'\n'));
    let is_text = str::from_utf8(&old).is_ok() && str::from_utf8(&file.bytes).is_ok();
    if old.contains(&0) || !(old.is_ascii() || is_text) {
        return None;
    }
    let is_one_line = reversal.lines.len() == 1 && reversal.old.len() == 1;
    let line = line_spans(&file.bytes).nth(reversal.lines.start);
    let fragment =
        (line.filter(|_| is_one_line)).and_then(|it| substitution(&file.bytes[it], &old));
    Some(match fragment.map(|it| it.action) {
        Some(Action::Substitute { find, replace }) if is_text => {
            let size = find.len() + replace.len();
            let action = Action::Substitute { find, replace };
            (LineEdit { action, ..whole }, size)
        }
        _ => {
            let ending = reversal.old.last().is_some_and(Vec::is_empty);
            (whole, old.len() + usize::from(ending))
        }
    })
}

/// The lines under `mined`. Tests are named without their parameters, which may be long.
pub(super) fn record(
    reversals: &[Reversal],
    step: &Step,
    targets: &[SourceFile],
    failing: &[String],
) -> String {
    let files = BTreeSet::from_iter(reversals.iter().map(|it| it.target));
    let files = files.into_iter().map(|it| &targets[it]);
    let sums = files.map(|it| format!("{}: {}", quoted(&it.path), quoted(&checksum(it))));
    let tests = BTreeSet::from_iter(failing.iter().filter_map(|it| it.split('[').next()));
    format!(
        "  fixed_in: {}\n  checksums: {{{}}}\n  failing:\n{}",
        quoted(&step.after.name),
        Vec::from_iter(sums).join(", "),
        String::from_iter(tests.iter().map(|it| format!("    - {}\n", quoted(it))))
    )
}
