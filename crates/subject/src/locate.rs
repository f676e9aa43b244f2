//! Where a fault truly is, in the terms of a ranking of lines.

use std::collections::BTreeSet;

use regraft_core::coverage::Location;
use regraft_core::diff::{Hunk, hunks};
use regraft_core::source::SourceFile;
use regraft_core::text::endings::{self, indentation};

/// The true lines of a faulty program, in order: the first line of each statement or clause that
/// the fault adds or changes and, where it only omits code, those on either side of the gap.
pub fn locate(unfaulted: &[SourceFile], faulty: &[SourceFile]) -> Vec<Location> {
    let files = unfaulted.iter().zip(faulty).enumerate();
    let changed = files.filter(|(_, (old, new))| old != new);
    changed
        .flat_map(|(file, (old, new))| {
            let lines = true_lines(old, new).into_iter();
            lines.map(move |line| Location { file, line })
        })
        .collect()
}

fn true_lines(unfaulted: &SourceFile, faulty: &SourceFile) -> BTreeSet<u32> {
    let ((_, old), (numbers, new)) = (code(unfaulted), code(faulty));
    let probed = faulty.language().executable_lines(faulty);
    // Every line can be ranked in a file that has no probes.
    let is_start = |&at: &usize| probed.is_empty() || probed.binary_search(&numbers[at]).is_ok();
    let depth = |line| indentation(line).len();
    let mut found = BTreeSet::new();
    for Hunk {
        old: removed,
        new: added,
    } in hunks(&old, &new)
    {
        if added.is_empty() {
            // In the gap's own block, or the header of that block.
            let (gap, omitted) = (added.start, depth(old[removed.start]));
            let mut before = (0..gap).rev().filter(is_start);
            found.extend(before.find(|&at| depth(new[at]) <= omitted));
            let after = (gap < new.len()).then_some(gap).filter(is_start);
            found.extend(after.filter(|&at| depth(new[at]) >= omitted));
        }
        found.extend(added.filter_map(|at| (0..=at).rev().find(is_start)));
    }
    found.into_iter().map(|at| numbers[at]).collect()
}

/// The number and text of each line that is neither blank nor a comment.
fn code(file: &SourceFile) -> (Vec<u32>, Vec<&[u8]>) {
    let lines = endings::split(&file.bytes)
        .into_iter()
        .map(|line| line.text);
    (1..)
        .zip(lines)
        .filter(|(_, line)| file.language().has_code(line))
        .unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
def f(x):
    if x:
        g(x,
          1)
    # note
    h()
    return x
y = 2
";

    #[test]
    fn changes_are_at_their_statement_and_omissions_beside_their_gap() {
        let file = |text: &str| SourceFile {
            path: "m.py".into(),
            bytes: text.into(),
        };
        let cases: [(&str, &str, &[u32]); 7] = [
            ("h()", "return x", &[6]),
            ("1)", "2)", &[3]),
            ("    h()\n", "    h()\n    k()\n", &[7]),
            ("    h()\n", "", &[2, 6]),
            ("    h()\n", "\n", &[2, 7]),
            ("    return x\n", "", &[6]),
            ("note", "remark", &[]),
        ];
        for (old, new, expected) in cases {
            let found = locate(&[file(SOURCE)], &[file(&SOURCE.replace(old, new))]);
            let lines = Vec::from_iter(found.iter().map(|it| it.line));
            assert_eq!(lines, expected, "{old:?} to {new:?}");
        }
    }
}
