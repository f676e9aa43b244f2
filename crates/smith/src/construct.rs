//! The constructs of Python that rules weigh and summaries count.

use serde::Deserialize;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Construct {
    Assignment,
    AugmentedAssignment,
    Unpacking,
    Mutation,
    If,
    While,
    For,
    Jump,
    Try,
    Function,
    Class,
    Redefinition,
    Print,
    Arithmetic,
    Comparison,
    Boolean,
    Conditional,
    Subscript,
    Method,
    Builtin,
    Call,
    Comprehension,
    Lambda,
    Fstring,
    Number,
    Constant,
    String,
    Bytes,
    Tuple,
    List,
    Dict,
    Set,
    Defaults,
    Args,
    Kwargs,
    Closure,
    SharedName,
    SingleInheritance,
    MultipleInheritance,
    BranchName,
}

pub(crate) const SCALARS: [Construct; 4] = [
    Construct::Number,
    Construct::Constant,
    Construct::String,
    Construct::Bytes,
];
pub(crate) const COLLECTIONS: [Construct; 4] = [
    Construct::Tuple,
    Construct::List,
    Construct::Dict,
    Construct::Set,
];

/// How a construct's number in the rules is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Category {
    /// As a weight among the statements.
    Statement,
    /// As a weight among the expressions.
    Expression,
    /// As a percentage of the occasions that allow it.
    Chance,
}

impl Construct {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Its category, its number under the default rules, and what it is.
    pub(crate) fn facts(self) -> (Category, u32, &'static str) {
        use Category::{Chance, Expression, Statement};
        match self {
            Self::Assignment => (Statement, 28, "to a name or an attribute"),
            Self::AugmentedAssignment => (Statement, 12, "x += y, and the other operators"),
            Self::Unpacking => (Statement, 3, "x, *y = z"),
            Self::Mutation => (Statement, 9, "x.append(y), x[i] = y, del x[i]"),
            Self::If => (Statement, 9, "with elif and else"),
            Self::While => (Statement, 3, "with a counter that bounds it"),
            Self::For => (Statement, 5, "over a sequence, range, zip or enumerate"),
            Self::Jump => (Statement, 4, "break, continue or return, under an if"),
            Self::Try => (Statement, 3, "around a statement that has no guard"),
            Self::Function => (Statement, 12, "def"),
            Self::Class => (Statement, 12, "with fields, methods and operators"),
            Self::Redefinition => (Statement, 3, "of a built-in"),
            Self::Print => (Statement, 3, "a value, on the way"),
            Self::Arithmetic => (Expression, 26, "+ - * / // % ** << >> & | ^ ~"),
            Self::Comparison => (Expression, 4, "< <= == != in is, and chains"),
            Self::Boolean => (Expression, 3, "and, or, not"),
            Self::Conditional => (Expression, 2, "x if y else z"),
            Self::Subscript => (Expression, 8, "items and slices"),
            Self::Method => (Expression, 10, "of a built-in type"),
            Self::Builtin => (Expression, 14, "a call of a built-in function or type"),
            Self::Call => (Expression, 14, "of a generated function, class or method"),
            Self::Comprehension => (Expression, 6, "list, set, dict or generator"),
            Self::Lambda => (Expression, 1, "with one or two parameters"),
            Self::Fstring => (Expression, 4, "with conversions and formats"),
            Self::Number => (Expression, 8, "integers and floats"),
            Self::Constant => (Expression, 1, "None, True and False"),
            Self::String => (Expression, 4, "literals"),
            Self::Bytes => (Expression, 1, "literals"),
            Self::Tuple => (Expression, 2, "literals"),
            Self::List => (Expression, 4, "literals"),
            Self::Dict => (Expression, 3, "literals"),
            Self::Set => (Expression, 2, "literals"),
            Self::Defaults => (Chance, 40, "a function has default arguments"),
            Self::Args => (Chance, 25, "a function takes *args"),
            Self::Kwargs => (Chance, 25, "a function takes **kwargs"),
            Self::Closure => (Chance, 25, "a function defines another"),
            Self::SharedName => (Chance, 30, "a function declares a name global or nonlocal"),
            Self::SingleInheritance => (Chance, 60, "a class that has not two bases has one"),
            Self::MultipleInheritance => (Chance, 80, "a class has two bases, if two fit"),
            Self::BranchName => (Chance, 15, "an operand is a name first bound under an if"),
        }
    }

    pub(crate) fn all_in(category: Category) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |construct| construct.facts().0 == category)
    }
}

/// A set of constructs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Constructs(pub u64);

impl Constructs {
    pub(crate) fn with(self, construct: Construct) -> Self {
        Self(self.0 | 1 << construct as u64)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn has_literal(self) -> bool {
        let mut literals = SCALARS.iter().chain(&COLLECTIONS);
        literals.any(|&literal| self.contains(literal))
    }

    pub(crate) fn contains(self, construct: Construct) -> bool {
        self.with(construct) == self
    }
}
