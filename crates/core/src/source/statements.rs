//! Finds a Python file's statements, as CPython's `ast` module sees them, in preorder.

use std::ops::Range;

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{Stmt, StmtIf};
use ruff_text_size::{Ranged, TextRange};

use super::blocks::blocks;
use super::layout::{Layout, Margin};
use super::lines::Lines;
use super::parse::{ParseFailure, parse};
use super::program::PointOptions;

/// The kinds of statement that are written differently when they are moved or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Simple,
    If,
    /// An `elif` and the clauses after it: an `if` that is alone in an `else`.
    Elif,
    OtherCompound,
}

/// What precedes a statement on its logical line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Nothing,
    /// A header, as in `if x: y`, whose colon ends at this offset.
    Header(usize),
    /// Another statement, as in `a; b`, which ends at this offset.
    Sibling(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// From the first decorator to the last token, without a closing semicolon.
    pub(crate) span: Range<usize>,
    pub(crate) shape: Shape,
    pub(crate) lead: Lead,
    /// The block of the logical line on which it begins.
    pub(crate) block: usize,
    /// Where its last logical line ends, after any comment; `None` if a sibling follows there.
    pub(crate) line_end: Option<usize>,
}

/// The statements of one file and the layout around them.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) statements: Vec<Statement>,
    pub(crate) layout: Layout,
}

impl Outline {
    pub(super) fn new(
        bytes: &[u8],
        lines: &Lines,
        options: PointOptions,
    ) -> Result<Self, ParseFailure> {
        let parsed = parse(bytes)?;
        let layout = Layout::new(bytes, lines, parsed.tokens());
        let code = parsed.tokens().iter().filter(|token| {
            !token.kind().is_trivia()
                && !matches!(token.kind(), TokenKind::Indent | TokenKind::Dedent)
        });
        let mut finder = Finder {
            tokens: code.copied().collect(),
            lines,
            line_blocks: line_blocks(&layout),
            options,
            statements: Vec::new(),
        };
        finder.visit_body(parsed.suite());
        let statements = finder.statements;
        Ok(Self { statements, layout })
    }

    /// The statements that share a logical line with the simple statement `number`, and itself.
    pub(crate) fn line_mates(&self, number: usize) -> Range<usize> {
        let follows = |statement: &&Statement| matches!(statement.lead, Lead::Sibling(_));
        let (earlier, later) = self.statements.split_at(number + 1);
        let first = number - earlier.iter().rev().take_while(follows).count();
        first..number + 1 + later.iter().take_while(follows).count()
    }
}

/// For each physical line, the block of the logical line that it belongs to.
fn line_blocks(layout: &Layout) -> Vec<usize> {
    let blocks = layout.margins.iter().scan(0, |current, margin| {
        if let Margin::Block(block) = margin {
            *current = *block;
        }
        Some(*current)
    });
    blocks.collect()
}

struct Finder<'a> {
    /// Without comments, blank lines and indentation.
    tokens: Vec<Token>,
    lines: &'a Lines,
    line_blocks: Vec<usize>,
    options: PointOptions,
    statements: Vec<Statement>,
}

impl Finder<'_> {
    fn visit_body(&mut self, body: &[Stmt]) {
        for statement in body {
            match statement {
                Stmt::If(chain) => self.visit_if(chain),
                _ => self.visit_other(statement),
            }
        }
    }

    fn visit_if(&mut self, chain: &StmtIf) {
        self.record(chain.range, Shape::If);
        self.visit_body(&chain.body);
        for clause in &chain.elif_else_clauses {
            if clause.test.is_some() {
                self.record(TextRange::new(clause.start(), chain.end()), Shape::Elif);
            }
            self.visit_body(&clause.body);
        }
    }

    fn visit_other(&mut self, statement: &Stmt) {
        let mut bodies = blocks(statement);
        if bodies.is_empty() {
            return self.record(statement.range(), Shape::Simple);
        }
        if let Stmt::Try(it) = statement
            && !self.options.except_bodies
        {
            bodies.drain(1..1 + it.handlers.len());
        }
        self.record(statement.range(), Shape::OtherCompound);
        for body in bodies {
            self.visit_body(body);
        }
    }

    fn record(&mut self, range: TextRange, shape: Shape) {
        let tokens = &self.tokens;
        let first = tokens.partition_point(|token| token.start() < range.start());
        let mut past = tokens.partition_point(|token| token.start() < range.end());
        while matches!(
            tokens[past - 1].kind(),
            TokenKind::Semi | TokenKind::Newline
        ) {
            past -= 1;
        }
        let lead = match &tokens[..first] {
            [.., colon] if colon.kind() == TokenKind::Colon => Lead::Header(colon.end().into()),
            [.., last, semi] if semi.kind() == TokenKind::Semi => Lead::Sibling(last.end().into()),
            _ => Lead::Nothing,
        };
        let line_end = tokens[past..]
            .iter()
            .find(|token| token.kind() != TokenKind::Semi)
            .filter(|token| token.kind() == TokenKind::Newline)
            .map(|newline| newline.start().to_usize());
        let span = range.start().to_usize()..tokens[past - 1].end().to_usize();
        self.statements.push(Statement {
            block: self.line_blocks[self.lines.index_at(span.start)],
            span,
            shape,
            lead,
            line_end,
        });
    }
}
