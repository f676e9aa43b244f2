//! A file as lines, for changes that must keep its line endings and byte-order mark.

use std::ops::Range;

use super::lines::{BYTE_ORDER_MARK, Lines};

/// One line and what ends it. Only the last line of a file can end in nothing.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub ending: &'a [u8],
}

impl<'a> Line<'a> {
    /// A line that will get the file's usual ending.
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, ending: b"" }
    }
}

/// The lines as modification points count them.
pub fn split(bytes: &[u8]) -> Vec<Line<'_>> {
    let lines = Lines::new(bytes);
    let spans = lines.spans();
    let next_starts = spans
        .iter()
        .skip(1)
        .map(|span| span.start)
        .chain([bytes.len()]);
    let line = |(span, next): (&Range<usize>, usize)| Line {
        text: &bytes[span.clone()],
        ending: &bytes[span.end..next],
    };
    spans.iter().zip(next_starts).map(line).collect()
}

/// Joins `lines` into a file that begins and ends as `original` does.
pub fn join(lines: &[Line<'_>], original: &[u8]) -> Vec<u8> {
    let usual = Lines::new(original).newline();
    let ends_open = !matches!(original.last(), None | Some(b'\n' | b'\r'));
    let mut bytes = Vec::with_capacity(original.len());
    if original.starts_with(BYTE_ORDER_MARK) {
        bytes.extend(BYTE_ORDER_MARK);
    }
    for (index, line) in lines.iter().enumerate() {
        bytes.extend(line.text);
        if !line.ending.is_empty() {
            bytes.extend(line.ending);
        } else if !ends_open || index + 1 < lines.len() {
            bytes.extend(usual);
        }
    }
    bytes
}

/// The spaces and tabs with which a line begins.
pub fn indentation(line: &[u8]) -> &[u8] {
    let width = line.iter().take_while(|it| matches!(it, b' ' | b'\t'));
    &line[..width.count()]
}
