//! Search strategies over patches.
//!
//! A [`Space`] draws edits, a [`Neighbourhood`] proposes patches, and [`local_search`] judges them
//! through an [`Evaluator`], which alone counts the budget.

mod census;
mod choices;
mod evaluator;
mod local_search;
mod minimise;
mod space;
mod strategy;
mod urn;

pub use census::Census;
pub use choices::{Algorithm, Operator, Sides};
pub use evaluator::{Evaluation, Evaluator};
pub use local_search::{End, Neighbourhood, SearchResult, Step, local_search};
pub use minimise::minimise;
pub use space::{CustomOperator, Space};

/// The random stream of a search.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream that belongs to a name, such as a trial's identity.
pub fn stream_for(identity: &str) -> Stream {
    rand::SeedableRng::from_seed(blake3::derive_key("regraft search", identity.as_bytes()))
}
