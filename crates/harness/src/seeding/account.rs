//! What became of the candidates, which explains a batch that falls short.

use std::collections::BTreeMap;
use std::fmt;

use regraft_engine::{Effect, TestResult};
use serde::{Deserialize, Serialize};
use strum::Display;

/// Why a candidate is no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Discard {
    #[strum(to_string = "duplicate")]
    Duplicate,
    #[strum(to_string = "undone by no single edit")]
    NoUndo,
    #[strum(to_string = "not compiling")]
    DoesNotCompile,
    #[strum(to_string = "keeping tests from running")]
    LosesTests,
    #[strum(to_string = "hanging or crashing")]
    DoesNotHalt,
    #[strum(to_string = "failing no test")]
    Unnoticed,
    #[strum(to_string = "failing too many tests")]
    FailsTooMany,
    #[strum(to_string = "not failing repeatably")]
    Unrepeatable,
}

/// The tests that fail, if the effect is that of a fault.
pub(crate) fn failing(effect: Effect) -> Result<Vec<TestResult>, Discard> {
    Err(match effect {
        Effect::Fails(tests) => return Ok(tests),
        Effect::DoesNotCompile => Discard::DoesNotCompile,
        Effect::LosesTests => Discard::LosesTests,
        Effect::DoesNotHalt => Discard::DoesNotHalt,
        Effect::Unnoticed => Discard::Unnoticed,
        Effect::FailsTooMany => Discard::FailsTooMany,
        _ => Discard::Unrepeatable,
    })
}

/// Why an operator gave fewer faults than were asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    Exhausted,
    OutOfPatience,
}

/// The candidates of one operator.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Account {
    pub kept: usize,
    pub discarded: BTreeMap<Discard, usize>,
    pub stopped: Option<Stop>,
    #[serde(skip)]
    pub(super) discarded_in_a_row: usize,
}

impl Account {
    pub(super) fn keep(&mut self) {
        self.kept += 1;
        self.discarded_in_a_row = 0;
    }

    pub(super) fn discard(&mut self, reason: Discard) {
        *self.discarded.entry(reason).or_default() += 1;
        self.discarded_in_a_row += 1;
    }
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tried = self.kept + self.discarded.values().sum::<usize>();
        if tried == 0 && self.stopped.is_some() {
            return out.write_str("it applies nowhere in the covered code");
        }
        write!(out, "kept {} of {tried}", self.kept)?;
        let reasons = Vec::from_iter(
            self.discarded
                .iter()
                .map(|(why, count)| format!("{count} {why}")),
        );
        if !reasons.is_empty() {
            write!(out, " ({})", reasons.join(", "))?;
        }
        match self.stopped {
            Some(Stop::Exhausted) => out.write_str("; no candidate is left"),
            Some(Stop::OutOfPatience) => {
                write!(
                    out,
                    "; gave up after {} in a row (see --patience)",
                    self.discarded_in_a_row
                )
            }
            None => Ok(()),
        }
    }
}
