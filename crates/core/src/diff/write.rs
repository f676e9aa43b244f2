//! Writes unified diffs of bytes.

use diffy::DiffOptions;

/// Appends the diff of one file.
pub(crate) fn write(path: &str, old: &[u8], new: &[u8], out: &mut Vec<u8>) {
    let [from, to] = ["a", "b"].map(|side| header_name(&format!("{side}/{path}")));
    out.extend(format!("--- {from}\n+++ {to}\n").bytes());
    let mut text = Vec::new();
    diffy::PatchFormatter::new()
        .suppress_blank_empty(false)
        .write_patch_into(&DiffOptions::new().create_patch_bytes(old, new), &mut text)
        .expect("a vector takes any bytes");
    // The library's own header does not mark a name with spaces as `patch` needs.
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    out.extend(lines.skip(2).flatten());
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
