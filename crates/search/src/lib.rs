//! Search strategies over patches.
//!
//! A [`Space`] draws edits, a [`Neighbourhood`] proposes patches, and [`local_search`] judges them
//! through an [`Evaluator`], which alone counts the budget. An [`Algorithm`] is a built-in
//! search. With a [`Goal`], any search goes on to lower each [`Fitness`] while the tests pass.

mod census;
mod choices;
mod evaluator;
mod fitness;
mod local_search;
mod minimise;
mod parameters;
mod rewriting;
mod scoring;
mod space;
mod strategy;
mod urn;

pub use census::Census;
pub use choices::{Algorithm, Operator, Sides};
pub use evaluator::{Evaluation, Evaluator};
pub use fitness::{
    Assessment, Basis, Candidate, Change, Contribution, Fitness, Goal, Objective, Timing,
    profile_weights,
};
pub use local_search::{End, Neighbourhood, SearchResult, Step, local_search};
pub use minimise::minimise;
pub use parameters::Parameters;
pub use space::{CustomOperator, Space};

/// The random stream of a search.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream that belongs to a name, such as a trial's identity.
pub fn stream_for(identity: &str) -> Stream {
    rand::SeedableRng::from_seed(blake3::derive_key("regraft search", identity.as_bytes()))
}
