//! Search-based repair and genetic improvement of programs, and experiments on them.
//!
//! Open a [`Problem`] from a project's folder or a fault's file, and search it:
//!
//! ```
//! use regraft::{Algorithm, End, Problem};
//!
//! # std::env::set_current_dir("../..")?;
//! let problem = Problem::open("faults/demo/fault-01.yaml")?;
//! let found = problem.search(Algorithm::Tabu, 0, 500)?;
//! assert_eq!(found.end, End::Repaired);
//! print!("{}", problem.diff(&problem.minimise(&found.best.patch)?));
//! # Ok::<(), regraft::Error>(())
//! ```
//!
//! A [`Program`] divides the target files into points. A [`Patch`] is a list of [`Edit`]s to them,
//! and a [`Variant`] is the text that it makes. A [`Space`] draws edits by [`Weights`], and an
//! [`Evaluator`] scores patches and counts the budget.
//!
//! | To bring your own | Implement | And call |
//! |---|---|---|
//! | Operator | [`CustomOperator`] | [`ProblemBuilder::custom_operator`] |
//! | Result parser | [`ResultParser`] | [`ProblemBuilder::parser`] |
//! | Fitness | [`Fitness`] | [`ProblemBuilder::fitness`] |
//! | Local search | [`Neighbourhood`] | [`Problem::local_search`] |
//! | Strategy for a matrix | [`Strategy`] | [`register!`], then [`run_command`] |
//! | Search of any other kind | | [`Problem::evaluator`] |
//!
//! The repository's `examples/` has a page for each of these traits.

mod cli;
mod experiment;
mod fault_files;
mod importing;
mod improve;
mod mining;
mod problem;
mod seeding;
mod setup;
mod whole_files;

#[doc(hidden)]
pub use cli::command_line;
pub use cli::run_command;
/// Registers a [`Strategy`] under its name: `regraft::register!(&Mine as &dyn Strategy);`
pub use inventory::submit as register;
pub use problem::{Algorithm, Found, Problem, ProblemBuilder};
/// The version whose traits a [`Stream`] implements.
pub use rand;
pub use regraft_core::coverage::{Coverage, FileLines, LineSet, Location};
pub use regraft_core::outcome::{Ending, TestStatus};
pub use regraft_core::patch::{Edit, Patch, Place, Rewrite, Side, Splice, Variant};
pub use regraft_core::source::SourceFile;
pub use regraft_core::source::{Level, Point, PointId, PointOptions, Program};
pub use regraft_core::weights::Weights;
pub use regraft_core::{Error, Result};
pub use regraft_engine::{Baseline, Lever, Levers, Machine, STACK_BYTES};
pub use regraft_engine::{Outcome, TestResult};
pub use regraft_localise::{Entry, Formula, Ranking};
pub use regraft_search::{
    Assessment, Basis, Candidate, Change, Contribution, CustomOperator, End, Evaluator, Fitness,
    Neighbourhood, Objective, Operator, Options, Parameter, SearchResult, Space, Step, Strategy,
    Stream, Task, Values, strategy_named, stream_for,
};
pub use regraft_subject::results::{ResultParser, Results, TestRun};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/rust.md")]
struct Manual;
