//! Removes a `pass` that a deletion leaves behind and a person would not.

use regraft_core::diff::hunks;

pub(super) fn tidy(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, mut new] = [old, new].map(|it| Vec::from_iter(it.split_inclusive(|&it| it == b'\n')));
    for line in hunks(&old, &new).into_iter().flat_map(|it| it.new).rev() {
        if code(new[line]) == b"pass" {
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
            let tidy = tidy(old.as_bytes(), new.as_bytes());
            assert_eq!(String::from_utf8(tidy).unwrap(), expected);
        }
    }
}
