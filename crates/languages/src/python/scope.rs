//! Which names a block binds and mentions.

use std::collections::HashSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{ExceptHandler, Expr, ExprContext, Pattern, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

/// The names of one scope.
#[derive(Debug, Default)]
pub(super) struct Names<'a> {
    /// Bound in this scope itself.
    pub bound: HashSet<&'a str>,
    /// Named by `global` or `nonlocal`, here or in a scope within.
    pub declared: Vec<(&'a str, usize)>,
    /// Used in any way, here or in a scope within.
    mentioned: HashSet<&'a str>,
    /// Bound here or in a scope within.
    bound_anywhere: HashSet<&'a str>,
    /// It makes its function a generator.
    pub yields: bool,
    depth: usize,
    ignored: TextRange,
}

impl<'a> Names<'a> {
    pub(super) fn of(body: &'a [Stmt]) -> Self {
        let mut names = Self::default();
        names.visit_body(body);
        names
    }

    /// As if the statements within `ignored` were not there.
    pub(super) fn of_function(function: &'a StmtFunctionDef, ignored: TextRange) -> Self {
        let mut names = Self {
            ignored,
            ..Self::default()
        };
        for parameter in function.parameters.iter() {
            names.bind(parameter.name());
        }
        for parameter in function.type_params.iter().flat_map(|it| it.iter()) {
            names.bind(parameter.name());
        }
        names.visit_body(&function.body);
        names
    }

    /// Whether every name that both versions of a scope use means the same in each.
    pub(super) fn resolves_like(&self, other: &Self) -> bool {
        self.declared == other.declared
            && (self.bound.symmetric_difference(&other.bound))
                .all(|name| !(self.mentioned.contains(name) && other.mentioned.contains(name)))
    }

    /// The names that it expects to find outside itself.
    pub(super) fn free(&self) -> impl Iterator<Item = &'a str> {
        self.mentioned.difference(&self.bound_anywhere).copied()
    }

    fn bind(&mut self, name: &'a str) {
        self.bound_anywhere.insert(name);
        self.mentioned.insert(name);
        if self.depth == 0 {
            self.bound.insert(name);
        }
    }

    fn within(&mut self, visit: impl FnOnce(&mut Self)) {
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if self.ignored.contains_range(statement.range()) {
            return;
        }
        match statement {
            Stmt::FunctionDef(function) => {
                self.bind(&function.name);
                (function.decorator_list.iter()).for_each(|it| self.visit_decorator(it));
                self.visit_parameters(&function.parameters);
                function.returns.iter().for_each(|it| self.visit_expr(it));
                self.within(|names| names.visit_body(&function.body));
            }
            Stmt::ClassDef(class) => {
                self.bind(&class.name);
                (class.decorator_list.iter()).for_each(|it| self.visit_decorator(it));
                (class.arguments.iter()).for_each(|it| self.visit_arguments(it));
                self.within(|names| names.visit_body(&class.body));
            }
            Stmt::Global(ruff_python_ast::StmtGlobal { names, .. })
            | Stmt::Nonlocal(ruff_python_ast::StmtNonlocal { names, .. }) => {
                for name in names {
                    self.declared.push((name, self.depth));
                    self.mentioned.insert(name);
                }
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Load => {
                self.mentioned.insert(&name.id);
            }
            Expr::Name(name) => self.bind(&name.id),
            Expr::Lambda(lambda) => {
                (lambda.parameters.iter()).for_each(|it| self.visit_parameters(it));
                self.within(|names| names.visit_expr(&lambda.body));
            }
            _ => {
                self.yields |=
                    self.depth == 0 && matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
                visitor::walk_expr(self, expression);
            }
        }
    }

    fn visit_comprehension(&mut self, clause: &'a ruff_python_ast::Comprehension) {
        self.within(|names| names.visit_expr(&clause.target));
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|it| self.visit_expr(it));
    }

    fn visit_parameter(&mut self, parameter: &'a ruff_python_ast::Parameter) {
        self.bound_anywhere.insert(&parameter.name);
        visitor::walk_parameter(self, parameter);
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        self.bind(name.split('.').next().unwrap_or(name));
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let captured = match pattern {
            Pattern::MatchAs(it) => &it.name,
            Pattern::MatchStar(it) => &it.name,
            Pattern::MatchMapping(it) => &it.rest,
            _ => &None,
        };
        captured.iter().for_each(|name| self.bind(name));
        visitor::walk_pattern(self, pattern);
    }
}
