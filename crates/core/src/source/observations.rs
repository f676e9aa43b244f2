//! What the tests showed of a program's values, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// What was seen at each statement, by its position in [`Program::points`](super::Program::points).
///
/// It holds nothing that differs between two runs of the same tests, such as an address.
pub type Observations = BTreeMap<usize, Observed>;

/// What was seen at one statement, by source text: `count`, `self.items` or `items[0] + 1`.
///
/// Names and attributes are as the statement found them. A local that is missing was never bound.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Observed {
    /// In the tests that fail.
    pub failing: BTreeMap<String, Seen>,
    /// In the tests that pass.
    pub passing: BTreeMap<String, Seen>,
}

/// The values that one expression had.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// The `__name__` of each type: `int`, `NoneType`, `Node`.
    pub types: BTreeSet<String>,
    /// A few short values as Python literals: `-1`, `'a'`, `None`, `[]`.
    pub values: BTreeSet<String>,
    /// The objects' attributes that are not methods. Built-in types need none.
    pub attributes: BTreeSet<String>,
    /// The objects' methods. Built-in types need none.
    pub methods: BTreeSet<String>,
}
