//! The choices by which a fault becomes a task.

use std::ops::RangeInclusive;
use std::sync::Arc;

use regraft_core::source::{Level, PointOptions};
use regraft_engine::{Baseline, TimeLimits};
use regraft_localise::Method;

use crate::fitness::Goal;
use crate::operator::{Operator, Sides};

pub(super) const USUAL_HANG_TIMEOUT: f64 = 10.0;

/// How a task is measured, and what may be edited in it.
#[derive(Clone)]
pub struct Protocol {
    pub survey: Survey,
    pub limits: TimeLimits,
    /// None takes statements if all the targets are Python, and otherwise lines.
    pub level: Option<Level>,
    /// Those of the level's parts at which to edit; all if there is none.
    pub only: Vec<Level>,
    /// By target, the lines on which a point must begin to be edited; any if there is none.
    pub lines: Vec<(usize, RangeInclusive<u32>)>,
    pub points: PointOptions,
    pub operators: Vec<Operator>,
    pub insert: Sides,
    pub localisation: Method,
    pub goal: Goal,
}

impl Default for Protocol {
    /// A thorough repair by every trusted test.
    fn default() -> Self {
        let mut localisation = Method::default();
        localisation.filter_tests = false;
        Self {
            survey: Survey::Thorough { must_fail: true },
            limits: TimeLimits::default(),
            level: None,
            only: Vec::new(),
            lines: Vec::new(),
            points: PointOptions::default(),
            operators: vec![Operator::Delete, Operator::Replace, Operator::Insert],
            insert: Sides::Both,
            localisation,
            goal: Goal::default(),
        }
    }
}

/// How much is found out about the tests before a search.
#[derive(Clone)]
pub enum Survey {
    /// For experiments: more tests run alone, and nothing depends on how long one took. A
    /// target that holds tests is refused, and so is a fault that fails none if it `must_fail`.
    Thorough { must_fail: bool },
    /// For a user who is waiting: the suite runs twice, and few tests alone. A target that cannot be
    /// edited is left alone, and a finished patch must also pass the project's own command.
    Quick {
        /// Seconds after which a test without a result may be hanging.
        hang_timeout: f64,
        /// The most seconds for a test that may only be slow.
        longest_wait: f64,
        /// Names of tests. If there are any, the other failing tests are left out.
        to_fix: Vec<String>,
        /// Where the tests do not load, the baseline of a variant on which they do.
        loaded: Option<Arc<Baseline>>,
    },
}

impl Survey {
    /// A quick one. Unless the user gives a `test_timeout`, a test may be hanging after 10 seconds,
    /// and then gets 60 in case it is only slow. None gets more than `most`.
    pub fn quick(test_timeout: Option<f64>, most: f64, to_fix: Vec<String>) -> Self {
        let [hang_timeout, longest_wait] =
            [USUAL_HANG_TIMEOUT, 60.0].map(|it| test_timeout.unwrap_or(it).min(most));
        Self::Quick {
            hang_timeout,
            longest_wait,
            to_fix,
            loaded: None,
        }
    }

    /// That of a quick one.
    pub(super) fn hang_timeout(&self) -> Option<f64> {
        match self {
            Self::Thorough { .. } => None,
            Self::Quick { hang_timeout, .. } => Some(*hang_timeout),
        }
    }
}
