//! An expression, with the text that spells it.

use std::ops::Range;
use std::sync::Arc;

use super::{Code, Precedence};

/// What an expression is. Each kind says which children and symbols it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kind {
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
pub(crate) enum Role {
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

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) role: Role,
    pub(crate) precedence: Precedence,
    /// The loosest expression that can stand in its place without parentheses.
    pub(crate) floor: Precedence,
    pub(crate) span: Range<usize>,
    /// With the parentheses around it.
    pub(crate) outer: Range<usize>,
    pub(crate) symbols: Vec<Range<usize>>,
    pub(crate) children: Vec<Node>,
    /// The whole file.
    pub(super) source: Arc<str>,
}

impl Node {
    pub(crate) fn text(&self) -> &str {
        self.slice(&self.span)
    }

    pub(crate) fn slice(&self, span: &Range<usize>) -> &str {
        &self.source[span.clone()]
    }

    /// The first symbol, or nothing.
    pub(crate) fn symbol(&self) -> &str {
        self.symbols.first().map_or("", |span| self.slice(span))
    }

    /// Its text for use elsewhere. Parentheses that may hold its lines together go with it.
    pub(crate) fn code(&self) -> Code {
        match self.outer != self.span && !self.is_one_line() {
            true => Code::atom(self.slice(&self.outer)),
            false => Code::new(self.text(), self.precedence),
        }
    }

    /// Its text with some spans, which are in order and within it, replaced.
    pub(crate) fn edited<T: AsRef<str>>(
        &self,
        changes: impl IntoIterator<Item = (Range<usize>, T)>,
    ) -> Code {
        let (mut text, mut copied) = (String::new(), self.span.start);
        for (span, new) in changes {
            text += &self.source[copied..span.start];
            text += new.as_ref();
            copied = span.end;
        }
        text += &self.source[copied..self.span.end];
        Code::new(text, self.precedence)
    }

    /// Its text with some of its descendants, which are in order, replaced.
    pub(crate) fn replacing(&self, changes: &[(&Node, &Code)]) -> Code {
        self.edited((changes.iter()).map(|(old, new)| (old.outer.clone(), new.within(old.floor))))
    }

    /// Its text without `items[index]` and the comma or operator that joins it to another item.
    pub(crate) fn without(&self, items: &[Node], index: usize) -> Code {
        let gone = &items[index].outer;
        let span = match (items[..index].last(), items.get(index + 1)) {
            (_, Some(next)) => gone.start..next.outer.start,
            (Some(previous), None) => previous.outer.end..gone.end,
            (None, None) => gone.clone(),
        };
        self.edited([(span, "")])
    }

    /// Its text, which ends in a bracket if there are no `items`, with one more at `index`.
    pub(crate) fn inserting(&self, items: &[Node], index: usize, item: &str) -> Code {
        let (offset, text) = match (items.get(index), items.last()) {
            (Some(next), _) => (next.outer.start, format!("{item}, ")),
            (None, Some(last)) => (last.outer.end, format!(", {item}")),
            (None, None) => (self.span.end - 1, item.to_owned()),
        };
        self.edited([(offset..offset, text)])
    }

    /// Itself and all within it, in preorder.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    pub(crate) fn is_one_line(&self) -> bool {
        !self.text().contains(['\n', '\r'])
    }

    pub(crate) fn is_literal(&self) -> bool {
        use Kind::{Bool, Bytes, Dict, List, Number, String, Tuple};
        match self.kind {
            Number | String | Bytes | Bool | Kind::None => true,
            List | Tuple | Dict => self.children.is_empty(),
            _ => false,
        }
    }

    /// A name, or an attribute of `self`.
    pub(crate) fn is_variable(&self) -> bool {
        self.kind == Kind::Name
            || (self.kind == Kind::Attribute && self.children[0].text() == "self")
    }

    /// A name, an attribute or a subscript: what can be assigned to.
    pub(crate) fn is_place(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Attribute | Kind::Subscript)
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        self.text().parse::<i32>().ok().map(i64::from)
    }

    /// The last word of a name, an attribute or a callee, or a keyword; otherwise nothing.
    pub(crate) fn name(&self) -> &str {
        match self.kind {
            Kind::Name => self.text(),
            Kind::Attribute | Kind::Keyword => self.symbol(),
            Kind::Call => self.children[0].name(),
            _ => "",
        }
    }

    /// Empty unless it is a call.
    pub(crate) fn arguments(&self) -> &[Node] {
        match self.kind {
            Kind::Call => &self.children[1..],
            _ => &[],
        }
    }

    /// What a method is called on.
    pub(crate) fn receiver(&self) -> Option<&Node> {
        let callee = self.children.first().filter(|_| self.kind == Kind::Call)?;
        (callee.kind == Kind::Attribute).then(|| &callee.children[0])
    }

    /// The operands and operator of an operation that has two operands.
    pub(crate) fn infix(&self) -> Option<(&Node, &str, &Node)> {
        match (self.kind, &self.children[..]) {
            (Kind::Binary | Kind::Boolean | Kind::Compare, [left, right]) => {
                Some((left, self.symbol(), right))
            }
            _ => None,
        }
    }

    /// The `x` of `not x`.
    pub(crate) fn negated(&self) -> Option<&Node> {
        (self.kind == Kind::Unary && self.symbol() == "not").then(|| &self.children[0])
    }

    /// The names that are assigned to within it.
    pub(crate) fn assigned(&self) -> impl Iterator<Item = &str> {
        let is_assigned = |node: &&Node| node.kind == Kind::Name && node.role == Role::Target;
        self.walk().filter(is_assigned).map(Node::text)
    }

    /// The names that its comprehensions and lambdas bind for themselves.
    pub(crate) fn inner_names(&self) -> Vec<&str> {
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
