//! From a spectrum to what a search needs: where to edit, and which tests to run.

use regraft_core::coverage::{Coverage, Location};
use regraft_core::source::Program;
use regraft_core::weights::Weights;
use serde::{Deserialize, Serialize};

use crate::suspects::suspects;
use crate::weights::{
    weights_as_given, weights_from_scores, weights_of_set, weights_of_statements,
};
use crate::{CoverageModel, Formula, MutationMethod, Spectrum, TieBreak};

/// How suspiciousness becomes the chance of being edited.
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
pub enum Weighting {
    /// Falling with each point's place in the ranking.
    #[default]
    Scores,
    /// Equal within the suspicious set, and nothing outside it. This is the PyGGI paper's rule.
    Top,
    /// Equal everywhere.
    Uniform,
    /// Each statement's chance of being the fault, by the spectrum, tracebacks and structure.
    Suspects,
    /// Equal at the fault's true location, and nothing elsewhere.
    Known,
    /// As [`Self::Scores`], in the ranking of [`MutationMethod::Metallaxis`].
    Metallaxis,
    /// Likewise by [`MutationMethod::Muse`].
    Muse,
    /// Likewise by [`MutationMethod::Switching`].
    Switching,
}

regraft_core::named!(Weighting, "weighting");

impl Weighting {
    /// How mutants refine what [`Method::focus`] finds, if they do.
    pub fn by_mutants(self) -> Option<MutationMethod> {
        match self {
            Self::Metallaxis => Some(MutationMethod::Metallaxis),
            Self::Muse => Some(MutationMethod::Muse),
            Self::Switching => Some(MutationMethod::Switching),
            _ => None,
        }
    }
}

/// How to localise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Method {
    /// How lines are scored.
    pub formula: Formula,
    /// When a line counts as covered.
    pub coverage: CoverageModel,
    /// How scores become weights.
    pub weights: Weighting,
    /// The most lines in the suspicious set of [`Weighting::Top`].
    pub top: usize,
    /// Whether to drop the passing tests that reach no point with a weight.
    pub filter_tests: bool,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            formula: Formula::default(),
            coverage: CoverageModel::default(),
            weights: Weighting::default(),
            top: 10,
            filter_tests: true,
        }
    }
}

/// What the tests showed of a fault.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a> {
    pub coverage: &'a Coverage,
    pub failing: &'a [String],
    pub passing: &'a [String],
    /// Of the failing tests, each with its innermost line first.
    pub tracebacks: &'a [&'a [Location]],
    /// Where the fault truly is. Only [`Weighting::Known`] reads them.
    pub true_lines: &'a [Location],
}

/// Where a search looks, and by which tests it judges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Focus {
    /// The chance of each point being a target.
    pub weights: Weights,
    /// The points that localisation picked out; 0 if it picked none, and all are targets.
    pub suspicious_points: usize,
    /// The failing tests, and the passing ones that are kept.
    pub tests: Vec<String>,
}

impl Method {
    /// Localises the fault in `program`.
    pub fn focus(&self, program: &Program, evidence: &Evidence) -> Focus {
        let &Evidence {
            coverage,
            failing,
            passing,
            tracebacks,
            true_lines,
        } = evidence;
        let spectrum = Spectrum::new(coverage, failing, passing, self.coverage);
        let is_by_suspects = self.weights == Weighting::Suspects;
        let formula = if is_by_suspects {
            Formula::Ochiai
        } else {
            self.formula
        };
        let ranking = spectrum.rank(formula, TieBreak::Max);
        let ranked = || ranking.entries().iter().map(|it| it.location).collect();
        let (lines, weights): (Vec<Location>, _) = match self.weights {
            Weighting::Scores | Weighting::Metallaxis | Weighting::Muse | Weighting::Switching => (
                ranked(),
                match &coverage.weights[..] {
                    [] => weights_from_scores(program, &ranking),
                    given => weights_as_given(program, given),
                },
            ),
            Weighting::Suspects => {
                // Weights that the user gives say which lines may be edited.
                let tracebacks = if coverage.weights.is_empty() {
                    tracebacks
                } else {
                    &[]
                };
                (
                    ranked(),
                    suspects(program, &ranking, &coverage.at_import, tracebacks),
                )
            }
            Weighting::Top => {
                let set = ranking.top(self.top);
                let weights = weights_of_set(program, &set);
                (set, weights)
            }
            // The same tests as for any other weights, so that knowing the place is the only help.
            Weighting::Known => (
                [ranked(), true_lines.to_vec()].concat(),
                weights_of_statements(program, true_lines),
            ),
            Weighting::Uniform => (Vec::new(), None),
        };
        let kept = match self.filter_tests && weights.is_some() {
            true => spectrum.passing_tests_covering(&lines),
            false => passing.to_vec(),
        };
        Focus {
            suspicious_points: weights.as_ref().map_or(0, |it| it.targets().len()),
            weights: weights.unwrap_or_else(|| Weights::uniform(program.points().len())),
            tests: [failing, &kept].concat(),
        }
    }
}
