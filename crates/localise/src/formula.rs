//! How suspicious a line is, given the tests that cover it.

use serde::{Deserialize, Serialize};

/// A suspiciousness formula.
///
/// Of `F` failing and `P` passing tests, `f` and `p` cover the line. Only lines with `f > 0` are
/// scored, so every score is positive and finite.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Formula {
    /// `f / sqrt(F * (f + p))`.
    #[default]
    Ochiai,
    /// `(f/F) / (f/F + p/P)`, or 1 if no test passes.
    Tarantula,
    /// `f² / (p + F - f)`. A zero denominator counts as 1/2, which beats every other line.
    #[serde(rename = "dstar")]
    #[strum(serialize = "dstar")]
    DStar,
    /// `f - p / (P + 1)`.
    Op2,
    /// `f / (F + p)`.
    Jaccard,
}

regraft_core::named!(Formula, "formula");

/// Numbers of tests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub(crate) failing: u32,
    pub(crate) passing: u32,
}

impl Formula {
    /// Every formula.
    pub const ALL: &[Self] = &[
        Self::Ochiai,
        Self::Tarantula,
        Self::DStar,
        Self::Op2,
        Self::Jaccard,
    ];

    /// Each formula is one division of exact integers, so that true ties stay ties when rounded.
    pub(crate) fn score(self, covering: Tally, all: Tally) -> f64 {
        let [failing, passing, all_failing, all_passing] =
            [covering.failing, covering.passing, all.failing, all.passing].map(f64::from);
        match self {
            Self::Ochiai => (failing * failing / (all_failing * (failing + passing))).sqrt(),
            Self::Tarantula if covering.passing == 0 => 1.0,
            Self::Tarantula => {
                failing * all_passing / (failing * all_passing + passing * all_failing)
            }
            Self::DStar => failing * failing / (passing + all_failing - failing).max(0.5),
            Self::Op2 => (failing * (all_passing + 1.0) - passing) / (all_passing + 1.0),
            Self::Jaccard => failing / (all_failing + passing),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Formula::*;
    use super::*;

    fn tally(failing: u32, passing: u32) -> Tally {
        Tally { failing, passing }
    }

    #[test]
    fn scores_match_values_worked_out_on_paper() {
        // 3 of 4 failing tests and 6 of 9 passing ones.
        let expected = [
            (Ochiai, 0.5),
            (Tarantula, 0.529_411_764_705_882),
            (DStar, 1.285_714_285_714_286),
            (Op2, 2.4),
            (Jaccard, 0.3),
        ];
        for (formula, expected) in expected {
            let score = formula.score(tally(3, 6), tally(4, 9));
            assert!((score - expected).abs() < 1e-12, "{formula}: {score}");
        }
    }

    #[test]
    fn every_score_is_finite_and_positive_and_a_perfect_line_is_best() {
        for formula in [Ochiai, Tarantula, DStar, Op2, Jaccard] {
            for all in [tally(1, 0), tally(3, 0), tally(1, 5), tally(4, 5)] {
                let best = formula.score(tally(all.failing, 0), all);
                assert!(best.is_finite(), "{formula}");
                for failing in 1..=all.failing {
                    for passing in 0..=all.passing {
                        let score = formula.score(tally(failing, passing), all);
                        assert!(0.0 < score && score <= best, "{formula}: {score}");
                    }
                }
            }
        }
    }

    #[test]
    fn dstar_puts_a_perfect_line_above_the_next_best() {
        assert_eq!(DStar.score(tally(3, 0), tally(3, 5)), 18.0);
        assert_eq!(DStar.score(tally(3, 1), tally(3, 5)), 9.0);
    }

    #[test]
    fn rounding_does_not_split_a_tie() {
        let all = tally(3, 100);
        assert_eq!(
            Ochiai.score(tally(1, 0), all),
            Ochiai.score(tally(3, 6), all)
        );
    }
}
