//! How many statements were kept, and which constructs ran.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::IntoEnumIterator;

use crate::construct::{Construct, Constructs};
use crate::syntax::Statement;

/// The counts of one or many programs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub programs: usize,
    pub statements: Kept,
    /// The statements that failed when first run, by exception or by the limit that they broke.
    pub failures: BTreeMap<String, usize>,
    /// How often a guard asked the interpreter for operands.
    pub questions: usize,
    /// How often none fitted, so that another operation was drawn.
    pub questions_without_fit: usize,
    /// One for each construct, in the order of the rules file.
    pub constructs: Vec<ConstructSummary>,
}

/// A count of statements, nested ones included.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Kept {
    /// Those that were generated and run.
    pub generated: usize,
    /// Those that are in a program. A dropped statement takes those inside it along.
    pub kept: usize,
    /// The share that was kept, if any were generated.
    pub kept_rate: Option<f64>,
}

/// The counts of one construct.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ConstructSummary {
    /// Its key in the rules file.
    pub name: &'static str,
    /// The statements that have it in their own lines.
    #[serde(flatten)]
    pub statements: Kept,
    /// The programs that executed it.
    pub executed_in: usize,
}

impl Kept {
    fn add(&mut self, generated: usize, kept: usize) {
        self.generated += generated;
        self.kept += kept;
        self.kept_rate = (self.generated > 0).then(|| self.kept as f64 / self.generated as f64);
    }
}

impl Summary {
    pub(crate) fn new() -> Self {
        let unseen = |construct: Construct| ConstructSummary {
            name: construct.name(),
            statements: Kept::default(),
            executed_in: 0,
        };
        Self {
            programs: 0,
            statements: Kept::default(),
            failures: BTreeMap::new(),
            questions: 0,
            questions_without_fit: 0,
            constructs: Construct::iter().map(unseen).collect(),
        }
    }

    pub(crate) fn count_generated(&mut self, statement: &Statement) {
        self.count(statement, 1, 0);
    }

    pub(crate) fn count_program(&mut self, statements: &[Statement], executed: Constructs) {
        self.programs += 1;
        for statement in statements {
            statement.visit(&mut |kept| self.count(kept, 0, 1));
        }
        for (construct, counts) in Construct::iter().zip(&mut self.constructs) {
            counts.executed_in += usize::from(executed.contains(construct));
        }
    }

    fn count(&mut self, statement: &Statement, generated: usize, kept: usize) {
        self.statements.add(generated, kept);
        let present = statement.constructs();
        for (construct, counts) in Construct::iter().zip(&mut self.constructs) {
            if present.contains(construct) {
                counts.statements.add(generated, kept);
            }
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.programs += other.programs;
        (self.statements).add(other.statements.generated, other.statements.kept);
        for (reason, count) in &other.failures {
            *self.failures.entry(reason.clone()).or_default() += count;
        }
        self.questions += other.questions;
        self.questions_without_fit += other.questions_without_fit;
        for (ours, theirs) in self.constructs.iter_mut().zip(&other.constructs) {
            (ours.statements).add(theirs.statements.generated, theirs.statements.kept);
            ours.executed_in += theirs.executed_in;
        }
    }
}
