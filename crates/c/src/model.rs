//! What is kept of libclang's reading of a file.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::expression::Node;
use crate::types::{Field, Type};

#[derive(Debug, Default)]
pub(crate) struct Model {
    /// By the numbers of the file's structure.
    pub statements: BTreeMap<usize, Statement>,
    /// Each as an expression, by its number.
    pub variables: Vec<Node>,
    /// By layout, the members of a record.
    pub fields: Vec<Vec<Field>>,
    /// The first error that libclang met.
    pub error: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Statement {
    pub roots: Vec<Root>,
    pub declarations: Vec<Declaration>,
    /// If an `if` can go around it, the variables that have a value there.
    pub guard_scope: Option<Vec<usize>>,
}

/// An expression that no other holds.
#[derive(Debug)]
pub(crate) struct Root {
    pub node: Node,
    pub want: Want,
    /// The variables that have a value there.
    pub scope: Vec<usize>,
}

/// What the code around an expression wants of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    /// Only its effect.
    Nothing,
    /// The object that it names or points to.
    Object,
    Truth,
    /// Any integer.
    Index,
    /// Its value, converted to this type.
    Value(Type),
    /// The same, for an operation whose type a wider operand would change.
    Within(Type),
    /// A value of just this type, once it is promoted.
    Exact(Type),
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub variable: usize,
    pub name: Range<usize>,
    pub has_value: bool,
    /// Where an array's lengths are given as numbers.
    pub lengths: Vec<Range<usize>>,
}
