//! A typed expression, as the file has it or as a rewrite makes it.

use std::ops::Range;
use std::sync::Arc;

use crate::types::{Field, INT, Type};

pub(crate) type Node = Arc<Expression>;

pub(crate) const POSTFIX: u8 = 15;
pub(crate) const PREFIX: u8 = 14;
pub(crate) const CONDITIONAL: u8 = 3;
pub(crate) const ASSIGNMENT: u8 = 2;

/// From the one that binds least.
const BINARY: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
pub(crate) const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kind {
    /// An integer's bits, or those of a `double`.
    Constant(u64),
    /// By its number among the file's variables.
    Variable(usize),
    /// At this offset from its child's value.
    Member(u64),
    Index,
    Dereference,
    Unary(&'static str),
    Binary(&'static str),
    Conditional,
    Cast,
    Parentheses,
    /// With the operator before its `=`, if there is one.
    Assignment(&'static str),
    /// `++` or `--`, by one of its signs.
    Step(&'static str),
    Address,
    /// Its children are the arguments, of which so many have a declared type.
    Call(usize),
    Text,
    /// A macro's use, or anything else that is never looked into.
    Sealed,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub(crate) kind: Kind,
    pub(crate) ty: Type,
    /// What the code around it converts it to.
    pub(crate) converted: Type,
    pub text: Arc<str>,
    pub(crate) precedence: u8,
    /// Empty unless the file has it.
    pub span: Range<usize>,
    pub children: Vec<Node>,
    /// Only compiled code can evaluate it.
    pub(crate) is_opaque: bool,
}

/// A binary operator's lasting name, and its precedence.
pub(crate) fn binary_operator(text: &str) -> Option<(&'static str, u8)> {
    let mut levels = BINARY.iter().zip(CONDITIONAL + 1..);
    levels.find_map(|(all, level)| Some((*all.iter().find(|it| **it == text)?, level)))
}

impl Expression {
    pub fn kind_name(&self) -> &'static str {
        self.kind.into()
    }

    pub fn type_name(&self) -> &'static str {
        self.ty.name()
    }

    pub(crate) fn new(
        kind: Kind,
        ty: Type,
        text: &str,
        precedence: u8,
        children: &[&Node],
    ) -> Node {
        Arc::new(Self {
            kind,
            ty,
            converted: ty,
            text: text.into(),
            precedence,
            span: 0..0,
            children: children.iter().copied().cloned().collect(),
            is_opaque: false,
        })
    }

    pub(crate) fn integer(value: i32) -> Node {
        let precedence = if value < 0 { PREFIX } else { POSTFIX };
        Self::new(
            Kind::Constant(value as u64),
            INT,
            &value.to_string(),
            precedence,
            &[],
        )
    }

    pub(crate) fn unary(operator: &'static str, operand: &Node) -> Node {
        let ty = if operator == "!" {
            INT
        } else {
            operand.ty.promoted()
        };
        let least = PREFIX + u8::from(operand.text.starts_with('-'));
        let text = format!("{operator}{}", operand.within(least));
        Self::new(Kind::Unary(operator), ty, &text, PREFIX, &[operand])
    }

    pub(crate) fn binary(left: &Node, operator: &str, right: &Node) -> Option<Node> {
        Self::spaced(left, operator, right, &format!(" {operator} "))
    }

    /// `between` has the operator, with what surrounds it.
    pub(crate) fn spaced(left: &Node, operator: &str, right: &Node, between: &str) -> Option<Node> {
        let (operator, precedence) = binary_operator(operator)?;
        let ty = Type::of_binary(operator, left.ty, right.ty)?;
        let [first, second] =
            [(left, 0), (right, 1)].map(|(it, side)| it.within(least_beside(operator, side)));
        let is_signed =
            between.ends_with(['+', '-', '/', '&']) && second.starts_with(['+', '-', '*', '&']);
        let text = [&*first, between, if is_signed { " " } else { "" }, &second].concat();
        Some(Self::new(
            Kind::Binary(operator),
            ty,
            &text,
            precedence,
            &[left, right],
        ))
    }

    pub(crate) fn cast(ty: Type, operand: &Node) -> Node {
        let text = format!("({}){}", ty.name(), operand.within(PREFIX));
        Self::new(Kind::Cast, ty, &text, PREFIX, &[operand])
    }

    pub(crate) fn member(base: &Node, field: &Field) -> Node {
        let mark = if base.ty.pointee().is_some() {
            "->"
        } else {
            "."
        };
        let text = [&*base.within(POSTFIX), mark, &field.name].concat();
        Self::new(
            Kind::Member(field.offset),
            field.ty,
            &text,
            POSTFIX,
            &[base],
        )
    }

    /// Its text, in parentheses if it binds less than `least`.
    pub(crate) fn within(&self, least: u8) -> String {
        match self.precedence < least {
            true => format!("({})", self.text),
            false => self.text.to_string(),
        }
    }

    /// The least precedence that its child at a position may have without parentheses.
    pub(crate) fn least_of_child(&self, position: usize) -> u8 {
        match (self.kind, position) {
            (Kind::Parentheses, _)
            | (Kind::Index | Kind::Assignment(_), 1)
            | (Kind::Call(_), _) => ASSIGNMENT,
            (Kind::Binary(operator), _) => least_beside(operator, position),
            (Kind::Conditional, _) => CONDITIONAL + u8::from(position == 0),
            (Kind::Member(_) | Kind::Index | Kind::Step(_), _) => POSTFIX,
            _ => PREFIX,
        }
    }

    /// Whether its child at a position may go unevaluated.
    pub(crate) fn may_skip(&self, position: usize) -> bool {
        position > 0 && matches!(self.kind, Kind::Binary("&&" | "||") | Kind::Conditional)
    }

    /// Without its parentheses.
    pub(crate) fn bare(self: &Arc<Self>) -> &Node {
        match self.kind {
            Kind::Parentheses => self.children[0].bare(),
            _ => self,
        }
    }

    /// Itself and all within it.
    pub(crate) fn nodes(self: &Arc<Self>) -> impl Iterator<Item = &Node> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting
                .pop()
                .inspect(|it| waiting.extend(it.children.iter().rev()))
        })
    }

    pub(crate) fn is_pure(self: &Arc<Self>) -> bool {
        self.nodes().all(|it| !it.is_opaque)
    }

    pub(crate) fn variables(self: &Arc<Self>) -> impl Iterator<Item = usize> {
        self.nodes().filter_map(|it| match it.kind {
            Kind::Variable(number) => Some(number),
            _ => None,
        })
    }

    pub(crate) fn is_constant(self: &Arc<Self>) -> bool {
        self.is_pure() && self.variables().next().is_none()
    }

    /// Its value, if it is an integer constant.
    pub(crate) fn value(&self) -> Option<i64> {
        match self.kind {
            Kind::Constant(bits) if self.ty.is_integer() => Some(bits as i64),
            _ => None,
        }
    }

    /// Whether it names an object.
    pub(crate) fn is_place(&self) -> bool {
        matches!(
            self.kind,
            Kind::Variable(_) | Kind::Member(_) | Kind::Index | Kind::Dereference
        )
    }

    /// Whether it is 0 or 1 by its form.
    pub(crate) fn is_truth(&self) -> bool {
        match self.kind {
            Kind::Binary(it) => COMPARISONS.contains(&it) || matches!(it, "&&" | "||"),
            kind => kind == Kind::Unary("!"),
        }
    }
}

/// Stricter than C where compilers warn without parentheses, since a warning can fail a build.
fn least_beside(operator: &str, side: usize) -> u8 {
    let level = |it| binary_operator(it).map_or(0, |it| it.1);
    match operator {
        "&" | "|" | "^" | "<<" | ">>" if side == 1 => PREFIX,
        "&" | "|" | "^" | "<<" | ">>" => level("*"),
        "&&" => level("&&"),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => level("<<"),
        _ => level(operator) + side as u8,
    }
}
