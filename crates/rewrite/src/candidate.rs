//! One element of the search space.

use std::ops::Range;

use regraft_core::patch::{Edit, Patch, Place, Rewrite};
use regraft_core::source::{PointId, Program};
use regraft_core::syntax::{Expression, Kind, Role};
use serde::Serialize;

/// The shape of a change to a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Schema {
    /// Changes a condition, right-hand side, returned value or other expression.
    Expression,
    /// Makes a condition true less often.
    Tighten,
    /// Makes a condition true more often.
    Loosen,
    /// Puts an `if` around the statement.
    Guard,
    /// Adds a statement, or changes the kind of this one.
    Statement,
}

/// What the code around an expression wants of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    /// Only whether it is true.
    Truth,
    /// Its value.
    Value,
    /// It cannot be evaluated alone: it is a target, a slice, a keyword argument or a statement.
    Other,
}

impl Usage {
    pub(super) fn of(node: &Expression, parent: Option<(&Expression, Self)>) -> Self {
        let passes_truth_on = matches!(parent, Some((parent, Self::Truth)) if matches!(parent.kind, Kind::Boolean | Kind::Conditional));
        let has_slice = node.children.iter().any(|it| it.kind == Kind::Slice);
        match node.kind {
            Kind::Keyword | Kind::Starred | Kind::Slice => Self::Other,
            Kind::Tuple if has_slice => Self::Other,
            _ if node.role == Role::Target => Self::Other,
            _ if node.role == Role::Test || passes_truth_on => Self::Truth,
            _ => Self::Value,
        }
    }
}

/// One way to rewrite a statement.
#[derive(Clone, Debug, PartialEq)]
pub struct RewriteCandidate {
    /// The name of its kind of change, such as `operator`.
    pub family: &'static str,
    /// Whether it takes a clause out of a condition.
    pub drops_clause: bool,
    /// Whether it is one of C that the metaprogram cannot stand for.
    pub needs_build: bool,
    pub(super) schema: Schema,
    /// Its syntactic distance from the original: 1 for an operator or a leaf, 2 for an added
    /// clause or guard, and more for more new code.
    pub cost: u32,
    /// How well it suits the statement among changes of its cost, above 0 and at most 1.
    pub likelihood: f32,
    /// The bytes of the file that it replaces; for a guard or a new statement, the statement's.
    pub span: Range<usize>,
    /// The statement's outermost expression that contains `span`, or else the statement.
    pub(super) root: Range<usize>,
    /// How `span` is used, or a guard's condition.
    pub usage: Usage,
    /// How the outermost expression around `span` is used, or else as `usage`.
    pub root_usage: Usage,
    pub(super) weight: f64,
    pub(super) target: PointId,
    pub(super) rewrite: Rewrite,
}

impl RewriteCandidate {
    pub fn edit(&self) -> Edit {
        Edit::Rewrite {
            target: self.target,
            rewrite: self.rewrite.clone(),
        }
    }

    /// The new text, in the file's encoding.
    pub fn text(&self) -> &[u8] {
        &self.rewrite.text
    }

    pub fn place(&self) -> Place {
        self.rewrite.place
    }

    /// A rough chance that it is the fix, given that its statement is at fault. It falls with
    /// cost and rises with likelihood, and a statement's weights add up to less than 1.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// A hash of its edit's text, so it does not depend on which other candidates there are.
    pub fn id(&self, program: &Program) -> String {
        let text = Patch::from_iter([self.edit()]).to_text(program);
        blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
    }
}
