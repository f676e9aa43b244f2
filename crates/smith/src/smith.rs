//! The generator's public face.

use std::path::PathBuf;

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_sandbox::Sandbox;

use crate::compare::{self, Comparison, Interpreter};
use crate::pool::Pool;
use crate::program::{self, RandomProgram};
use crate::rules::Rules;
use crate::subject::{self, GeneratedSubject};
use crate::summary::Summary;

/// A generator of programs. The same rules, seed and version of Python give the same ones.
#[derive(Debug)]
pub struct Smith {
    pool: Pool,
    rules: Rules,
}

impl Smith {
    /// Statements will run in `python`, with one interpreter for each of the sandbox's jobs.
    pub fn new(sandbox: &Sandbox, python: PathBuf, rules: Rules) -> Self {
        let sandbox = sandbox.clone();
        let pool = Pool { sandbox, python };
        Self { pool, rules }
    }

    /// Hands each of a seed's first `count` programs to `receive`, in no fixed order.
    pub fn programs(
        &self,
        seed: u64,
        count: usize,
        receive: impl Fn(RandomProgram) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let total = Mutex::new(Summary::new());
        self.pool.each(count, |live, number| {
            let (statements, summary) = program::generate(&self.rules, live, seed, number)?;
            total.lock().absorb(&summary);
            receive(RandomProgram::new(seed, number, &statements))
        })?;
        Ok(total.into_inner())
    }

    /// Modules of functions and classes, about as many statements in all as the rules say, with
    /// `unittest` tests that call them. Guards are always on, and errors dropped.
    pub fn subject(&self, seed: u64) -> Result<GeneratedSubject> {
        subject::generate(&self.pool, &self.rules, seed)
    }

    /// Runs a seed's first `count` programs on every interpreter, and shrinks up to `examples` of
    /// each group of differences. `progress` is called after each program has run.
    pub fn compare(
        &self,
        interpreters: &[Interpreter],
        seed: u64,
        count: usize,
        examples: usize,
        progress: impl Fn() + Sync,
    ) -> Result<Comparison> {
        let Self { pool, rules } = self;
        compare::compare(pool, rules, interpreters, seed, count, examples, progress)
    }
}
