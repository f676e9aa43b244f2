//! Composes the text of Python expressions, with parentheses only where precedence needs them.

use std::borrow::Cow;
use std::ops::Range;

use regraft_core::syntax::{Expression, Kind, Precedence};

/// The text of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    pub(crate) text: String,
    pub(crate) precedence: Precedence,
}

impl Code {
    pub(crate) fn new(text: impl Into<String>, precedence: Precedence) -> Self {
        let text = text.into();
        Self { text, precedence }
    }

    /// A name, a literal, or anything else that needs no parentheses unless it is negative.
    pub(crate) fn atom(text: impl Into<String>) -> Self {
        let text = text.into();
        match text.starts_with('-') {
            true => Self::new(text, Precedence::Sign),
            false => Self::new(text, Precedence::Atom),
        }
    }

    /// The text for a place that takes nothing looser than `floor`.
    pub(crate) fn within(&self, floor: Precedence) -> Cow<'_, str> {
        match self.precedence < floor {
            true => format!("({})", self.text).into(),
            false => self.text.as_str().into(),
        }
    }

    /// The text for an argument or an element.
    pub(crate) fn item(&self) -> Cow<'_, str> {
        self.within(Precedence::Lambda)
    }

    pub(crate) fn infix(&self, operator: &str, right: &Self) -> Self {
        let [own, left_floor, right_floor] = Precedence::of_infix(operator);
        let (left, right) = (self.within(left_floor), right.within(right_floor));
        Self::new(format!("{left} {operator} {right}"), own)
    }

    /// As [`Self::infix`], with an [atom](Self::atom) on the right.
    pub(crate) fn with(&self, operator: &str, right: &str) -> Self {
        self.infix(operator, &Self::atom(right))
    }

    pub(crate) fn not(&self) -> Self {
        let operand = self.within(Precedence::Not);
        Self::new(format!("not {operand}"), Precedence::Not)
    }

    pub(crate) fn minus(&self) -> Self {
        let operand = self.within(Precedence::Sign);
        Self::new(format!("-{operand}"), Precedence::Sign)
    }

    /// `self if test else otherwise`
    pub(crate) fn provided(&self, test: &Self, otherwise: &Self) -> Self {
        let [then, test] = [self, test].map(|code| code.within(Precedence::Or));
        let otherwise = otherwise.within(Precedence::Conditional);
        let text = format!("{then} if {test} else {otherwise}");
        Self::new(text, Precedence::Conditional)
    }

    pub(crate) fn dot(&self, name: &str) -> Self {
        Self::atom(format!("{}.{name}", self.within(Precedence::Atom)))
    }

    pub(crate) fn index(&self, index: &str) -> Self {
        Self::atom(format!("{}[{index}]", self.within(Precedence::Atom)))
    }

    pub(crate) fn call(&self, arguments: &[&Self]) -> Self {
        let arguments = match arguments {
            [only] if only.precedence == Precedence::Generator => only.text.clone(),
            _ => Self::joined(arguments),
        };
        Self::atom(format!("{}({arguments})", self.within(Precedence::Atom)))
    }

    /// `self.name(arguments)`
    pub(crate) fn method(&self, name: &str, arguments: &[&Self]) -> Self {
        self.dot(name).call(arguments)
    }

    /// `function(self)`
    pub(crate) fn passed_to(&self, function: &str) -> Self {
        Self::atom(function).call(&[self])
    }

    /// `[self]`
    pub(crate) fn listed(&self) -> Self {
        Self::atom(format!("[{}]", self.item()))
    }

    pub(crate) fn tuple(elements: &[&Self]) -> Self {
        match elements {
            [only] => Self::atom(format!("({},)", only.item())),
            _ => Self::new(Self::joined(elements), Precedence::Tuple),
        }
    }

    fn joined(items: &[&Self]) -> String {
        Vec::from_iter(items.iter().map(|code| code.item())).join(", ")
    }
}

/// What depends on how Python spells an expression.
pub(crate) trait Spelling {
    /// Its text for use elsewhere. Parentheses that may hold its lines together go with it.
    fn code(&self) -> Code;

    /// Its text with some spans, which are in order and within it, replaced.
    fn edited<T: AsRef<str>>(&self, changes: impl IntoIterator<Item = (Range<usize>, T)>) -> Code;

    /// Its text with some of its descendants, which are in order, replaced.
    fn replacing(&self, changes: &[(&Expression, &Code)]) -> Code;

    /// Its text without `items[index]` and the comma or operator that joins it to another item.
    fn without(&self, items: &[Expression], index: usize) -> Code;

    /// Its text, which ends in a bracket if there are no `items`, with one more at `index`.
    fn inserting(&self, items: &[Expression], index: usize, item: &str) -> Code;

    /// A name, or an attribute of `self`.
    fn is_variable(&self) -> bool;

    /// The `x` of `not x`.
    fn negated(&self) -> Option<&Expression>;
}

impl Spelling for Expression {
    fn code(&self) -> Code {
        match self.outer != self.span && !self.is_one_line() {
            true => Code::atom(self.slice(&self.outer)),
            false => Code::new(self.text(), self.precedence),
        }
    }

    fn edited<T: AsRef<str>>(&self, changes: impl IntoIterator<Item = (Range<usize>, T)>) -> Code {
        let (mut text, mut copied) = (String::new(), self.span.start);
        for (span, new) in changes {
            text += &self.source[copied..span.start];
            text += new.as_ref();
            copied = span.end;
        }
        text += &self.source[copied..self.span.end];
        Code::new(text, self.precedence)
    }

    fn replacing(&self, changes: &[(&Expression, &Code)]) -> Code {
        self.edited((changes.iter()).map(|(old, new)| (old.outer.clone(), new.within(old.floor))))
    }

    fn without(&self, items: &[Expression], index: usize) -> Code {
        let gone = &items[index].outer;
        let span = match (items[..index].last(), items.get(index + 1)) {
            (_, Some(next)) => gone.start..next.outer.start,
            (Some(previous), None) => previous.outer.end..gone.end,
            (None, None) => gone.clone(),
        };
        self.edited([(span, "")])
    }

    fn inserting(&self, items: &[Expression], index: usize, item: &str) -> Code {
        let (offset, text) = match (items.get(index), items.last()) {
            (Some(next), _) => (next.outer.start, format!("{item}, ")),
            (None, Some(last)) => (last.outer.end, format!(", {item}")),
            (None, None) => (self.span.end - 1, item.to_owned()),
        };
        self.edited([(offset..offset, text)])
    }

    fn is_variable(&self) -> bool {
        self.kind == Kind::Name
            || (self.kind == Kind::Attribute && self.children[0].text() == "self")
    }

    fn negated(&self) -> Option<&Expression> {
        (self.kind == Kind::Unary && self.symbol() == "not").then(|| &self.children[0])
    }
}
