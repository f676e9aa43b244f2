//! A parsed Python file: its structure, and how each statement is set on its lines.

use std::any::Any;
use std::ops::Range;

use regraft_core::source::{ParsedFile, Statement, StatementKind, Structure};
use regraft_core::text::Lines;
use ruff_python_ast::Stmt;
use ruff_python_ast::token::{Token, TokenKind};
use ruff_text_size::{Ranged, TextRange};

use super::layout::{Layout, Margin};
use super::parse::{ParseFailure, parse};
use super::scope::Names;
use super::walk::{Visit, preorder};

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
    pub(crate) lead: Lead,
    /// The block of the logical line on which it begins.
    pub(crate) block: usize,
    /// Where its last logical line ends, after any comment; `None` if a sibling follows there.
    pub(crate) line_end: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct PythonTree {
    pub(crate) structure: Structure,
    /// One for each of the structure's statements.
    pub(crate) settings: Vec<Setting>,
    pub(crate) layout: Layout,
}

impl PythonTree {
    pub(super) fn new(bytes: &[u8], lines: &Lines) -> Result<Self, ParseFailure> {
        let parsed = parse(bytes)?;
        let layout = Layout::new(bytes, lines, parsed.tokens());
        let code = parsed.tokens().iter().filter(|token| {
            !token.kind().is_trivia()
                && !matches!(token.kind(), TokenKind::Indent | TokenKind::Dedent)
        });
        let (tokens, blocks) = (Vec::from_iter(code.copied()), line_blocks(&layout));
        let (mut statements, mut settings, mut examples) = (Vec::new(), Vec::new(), Vec::new());
        for visit in preorder(parsed.suite()) {
            let (span, lead, line_end) = extent(&tokens, visit.range);
            settings.push(Setting {
                lead,
                block: blocks[lines.index_at(span.start)],
                line_end,
            });
            let text = &bytes[visit.range.to_std_range()];
            let may_test = visit.kind() == StatementKind::Text || text.starts_with(b"__test__");
            if may_test && text.windows(3).any(|it| it == b">>>") {
                examples.push((statements.len(), text.to_vec()));
            }
            statements.push(statement(&visit, span, lines));
        }
        Ok(Self {
            structure: Structure::new(statements, examples),
            settings,
            layout,
        })
    }

    /// That of a file of which a statement is edited or copied.
    pub(super) fn of(file: ParsedFile<'_>) -> &Self {
        let tree = (file.tree as &dyn Any).downcast_ref();
        tree.expect("statements are copied only within their language")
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

/// A statement's bytes from its first decorator to its last token, without a closing semicolon, and
/// its [`Setting::lead`] and [`Setting::line_end`]. `tokens` has no comment or indentation.
fn extent(tokens: &[Token], range: TextRange) -> (Range<usize>, Lead, Option<usize>) {
    let first = tokens.partition_point(|token| token.start() < range.start());
    let mut past = tokens.partition_point(|token| token.start() < range.end());
    while let TokenKind::Semi | TokenKind::Newline = tokens[past - 1].kind() {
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
    (span, lead, line_end)
}

fn statement(visit: &Visit, span: Range<usize>, lines: &Lines) -> Statement {
    let (name, names) = match visit.statement {
        Stmt::FunctionDef(it) => (&*it.name, Names::of_function(it, TextRange::default())),
        Stmt::ClassDef(it) => (&*it.name, Names::default()),
        _ if visit.kind().is_compound() => ("", Names::default()),
        simple => ("", Names::of(std::slice::from_ref(simple))),
    };
    let mut names = Vec::from_iter(names.bound.into_iter().map(String::from));
    names.sort();
    let chain = visit.statement.as_if_stmt();
    let last_clause = chain.and_then(|it| it.elif_else_clauses.last());
    Statement {
        name: name.to_owned(),
        parent: visit.block.parent,
        enclosing_loop: visit.block.enclosing_loop,
        previous: visit.previous,
        in_handler: visit.block.in_handler,
        has_else: last_clause.is_some_and(|it| it.test.is_none()),
        names,
        ..Statement::new(visit.kind(), span, lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_structure_tells_what_is_around_each_statement() {
        let text =
            b"class A:\n  @d\n  def f(x):\n    '>>> 1'\n    if x: y = 1\n    elif 2:\n      \
                     try: a; b\n      except E: c\n    else:\n      return\nz = 1\n";
        let structure = PythonTree::new(text, &Lines::new(text)).unwrap().structure;
        let statements = structure.statements();
        let last = &statements[structure.at(10).unwrap()];
        assert_eq!((last.parent, last.function), (structure.at(6), Some(1)));
        assert_eq!(statements[1].names, ["x", "y"]);
        assert_eq!((structure.all_at(5), structure.all_at(3)), (3..5, 1..2));
        assert_eq!(structure.own_lines(1), 2..=3);
        assert_eq!(structure.examples(), [("A.f".into(), "'>>> 1'".into())]);
        assert_eq!(
            (statements[3].previous, statements[2].next),
            (Some(2), Some(3))
        );
        assert!(statements[3].has_else && statements[5].has_else && statements[5].end == 11);
        let handled = statements.iter().filter(|it| it.in_handler);
        assert_eq!(Vec::from_iter(handled.map(|it| it.lines.clone())), [8..=8]);
    }
}
