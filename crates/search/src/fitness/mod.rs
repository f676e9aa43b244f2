//! What a search minimises besides failing tests.

mod assess;
mod change;
mod goal;
mod objective;
mod profile;
mod sampler;

pub(crate) use assess::Assessor;
pub use assess::{Assessment, Contribution};
pub use change::Change;
pub use goal::{Goal, Timing};
pub use objective::Objective;
pub(crate) use profile::profile_weights;
pub(crate) use sampler::Sampler;

use regraft_core::Result;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
use regraft_engine::Outcome;

/// A number to make as small as possible.
///
/// ```
/// use regraft_core::Result;
/// use regraft_search::{Basis, Candidate, Fitness, Goal};
///
/// /// The warnings that the tests print.
/// struct Warnings;
///
/// impl Fitness for Warnings {
///     fn name(&self) -> String {
///         "warnings".into()
///     }
///
///     fn basis(&self) -> Basis {
///         Basis::Run
///     }
///
///     fn measure(&self, candidate: &Candidate) -> Result<Option<f64>> {
///         let output = candidate.outcome.map(|it| String::from_utf8_lossy(&it.output));
///         Ok(output.map(|text| text.matches("Warning").count() as f64))
///     }
/// }
///
/// assert_eq!(Goal::default().with(Warnings).names(), ["warnings"]);
/// ```
pub trait Fitness: Send + Sync {
    /// What tables and figures call it.
    fn name(&self) -> String;

    /// What it is measured from, and so how a candidate is run.
    fn basis(&self) -> Basis;

    /// One measurement. A candidate with none, or with one that is not finite, is invalid.
    fn measure(&self, candidate: &Candidate) -> Result<Option<f64>>;
}

/// What a [`Fitness`] is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The patch and its text.
    Text,
    /// One run, which may overlap others. The value must be the same each time.
    Run,
    /// One passing run that records [`Outcome::peak_memory`].
    Memory,
    /// Passing runs, made alone and repeated after a warm-up, and never cached.
    /// [`Outcome::seconds`] is then the time of the tests alone.
    Timed,
}

/// What a [`Fitness`] may look at.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The unpatched program.
    pub program: &'a Program,
    /// The patch.
    pub patch: &'a Patch,
    /// The files that it changes.
    pub variant: &'a Variant,
    /// A run of all the suite's tests, unless the basis is [`Basis::Text`].
    pub outcome: Option<&'a Outcome>,
}
