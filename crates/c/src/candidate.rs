//! One rewrite of a C statement.

use std::ops::Range;
use std::sync::Arc;

/// The shape of a change, as f1x's schemas have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Expression,
    Tighten,
    Loosen,
    Guard,
    Statement,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub family: &'static str,
    pub change: Change,
    pub cost: u32,
    /// How well it suits the statement among changes of its cost, above 0 and at most 1.
    pub likelihood: f32,
    /// The bytes of the file that it replaces, or the statement that it guards.
    pub span: Range<usize>,
    /// The new bytes, or the guard's condition.
    pub text: Arc<[u8]>,
    /// The position of the statement's outermost expression that it is in, if it is in one.
    pub root: Option<usize>,
    /// Whether only its truth matters.
    pub is_condition: bool,
    /// None if it must be built.
    pub hosted: Option<Hosted>,
}

/// How the metaprogram stands for a candidate.
#[derive(Clone, Debug)]
pub struct Hosted {
    /// Among those of its statement.
    pub site: usize,
    pub program: Box<[u8]>,
}

impl Candidate {
    pub(crate) fn merit(&self) -> f32 {
        self.likelihood / (self.cost * self.cost) as f32
    }
}
