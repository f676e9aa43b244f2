//! What an experiment stores, and so all that a report can know.

mod default;
mod plan;
mod trial;
mod truth;

pub use self::plan::{ANY_LEVEL, Cell, CellKey, Fault, Plan, Published, Technique};
pub use self::trial::{
    Census, Fate, HistoryPoint, Logged, PlausibleEdit, Repair, RepairClass, Sampled, Status,
    Tokens, Trial,
};
pub use self::truth::{Localisation, Rank, Seeding};

/// A plan and the trials of it that have finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// What was to be run.
    pub plan: Plan,
    /// The finished trials, in plan order.
    pub trials: Vec<Trial>,
}
