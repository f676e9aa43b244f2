//! Searches for patches.
//!
//! A [`Task`] is an opened fault: its program, tests and weights. A [`Strategy`] searches it through
//! an [`Evaluator`], which alone counts the budget, and the task's [`Oracle`] judges what it finds.
//! With a [`Goal`], a search goes on to lower each [`Fitness`] while the tests pass.

mod attempt;
mod census;
mod draw_probability;
mod evaluator;
mod fitness;
mod local_search;
mod minimise;
mod mutation;
mod operator;
mod options;
pub mod repair;
mod rewriting;
mod shortlist;
mod space;
mod step;
mod strategy;
mod stream;
mod task;

pub use attempt::{Attempt, Reason};
pub use census::Census;
pub use evaluator::{Evaluation, Evaluator};
pub use fitness::{
    Assessment, Basis, Candidate, Change, Contribution, Fitness, Goal, Objective, Timing,
};
pub use local_search::{Neighbourhood, local_search};
pub use minimise::minimise;
pub use operator::{CustomOperator, Operator, Sides};
pub use options::{Options, Parameter, Values};
pub use shortlist::{Differences, Event, Field, Repair, Signs, Standing};
pub use space::Space;
pub use step::{End, SearchResult, Step};
pub use strategy::{Strategy, check_names, parameters, strategies, strategy_named};
pub use stream::{Stream, stream_for};
pub use task::{
    Engines, FaultyProject, Judgement, Measurements, Oracle, Protocol, Survey, Task, left_out,
    rank_by_mutants,
};
