//! Composes the text of expressions, with parentheses only where precedence needs them.

use std::borrow::Cow;

/// How tightly an expression binds, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    /// `yield x` and `x := y`.
    Loose,
    /// A generator that borrows the parentheses of a call.
    Generator,
    Tuple,
    Lambda,
    Conditional,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Await,
    Atom,
}

impl Precedence {
    /// That of an infix operator, and the least that its left and right operands may have.
    pub(crate) fn of_infix(operator: &str) -> [Self; 3] {
        use Precedence::*;
        match operator {
            "or" => [Or, Or, Or],
            "and" => [And, And, And],
            "|" => [BitOr, BitOr, BitXor],
            "^" => [BitXor, BitXor, BitAnd],
            "&" => [BitAnd, BitAnd, Shift],
            "<<" | ">>" => [Shift, Shift, Sum],
            "+" | "-" => [Sum, Sum, Product],
            "*" | "/" | "//" | "%" | "@" => [Product, Product, Sign],
            "**" => [Power, Await, Sign],
            _ => [Compare, BitOr, BitOr],
        }
    }
}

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
