//! The ways of rejecting a candidate without running all its tests in a new process.
//!
//! A shortcut never accepts. Its verdict lists failures that a full run would show too.

use super::attempt::{Case, Order, Run};
use super::baseline::Baseline;
use super::engine::Engine;
use super::gate::Permit;
use super::levers::Lever;
use super::memo::Key;
use super::pool::Pool;
use super::protocol::{ForkPoint, Swap};
use super::suite::Suite;
use super::verdict::{Decider, Verdict};
use super::workbench::Workbench;
use crate::Result;
use crate::coverage::{LineSet, Location};
use crate::outcome::{Ending, TestStatus};
use crate::patch::Variant;
use crate::source::change::{Analysis, Change, Original};
use crate::source::sites::Site;

/// Stands for every name that cannot be bound.
const STAND_IN: &str = "_regraft_unbound_";

/// The change in each of a variant's files, in the variant's order.
#[derive(Debug)]
pub(super) struct Changes(pub Vec<(usize, Change)>);

impl Changes {
    fn sites(&self) -> impl Iterator<Item = (usize, &Site)> {
        (self.0.iter()).flat_map(|(file, change)| change.sites.iter().map(|site| (*file, site)))
    }

    /// Each site's line, if every site has one.
    fn lines(&self, line: impl Fn(&Site) -> Option<u32>) -> Option<LineSet> {
        let location = |(file, site)| line(site).map(|line| Location { file, line });
        self.sites().map(location).collect()
    }

    fn key(&self) -> Key {
        let mut hasher = blake3::Hasher::new_derive_key("tree");
        for (file, site) in self.sites() {
            hasher
                .update(&file.to_le_bytes())
                .update(site.identity.as_bytes());
        }
        Key::from(&hasher)
    }
}

#[derive(Debug)]
pub(super) struct BadSyntax;

/// What the shortcuts know of the faulty program.
#[derive(Debug)]
pub(super) struct Shortcuts {
    originals: Vec<Option<Original>>,
    at_import: LineSet,
    /// By position in the suite. None for a test that no shortcut may judge.
    coverage: Vec<Option<LineSet>>,
    collected: Pool,
    imported: Pool,
}

impl Shortcuts {
    pub(super) fn new(bench: &Workbench, baseline: &Baseline, suite: &Suite) -> Self {
        let version = bench.environment.interpreter.version;
        let targets = bench.targets().iter().zip(&baseline.globals);
        let opaque = baseline.tests.iter().filter(|test| test.opaque);
        let opaque: std::collections::HashSet<_> = opaque.map(|test| &test.id).collect();
        let coverage = |case: &Case| {
            let lines = baseline.coverage.tests.get(&case.id);
            lines.filter(|_| !opaque.contains(&case.id)).cloned()
        };
        let pool = |point| Pool::new(suite.recipe(bench), Some(point));
        Self {
            originals: (targets.map(|(file, seen)| Original::new(file, seen, version))).collect(),
            at_import: baseline.coverage.at_import.clone(),
            coverage: suite.cases.iter().map(coverage).collect(),
            collected: pool(ForkPoint::Collected),
            imported: pool(ForkPoint::Imported),
        }
    }

    /// None if some changed file is beyond analysis.
    pub(super) fn analyse(&self, variant: &Variant) -> Result<Option<Changes>, BadSyntax> {
        let mut changes = Some(Changes(Vec::new()));
        for (file, bytes) in variant.changed() {
            match self.originals[*file].as_ref().map(|it| it.analyse(bytes)) {
                Some(Analysis::BadSyntax) => return Err(BadSyntax),
                Some(Analysis::Changed(change)) => {
                    if let Some(changes) = &mut changes {
                        changes.0.push((*file, change));
                    }
                }
                Some(Analysis::Unknown) | None => changes = None,
            }
        }
        Ok(changes)
    }

    pub(super) fn judge_all_tests(&self) -> bool {
        self.coverage.iter().all(Option::is_some)
    }

    /// Each site's line, unless importing executes one of them.
    fn after_import(&self, lines: Option<LineSet>) -> Option<LineSet> {
        lines.filter(|lines| !self.at_import.intersects(lines))
    }
}

/// One variant, and what is asked about it.
#[derive(Clone, Copy)]
struct Question<'a> {
    variant: &'a Variant,
    changes: Option<&'a Changes>,
    bound: usize,
    /// Called when it survives the tests that fail at baseline.
    promising: &'a dyn Fn(),
}

impl Engine {
    /// Tries to show that at least `bound` tests fail on a variant that compiles.
    pub(super) fn cut_short(
        &self,
        variant: &Variant,
        changes: Option<&Changes>,
        bound: usize,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let is_transparent = |&test: &u32| self.shortcuts.coverage[test as usize].is_some();
        let question = Question {
            variant,
            changes: changes.filter(|_| self.suite.failing.iter().all(is_transparent)),
            bound,
            promising,
        };
        if self.levers.has(Lever::UnboundName)
            && let Some(verdict) = self.by_unbound_name(question, permit)?
        {
            return Ok(verdict);
        }
        permit.resume()?;
        match self.levers.has(Lever::Layout) {
            true => self.by_tree(question, Lever::Layout, permit),
            false => self.by_tests(question, permit),
        }
    }

    /// Statements that first read a name which cannot be bound do nothing but raise `NameError`,
    /// so they behave as that name alone would. If the error is what fails the tests, then not even
    /// the name matters.
    fn by_unbound_name(&self, question: Question, permit: &mut Permit) -> Result<Option<Verdict>> {
        let mut sites = question.changes.into_iter().flat_map(Changes::sites);
        let Some((file, doomed)) = sites.find_map(|(file, it)| Some((file, it.doomed.as_ref()?)))
        else {
            return Ok(None);
        };
        for reads in [STAND_IN, &doomed.reads.join(", ")] {
            let mut files = question.variant.changed().to_vec();
            for (_, bytes) in files.iter_mut().filter(|it| it.0 == file) {
                bytes.splice(doomed.range.clone(), reads.bytes());
            }
            let variant = Variant::new(self.bench.targets(), files);
            let Ok(Some(changes)) = self.shortcuts.analyse(&variant) else {
                break;
            };
            let question = Question {
                variant: &variant,
                changes: Some(&changes),
                ..question
            };
            let verdict = self.by_tree(question, Lever::UnboundName, permit)?;
            if verdict.rejects(question.bound) && (verdict.name_escaped || reads != STAND_IN) {
                return Ok(Some(match verdict.decider {
                    Decider::Lever(Lever::Skip | Lever::DiskCache) => verdict,
                    _ => verdict.credited_to(Lever::UnboundName),
                }));
            }
        }
        Ok(None)
    }

    /// Shares one execution among all variants with the same syntax tree.
    fn by_tree(&self, question: Question, lever: Lever, permit: &mut Permit) -> Result<Verdict> {
        let Some(changes) = question.changes else {
            return self.by_tests(question, permit);
        };
        let suffices = |known: &Verdict| known.rejects(question.bound) || known.exhaustive;
        let work = |permit: &mut Permit| self.by_tests(question, permit);
        self.memo
            .share(changes.key(), lever, suffices, permit, work)
    }

    /// Runs the tests that can notice the change, those that fail at baseline first.
    fn by_tests(&self, question: Question, permit: &mut Permit) -> Result<Verdict> {
        let shortcuts = &self.shortcuts;
        let reach = question
            .changes
            .and_then(|it| it.lines(|site| site.reached_through));
        let reach = shortcuts.after_import(reach);
        let lever = match &reach {
            Some(lines) if lines.is_empty() => Lever::Layout,
            _ => Lever::Skip,
        };
        let reach = reach.filter(|_| self.levers.has(lever));
        let mut verdict = Verdict::new(Ending::Stopped, Decider::Lever(lever));
        let (mut failing, mut passing) = (Vec::new(), Vec::new());
        for ((test, case), coverage) in (0..).zip(&self.suite.cases).zip(&shortcuts.coverage) {
            let fails = self.suite.failing.contains(&test);
            match (coverage, &reach) {
                (None, _) if question.changes.is_some() => {}
                (Some(lines), Some(reach)) if !lines.intersects(reach) => {
                    verdict.failed.extend(fails.then_some(test));
                }
                _ if fails => failing.push(case),
                _ => passing.push(case),
            }
        }
        let early_stop = self.levers.has(Lever::EarlyStop);
        if !early_stop {
            let chosen = |case: &&Case| failing.contains(case) || passing.contains(case);
            (failing, passing) = (self.suite.cases.iter().filter(chosen).collect(), Vec::new());
        }
        for (stage, cases) in [failing, passing].iter().enumerate() {
            if verdict.rejects(question.bound) {
                return Ok(verdict);
            }
            if cases.is_empty() {
                continue;
            }
            if stage > 0 {
                (question.promising)();
            }
            let missing = question.bound + verdict.doubtful as usize - verdict.failed.len();
            let order = Order {
                stop_after: early_stop.then_some(missing),
                ..self.suite.order(question.variant, cases)
            };
            let Some((run, lever)) = self.run_quickly(order, question.changes, permit)? else {
                return Ok(verdict);
            };
            self.absorb(&mut verdict, &run, false);
            verdict.decider = Decider::Lever(lever);
            verdict.name_escaped &= name_escaped(&run);
            match run.outcome.ending {
                Ending::Completed => {}
                Ending::Stopped => return Ok(verdict),
                ending => return Ok(Verdict { ending, ..verdict }),
            }
        }
        verdict.exhaustive = verdict.doubtful == 0;
        Ok(verdict)
    }

    /// Runs in the warmest process that gives a fresh one's results. None if that is a new
    /// process without early stop, which the plain engine may as well be.
    fn run_quickly(
        &self,
        order: Order,
        changes: Option<&Changes>,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Lever)>> {
        let shortcuts = &self.shortcuts;
        if self.levers.has(Lever::Swap)
            && let Some(changes) = changes
            && changes.0.iter().all(|(_, change)| change.confined)
            && (shortcuts.after_import(changes.lines(|site| site.swap_unless_run))).is_some()
        {
            let swaps = changes.0.iter().flat_map(|(file, change)| {
                (change.functions.iter()).map(|function| Swap {
                    file: *file,
                    function,
                })
            });
            let swaps = &Vec::from_iter(swaps);
            if let Some(run) = shortcuts
                .collected
                .try_run(Order { swaps, ..order }, permit)?
            {
                return Ok(Some((run, Lever::Swap)));
            }
        }
        if self.levers.has(Lever::Fork)
            && let Some(run) = shortcuts.imported.try_run(order, permit)?
        {
            return Ok(Some((run, Lever::Fork)));
        }
        if order.stop_after.is_none() || !self.bench.has_agent() {
            return Ok(None);
        }
        Ok(Some((self.plain.run(order, permit)?, Lever::EarlyStop)))
    }
}

/// Whether no test can have failed over the wording of an error that it caught.
fn name_escaped(run: &Run) -> bool {
    run.outcome.failures().all(|test| {
        test.status != TestStatus::Failed
            || test.error.starts_with("NameError: ") && test.error.contains(STAND_IN)
    })
}
