//! People's own verdicts on plausible patches.

use serde::{Deserialize, Serialize};

use crate::record::Repair;

/// A verdict on one patch of a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub fault: String,
    pub patch: PatchName,
    pub correct: bool,
}

/// How a label names its patch, by a column of `patches.csv`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PatchName {
    /// Its `id`.
    Id(String),
    /// Any edit list that gives it.
    Edits(String),
}

impl PatchName {
    /// Both names of a repair.
    pub fn of(repair: &Repair) -> [Self; 2] {
        [
            Self::Id(patch_id(repair)),
            Self::Edits(repair.patch.trim().to_owned()),
        ]
    }
}

/// The same for each patch that gives one syntax tree, in any run. The letter keeps a spreadsheet
/// from reading it as a number.
pub(crate) fn patch_id(repair: &Repair) -> String {
    format!(
        "p{}",
        &blake3::hash(repair.identity.as_bytes()).to_hex()[..10]
    )
}
