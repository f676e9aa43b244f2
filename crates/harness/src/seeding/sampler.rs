//! Draws candidates and checks them, until the batch is full.
//!
//! They are drawn in rounds, as many as faults are still wanted. A round depends only on the
//! verdicts of those before it, so the batch is the same for any number of jobs.

use std::collections::{BTreeMap, HashSet};
use std::slice;

use anyhow::{Result, ensure};
use regraft_core::patch::Variant;
use regraft_core::source::{Level, SourceFile, tree_identity};
use regraft_engine::{Engine, Machine, TestResult, inquiry};
use regraft_rewrite::Units;
use regraft_subject::{line_edit, locate};

use super::account::{self, Account, Discard, Stop};
use super::batch::{Batch, Options, Seeded};
use super::mix::Operator;
use super::queue::{Covered, Mutation, MutationQueue};
use super::undo::{LEVELS, Undo, undos};

/// A mutation that is worth running.
struct Mutant {
    mutation: Mutation,
    faulty: SourceFile,
    /// Present under plastic surgery.
    undo: Option<Undo>,
}

pub(super) struct FaultSampler<'a> {
    machine: &'a Machine,
    targets: &'a [SourceFile],
    units: Option<&'a Units>,
    options: &'a Options,
    engine: &'a Engine,
    queues: BTreeMap<Operator, MutationQueue<'a>>,
    /// Each file's own program, and those of its candidates so far.
    seen: HashSet<(usize, String)>,
    batch: Batch,
}

impl<'a> FaultSampler<'a> {
    pub(super) fn new(
        machine: &'a Machine,
        engine: &'a Engine,
        targets: &'a [SourceFile],
        units: Option<&'a Units>,
        sites: &[Covered<'a>],
        options: &'a Options,
    ) -> Self {
        let unfaulted = targets.iter().map(tree_identity);
        let operators = Vec::from_iter(options.mix.operators());
        // Each operator starts at another part of the sites, so that faults seldom share one.
        let queues = operators.iter().enumerate().map(|(index, &operator)| {
            let (earlier, later) = sites.split_at(index * sites.len() / operators.len());
            let sites = [later, earlier].concat();
            (operator, MutationQueue::new(operator, options.seed, sites))
        });
        let accounts = operators.iter().map(|&it| (it, Account::default()));
        Self {
            machine,
            targets,
            units,
            options,
            engine,
            queues: queues.collect(),
            seen: unfaulted.enumerate().collect(),
            batch: Batch {
                faults: Vec::new(),
                sites: sites.len(),
                accounts: accounts.collect(),
            },
        }
    }

    pub(super) fn fill(mut self, kept: &dyn Fn()) -> Result<Batch> {
        while self.round(kept)? {}
        Ok(self.batch)
    }

    /// False once the batch is full or every operator has stopped.
    fn round(&mut self, kept: &dyn Fn()) -> Result<bool> {
        /// Bounds the variants in memory.
        const MOST_AT_ONCE: usize = 64;
        let live = (self.batch.accounts.iter()).filter(|(_, it)| it.stopped.is_none());
        let counts = live.map(|(&operator, it)| (operator, it.kept));
        let next = self.options.mix.sequence(counts.collect());
        let wanted = self.options.count - self.batch.faults.len();
        let operators = Vec::from_iter(next.take(wanted.min(MOST_AT_ONCE)));
        let mut candidates = Vec::new();
        for &operator in &operators {
            let is_pending = |it: &Mutant| it.mutation.operator == operator;
            let may_stop = !candidates.iter().any(is_pending);
            candidates.extend(self.draw(operator, may_stop)?);
        }
        let variant = |it: &Mutant| self.variant(it.mutation.file, &it.faulty.bytes);
        let variants = Vec::from_iter(candidates.iter().map(variant));
        let effects = inquiry::effects(self.engine, &variants, self.options.max_failing)?;
        let mut checked = Vec::from_iter(effects.into_iter().map(account::failing));
        self.check_undos(&candidates, &mut checked)?;
        for (candidate, checked) in candidates.into_iter().zip(checked) {
            let operator = candidate.mutation.operator;
            match checked {
                Ok(failing) => {
                    self.account(operator).keep();
                    self.batch.faults.push(self.describe(candidate, failing));
                    kept();
                }
                Err(reason) => self.account(operator).discard(reason),
            }
        }
        Ok(!operators.is_empty())
    }

    /// The operator's next candidate that only a run could discard. While one awaits its run, and
    /// so may be kept, the operator does not give up.
    fn draw(&mut self, operator: Operator, may_stop: bool) -> Result<Option<Mutant>> {
        while self.account(operator).stopped.is_none() {
            ensure!(
                !self.machine.is_interrupted(),
                regraft_core::Error::Interrupted
            );
            if self.account(operator).discarded_in_a_row >= self.options.patience {
                self.account(operator).stopped = may_stop.then_some(Stop::OutOfPatience);
                break;
            } else if let Some(mutation) = self.queues.get_mut(&operator).and_then(Iterator::next) {
                match self.examine(mutation)? {
                    Ok(candidate) => return Ok(Some(candidate)),
                    Err(reason) => self.account(operator).discard(reason),
                }
            } else {
                self.account(operator).stopped = Some(Stop::Exhausted);
            }
        }
        Ok(None)
    }

    fn examine(&mut self, mutation: Mutation) -> Result<Result<Mutant, Discard>> {
        let original = &self.targets[mutation.file];
        let faulty = original.with_bytes(&line_edit::apply(&mutation.edits, original)?);
        if !self.seen.insert((mutation.file, tree_identity(&faulty))) {
            return Ok(Err(Discard::Duplicate));
        }
        // A rewrite can make up a lost statement, which is no graft of the file's own.
        let levels = match mutation.operator {
            _ if !self.options.plastic_surgery => &[][..],
            Operator::Expression => &LEVELS,
            _ => &[Level::Line, Level::Statement],
        };
        let undo = undos(original, &faulty, levels, self.units).next();
        Ok(match undo {
            None if self.options.plastic_surgery => Err(Discard::NoUndo),
            _ => Ok(Mutant {
                mutation,
                faulty,
                undo,
            }),
        })
    }

    /// Discards each fault whose undo fails a test. Some read the source as text.
    fn check_undos(
        &self,
        candidates: &[Mutant],
        checked: &mut [Result<Vec<TestResult>, Discard>],
    ) -> Result<()> {
        let faults = candidates.iter().zip(checked).filter(|it| it.1.is_ok());
        let undone = faults.filter_map(|(it, checked)| {
            Some((
                self.variant(it.mutation.file, &it.undo.as_ref()?.bytes),
                checked,
            ))
        });
        let (variants, checked): (Vec<_>, Vec<_>) = undone.unzip();
        for (verdict, checked) in self.engine.judge_each(variants, 1)?.iter().zip(checked) {
            if !verdict.is_below(1) {
                *checked = Err(Discard::NoUndo);
            }
        }
        Ok(())
    }

    fn describe(&self, candidate: Mutant, failing: Vec<TestResult>) -> Seeded {
        let (mutation, faulty) = (candidate.mutation, candidate.faulty);
        let original = &self.targets[mutation.file];
        let lines = locate(slice::from_ref(original), slice::from_ref(&faulty));
        Seeded {
            operator: mutation.operator,
            family: mutation.family,
            file: mutation.file,
            lines: lines.iter().map(|it| it.line).collect(),
            failing: failing.into_iter().map(|it| it.id).collect(),
            undos: undos(original, &faulty, &LEVELS, self.units).collect(),
            edits: mutation.edits,
        }
    }

    fn variant(&self, file: usize, bytes: &[u8]) -> Variant {
        Variant::new(self.targets, [(file, bytes.to_vec())])
    }

    fn account(&mut self, operator: Operator) -> &mut Account {
        self.batch.accounts.entry(operator).or_default()
    }
}
