//! The one walk over a file's statements, which numbers them as CPython's `ast` module would.

use regraft_core::source::StatementKind;
use ruff_python_ast::{ExceptHandler, Expr, Identifier, Stmt, StmtIf};
use ruff_text_size::{Ranged, TextRange};

use super::blocks::{blocks, is_bare_string};

/// A statement, and where it stands.
pub(super) struct Visit<'a> {
    /// For an `elif`, the whole chain.
    pub statement: &'a Stmt,
    /// The condition of an `elif`.
    pub elif: Option<&'a Expr>,
    pub range: TextRange,
    pub block: Enclosing,
    pub previous: Option<usize>,
    /// The `e` of an `except … as e` whose block it begins.
    pub caught_as: Option<&'a Identifier>,
}

/// What the statements of one block have in common.
#[derive(Clone, Copy, Default)]
pub(super) struct Enclosing {
    pub parent: Option<usize>,
    pub enclosing_loop: Option<usize>,
    pub in_handler: bool,
}

impl Visit<'_> {
    pub(super) fn kind(&self) -> StatementKind {
        use StatementKind::*;
        match self.statement {
            _ if self.elif.is_some() => Elif,
            Stmt::Assign(_) => Assign,
            Stmt::AnnAssign(it) if it.value.is_some() => Assign,
            Stmt::AugAssign(_) => Augmented,
            it if is_bare_string(it) => Text,
            Stmt::Expr(it) if !it.value.is_literal_expr() => Expression,
            Stmt::Return(_) => Return,
            Stmt::Raise(_) => Raise,
            Stmt::Break(_) => Break,
            Stmt::Continue(_) => Continue,
            Stmt::Pass(_) => Pass,
            Stmt::Assert(_) | Stmt::Delete(_) => OtherSimple,
            Stmt::If(_) => If,
            Stmt::While(_) => While,
            Stmt::For(_) => For,
            Stmt::With(_) | Stmt::Try(_) | Stmt::Match(_) => OtherCompound,
            Stmt::FunctionDef(_) => Function,
            Stmt::ClassDef(_) => Class,
            Stmt::Import(_) | Stmt::ImportFrom(_) => Import,
            Stmt::Global(_) | Stmt::Nonlocal(_) => Declaration,
            _ => OtherInert,
        }
    }
}

/// All the statements of a module, in the order in which they begin.
pub(super) fn preorder(module: &[Stmt]) -> Vec<Visit<'_>> {
    let mut visits = Vec::new();
    visit_block(module, Enclosing::default(), None, &mut visits);
    visits
}

fn visit_block<'a>(
    body: &'a [Stmt],
    block: Enclosing,
    mut caught_as: Option<&'a Identifier>,
    visits: &mut Vec<Visit<'a>>,
) {
    let mut previous = None;
    for statement in body {
        let parent = Some(visits.len());
        visits.push(Visit {
            statement,
            elif: None,
            range: statement.range(),
            block,
            previous: std::mem::replace(&mut previous, parent),
            caught_as: caught_as.take(),
        });
        if let Stmt::If(chain) = statement {
            visit_clauses(statement, chain, Enclosing { parent, ..block }, visits);
            continue;
        }
        let handlers = statement.as_try_stmt().map_or(&[][..], |it| &it.handlers);
        for (at, body) in blocks(statement).into_iter().enumerate() {
            let handler = at.checked_sub(1).and_then(|at| handlers.get(at));
            let inner = Enclosing {
                parent,
                enclosing_loop: match statement {
                    Stmt::While(_) | Stmt::For(_) if at == 0 => parent,
                    Stmt::FunctionDef(_) | Stmt::ClassDef(_) => None,
                    _ => block.enclosing_loop,
                },
                in_handler: block.in_handler || handler.is_some(),
            };
            let name = handler.and_then(|ExceptHandler::ExceptHandler(it)| it.name.as_ref());
            visit_block(body, inner, name, visits);
        }
    }
}

/// Each `elif` is within the one before it.
fn visit_clauses<'a>(
    statement: &'a Stmt,
    chain: &'a StmtIf,
    mut block: Enclosing,
    visits: &mut Vec<Visit<'a>>,
) {
    visit_block(&chain.body, block, None, visits);
    for clause in &chain.elif_else_clauses {
        if clause.test.is_some() {
            visits.push(Visit {
                statement,
                elif: clause.test.as_ref(),
                range: TextRange::new(clause.start(), chain.end()),
                block,
                previous: None,
                caught_as: None,
            });
            block.parent = Some(visits.len() - 1);
        }
        visit_block(&clause.body, block, None, visits);
    }
}
