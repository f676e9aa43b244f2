//! The form of a statement, and its outermost expressions.

use ruff_python_ast::{ExceptHandler, Expr, Stmt};

use super::lower::Lowering;
use super::{Form, Node, Precedence, Role};

impl Lowering<'_> {
    pub(super) fn roots(self, statement: &Stmt) -> (Form, Vec<Node>) {
        let wide = |it: &Expr, role| self.node(it, role, Precedence::Tuple);
        let narrow = |it: &Expr, role| self.node(it, role, Precedence::Lambda);
        let (target, value) = (|it| wide(it, Role::Target), |it| wide(it, Role::Value));
        match statement {
            Stmt::Assign(it) => (
                Form::Assign,
                it.targets
                    .iter()
                    .map(target)
                    .chain([value(&it.value)])
                    .collect(),
            ),
            Stmt::AnnAssign(it) => match &it.value {
                Some(given) => (
                    Form::Assign,
                    vec![target(&it.target), narrow(given, Role::Value)],
                ),
                None => (Form::Inert, Vec::new()),
            },
            Stmt::AugAssign(it) => (Form::Augmented, vec![target(&it.target), value(&it.value)]),
            Stmt::Expr(it) if it.value.is_literal_expr() => (Form::Inert, Vec::new()),
            Stmt::Expr(it) => (Form::Expression, vec![wide(&it.value, Role::Discarded)]),
            Stmt::Return(it) => (Form::Return, Vec::from_iter(it.value.as_deref().map(value))),
            Stmt::Raise(it) => (
                Form::Raise,
                it.exc.iter().map(|it| narrow(it, Role::Value)).collect(),
            ),
            Stmt::Assert(it) => (Form::OtherSimple, vec![narrow(&it.test, Role::Test)]),
            Stmt::Delete(it) => (Form::OtherSimple, it.targets.iter().map(target).collect()),
            Stmt::Break(_) => (Form::Break, Vec::new()),
            Stmt::Continue(_) => (Form::Continue, Vec::new()),
            Stmt::Pass(_) => (Form::Pass, Vec::new()),
            Stmt::If(it) => (Form::If, vec![narrow(&it.test, Role::Test)]),
            Stmt::While(it) => (Form::While, vec![narrow(&it.test, Role::Test)]),
            Stmt::For(it) => (
                Form::For,
                vec![target(&it.target), wide(&it.iter, Role::Iterable)],
            ),
            Stmt::With(it) => {
                let items = it.items.iter().flat_map(|item| {
                    let name = item.optional_vars.iter().map(|it| narrow(it, Role::Target));
                    std::iter::once(narrow(&item.context_expr, Role::Value)).chain(name)
                });
                (Form::OtherCompound, items.collect())
            }
            Stmt::Try(it) => {
                let caught = (it.handlers.iter())
                    .filter_map(|ExceptHandler::ExceptHandler(it)| it.type_.as_deref());
                (
                    Form::OtherCompound,
                    caught.map(|it| narrow(it, Role::Caught)).collect(),
                )
            }
            Stmt::Match(it) => {
                let guards = it.cases.iter().filter_map(|case| case.guard.as_deref());
                let tests = guards.map(|it| narrow(it, Role::Test));
                (
                    Form::OtherCompound,
                    std::iter::once(value(&it.subject)).chain(tests).collect(),
                )
            }
            Stmt::FunctionDef(it) => {
                let decorators = it
                    .decorator_list
                    .iter()
                    .map(|it| narrow(&it.expression, Role::Callee));
                let defaults = it.parameters.iter().filter_map(|it| it.default());
                (
                    Form::Definition,
                    decorators
                        .chain(defaults.map(|it| narrow(it, Role::Value)))
                        .collect(),
                )
            }
            Stmt::ClassDef(_) => (Form::Definition, Vec::new()),
            _ => (Form::Inert, Vec::new()),
        }
    }
}
