//! What the start of each line of a Python file means, so that code can be re-indented.

use std::ops::Range;

use regraft_core::text::Lines;
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_text_size::Ranged;

const DEFAULT_STEP: &[u8] = b"    ";

/// What a physical line's leading white space is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Margin {
    /// The indentation of a logical line, in this block.
    Block(usize),
    /// Of no consequence: the line is blank, a comment or a continuation.
    Free,
    /// Part of a string.
    Literal,
}

/// An indented block, or the module.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    /// The indentation as the file has it.
    pub(crate) written: Vec<u8>,
    /// The same, except that it always begins with the enclosing block's, which a file that
    /// mixes tabs and spaces does not ensure.
    pub(crate) regular: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// One for each physical line.
    pub(crate) margins: Vec<Margin>,
    pub(crate) blocks: Vec<Block>,
}

impl Layout {
    pub(super) fn new(bytes: &[u8], lines: &Lines, tokens: &Tokens) -> Self {
        let mut layout = Self {
            margins: vec![Margin::Free; lines.spans().len()],
            blocks: vec![Block::default()],
        };
        layout.mark_blocks(bytes, lines, tokens);
        layout.mark_strings(lines, tokens);
        layout
    }

    /// One level of indentation in this file's style.
    pub(crate) fn step(&self) -> &[u8] {
        self.blocks.get(1).map_or(DEFAULT_STEP, |top| &top.regular)
    }

    fn mark_blocks(&mut self, bytes: &[u8], lines: &Lines, tokens: &Tokens) {
        let (mut block, mut enclosing) = (0, Vec::new());
        let (mut in_line, mut indented) = (false, false);
        // A backslash can put a logical line's first token on a later physical line.
        let mut line_start = 0;
        for token in tokens {
            match token.kind() {
                TokenKind::Indent => indented = true,
                TokenKind::Dedent => block = enclosing.pop().unwrap_or(0),
                TokenKind::Comment => {}
                kind if kind.is_any_newline() => {
                    in_line &= kind == TokenKind::NonLogicalNewline;
                    line_start = token.end().to_usize();
                }
                _ if in_line => {}
                _ => {
                    let line = indenting_line(bytes, lines, line_start);
                    if std::mem::take(&mut indented) {
                        enclosing.push(block);
                        block = self.add_block(block, &bytes[lines.spans()[line].clone()]);
                    }
                    self.margins[line] = Margin::Block(block);
                    in_line = true;
                }
            }
        }
    }

    fn add_block(&mut self, parent: usize, first_line: &[u8]) -> usize {
        // A form feed sets the column back to zero.
        let mut runs = leading_space(first_line).rsplit(|&byte| byte == b'\x0c');
        let written = runs.next().unwrap_or_default().to_vec();
        let parent = &self.blocks[parent];
        let step = written
            .strip_prefix(&parent.written[..])
            .filter(|step| !step.is_empty())
            .unwrap_or(DEFAULT_STEP);
        let regular = [&parent.regular, step].concat();
        self.blocks.push(Block { written, regular });
        self.blocks.len() - 1
    }

    fn mark_strings(&mut self, lines: &Lines, tokens: &Tokens) {
        // An f-string is taken whole, because `{x =}` prints its own layout.
        let mut open = Vec::new();
        for token in tokens {
            let Range { start, end } = token.range().to_std_range();
            let start = match token.kind() {
                TokenKind::String => start,
                TokenKind::FStringEnd | TokenKind::TStringEnd => open.pop().unwrap_or(start),
                TokenKind::FStringStart | TokenKind::TStringStart => {
                    open.push(start);
                    continue;
                }
                _ => continue,
            };
            self.margins[lines.index_at(start) + 1..lines.index_at(end) + 1].fill(Margin::Literal);
        }
    }
}

/// The physical line that gives its indentation to the logical line at `offset`.
fn indenting_line(bytes: &[u8], lines: &Lines, offset: usize) -> usize {
    let first = lines.index_at(offset);
    let bare_backslashes = lines.spans()[first..]
        .iter()
        .take_while(|span| &bytes[span.start..span.end] == b"\\");
    first + bare_backslashes.count()
}

pub(crate) fn leading_space(line: &[u8]) -> &[u8] {
    &line[..line.len() - line.trim_ascii_start().len()]
}
