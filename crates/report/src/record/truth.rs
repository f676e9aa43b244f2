//! What is known of a fault that was put in on purpose.

use serde::{Deserialize, Serialize};

/// How a fault was seeded, and what undoes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeding {
    /// The kind of change that made it.
    pub operator: String,
    /// For an expression fault, the kind of rewrite.
    pub family: Option<String>,
    /// The levels at which one edit restores the unfaulted program.
    pub undo: Vec<String>,
    /// The least that such an edit takes, such as `deletion` or `ingredient`.
    pub needs: String,
}

impl Seeding {
    /// As `line+statement`, or `none`.
    pub(crate) fn undo_levels(&self) -> String {
        match &self.undo[..] {
            [] => "none".to_owned(),
            levels => levels.join("+"),
        }
    }
}

/// Where a fault is, and where each formula ranks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Localisation {
    /// The path and number of each true line of the faulty program.
    pub lines: Vec<(String, u32)>,
    /// The executable lines of all the targets.
    pub executable: u64,
    /// The place of its best true line, by each formula.
    pub ranks: Vec<Rank>,
}

/// The positions in a ranking, from 1, that a line shares with those that tie with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub formula: String,
    /// The first of those positions.
    pub min: u64,
    /// The last.
    pub max: u64,
}

impl Rank {
    pub(crate) fn average(&self) -> f64 {
        (self.min as f64).midpoint(self.max as f64)
    }
}
