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
mod generate;
mod live;
mod render;
mod rules;
mod subject;
mod summary;
mod syntax;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_sandbox::Sandbox;

pub use crate::compare::{Behaviour, Comparison, Difference, Example, Interpreter};
use crate::generate::{Generator, Purpose};
use crate::live::Live;
pub use crate::rules::{Errors, Rules};
pub use crate::subject::GeneratedSubject;
pub use crate::summary::{ConstructSummary, Kept, Summary};
use crate::syntax::Statement;

/// How often a program is made before giving up on the interpreter.
const ATTEMPTS: u64 = 3;

/// A generator of programs. The same rules, seed and version of Python give the same ones.
#[derive(Debug)]
pub struct Smith {
    sandbox: Sandbox,
    python: PathBuf,
    rules: Rules,
}

/// One program that prints its final state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RandomProgram {
    /// A file name that holds its seed and number.
    pub name: String,
    /// The text of that file.
    pub source: String,
}

impl RandomProgram {
    fn new(seed: u64, number: usize, statements: &[Statement]) -> Self {
        Self {
            name: format!("program_{seed}_{number:04}.py"),
            source: render::program(statements),
        }
    }
}

impl Smith {
    /// Statements will run in `python`, with one interpreter for each of the sandbox's jobs.
    pub fn new(sandbox: &Sandbox, python: PathBuf, rules: Rules) -> Self {
        Self {
            sandbox: sandbox.clone(),
            python,
            rules,
        }
    }

    /// Hands each of a seed's first `count` programs to `receive`, in no fixed order.
    pub fn programs(
        &self,
        seed: u64,
        count: usize,
        receive: impl Fn(RandomProgram) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let total = Mutex::new(Summary::new());
        self.each(count, |live, number| {
            let (statements, summary) = self.program(live, seed, number)?;
            total.lock().absorb(&summary);
            receive(RandomProgram::new(seed, number, &statements))
        })?;
        Ok(total.into_inner())
    }

    fn program(
        &self,
        live: &mut Live,
        seed: u64,
        number: usize,
    ) -> Result<(Vec<Statement>, Summary)> {
        for attempt in 0..ATTEMPTS {
            let stream = (seed, attempt << 32 | number as u64);
            match Generator::new(live, &self.rules, Purpose::Program, stream).program()? {
                Some(program) => return Ok(program),
                None => tracing::warn!(
                    "program {number} of seed {seed} behaved otherwise when run afresh, and is \
                     discarded; that is a bug in Regraft or in the interpreter"
                ),
            }
        }
        Err(std::io::Error::other("programs do not behave as their statements did").into())
    }

    /// Does `work` for each number below `count`, on all the jobs. The results are in order.
    fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(&mut Live, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let serve = || -> Result<()> {
            let mut live = Live::start(&self.sandbox, &self.python)?;
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                if number >= count {
                    return Ok(());
                }
                let result = work(&mut live, number)?;
                results.lock().push((number, result));
            }
        };
        let stop_the_others = |_: &_| next.store(count, Ordering::Relaxed);
        std::thread::scope(|scope| {
            let start = |_| scope.spawn(|| serve().inspect_err(stop_the_others));
            let workers = Vec::from_iter((0..self.sandbox.jobs().min(count)).map(start));
            (workers.into_iter()).try_for_each(|it| it.join().expect("workers do not panic"))
        })?;
        let mut results = results.into_inner();
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
