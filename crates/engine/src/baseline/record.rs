//! What a baseline holds of each test.

use regraft_core::outcome::TestStatus;
use serde::{Deserialize, Serialize};

/// One trusted test on the faulty program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TestRecord {
    pub id: String,
    pub status: TestStatus,
    #[serde(serialize_with = "crate::redact::error")]
    pub error: String,
    /// The innermost file and line of the project in its traceback, if it was just measured.
    #[serde(skip)]
    pub raised_at: String,
    /// Its time among the other tests.
    pub seconds: f64,
    /// Its time alone, when it must set up its fixtures itself; 0 if it never ran alone.
    pub alone_seconds: f64,
    /// Its time without the fault.
    pub unfaulted_seconds: Option<f64>,
    /// It can tell one text of the same program from another, so its coverage says too little.
    pub opaque: bool,
    /// It behaves otherwise with probes or in a fork, so only the plain engine may judge it.
    #[serde(rename = "needs_company")]
    pub plain_only: bool,
    #[serde(default)]
    pub order_dependence: OrderDependence,
    /// If it fails, the earlier tests that may change an object which it uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follows: Vec<String>,
}

impl TestRecord {
    pub(crate) fn new(id: &str, status: TestStatus) -> Self {
        Self {
            id: id.to_owned(),
            status,
            error: String::new(),
            raised_at: String::new(),
            seconds: 0.0,
            alone_seconds: 0.0,
            unfaulted_seconds: None,
            opaque: false,
            plain_only: false,
            order_dependence: OrderDependence::default(),
            follows: Vec::new(),
        }
    }

    pub(crate) fn is_order_dependent(&self) -> bool {
        self.order_dependence == OrderDependence::Seen
    }

    /// The longest that it was seen to take, or 0 if it hangs.
    pub(crate) fn halting_seconds(&self) -> f64 {
        match self.status {
            TestStatus::TimedOut => 0.0,
            _ => self.seconds.max(self.alone_seconds),
        }
    }

    /// The longest that it was seen to take, with or without the fault.
    pub(crate) fn longest_seconds(&self) -> f64 {
        let unfaulted = self.unfaulted_seconds.unwrap_or(0.0);
        self.halting_seconds().max(unfaulted)
    }
}

/// Whether the tests before a test can change its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum OrderDependence {
    /// Nothing has shown it, but the fault may hide it.
    #[default]
    Possible,
    /// It ends in one way alone and in another among the others.
    Seen,
    /// It ends alike with the fault, and passes alone without it.
    RuledOut,
}

impl OrderDependence {
    pub(crate) fn given_unfaulted(self, fails_alone: bool) -> Self {
        match fails_alone || self == Self::Seen {
            true => Self::Seen,
            false => Self::RuledOut,
        }
    }
}
