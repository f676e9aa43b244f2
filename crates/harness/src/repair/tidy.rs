//! Removes what a deletion leaves behind and a person would not: a needless `pass` or a blank line.

use regraft_core::patch::Variant;
use regraft_core::project::SourceFile;
use regraft_core::source::Level;
use similar::{Algorithm, DiffTag, capture_diff_slices};

pub(crate) fn tidy(variant: &Variant, files: &[SourceFile], level: Level) -> Variant {
    let changed = variant.changed().iter();
    Variant::new(
        files,
        changed.map(|(file, new)| (*file, tidied(&files[*file].bytes, new, level))),
    )
}

fn tidied(old: &[u8], new: &[u8], level: Level) -> Vec<u8> {
    let [old, mut new] = [old, new].map(|it| Vec::from_iter(it.split_inclusive(|&it| it == b'\n')));
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    let added = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    for line in added.flat_map(|step| step.new_range()).rev() {
        if level == Level::Line {
            if new[line].trim_ascii().is_empty() {
                new[line] = b"";
            }
        } else if code(new[line]) == b"pass" {
            remove_pass(&mut new, line);
        }
    }
    new.concat()
}

/// A comment after the `pass` described the deleted statement, and goes too.
fn remove_pass(lines: &mut [&[u8]], line: usize) {
    let has_code = |other: &usize| !code(lines[*other]).is_empty();
    let before = (0..line).rev().find(has_code);
    let after = (line + 1..lines.len()).find(has_code);
    let depth = |line: usize| lines[line].len() - lines[line].trim_ascii_start().len();
    let header = before.filter(|&it| code(lines[it]).ends_with(b":"));
    match header.filter(|_| after.is_none_or(|it| depth(it) < depth(line))) {
        None => lines[line] = b"",
        Some(header) if code(lines[header]) == b"else:" => lines[header..=line].fill(b""),
        Some(_) => {}
    }
}

/// A line without its comment. A `#` in a string misleads it, at worst into a candidate that fails.
fn code(line: &[u8]) -> &[u8] {
    line.split(|&byte| byte == b'#')
        .next()
        .unwrap_or(line)
        .trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pass_stays_only_where_a_block_needs_it() {
        for (new, expected) in [
            ("if a:\r\n  pass  # why\r\n  c\r\n", "if a:\r\n  c\r\n"),
            ("if a:\n  c\n  pass\nd\n", "if a:\n  c\nd\n"),
            ("if a:\n  pass\nd\n", "if a:\n  pass\nd\n"),
            ("if a:\n  c\nelse:\n  pass\n", "if a:\n  c\n"),
        ] {
            let old = new.replace("pass", "b");
            let tidy = tidied(old.as_bytes(), new.as_bytes(), Level::Statement);
            assert_eq!(String::from_utf8(tidy).unwrap(), expected);
        }
    }

    #[test]
    fn only_new_blank_lines_go() {
        assert_eq!(
            tidied(b"a\n\nb\nc\n", b"a\n\n\nc\n", Level::Line),
            b"a\n\nc\n"
        );
    }
}
