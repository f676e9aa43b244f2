//! Random Python programs, in the manner of PySmith.
//!
//! No types are tracked. Each statement runs in a live, contained interpreter as it is generated,
//! and guards ask that interpreter which operands fit.
//!
//! ```no_run
//! use regraft_sandbox::Sandbox;
//! use regraft_subject::find_python;
//! use regraft_smith::{Rules, Smith};
//!
//! let sandbox = Sandbox::new(2, false)?;
//! let smith = Smith::new(&sandbox, find_python("python3")?, Rules::default());
//! let summary = smith.programs(7, 10, |program| Ok(println!("{}", program.source)))?;
//! assert_eq!(summary.programs, 10);
//! # Ok::<(), regraft_core::Error>(())
//! ```

mod compare;
mod construct;
mod fragment;
mod generate;
mod live;
mod pool;
mod program;
mod render;
mod rules;
mod smith;
mod subject;
mod summary;
mod syntax;

pub use crate::compare::{Behaviour, Comparison, Difference, Example, Interpreter};
pub use crate::program::RandomProgram;
pub use crate::rules::{Errors, Rules};
pub use crate::smith::Smith;
pub use crate::subject::GeneratedSubject;
pub use crate::summary::{ConstructSummary, Kept, Summary};
