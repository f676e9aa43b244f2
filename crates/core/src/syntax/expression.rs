//! An expression, with the text that spells it.

use std::ops::Range;
use std::sync::Arc;

use super::Precedence;

/// What an expression is. Each kind says which children and symbols it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Name,
    /// With its minus sign, if it has one.
    Number,
    String,
    Bytes,
    Bool,
    None,
    /// An f-string: its fields.
    Formatted,
    /// The receiver; the symbol is the attribute's name.
    Attribute,
    /// The container and the index.
    Subscript,
    /// The bounds that it has.
    Slice,
    /// The callee, then the arguments.
    Call,
    /// An argument `name=value`: the value; the symbol is the name.
    Keyword,
    /// `*value` or `**value`: the value.
    Starred,
    /// These four have their operands, and their operators as symbols.
    Unary,
    Binary,
    Boolean,
    Compare,
    /// The value if true, the test, and the value if false.
    Conditional,
    List,
    Tuple,
    Set,
    /// Keys and values in turn.
    Dict,
    /// What is built, then the target, the iterable and the tests of each `for`.
    Comprehension,
    /// The body; the symbols are the parameters.
    Lambda,
    Other,
}

/// What an expression is to its parent or its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// Only its truth is used.
    Test,
    Iterable,
    /// It is assigned to or deleted.
    Target,
    /// It is a statement by itself.
    Discarded,
    /// What an `except` clause catches.
    Caught,
    Callee,
    Argument,
    Receiver,
    Container,
    Index,
    Lower,
    Upper,
    Step,
    Element,
    Key,
    Operand,
}

/// A node of an expression's tree. Spans are offsets into `source`.
#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: Kind,
    pub role: Role,
    pub precedence: Precedence,
    /// The loosest expression that can stand in its place without parentheses.
    pub floor: Precedence,
    pub span: Range<usize>,
    /// With the parentheses around it.
    pub outer: Range<usize>,
    pub symbols: Vec<Range<usize>>,
    pub children: Vec<Expression>,
    /// The whole file.
    pub source: Arc<str>,
}

impl Expression {
    pub fn text(&self) -> &str {
        self.slice(&self.span)
    }

    pub fn slice(&self, span: &Range<usize>) -> &str {
        &self.source[span.clone()]
    }

    /// The first symbol, or nothing.
    pub fn symbol(&self) -> &str {
        self.symbols.first().map_or("", |span| self.slice(span))
    }

    /// Itself and all within it, in preorder.
    pub fn walk(&self) -> impl Iterator<Item = &Expression> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    pub fn is_one_line(&self) -> bool {
        !self.text().contains(['\n', '\r'])
    }

    pub fn is_literal(&self) -> bool {
        use Kind::{Bool, Bytes, Dict, List, Number, String, Tuple};
        match self.kind {
            Number | String | Bytes | Bool | Kind::None => true,
            List | Tuple | Dict => self.children.is_empty(),
            _ => false,
        }
    }

    /// A name, an attribute or a subscript: what can be assigned to.
    pub fn is_place(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Attribute | Kind::Subscript)
    }

    pub fn integer(&self) -> Option<i64> {
        self.text().parse::<i32>().ok().map(i64::from)
    }

    /// The last word of a name, an attribute or a callee, or a keyword; otherwise nothing.
    pub fn name(&self) -> &str {
        match self.kind {
            Kind::Name => self.text(),
            Kind::Attribute | Kind::Keyword => self.symbol(),
            Kind::Call => self.children[0].name(),
            _ => "",
        }
    }

    /// Empty unless it is a call.
    pub fn arguments(&self) -> &[Expression] {
        match self.kind {
            Kind::Call => &self.children[1..],
            _ => &[],
        }
    }

    /// What a method is called on.
    pub fn receiver(&self) -> Option<&Expression> {
        let callee = self.children.first().filter(|_| self.kind == Kind::Call)?;
        (callee.kind == Kind::Attribute).then(|| &callee.children[0])
    }

    /// The operands and operator of an operation that has two operands.
    pub fn infix(&self) -> Option<(&Expression, &str, &Expression)> {
        match (self.kind, &self.children[..]) {
            (Kind::Binary | Kind::Boolean | Kind::Compare, [left, right]) => {
                Some((left, self.symbol(), right))
            }
            _ => None,
        }
    }

    /// The names that are assigned to within it.
    pub fn assigned(&self) -> impl Iterator<Item = &str> {
        let is_assigned = |node: &&Expression| node.kind == Kind::Name && node.role == Role::Target;
        self.walk().filter(is_assigned).map(Expression::text)
    }

    /// The names that its comprehensions and lambdas bind for themselves.
    pub fn inner_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for node in self.walk() {
            match node.kind {
                Kind::Comprehension => names.extend(node.assigned()),
                Kind::Lambda => names.extend(node.symbols.iter().map(|span| node.slice(span))),
                _ => {}
            }
        }
        names
    }
}
