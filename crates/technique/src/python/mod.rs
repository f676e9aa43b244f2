//! A user's Python class or operator.
//!
//! Each trial runs it in a process of its own, so that it can be contained, timed and ended, and no
//! trial waits for another's hold on the interpreter. That process gets the `regraft` package with a
//! stand-in for its native part, which passes each call on to the trial's evaluator.

mod calls;
mod class;
mod host;
mod object;
mod operator;
mod wire;

pub use self::class::PythonClass;
pub use self::object::sources as python_sources;
pub use self::operator::{PythonOperator, RunningOperators};
