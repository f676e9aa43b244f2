//! Fault localisation: from coverage, or from mutants, to ranked lines and modification weights.
//!
//! ```
//! use regraft_core::coverage::{Coverage, Location};
//! use regraft_localise::{CoverageModel, Formula, Spectrum, TieBreak};
//!
//! let at = |line| Location { file: 0, line };
//! let mut coverage = Coverage::default();
//! coverage.tests.insert("fails".into(), [at(1), at(2)].into_iter().collect());
//! coverage.tests.insert("passes".into(), [at(1), at(3)].into_iter().collect());
//!
//! let (failing, passing) = (["fails".into()], ["passes".into()]);
//! let spectrum = Spectrum::new(&coverage, &failing, &passing, CoverageModel::Executed);
//! let ranking = spectrum.rank(Formula::Ochiai, TieBreak::Max);
//! assert_eq!(ranking.top(1), [at(2)]);
//! ```

mod focus;
mod formula;
mod model;
mod mutation;
mod ranking;
mod spectrum;
mod suspects;
mod weights;

pub use focus::{Evidence, Focus, Method, Weighting};
pub use formula::Formula;
pub use model::CoverageModel;
pub use mutation::{Mutant, MutationMethod};
pub use ranking::{Entry, Ranking, TieBreak};
pub use spectrum::Spectrum;
pub use weights::weights_from_ranks;
