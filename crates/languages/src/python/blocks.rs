//! A compound statement as a header and its blocks.

use ruff_python_ast::comparable::{
    ComparableArguments, ComparableDecorator, ComparableExpr, ComparableParameters,
    ComparablePattern, ComparableTypeParams, ComparableWithItem,
};
use ruff_python_ast::{ExceptHandler, Expr, Stmt};

/// The blocks directly inside a statement, in order, empty ones included.
pub(super) fn blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    match statement {
        Stmt::FunctionDef(it) => vec![&it.body],
        Stmt::ClassDef(it) => vec![&it.body],
        Stmt::With(it) => vec![&it.body],
        Stmt::For(it) => vec![&it.body, &it.orelse],
        Stmt::While(it) => vec![&it.body, &it.orelse],
        Stmt::Match(it) => it.cases.iter().map(|case| &case.body[..]).collect(),
        Stmt::If(it) => {
            let clauses = it.elif_else_clauses.iter().map(|clause| &clause.body[..]);
            [&it.body[..]].into_iter().chain(clauses).collect()
        }
        Stmt::Try(it) => {
            let handlers =
                (it.handlers.iter()).map(|ExceptHandler::ExceptHandler(it)| &it.body[..]);
            let first = [&it.body[..]].into_iter().chain(handlers);
            first.chain([&it.orelse[..], &it.finalbody]).collect()
        }
        _ => vec![],
    }
}

/// Whether a statement is a string alone, which is a docstring if it comes first.
pub(super) fn is_bare_string(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(it) if it.value.is_string_literal_expr())
}

pub(super) fn is_future_import(statement: &Stmt) -> bool {
    matches!(statement, Stmt::ImportFrom(it) if it.module.as_deref() == Some("__future__"))
}

/// Whether two compound statements are the same apart from what is in their blocks.
pub(super) fn same_header(one: &Stmt, other: &Stmt) -> bool {
    let has_blocks = |it| Vec::from_iter(blocks(it).iter().map(|block| block.is_empty()));
    std::mem::discriminant(one) == std::mem::discriminant(other)
        && !blocks(one).is_empty()
        && has_blocks(one) == has_blocks(other)
        && header(one) == header(other)
}

#[derive(PartialEq)]
enum Part<'a> {
    Flag(bool),
    Name(Option<&'a str>),
    Expression(Option<ComparableExpr<'a>>),
    Decorator(ComparableDecorator<'a>),
    Parameters(Box<ComparableParameters<'a>>),
    Arguments(Option<ComparableArguments<'a>>),
    TypeParameters(Option<ComparableTypeParams<'a>>),
    WithItem(ComparableWithItem<'a>),
    Pattern(ComparablePattern<'a>),
}

fn header(statement: &Stmt) -> Vec<Part<'_>> {
    fn expression<'a>(it: impl Into<Option<&'a Expr>>) -> Part<'a> {
        Part::Expression(it.into().map(Into::into))
    }
    let decorators = match statement {
        Stmt::FunctionDef(it) => &it.decorator_list[..],
        Stmt::ClassDef(it) => &it.decorator_list,
        _ => &[],
    };
    let mut parts = Vec::from_iter(decorators.iter().map(|it| Part::Decorator(it.into())));
    match statement {
        Stmt::FunctionDef(it) => parts.extend([
            Part::Flag(it.is_async),
            Part::Name(Some(&it.name)),
            Part::TypeParameters(it.type_params.as_deref().map(Into::into)),
            Part::Parameters(Box::new((&*it.parameters).into())),
            expression(it.returns.as_deref()),
        ]),
        Stmt::ClassDef(it) => parts.extend([
            Part::Name(Some(&it.name)),
            Part::TypeParameters(it.type_params.as_deref().map(Into::into)),
            Part::Arguments(it.arguments.as_deref().map(Into::into)),
        ]),
        Stmt::With(it) => {
            parts.push(Part::Flag(it.is_async));
            parts.extend(it.items.iter().map(|it| Part::WithItem(it.into())));
        }
        Stmt::For(it) => {
            parts.extend([
                Part::Flag(it.is_async),
                expression(&*it.target),
                expression(&*it.iter),
            ]);
        }
        Stmt::While(it) => parts.push(expression(&*it.test)),
        Stmt::If(it) => {
            parts.push(expression(&*it.test));
            parts.extend((it.elif_else_clauses.iter()).map(|it| expression(it.test.as_ref())));
        }
        Stmt::Try(it) => {
            parts.push(Part::Flag(it.is_star));
            for ExceptHandler::ExceptHandler(it) in &it.handlers {
                parts.extend([
                    expression(it.type_.as_deref()),
                    Part::Name(it.name.as_deref()),
                ]);
            }
        }
        Stmt::Match(it) => {
            parts.push(expression(&*it.subject));
            for case in &it.cases {
                parts.extend([
                    Part::Pattern((&case.pattern).into()),
                    expression(case.guard.as_deref()),
                ]);
            }
        }
        _ => {}
    }
    parts
}
