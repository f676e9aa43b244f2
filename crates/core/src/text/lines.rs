//! Physical lines, ended by LF, CRLF or a lone CR, as Python counts them.

use std::borrow::Cow;
use std::ops::Range;

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// Text in an unknown encoding, without a byte-order mark and with U+FFFD for what is not UTF-8.
pub fn lossy_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(without_mark(bytes))
}

/// Where the lines of one file are. Indices count from 0.
#[derive(Clone, Debug)]
pub struct Lines {
    /// Each line without its ending, and the first without a byte-order mark.
    spans: Vec<Range<usize>>,
    newline: &'static [u8],
}

impl Lines {
    pub fn new(bytes: &[u8]) -> Self {
        let spans: Vec<_> = line_spans(bytes).collect();
        let newline: &[u8] = match spans.first().map(|first| &bytes[first.end..]) {
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        Self { spans, newline }
    }

    pub fn spans(&self) -> &[Range<usize>] {
        &self.spans
    }

    /// The ending for lines that an edit adds: that of the first line.
    pub fn newline(&self) -> &'static [u8] {
        self.newline
    }

    /// The line that holds the byte at `offset`, or the last one.
    pub fn index_at(&self, offset: usize) -> usize {
        let begun = self.spans.partition_point(|span| span.start <= offset);
        begun.saturating_sub(1)
    }

    /// As [`Self::index_at`], but counting from 1.
    pub fn number_at(&self, offset: usize) -> u32 {
        self.index_at(offset) as u32 + 1
    }
}

pub fn line_spans(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = bytes.len() - without_mark(bytes).len();
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let ending = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let span = start..start + ending.unwrap_or(rest.len());
        start = span.end + 1 + usize::from(bytes[span.end..].starts_with(b"\r\n"));
        Some(span)
    })
}
