//! Finds a Python file's statements, as CPython's `ast` module sees them, in preorder.

use std::ops::Range;

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{Stmt, StmtIf};
use ruff_text_size::{Ranged, TextRange};

use regraft_core::source::{Statement, StatementKind, Structure};
use regraft_core::text::Lines;

use super::blocks::{blocks, is_bare_string};
use super::layout::{Layout, Margin};
use super::parse::{ParseFailure, parse};
use super::scope::Names;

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

/// How a statement is set on its lines.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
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
    pub(crate) structure: Structure,
    /// One for each of the structure's statements.
    pub(crate) settings: Vec<Setting>,
    pub(crate) layout: Layout,
}

impl Outline {
    pub(super) fn new(bytes: &[u8], lines: &Lines) -> Result<Self, ParseFailure> {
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
            bytes,
            statements: Vec::new(),
            settings: Vec::new(),
            examples: Vec::new(),
        };
        finder.visit_body(parsed.suite(), None, false);
        Ok(Self {
            structure: Structure::new(finder.statements, finder.examples),
            settings: finder.settings,
            layout,
        })
    }

    /// The statements that share a logical line with the simple statement `number`, and itself.
    pub(crate) fn line_mates(&self, number: usize) -> Range<usize> {
        let follows = |statement: &&Setting| matches!(statement.lead, Lead::Sibling(_));
        let (earlier, later) = self.settings.split_at(number + 1);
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
    bytes: &'a [u8],
    statements: Vec<Statement>,
    settings: Vec<Setting>,
    examples: Vec<(usize, Vec<u8>)>,
}

impl Finder<'_> {
    fn visit_body(&mut self, body: &[Stmt], parent: Option<usize>, in_handler: bool) {
        let block = self.statements.len();
        for statement in body {
            let (bodies, range) = (blocks(statement), statement.range());
            let shape = match statement {
                Stmt::If(_) => Shape::If,
                _ if bodies.is_empty() => Shape::Simple,
                _ => Shape::OtherCompound,
            };
            let number = self.open(kind(statement), range, shape, parent, in_handler);
            self.statements[number].block = block;
            self.statements[number].names = names(statement);
            let text = &self.bytes[range.to_std_range()];
            let may_test = is_bare_string(statement) || text.starts_with(b"__test__");
            if may_test && text.windows(3).any(|it| it == b">>>") {
                self.examples.push((number, text.to_vec()));
            }
            if let Stmt::If(chain) = statement {
                self.visit_clauses(chain, number, in_handler);
            } else {
                let handlers = 1..=statement.as_try_stmt().map_or(0, |it| it.handlers.len());
                for (at, body) in bodies.into_iter().enumerate() {
                    self.visit_body(body, Some(number), in_handler || handlers.contains(&at));
                }
            }
            self.statements[number].end = self.statements.len();
        }
    }

    fn visit_clauses(&mut self, chain: &StmtIf, first: usize, in_handler: bool) {
        self.visit_body(&chain.body, Some(first), in_handler);
        let mut headers = vec![first];
        for clause in &chain.elif_else_clauses {
            if clause.test.is_some() {
                let (range, parent) = (TextRange::new(clause.start(), chain.end()), headers.last());
                let kind = StatementKind::Elif;
                headers.push(self.open(kind, range, Shape::Elif, parent.copied(), in_handler));
            }
            self.visit_body(&clause.body, headers.last().copied(), in_handler);
        }
        for header in headers {
            self.statements[header].end = self.statements.len();
        }
    }

    /// Adds a statement that begins a block and holds no other, and gives its number.
    fn open(
        &mut self,
        kind: StatementKind,
        range: TextRange,
        shape: Shape,
        parent: Option<usize>,
        in_handler: bool,
    ) -> usize {
        let (number, setting) = (self.statements.len(), self.setting(range, shape));
        let span = setting.span.clone();
        let function = parent.and_then(|parent| match self.statements[parent].kind {
            StatementKind::Function(_) => Some(parent),
            _ => self.statements[parent].function,
        });
        self.settings.push(setting);
        self.statements.push(Statement {
            kind,
            lines: self.lines.number_at(span.start)..=self.lines.number_at(span.end),
            span,
            parent,
            function,
            block: number,
            end: number + 1,
            in_handler,
            names: Vec::new(),
        });
        number
    }

    fn setting(&self, range: TextRange, shape: Shape) -> Setting {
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
        Setting {
            block: self.line_blocks[self.lines.index_at(span.start)],
            span,
            shape,
            lead,
            line_end,
        }
    }
}

fn kind(statement: &Stmt) -> StatementKind {
    match statement {
        Stmt::FunctionDef(it) => StatementKind::Function(it.name.to_string()),
        Stmt::ClassDef(it) => StatementKind::Class(it.name.to_string()),
        Stmt::Import(_) | Stmt::ImportFrom(_) => StatementKind::Import,
        Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_) => {
            StatementKind::Jump
        }
        _ if is_bare_string(statement) => StatementKind::Text,
        _ => StatementKind::Other,
    }
}

fn names(statement: &Stmt) -> Vec<String> {
    let names = match statement {
        Stmt::FunctionDef(function) => Names::of_function(function, TextRange::default()),
        _ if blocks(statement).is_empty() => Names::of(std::slice::from_ref(statement)),
        _ => return Vec::new(),
    };
    let mut names = Vec::from_iter(names.bound.into_iter().map(String::from));
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_structure_tells_what_is_around_each_statement() {
        let text =
            b"class A:\n  @d\n  def f(x):\n    '>>> 1'\n    if x: y = 1\n    elif 2:\n      \
                     try: a; b\n      except E: c\n    else:\n      return\nz = 1\n";
        let structure = Outline::new(text, &Lines::new(text)).unwrap().structure;
        let statements = structure.statements();
        let last = &statements[structure.at(10).unwrap()];
        assert_eq!((last.parent, last.function), (structure.at(6), Some(1)));
        assert_eq!(statements[1].names, ["x", "y"]);
        assert_eq!((structure.all_at(5), structure.all_at(3)), (3..5, 1..2));
        assert_eq!(structure.own_lines(1), 2..=3);
        assert_eq!(structure.examples(), [("A.f".into(), "'>>> 1'".into())]);
        let handled = statements.iter().filter(|it| it.in_handler);
        assert_eq!(Vec::from_iter(handled.map(|it| it.lines.clone())), [8..=8]);
    }
}
