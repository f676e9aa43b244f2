//! What a trial did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::default::is_default;
use super::plan::CellKey;
use crate::findings::Findings;

/// How a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// A patch passed every selected test on the plain engine.
    Repaired,
    /// A patch passed every test, and proved better in a fitness when measured again.
    Improved,
    Budget,
    /// No untried candidate was left.
    Exhausted,
    /// The faulty program's own tests exceed the time limit, so nothing was searched.
    BaselineTimeout,
    /// Its `max_time` ran out.
    Time,
    /// A tool exited with an error and no patch.
    Failed,
    /// A tool ended without a patch.
    NoPatch,
    /// A tool's patch does not apply, edits what is no target, or fails the tests.
    Rejected,
}

/// One finished search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub cell: CellKey,
    pub seed: u64,
    pub status: Status,
    /// Candidates judged, however each was decided.
    pub evaluations: u64,
    /// How many of them compile.
    pub compiled: u64,
    /// Failing tests of the best patch or, in an improvement, the first fitness that was shown to
    /// be reached; none where nothing was searched.
    pub best_fitness: Option<f64>,
    /// The best edit list, as text.
    pub patch: String,
    /// The same as a unified diff. It quotes the subject's source.
    pub diff: String,
    /// Time of the search, which depends on the cache and on what else ran.
    pub wall_s: f64,
    /// Each patch that the search accepted.
    pub history: Vec<HistoryPoint>,
    pub engine: String,
    /// Evaluations by the shortcut that decided them.
    pub decided_by: BTreeMap<String, u64>,
    /// Candidates that the fast engine would have accepted and the plain engine rejected.
    pub overturned: u64,
    /// Evaluations run in full on the plain engine: a simple random sample of those that compile,
    /// and a smaller one of those that do not. Neither is empty unless its stratum is, or
    /// sampling is off.
    pub sample: Vec<Sampled>,
    /// Present if the trial ended `Repaired`.
    pub repair: Option<Repair>,
    /// Present if the trial tried the single edits in order. `repair` is then the first plausible one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub census: Option<Census>,
    #[serde(default, skip_serializing_if = "Findings::is_empty")]
    pub findings: Findings,
    /// The CPU seconds that it was charged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_s: Option<f64>,
    /// Why it failed, or why its patch was rejected.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Present if it asked a language model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokens>,
    /// Every evaluation in order, if the matrix has `log: true`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Vec<Logged>,
}

impl Trial {
    /// Whether it found a plausible patch, or a gain.
    pub fn succeeded(&self) -> bool {
        self.repaired() || self.status == Status::Improved
    }

    /// Only a repair ends with its success, so that its evaluations are what that cost.
    pub(crate) fn repaired(&self) -> bool {
        self.status == Status::Repaired
    }

    pub(crate) fn searched(&self) -> bool {
        self.status != Status::BaselineTimeout
    }

    /// None if it evaluated nothing.
    pub(crate) fn compile_rate(&self) -> Option<f64> {
        (self.evaluations > 0).then(|| self.compiled as f64 / self.evaluations as f64)
    }
}

/// What a trial asked of a language model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens {
    pub requests: u64,
    pub prompt: u64,
    pub completion: u64,
}

/// One evaluation of a trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// The candidate's edit list, as text.
    pub edit: String,
    pub outcome: String,
    pub fitness: Option<f64>,
    /// What the trial had been charged by its end.
    pub cpu_s: f64,
}

/// Which single edits are plausible, and so how likely a search is to draw one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Census {
    /// The single edits that a search can draw.
    pub edits: u64,
    /// How many of them were judged.
    pub tried: u64,
    /// Those that pass every selected test.
    pub plausible: Vec<PlausibleEdit>,
    /// For some budgets, the cell's among them, the chance that so many draws by weight, without
    /// replacement, include a plausible edit. Empty unless every edit was tried.
    pub chances: BTreeMap<u64, f64>,
}

impl Census {
    /// The probability that one draw is a plausible edit.
    pub fn mass(&self) -> f64 {
        (self.plausible.iter()).fold(0.0, |mass, edit| mass + edit.probability)
    }

    /// The chance of a plausible edit within `budget` draws, if that is on the stored curve.
    pub fn chance(&self, budget: u64) -> Option<f64> {
        let complete = self.tried == self.edits;
        self.chances.get(&budget).copied().filter(|_| complete)
    }
}

/// A single edit that passes every selected test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlausibleEdit {
    /// Its edit list, as text.
    pub patch: String,
    /// The probability that a search draws it first.
    pub probability: f64,
}

/// An accepted patch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryPoint {
    /// The evaluation that found it, counting from 1.
    pub evaluation: u64,
    /// Its failing tests or, in an improvement, its first fitness as the search measured it.
    pub fitness: f64,
    pub patch: String,
}

/// One evaluation, run in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampled {
    /// Which evaluation, counting from 1.
    pub evaluation: u64,
    /// The stratum that it was drawn from.
    pub compiled: bool,
    /// What the full run showed.
    pub fate: Fate,
    /// What the full run took.
    pub seconds: f64,
    /// The shortcut that had decided it in the search.
    pub decided_by: String,
    /// Whether the full run contradicts what that shortcut claimed.
    pub contradicted: bool,
}

/// What became of a candidate, worst first. The last two are the valid ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    /// It does not compile.
    SyntaxError,
    /// Its tests could not be loaded.
    ImportError,
    /// A time limit ended it.
    Timeout,
    /// A limit on memory, output, files or processes ended it.
    ResourceLimit,
    /// Its process died.
    Crash,
    /// Every selected test halted, and some failed.
    FailedTests,
    /// Every selected test passed.
    Passed,
}

impl Fate {
    pub(crate) fn in_words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

/// A plausible patch, minimised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// The edits that are needed, as text.
    pub patch: String,
    /// The same as a unified diff. It quotes the subject's source.
    pub diff: String,
    /// Equal for two repairs of a fault if they give the same syntax tree.
    pub identity: String,
    pub class: RepairClass,
    /// Whether it passes the held-out tests, if its fault has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_out: Option<bool>,
}

/// How strong the evidence for a patch is, strongest first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RepairClass {
    /// It gives the syntax tree of the known fix.
    SameTree,
    /// It passes the whole suite.
    WholeSuite,
    /// It passes only the selected tests.
    SelectedTests,
}

impl RepairClass {
    /// What the class shows, in words.
    pub fn description(self) -> &'static str {
        match self {
            Self::SameTree => "gives the same tree as the fix",
            Self::WholeSuite => "passes the whole suite",
            Self::SelectedTests => "passes only the selected tests",
        }
    }
}
