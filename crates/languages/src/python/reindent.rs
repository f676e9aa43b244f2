//! Copies Python source to another indentation, without changing the value of any string.

use std::ops::Range;

use regraft_core::source::ParsedFile;

use super::layout::{Layout, Margin, leading_space};
use super::tree::PythonTree;

/// Takes one block of a file, and those nested in it, to a new indentation.
pub(super) struct Shift<'a> {
    pub(super) file: ParsedFile<'a>,
    pub(super) block: usize,
    pub(super) to: Vec<u8>,
}

impl Shift<'_> {
    /// The new indentation of the shifted block, or of one that is nested in it.
    pub(super) fn indentation(&self, layout: &Layout, block: usize) -> Vec<u8> {
        let shared = layout.blocks[self.block].regular.len();
        [&self.to, &layout.blocks[block].regular[shared..]].concat()
    }

    /// Appends `span`, whose first line is already indented. Its lines get the ending `newline`.
    pub(super) fn copy(&self, span: Range<usize>, newline: &[u8], out: &mut Vec<u8>) {
        let ParsedFile { bytes, lines, .. } = self.file;
        let layout = &PythonTree::of(self.file).layout;
        let first = lines.index_at(span.start);
        for index in first..=lines.index_at(span.end) {
            let line = lines.spans()[index].clone();
            // A rewritten part may end between a CR and its LF.
            let start = span.start.clamp(line.start, line.end);
            let mut text = &bytes[start..line.end.min(span.end)];
            if index > first {
                out.extend_from_slice(newline);
                match layout.margins[index] {
                    Margin::Block(block) => {
                        out.extend(self.indentation(layout, block));
                        text = &text[leading_space(text).len()..];
                    }
                    // Indenting a bare backslash would indent the line that it continues.
                    Margin::Free if !matches!(&bytes[line], b"" | b"\\") => {
                        let written = &layout.blocks[self.block].written[..];
                        if let Some(rest) = text.strip_prefix(written) {
                            out.extend_from_slice(&self.to);
                            text = rest;
                        }
                    }
                    Margin::Free | Margin::Literal => {}
                }
            }
            out.extend_from_slice(text);
        }
    }
}
