//! What speaks for and against a patch that passes the tests, and the odds that follow.

use regraft_core::patch::Variant;
use regraft_core::source::Program;
use regraft_core::text::identifiers;
use regraft_engine::Drift;
use regraft_engine::inquiry::{Behaviour, Call};

/// For each of [`Signs::values`], its weight in the logarithm of the odds. `regraft-learn
/// calibrate` gives them.
const WEIGHTS: [f64; 7] = [0.07, 0.58, -0.58, -0.59, -0.69, -1.58, 0.84];
/// More failing tests than this are mostly one test's parameters, and say no more.
const MOST_FAILING: usize = 8;

/// What is known of a patch beyond the tests' verdict. What has not been measured counts for it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Signs {
    /// That its place is the fault and its edit the fix, before any test was run.
    pub chance: f64,
    /// Whether it treats some inputs apart, as by an `if`, a clause or a `try`.
    pub adds_case: bool,
    /// Whether it takes code away. That has no weight, since right patches do so as often.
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

/// What the patches that were found for one fault have in common.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub(super) count: usize,
    /// The greatest chance of any.
    likeliest: f64,
    /// How many tests each mends.
    pub(super) failing: usize,
}

impl Field {
    pub fn of<'a>(all: impl Iterator<Item = &'a Signs>, failing: usize) -> Self {
        let (count, likeliest) = all.fold((0, 0.0), |(count, most), it| {
            (count + 1, it.chance.max(most))
        });
        Self {
            count,
            likeliest,
            failing,
        }
    }
}

impl Signs {
    /// Those of [`Self::values`].
    pub const NAMES: [&str; 7] = [
        "A constant",
        "The logarithm of its chance, as a share of the likeliest patch's",
        "The logarithm of the number of patches",
        "It adds a case",
        "It changes what passing tests do",
        "It is not pinned",
        "The logarithm of the number of failing tests",
    ];

    /// The terms of the logarithm of its odds.
    pub fn values(&self, field: Field) -> [f64; 7] {
        let changed_tests = self.drift.map_or(0, |it| it.changed);
        [
            1.0,
            (self.chance / field.likeliest).ln(),
            (field.count as f64).ln(),
            f64::from(self.adds_case),
            f64::from(changed_tests + self.calls.differing() + self.variations.broken > 0),
            f64::from(self.is_unpinned),
            (field.failing.clamp(1, MOST_FAILING) as f64).ln(),
        ]
    }

    /// That it is right, against the fix being none of the patches that were found.
    pub(super) fn odds(&self, field: Field) -> f64 {
        let terms = self.values(field).into_iter().zip(WEIGHTS);
        terms
            .map(|(value, weight)| value * weight)
            .sum::<f64>()
            .exp()
    }

    /// The chance with which a patch that shows no sign has the same odds, in any field.
    pub(crate) fn chance_to_beat(&self) -> f64 {
        let alone = Field {
            count: 1,
            likeliest: 1.0,
            failing: 1,
        };
        ((self.odds(alone).ln() - WEIGHTS[0]) / WEIGHTS[1]).exp()
    }
}

/// Whether a variant has more branches than the program.
pub(super) fn adds_case(variant: &Variant, program: &Program) -> bool {
    let branches = |text: &[u8]| {
        let words = identifiers(text)
            .filter(|it| matches!(it.0, b"if" | b"elif" | b"try" | b"and" | b"or"));
        words.count()
            + text
                .windows(2)
                .filter(|it| matches!(*it, b"&&" | b"||"))
                .count()
    };
    (variant.changed().iter())
        .any(|(file, new)| branches(new) > branches(&program.files()[*file].bytes))
}
