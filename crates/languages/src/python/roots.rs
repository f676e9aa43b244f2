//! The outermost expressions that a statement evaluates, and their parts.

use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

/// An expression whose value a statement takes.
#[derive(Clone, Copy)]
pub(super) struct Root<'a> {
    /// Where the statement, or its `elif`, begins.
    pub statement: usize,
    pub expression: &'a Expr,
    /// Only its truth is used.
    pub is_condition: bool,
}

/// Those of the statement itself and of its `elif` clauses, in the order of the text.
pub(super) fn roots(statement: &Stmt) -> Vec<Root<'_>> {
    let root = |expression, is_condition| Root {
        statement: statement.start().to_usize(),
        expression,
        is_condition,
    };
    let (condition, targets, values): (Option<&Expr>, &[Expr], Vec<&Expr>) = match statement {
        Stmt::If(it) => (Some(&it.test), &[], vec![]),
        Stmt::While(it) => (Some(&it.test), &[], vec![]),
        Stmt::Assert(it) => (Some(&it.test), &[], Vec::from_iter(it.msg.as_deref())),
        Stmt::Assign(it) => (None, &it.targets, vec![&it.value]),
        Stmt::AugAssign(it) => (None, std::slice::from_ref(&it.target), vec![&it.value]),
        Stmt::AnnAssign(it) => (None, &[], Vec::from_iter(it.value.as_deref())),
        Stmt::Delete(it) => (None, &it.targets, vec![]),
        Stmt::Return(it) => (None, &[], Vec::from_iter(it.value.as_deref())),
        Stmt::Raise(it) => (None, &[], Vec::from_iter(it.exc.as_deref())),
        Stmt::For(it) => (None, &[], vec![&it.iter]),
        Stmt::Match(it) => (None, &[], vec![&it.subject]),
        Stmt::With(it) => {
            let managers = it.items.iter().map(|item| &item.context_expr);
            (None, &[], managers.collect())
        }
        // A string alone may be a docstring, which is not evaluated.
        Stmt::Expr(it) if !it.value.is_string_literal_expr() => (None, &[], vec![&it.value]),
        _ => return vec![],
    };
    let mut found = Vec::from_iter(condition.map(|it| root(it, true)));
    let values = targets.iter().flat_map(read_by_target).chain(values);
    found.extend(values.map(|it| root(it, false)));
    let clauses = statement.as_if_stmt().into_iter();
    for clause in clauses.flat_map(|it| &it.elif_else_clauses) {
        found.extend(clause.test.iter().map(|test| Root {
            statement: clause.start().to_usize(),
            ..root(test, true)
        }));
    }
    found
}

fn read_by_target(target: &Expr) -> Vec<&Expr> {
    match target {
        Expr::Attribute(_) | Expr::Subscript(_) => children(target),
        _ => (children(target).into_iter().flat_map(read_by_target)).collect(),
    }
}

/// The expressions directly within one. A string has none, as its quotes limit what may be in it.
pub(super) fn children(parent: &Expr) -> Vec<&Expr> {
    struct Children<'a>(Vec<&'a Expr>);
    impl<'a> Visitor<'a> for Children<'a> {
        fn visit_expr(&mut self, child: &'a Expr) {
            self.0.push(child);
        }
    }
    let mut found = Children(Vec::new());
    if !matches!(parent, Expr::FString(_) | Expr::TString(_)) {
        walk_expr(&mut found, parent);
    }
    found.0
}

/// An expression and all within it, the outer first, except below those for which `enter` is false.
pub(super) fn descendants(root: &Expr, enter: impl Fn(&Expr) -> bool) -> Vec<&Expr> {
    let (mut found, mut next) = (vec![root], 0);
    while let Some(&parent) = found.get(next) {
        if enter(parent) {
            found.extend(children(parent));
        }
        next += 1;
    }
    found
}
