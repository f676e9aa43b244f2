//! A file as lines, for changes that must keep its line endings and byte-order mark.

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// One line and what ends it. Only the last line of a file can end in nothing.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) ending: &'a [u8],
}

impl<'a> Line<'a> {
    /// A line that will get the file's usual ending.
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, ending: b"" }
    }
}

/// Splits where Python does: at LF, CRLF and a lone CR.
pub(super) fn split(bytes: &[u8]) -> Vec<Line<'_>> {
    let mut rest = bytes.strip_prefix(BOM).unwrap_or(bytes);
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        let width = if after.starts_with(b"\r\n") {
            2
        } else {
            after.len().min(1)
        };
        let (ending, after) = after.split_at(width);
        lines.push(Line { text, ending });
        rest = after;
    }
    lines
}

/// Joins `lines` into a file that begins and ends as `original` does.
pub(super) fn join(lines: &[Line<'_>], original: &[u8]) -> Vec<u8> {
    let before = split(original);
    let usual = before
        .first()
        .map(|line| line.ending)
        .filter(|ending| !ending.is_empty());
    let ends_open = before.last().is_some_and(|line| line.ending.is_empty());
    let mut bytes = Vec::with_capacity(original.len());
    if original.starts_with(BOM) {
        bytes.extend(BOM);
    }
    for (index, line) in lines.iter().enumerate() {
        bytes.extend(line.text);
        if !line.ending.is_empty() {
            bytes.extend(line.ending);
        } else if !ends_open || index + 1 < lines.len() {
            bytes.extend(usual.unwrap_or(b"\n"));
        }
    }
    bytes
}
