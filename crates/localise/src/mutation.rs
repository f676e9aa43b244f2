//! Ranks statements by what their mutants do to the tests.

use std::collections::HashMap;

use regraft_core::coverage::Location;

use crate::{Ranking, TieBreak};

/// How the mutants of a statement give its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MutationMethod {
    /// The best Ochiai score of a mutant, by the tests whose result it changes.
    Metallaxis,
    /// The mean share of failing tests that a mutant mends, less that of passing ones that it
    /// breaks. The two are weighted so that they cancel over all mutants.
    Muse,
    /// The largest share of failing tests that pass when a condition or a value is forced.
    Switching,
}

regraft_core::named!(MutationMethod, "method");

/// What one mutant does.
#[derive(Clone, Copy, Debug)]
pub struct Mutant {
    /// The first line of its statement.
    pub location: Location,
    /// How many failing tests pass with it.
    pub mended: usize,
    /// How many passing tests fail with it.
    pub broken: usize,
}

impl MutationMethod {
    /// Ranks the lines of `prior`, which also breaks ties. A line without a mutant scores 0.
    pub fn rank(
        self,
        mutants: &[Mutant],
        failing: usize,
        prior: &Ranking,
        ties: TieBreak,
    ) -> Ranking {
        let total = |count: fn(&Mutant) -> usize| mutants.iter().map(count).sum::<usize>() as f64;
        // MUSE's balance, with the sizes of the two sets of tests divided out.
        let balance = total(|it| it.mended) / total(|it| it.broken).max(1.0);
        let score = |mutant: &Mutant| {
            let [mended, broken, failing] =
                [mutant.mended, mutant.broken, failing].map(|it| it as f64);
            match self {
                Self::Metallaxis => mended / (failing * (mended + broken)).sqrt().max(1.0),
                Self::Muse => (mended - balance * broken) / failing,
                Self::Switching => mended / failing,
            }
        };
        let mut scores = HashMap::<_, Vec<_>>::new();
        (mutants.iter()).for_each(|it| scores.entry(it.location).or_default().push(score(it)));
        let combined = |all: &Vec<f64>| match self {
            Self::Muse => all.iter().sum::<f64>() / all.len() as f64,
            _ => all.iter().copied().fold(0.0, f64::max),
        };
        prior.rescored(|line| scores.get(&line).map_or(0.0, combined), ties)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_method_has_its_own_formula_and_ties_follow_the_prior() {
        let at = |line| Location { file: 0, line };
        let prior = Ranking::new(
            vec![(at(1), 0.9), (at(2), 0.5), (at(3), 0.1)],
            TieBreak::Max,
        );
        let mutants = [(2, 2, 6), (2, 0, 0), (3, 1, 0)].map(|(line, mended, broken)| Mutant {
            location: at(line),
            mended,
            broken,
        });
        for (method, expected) in [
            (MutationMethod::Metallaxis, [(3, 0.707), (2, 0.5), (1, 0.0)]),
            (MutationMethod::Muse, [(3, 0.5), (1, 0.0), (2, -0.25)]),
            (MutationMethod::Switching, [(2, 1.0), (3, 0.5), (1, 0.0)]),
        ] {
            let ranking = method.rank(&mutants, 2, &prior, TieBreak::Max);
            let rounded = |score: f64| (1000.0 * score).round() / 1000.0;
            let found = ranking
                .entries()
                .iter()
                .map(|it| (it.location.line, rounded(it.score)));
            assert_eq!(Vec::from_iter(found), expected, "{method}");
        }
        let unmutated = MutationMethod::Muse.rank(&[], 2, &prior, TieBreak::Max);
        assert_eq!(unmutated.entries()[0].location, at(1));
    }
}
