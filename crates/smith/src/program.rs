//! Whole programs, each made from a seed and a number.

use regraft_core::Result;

use crate::generate::{Generator, Purpose};
use crate::live::Live;
use crate::render;
use crate::rules::Rules;
use crate::summary::Summary;
use crate::syntax::Statement;

/// How often a program is made before giving up on the interpreter.
const ATTEMPTS: u64 = 3;

/// One program that prints its final state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RandomProgram {
    /// A file name that holds its seed and number.
    pub name: String,
    pub source: String,
}

impl RandomProgram {
    pub(crate) fn new(seed: u64, number: usize, statements: &[Statement]) -> Self {
        Self {
            name: format!("program_{seed}_{number:04}.py"),
            source: render::program(statements),
        }
    }
}

pub(crate) fn generate(
    rules: &Rules,
    live: &mut Live,
    seed: u64,
    number: usize,
) -> Result<(Vec<Statement>, Summary)> {
    for attempt in 0..ATTEMPTS {
        let stream = (seed, attempt << 32 | number as u64);
        match Generator::new(live, rules, Purpose::Program, stream).program()? {
            Some(program) => return Ok(program),
            None => tracing::warn!(
                "program {number} of seed {seed} behaved otherwise when run afresh, and is \
                     discarded; that is a bug in Regraft or in the interpreter"
            ),
        }
    }
    Err(std::io::Error::other("programs do not behave as their statements did").into())
}
