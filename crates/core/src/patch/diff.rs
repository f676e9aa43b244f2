//! Unified diffs of bytes.
//!
//! The hunks are written here because `similar` also ends a line at a lone CR, which `patch` and
//! `git apply` do not.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::project::SourceFile;

const CONTEXT_LINES: usize = 3;

pub(super) fn write(original: &SourceFile, changed: &[u8], out: &mut Vec<u8>) {
    let [old, new] = [&original.bytes[..], changed]
        .map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    let [from, to] = ["a", "b"].map(|side| header_name(&format!("{side}/{}", original.path)));
    out.extend(format!("--- {from}\n+++ {to}\n").bytes());

    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    for hunk in group_diff_ops(operations, CONTEXT_LINES) {
        let Some(first) = hunk.first() else { continue };
        let (mut old_lines, mut new_lines) = (first.old_range(), first.new_range());
        for operation in &hunk[1..] {
            old_lines.end += operation.old_range().len();
            new_lines.end += operation.new_range().len();
        }
        out.extend(format!("@@ -{} +{} @@\n", extent(old_lines), extent(new_lines)).bytes());
        for operation in hunk {
            if operation.tag() == DiffTag::Equal {
                write_lines(b' ', &old[operation.old_range()], out);
            } else {
                write_lines(b'-', &old[operation.old_range()], out);
                write_lines(b'+', &new[operation.new_range()], out);
            }
        }
    }
}

/// An empty range is named by the line before it.
fn extent(lines: Range<usize>) -> String {
    let first = lines.start + usize::from(!lines.is_empty());
    format!("{first},{}", lines.len())
}

fn write_lines(sign: u8, lines: &[&[u8]], out: &mut Vec<u8>) {
    for line in lines {
        out.push(sign);
        out.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            out.extend_from_slice(b"\n\\ No newline at end of file\n");
        }
    }
}

/// A path as Git writes it: ended by a tab if it has spaces, and quoted if that is not enough.
fn header_name(path: &str) -> String {
    let needs_escape = |c: char| c.is_ascii_control() || matches!(c, '"' | '\\');
    if path.contains(needs_escape) || path.ends_with(' ') {
        let escaped = path.chars().map(|c| match c {
            _ if needs_escape(c) => format!("\\{:03o}", u32::from(c)),
            _ => c.to_string(),
        });
        format!("\"{}\"", escaped.collect::<String>())
    } else if path.contains(' ') {
        format!("{path}\t")
    } else {
        path.to_owned()
    }
}
