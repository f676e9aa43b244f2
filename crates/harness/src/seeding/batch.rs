//! What is asked of a batch, and what it holds.

use std::collections::BTreeMap;

use regraft_subject::line_edit::LineEdit;

use super::account::Account;
use super::mix::{Mix, Operator};
use super::undo::{Needs, Undo};

pub(crate) struct Options {
    pub count: usize,
    pub seed: u64,
    pub mix: Mix,
    /// Keep only the faults that a single edit undoes.
    pub plastic_surgery: bool,
    pub max_failing: Option<usize>,
    /// The candidates of an operator that may be discarded in a row.
    pub patience: usize,
}

/// A checked fault.
pub(crate) struct Seeded {
    pub operator: Operator,
    pub family: Option<String>,
    /// Its position among the targets.
    pub file: usize,
    /// The true lines, in the faulty file.
    pub lines: Vec<u32>,
    pub failing: Vec<String>,
    pub undos: Vec<Undo>,
    pub(super) edits: Vec<LineEdit>,
}

impl Seeded {
    pub(crate) fn needs(&self) -> Needs {
        self.undos
            .iter()
            .map(|it| it.needs)
            .min()
            .unwrap_or(Needs::NewCode)
    }
}

pub(crate) struct Batch {
    pub faults: Vec<Seeded>,
    /// The statements that the tests execute, and that a fault could be put in.
    pub sites: usize,
    pub accounts: BTreeMap<Operator, Account>,
}
