//! What speaks for and against a patch that passes the tests, and the odds that follow.

use regraft_engine::Drift;
use regraft_engine::inquiry::{Behaviour, Call};

/// For each of [`Signs::values`], its weight in the logarithm of the odds.
const WEIGHTS: [f64; 7] = [7.0, 1.0, -1.5, -1.0, -1.0, -1.5, -1.5];

/// What is known of a patch beyond the tests' verdict. What has not been measured counts for it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Signs {
    /// That its place is the fault and its edit the fix, before any test was run.
    pub chance: f64,
    /// Whether it takes code away.
    pub drops_behaviour: bool,
    /// What it does to the lines that passing tests run.
    pub drift: Option<Drift>,
    /// What it does to the passing tests' calls of the edited function.
    pub calls: Differences,
    /// And to small variations of those.
    pub variations: Differences,
    /// Whether the tests also pass with the opposite edit, or without the edited code.
    pub is_unpinned: bool,
}

/// How many calls that used to return were repeated with a patch, and what became of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Differences {
    pub compared: usize,
    /// They return something else.
    pub changed: usize,
    /// They raise an exception, or hang.
    pub broken: usize,
}

impl Differences {
    /// For the variant at a position.
    pub(super) fn of<'a>(calls: impl Iterator<Item = &'a Call>, variant: usize) -> Self {
        let mut found = Self::default();
        for call in calls.filter(|it| matches!(it.original, Behaviour::Returns(_))) {
            found.compared += 1;
            match &call.variants[variant] {
                same if *same == call.original => {}
                Behaviour::Returns(_) => found.changed += 1,
                _ => found.broken += 1,
            }
        }
        found
    }

    pub fn differing(self) -> usize {
        self.changed + self.broken
    }
}

impl Signs {
    /// The signs as numbers, after a constant.
    pub fn values(&self) -> [f64; 7] {
        [
            1.0,
            self.chance.ln(),
            f64::from(self.drops_behaviour),
            f64::from(self.drift.is_some_and(|it| it.changed > 0)),
            f64::from(self.calls.differing() > 0),
            f64::from(self.variations.broken > 0),
            f64::from(self.is_unpinned),
        ]
    }

    /// That it is right, against the fix being none of the patches that were found.
    pub(crate) fn odds(&self) -> f64 {
        let terms = self.values().into_iter().zip(WEIGHTS);
        terms
            .map(|(value, weight)| value * weight)
            .sum::<f64>()
            .exp()
    }

    /// The least chance with which a patch that shows no sign has odds as good.
    pub(crate) fn chance_to_beat(&self) -> f64 {
        ((self.odds().ln() - WEIGHTS[0]) / WEIGHTS[1]).exp()
    }
}
