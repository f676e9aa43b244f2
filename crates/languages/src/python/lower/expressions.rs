//! Turns the parser's expressions into [`Expression`]s.

use std::ops::Range;
use std::sync::Arc;

use regraft_core::syntax::{Expression, Kind, Precedence, Role};
use ruff_python_ast::token::{TokenKind, Tokens, parentheses_iterator};
use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, walk_expr};
use ruff_python_ast::{
    ArgOrKeyword, Comprehension, ExceptHandler, Expr, ExprCall, Keyword, Stmt, UnaryOp,
};
use ruff_text_size::{Ranged, TextRange, TextSize};

/// What is nested deeper is opaque, so that no later recursion needs a large stack.
const MAX_DEPTH: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Lowering<'a> {
    source: &'a Arc<str>,
    tokens: &'a Tokens,
    depth: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(source: &'a Arc<str>, tokens: &'a Tokens) -> Self {
        Self {
            source,
            tokens,
            depth: 0,
        }
    }

    /// A statement's own outermost expressions.
    pub(super) fn roots(self, statement: &Stmt) -> Vec<Expression> {
        let wide = |it: &Expr, role| self.node(it, role, Precedence::Tuple);
        let narrow = |it: &Expr, role| self.node(it, role, Precedence::Lambda);
        let (target, value) = (|it| wide(it, Role::Target), |it| wide(it, Role::Value));
        match statement {
            Stmt::Assign(it) => (it.targets.iter().map(target).chain([value(&it.value)])).collect(),
            Stmt::AnnAssign(it) if let Some(given) = &it.value => {
                vec![target(&it.target), narrow(given, Role::Value)]
            }
            Stmt::AugAssign(it) => vec![target(&it.target), value(&it.value)],
            Stmt::Expr(it) if !it.value.is_literal_expr() => vec![wide(&it.value, Role::Discarded)],
            Stmt::Return(it) => Vec::from_iter(it.value.as_deref().map(value)),
            Stmt::Raise(it) => it.exc.iter().map(|it| narrow(it, Role::Value)).collect(),
            Stmt::Assert(it) => vec![narrow(&it.test, Role::Test)],
            Stmt::Delete(it) => it.targets.iter().map(target).collect(),
            Stmt::If(it) => vec![narrow(&it.test, Role::Test)],
            Stmt::While(it) => vec![narrow(&it.test, Role::Test)],
            Stmt::For(it) => vec![target(&it.target), wide(&it.iter, Role::Iterable)],
            Stmt::With(it) => Vec::from_iter(it.items.iter().flat_map(|item| {
                let name = item.optional_vars.iter().map(|it| narrow(it, Role::Target));
                std::iter::once(narrow(&item.context_expr, Role::Value)).chain(name)
            })),
            Stmt::Try(it) => (it.handlers.iter())
                .filter_map(|ExceptHandler::ExceptHandler(it)| it.type_.as_deref())
                .map(|it| narrow(it, Role::Caught))
                .collect(),
            Stmt::Match(it) => {
                let guards = it.cases.iter().filter_map(|case| case.guard.as_deref());
                let tests = guards.map(|it| narrow(it, Role::Test));
                std::iter::once(value(&it.subject)).chain(tests).collect()
            }
            Stmt::FunctionDef(it) => {
                let decorators = it.decorator_list.iter().map(|it| &it.expression);
                let defaults = it.parameters.iter().filter_map(|it| it.default());
                (decorators.map(|it| narrow(it, Role::Callee)))
                    .chain(defaults.map(|it| narrow(it, Role::Value)))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn node(self, expression: &Expr, role: Role, floor: Precedence) -> Expression {
        let (kind, precedence) = classify(expression);
        let mut node = self.leaf(kind, role, expression.range());
        (node.precedence, node.floor) = (precedence, floor);
        if let Some(outer) = parentheses_iterator(expression.into(), None, self.tokens).last() {
            node.outer = outer.to_std_range();
        }
        if self.depth == MAX_DEPTH {
            node.kind = Kind::Other;
        } else if kind != Kind::Number {
            let depth = self.depth + 1;
            node.children = Self { depth, ..self }.children(expression, role);
            node.symbols = self.symbols(expression, &node);
        }
        node
    }

    /// The operator between two operands.
    pub(super) fn operator(self, left: &Expression, right: &Expression) -> Range<usize> {
        self.tokens_between(left.outer.end, right.outer.start)
    }

    fn tokens_between(self, start: usize, end: usize) -> Range<usize> {
        let gap = TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32));
        let tokens = self.tokens.in_range(gap).iter();
        let code = tokens
            .filter(|it| !matches!(it.kind(), TokenKind::Comment | TokenKind::NonLogicalNewline));
        let covered = code.map(Ranged::range).reduce(TextRange::cover);
        covered.unwrap_or(gap).to_std_range()
    }

    fn leaf(self, kind: Kind, role: Role, range: TextRange) -> Expression {
        Expression {
            kind,
            role,
            precedence: Precedence::Atom,
            floor: Precedence::Lambda,
            span: range.to_std_range(),
            outer: range.to_std_range(),
            symbols: Vec::new(),
            children: Vec::new(),
            source: Arc::clone(self.source),
        }
    }

    fn symbols(self, expression: &Expr, node: &Expression) -> Vec<Range<usize>> {
        match expression {
            Expr::Attribute(it) => vec![it.attr.range.to_std_range()],
            Expr::UnaryOp(_) => {
                vec![self.tokens_between(node.span.start, node.children[0].outer.start)]
            }
            Expr::BinOp(_) | Expr::BoolOp(_) | Expr::Compare(_) => (node.children.windows(2))
                .map(|pair| self.operator(&pair[0], &pair[1]))
                .collect(),
            Expr::Lambda(it) => (it.parameters.iter().flat_map(|all| all.iter()))
                .map(|parameter| parameter.name().range.to_std_range())
                .collect(),
            _ => Vec::new(),
        }
    }

    fn children(self, expression: &Expr, role: Role) -> Vec<Expression> {
        use Precedence::{Atom, BitOr, Conditional, Lambda, Not, Or, Sign, Tuple};
        let node = |child: &Expr, role, floor| self.node(child, role, floor);
        let all = |role, floor| {
            let mut children = Children(Vec::new());
            walk_expr(&mut children, expression);
            Vec::from_iter(children.0.into_iter().map(|child| node(child, role, floor)))
        };
        let part = match role {
            Role::Target => Role::Target,
            _ => Role::Element,
        };
        match expression {
            Expr::BoolOp(it) => all(Role::Operand, Precedence::of_infix(it.op.as_str())[0]),
            Expr::Compare(_) => all(Role::Operand, BitOr),
            Expr::BinOp(it) => {
                let [_, left, right] = Precedence::of_infix(it.op.as_str());
                vec![
                    node(&it.left, Role::Operand, left),
                    node(&it.right, Role::Operand, right),
                ]
            }
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => all(Role::Test, Not),
            Expr::UnaryOp(_) => all(Role::Operand, Sign),
            Expr::If(it) => vec![
                node(&it.body, Role::Value, Or),
                node(&it.test, Role::Test, Or),
                node(&it.orelse, Role::Value, Conditional),
            ],
            Expr::Named(it) => vec![
                node(&it.target, Role::Target, Atom),
                node(&it.value, Role::Value, Lambda),
            ],
            Expr::Lambda(it) => vec![node(&it.body, Role::Value, Lambda)],
            Expr::Attribute(_) => all(Role::Receiver, Atom),
            Expr::Subscript(it) => vec![
                node(&it.value, Role::Container, Atom),
                node(&it.slice, Role::Index, Tuple),
            ],
            Expr::Slice(it) => [
                (&it.lower, Role::Lower),
                (&it.upper, Role::Upper),
                (&it.step, Role::Step),
            ]
            .into_iter()
            .filter_map(|(bound, role)| Some(node(bound.as_ref()?, role, Conditional)))
            .collect(),
            Expr::Call(it) => self.call(it),
            Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) => all(part, Lambda),
            Expr::Starred(_) if role == Role::Target => all(role, BitOr),
            Expr::Starred(_) => all(Role::Iterable, BitOr),
            Expr::Dict(it) => (it.items.iter())
                .flat_map(|item| match &item.key {
                    Some(key) => vec![
                        node(key, Role::Key, Conditional),
                        node(&item.value, Role::Value, Lambda),
                    ],
                    None => vec![node(&item.value, Role::Operand, BitOr)],
                })
                .collect(),
            Expr::ListComp(it) => self.comprehension(None, &it.elt, &it.generators),
            Expr::SetComp(it) => self.comprehension(None, &it.elt, &it.generators),
            Expr::Generator(it) => self.comprehension(None, &it.elt, &it.generators),
            Expr::DictComp(it) => self.comprehension(it.key.as_deref(), &it.value, &it.generators),
            Expr::Await(_) => all(Role::Value, Atom),
            Expr::Yield(_) => all(Role::Value, Tuple),
            Expr::YieldFrom(_) => all(Role::Iterable, Lambda),
            _ => all(Role::Value, Conditional),
        }
    }

    fn call(self, call: &ExprCall) -> Vec<Expression> {
        let callee = self.node(&call.func, Role::Callee, Precedence::Atom);
        let arguments = call.arguments.iter_source_order().map(|it| match it {
            ArgOrKeyword::Keyword(keyword) => self.keyword(keyword),
            ArgOrKeyword::Arg(argument) => {
                let mut node = self.node(argument, Role::Argument, Precedence::Lambda);
                // A lone argument seems to own the call's parentheses.
                let own = parentheses_iterator(argument.into(), None, self.tokens)
                    .filter(|parentheses| parentheses.start() > call.arguments.start());
                node.outer = own.last().unwrap_or(argument.range()).to_std_range();
                node
            }
        });
        std::iter::once(callee).chain(arguments).collect()
    }

    fn keyword(self, keyword: &Keyword) -> Expression {
        let kind = keyword
            .arg
            .as_ref()
            .map_or(Kind::Starred, |_| Kind::Keyword);
        Expression {
            symbols: Vec::from_iter(keyword.arg.iter().map(|name| name.range.to_std_range())),
            children: vec![self.node(&keyword.value, Role::Value, Precedence::Lambda)],
            ..self.leaf(kind, Role::Argument, keyword.range)
        }
    }

    fn comprehension(
        self,
        key: Option<&Expr>,
        value: &Expr,
        clauses: &[Comprehension],
    ) -> Vec<Expression> {
        let mut nodes =
            Vec::from_iter(key.map(|key| self.node(key, Role::Key, Precedence::Conditional)));
        nodes.push(self.node(value, Role::Value, Precedence::Lambda));
        for clause in clauses {
            nodes.push(self.node(&clause.target, Role::Target, Precedence::Tuple));
            nodes.push(self.node(&clause.iter, Role::Iterable, Precedence::Or));
            nodes.extend(
                (clause.ifs.iter()).map(|test| self.node(test, Role::Test, Precedence::Or)),
            );
        }
        nodes
    }
}

/// Collects the expressions directly within another.
struct Children<'a>(Vec<&'a Expr>);

impl<'a> SourceOrderVisitor<'a> for Children<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        self.0.push(expression);
    }
}

fn classify(expression: &Expr) -> (Kind, Precedence) {
    use Precedence::Atom;
    match expression {
        Expr::Name(_) => (Kind::Name, Atom),
        Expr::NumberLiteral(_) => (Kind::Number, Atom),
        Expr::StringLiteral(_) => (Kind::String, Atom),
        Expr::BytesLiteral(_) => (Kind::Bytes, Atom),
        Expr::BooleanLiteral(_) => (Kind::Bool, Atom),
        Expr::NoneLiteral(_) => (Kind::None, Atom),
        Expr::FString(_) | Expr::TString(_) => (Kind::Formatted, Atom),
        Expr::Attribute(_) => (Kind::Attribute, Atom),
        Expr::Subscript(_) => (Kind::Subscript, Atom),
        Expr::Slice(_) => (Kind::Slice, Atom),
        Expr::Call(_) => (Kind::Call, Atom),
        Expr::Starred(_) => (Kind::Starred, Atom),
        Expr::UnaryOp(it) => match it.op {
            UnaryOp::Not => (Kind::Unary, Precedence::Not),
            UnaryOp::USub if it.operand.is_number_literal_expr() => {
                (Kind::Number, Precedence::Sign)
            }
            _ => (Kind::Unary, Precedence::Sign),
        },
        Expr::BinOp(it) => (Kind::Binary, Precedence::of_infix(it.op.as_str())[0]),
        Expr::BoolOp(it) => (Kind::Boolean, Precedence::of_infix(it.op.as_str())[0]),
        Expr::Compare(_) => (Kind::Compare, Precedence::Compare),
        Expr::If(_) => (Kind::Conditional, Precedence::Conditional),
        Expr::List(_) => (Kind::List, Atom),
        Expr::Tuple(it) if it.parenthesized => (Kind::Tuple, Atom),
        Expr::Tuple(_) => (Kind::Tuple, Precedence::Tuple),
        Expr::Set(_) => (Kind::Set, Atom),
        Expr::Dict(_) => (Kind::Dict, Atom),
        Expr::Generator(it) if !it.parenthesized => (Kind::Comprehension, Precedence::Generator),
        Expr::Generator(_) | Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => {
            (Kind::Comprehension, Atom)
        }
        Expr::Lambda(_) => (Kind::Lambda, Precedence::Lambda),
        Expr::Await(_) => (Kind::Other, Precedence::Await),
        Expr::Named(_) | Expr::Yield(_) | Expr::YieldFrom(_) => (Kind::Other, Precedence::Loose),
        Expr::EllipsisLiteral(_) | Expr::IpyEscapeCommand(_) => (Kind::Other, Atom),
    }
}
