//! Why a test takes no part in verdicts.

use std::collections::BTreeMap;

use regraft_core::Result;
use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, EnumString};

/// Why a test is left out. It is shown as, and parsed from, the words that follow the test's id.
///
/// It is stored by name. The aliases are the words that earlier releases stored, and must stay as
/// they are when the wording changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Exclusion {
    #[strum(to_string = "is skipped or expected to fail")]
    #[serde(alias = "is skipped or expected to fail")]
    Skipped,
    #[strum(to_string = "has another id in each run")]
    #[serde(alias = "has another id in each run")]
    UnstableId,
    #[strum(to_string = "is flaky, or depends on the hash seed")]
    #[serde(alias = "is flaky, or depends on the hash seed")]
    Flaky,
    #[strum(to_string = "fails without the fault")]
    #[serde(alias = "fails without the fault")]
    FailsUnfaulted,
    #[strum(to_string = "hangs without the fault")]
    #[serde(alias = "hangs without the fault")]
    HangsUnfaulted,
    #[strum(to_string = "behaves differently among the selected tests alone")]
    #[serde(alias = "behaves differently among the selected tests alone")]
    DiffersInSelection,
    #[strum(to_string = "fails, and --fix does not name it")]
    FailsUnnamed,
    #[strum(to_string = "hangs or crashes, and --fix does not name it")]
    RunsAwayUnnamed,
    #[strum(to_string = "needs a failing test that --fix does not name")]
    NeedsUnnamed,
    /// Only stored baselines have it.
    #[strum(to_string = "depends on the order of the tests: it fails alone")]
    #[serde(alias = "depends on the order of the tests: it fails alone")]
    FailsAlone,
    /// Only stored baselines have it.
    #[strum(to_string = "depends on the order of the tests: it passes alone")]
    #[serde(alias = "depends on the order of the tests: it passes alone")]
    PassesAlone,
}

/// The tests that are left out, each with its reason.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<String, Exclusion>")]
pub(crate) struct Exclusions {
    reasons: BTreeMap<String, Exclusion>,
    /// The same in words, which the public interface lends out.
    sentences: BTreeMap<String, String>,
}

impl Exclusions {
    /// Each test's id with its reason, in the order of the ids.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&String, Exclusion)> {
        self.reasons.iter().map(|(id, &reason)| (id, reason))
    }

    pub(crate) fn sentences(&self) -> &BTreeMap<String, String> {
        &self.sentences
    }

    pub(crate) fn reason(&self, id: &str) -> Option<Exclusion> {
        self.reasons.get(id).copied()
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        self.reasons.contains_key(id)
    }

    /// The tests that are left out for one of `reasons`.
    pub(crate) fn because(&self, reasons: &[Exclusion]) -> impl Iterator<Item = &String> {
        let tests = self.iter().filter(|(_, reason)| reasons.contains(reason));
        tests.map(|(id, _)| id)
    }

    pub(crate) fn insert(&mut self, id: &str, reason: Exclusion) {
        self.reasons.insert(id.to_owned(), reason);
        self.sentences.insert(id.to_owned(), reason.to_string());
    }
}

impl From<BTreeMap<String, Exclusion>> for Exclusions {
    fn from(reasons: BTreeMap<String, Exclusion>) -> Self {
        let sentences = reasons.iter().map(|(id, it)| (id.clone(), it.to_string()));
        Self {
            sentences: sentences.collect(),
            reasons,
        }
    }
}

impl Serialize for Exclusions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.reasons.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_that_a_release_stored_are_read_and_shown_as_they_were() {
        let stored = r#"{
            "a": "is skipped or expected to fail",
            "b": "has another id in each run",
            "c": "is flaky, or depends on the hash seed",
            "d": "fails without the fault",
            "e": "hangs without the fault",
            "f": "behaves differently among the selected tests alone",
            "g": "depends on the order of the tests: it fails alone",
            "h": "depends on the order of the tests: it passes alone"
        }"#;
        let read: Exclusions = serde_json::from_str(stored).unwrap();
        let sentences: BTreeMap<String, String> = serde_json::from_str(stored).unwrap();
        assert_eq!(read.sentences(), &sentences);
        assert_eq!(sentences["a"].parse(), Ok(Exclusion::Skipped));

        let again = serde_json::to_string(&read).unwrap();
        assert!(again.starts_with(r#"{"a":"skipped","#), "{again}");
        assert_eq!(serde_json::from_str::<Exclusions>(&again).unwrap(), read);
    }
}
