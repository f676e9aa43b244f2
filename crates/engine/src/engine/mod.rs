//! Judges variants by a suite: by a shortcut where one is certain, and otherwise in full.

mod doctests;
pub(super) mod doubt;
pub(super) mod insight;
pub(super) mod memo;
mod profile;
mod second_turn;
pub(super) mod shortcut;
pub(super) mod stream;
pub(super) mod verdict;
pub(super) mod warm;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use self::doctests::Doctests;
use self::doubt::{Doubt, Expected};
use self::insight::{Changes, Insight};
use self::memo::{Key, Memo};
use self::second_turn::{SecondTurn, Turn};
use self::verdict::{Decider, Verdict};
use self::warm::Warm;
use crate::baseline::Baseline;
use crate::baseline::survey::is_doubtful;
use crate::equivalence::siblings::Families;
use crate::levers::{Lever, Levers};
use crate::outcome::Outcome;
use crate::prepared::PreparedProject;
use crate::suite::Suite;
use crate::surroundings::{is_self_contained, surroundings};
use crate::worker::attempt::{Case, Order, Run};
use crate::worker::compiler::Compilers;
use crate::worker::pool::Pool;
use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;
use regraft_subject::cache::cache_dir;

/// Raise this when a stored verdict would mean something else than it did.
const CACHE_FORMAT: u32 = 3;

/// What is wanted of a verdict.
#[derive(Clone, Copy)]
pub(super) enum Ask {
    /// Whether fewer than so many tests fail.
    Below(usize),
    /// The same, but the shortcuts' own count will do.
    Count(usize),
    /// A run of all the tests.
    Full,
}

/// Judges variants of one faulty program. Its machine's levers make it plain or fast; either way
/// a candidate is accepted only on a run of all the suite's tests, in order, in a new process.
#[derive(Debug)]
pub struct Engine {
    pub(super) bench: PreparedProject,
    pub(super) suite: Suite,
    pub(super) levers: Levers,
    pub(super) memo: Memo,
    pub(super) plain: Pool,
    pub(super) insight: Insight,
    pub(super) warm: Warm,
    pub(super) families: Families,
    pub(super) defers_hangs: bool,
    executions: AtomicU64,
    pub(super) positions: HashMap<String, u32>,
    pub(super) expected: Expected,
    compilers: Compilers,
    second_turn: Option<SecondTurn>,
    doctests: Doctests,
}

impl Engine {
    /// Starts no process until one is needed.
    pub fn new(bench: &PreparedProject, baseline: &Baseline, suite: &Suite) -> Result<Self> {
        let mut levers = bench.machine.levers();
        if baseline.introspection.locals {
            levers = levers.without(Lever::Inert);
        }
        let mut memo = Memo::default();
        if levers.has(Lever::DiskCache) && is_self_contained(bench) {
            let folder = cache_dir()?.join("verdicts");
            let file = folder.join(format!("{}.jsonl", context(bench, baseline, suite)));
            match fs_err::create_dir_all(folder).and_then(|()| Memo::kept_in(&file)) {
                Ok(kept) => memo = kept,
                Err(error) => tracing::warn!("verdicts will not be kept: {error}"),
            }
        }
        let script = bench.machine.agent_file("compiler.py");
        Ok(Self {
            bench: bench.clone(),
            suite: suite.clone(),
            levers,
            memo,
            plain: Pool::new(suite.recipe(bench).knowing(baseline), None),
            insight: Insight::new(bench, baseline, suite),
            warm: Warm::new(bench, baseline, suite),
            families: Families::default(),
            defers_hangs: false,
            executions: AtomicU64::new(0),
            positions: suite
                .cases
                .iter()
                .map(|case| case.id.clone())
                .zip(0..)
                .collect(),
            expected: Expected::new(baseline),
            compilers: Compilers::new(&bench.project.python, script),
            second_turn: SecondTurn::new(baseline, suite),
            doctests: Doctests::new(bench.targets(), suite),
        })
    }

    /// The tests by which it judges.
    pub fn suite(&self) -> &Suite {
        &self.suite
    }

    /// How many times a test has been run to judge a candidate.
    pub fn executions(&self) -> u64 {
        self.executions.load(Ordering::Relaxed)
    }

    /// Runs all the suite's tests on the variant in a new process, with no cache or shortcut.
    pub fn run(&self, variant: &Variant) -> Result<Outcome> {
        let permit = &mut self.bench.machine.sandbox().admit()?;
        let first = self.run_plainly(variant, &self.suite.cases, None, permit)?;
        let timed_out = self.timed_out(&first);
        Ok(
            match self.next_turn(variant, &timed_out, usize::MAX, permit)? {
                Turn::Granted(cases) => self.run_plainly(variant, cases, None, permit)?.outcome,
                Turn::Refused | Turn::Needless(_) => first.outcome,
            },
        )
    }

    /// Whether a variant that is believed to pass does. No failure is expected of it, so each one
    /// that load may have caused gets further tries.
    #[doc(hidden)]
    pub fn confirms(&self, variant: &Variant) -> Result<bool> {
        let permit = &mut self.bench.machine.sandbox().admit()?;
        let first = self.settle(variant, &self.suite.cases, 1, Doubt::Any, permit)?;
        let verdict = self.with_second_turn(variant, first, Ask::Below(1), permit)?;
        Ok(verdict.is_below(1))
    }

    pub(super) fn run_plainly(
        &self,
        variant: &Variant,
        cases: &[Case],
        stop_after: Option<usize>,
        permit: &mut Permit,
    ) -> Result<Run> {
        let started = Instant::now();
        let complaint = self.complaint(variant, None)?;
        let compiling = started.elapsed().as_secs_f64();
        let mut run = Run::new();
        if let Some(complaint) = complaint {
            (run.outcome.ending, run.outcome.message) = (Ending::SyntaxError, complaint);
        } else if self.doctests.are_changed_by(variant, self.bench.targets()) {
            run.outcome.ending = Ending::ImportError;
            run.outcome.message = "it changes a doctest".into();
        } else {
            let cases = Vec::from_iter(cases);
            let order = Order {
                stop_after,
                ..self.suite.order(variant, &cases)
            };
            run = self.plain.run(order, permit)?;
        }
        run.outcome.seconds += compiling;
        Ok(run)
    }

    /// Why the interpreter does not compile the variant, if it does not.
    pub(super) fn complaint(
        &self,
        variant: &Variant,
        changes: Option<&Changes>,
    ) -> Result<Option<String>> {
        for (index, (file, bytes)) in variant.changed().iter().enumerate() {
            let sources = match changes.map(|it| &it.0[index].1) {
                _ if !self.bench.targets()[*file].is_python() => vec![],
                Some(change) if change.confined => {
                    Vec::from_iter(change.functions.iter().map(|it| it.source.as_bytes()))
                }
                _ => vec![&bytes[..]],
            };
            for source in sources {
                if let Some(complaint) = self.compilers.complaint(source)? {
                    return Ok(Some(complaint));
                }
            }
        }
        Ok(None)
    }

    /// Calls `promising` when the candidate survives its first tests.
    pub(super) fn judge(
        &self,
        variant: &Variant,
        ask: Ask,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let work = |permit: &mut Permit| {
            let first = match ask {
                Ask::Below(bound) => self.decide(variant, bound, false, permit, promising)?,
                Ask::Count(bound) => self.decide(variant, bound, true, permit, promising)?,
                Ask::Full => self.judge_in_full(variant, &self.suite.cases, permit)?,
            };
            self.with_second_turn(variant, first, ask, permit)
        };
        if !self.levers.has(Lever::Cache) {
            return work(permit);
        }
        let suffices = |known: &Verdict| match ask {
            _ if known.provisional => false,
            Ask::Below(bound) => known.settles(bound),
            Ask::Count(bound) => known.settles(bound) || known.is_counted(),
            Ask::Full => known.full,
        };
        (self.memo).share(text_key(variant), Lever::Cache, suffices, permit, work)
    }

    fn decide(
        &self,
        variant: &Variant,
        bound: usize,
        count_will_do: bool,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let (mut survived, mut expected_to_pass) = (false, false);
        if self.levers != Levers::PLAIN {
            let quick = self.levers.has(Lever::Syntax);
            let changes = self.insight.analyse(variant);
            let known = changes.as_ref().ok().and_then(Option::as_ref);
            if quick && changes.is_err()
                || self.complaint(variant, known.filter(|_| quick))?.is_some()
            {
                let decider = if quick {
                    Decider::Lever(Lever::Syntax)
                } else {
                    Decider::Plain
                };
                return Ok(Verdict::new(Ending::SyntaxError, decider));
            }
            let verdict = self.cut_short(variant, known, bound, permit, promising)?;
            if verdict.rejects(bound) || count_will_do && verdict.is_counted() {
                return Ok(verdict);
            }
            survived = verdict.exhaustive;
            expected_to_pass = survived && !verdict.unjudged;
            promising();
            permit.resume()?;
        }
        let doubt = match survived {
            true => Doubt::Any,
            false => Doubt::Unexpected(bound),
        };
        let mut verdict = self.settle(variant, &self.suite.cases, bound, doubt, permit)?;
        verdict.overturned = expected_to_pass && !verdict.is_below(bound);
        Ok(verdict)
    }

    /// The plain engine's verdict, after further tries of the failures that are in doubt.
    fn settle(
        &self,
        variant: &Variant,
        cases: &[Case],
        bound: usize,
        doubt: Doubt,
        permit: &mut Permit,
    ) -> Result<Verdict> {
        let stop_after = self.levers.has(Lever::EarlyStop).then_some(bound);
        let run =
            |permit: &mut Permit| self.judge_plainly(variant, cases, stop_after, doubt, permit);
        self.resolve_doubts(run(permit)?, variant, bound, permit, run)
    }

    fn judge_in_full(
        &self,
        variant: &Variant,
        cases: &[Case],
        permit: &mut Permit,
    ) -> Result<Verdict> {
        let doubt = Doubt::Unexpected(self.suite.failing());
        Ok(self.judge_plainly(variant, cases, None, doubt, permit)?.0)
    }

    fn judge_plainly(
        &self,
        variant: &Variant,
        cases: &[Case],
        stop_after: Option<usize>,
        doubt: Doubt,
        permit: &mut Permit,
    ) -> Result<(Verdict, Outcome)> {
        let run = self.run_plainly(variant, cases, stop_after, permit)?;
        let mut verdict = Verdict::new(run.outcome.ending, Decider::Plain);
        verdict.full = true;
        self.absorb(&mut verdict, &run, doubt);
        if run.outcome.ending == Ending::Stopped {
            (verdict.full, verdict.decider) = (false, Decider::Lever(Lever::EarlyStop));
        }
        Ok((verdict, run.outcome))
    }

    fn timed_out(&self, run: &Run) -> Vec<u32> {
        let tests = (run.outcome.failures()).filter(|it| it.status == TestStatus::TimedOut);
        Vec::from_iter(tests.filter_map(|it| self.positions.get(&it.id).copied()))
    }

    /// Adds a run's results to a verdict.
    pub(super) fn absorb(&self, verdict: &mut Verdict, run: &Run, doubt: Doubt) {
        (self.executions).fetch_add(run.outcome.tests.len() as u64, Ordering::Relaxed);
        verdict.seconds += run.outcome.seconds as f32;
        // No key covers what a service answers.
        verdict.lasting &= !run.used_network;
        verdict.lasting &= match run.outcome.ending {
            Ending::Timeout => !run.disturbed,
            // The machine may have run out of memory or disk, or the whole job been signalled.
            Ending::Crash | Ending::ResourceLimit => false,
            _ => true,
        };
        verdict.timed_out.extend(self.timed_out(run));
        for result in &run.outcome.tests {
            // A command may report a failing test that the suite does not have.
            let test = self.positions.get(&result.id).copied().unwrap_or(u32::MAX);
            if result.status == TestStatus::Passed {
                verdict.add_pass(test);
            } else if verdict.full || !result.in_teardown {
                verdict.failed.push(test);
                verdict.unhalted = verdict.unhalted.or(result.status.abrupt_ending());
                let doubtful = match doubt {
                    _ if test == u32::MAX => false,
                    Doubt::Any => is_doubtful(result),
                    Doubt::Unexpected(bound) => self.expected.doubts(result, bound),
                };
                verdict.doubtful.extend(doubtful.then_some(test));
                let may_be_the_machine =
                    matches!(result.status, TestStatus::Crashed | TestStatus::OverLimit)
                        || self.expected.may_be_a_race(result);
                verdict.lasting &= !(doubtful || result.disturbed || may_be_the_machine);
            }
        }
    }
}

fn text_key(variant: &Variant) -> Key {
    let mut hasher = blake3::Hasher::new_derive_key("text");
    for (file, bytes) in variant.changed() {
        hasher
            .update(&file.to_le_bytes())
            .update(&bytes.len().to_le_bytes());
        hasher.update(bytes);
    }
    Key::from(&hasher)
}

/// A hash of everything but the variant that can change a verdict.
fn context(bench: &PreparedProject, baseline: &Baseline, suite: &Suite) -> blake3::Hash {
    let ids = Vec::from_iter(suite.cases.iter().map(|case| &case.id));
    let tests = (ids, suite.limits, &suite.failing, &suite.files);
    let all = (CACHE_FORMAT, tests, surroundings(bench, &baseline.modules));
    blake3::hash(format!("{all:?}").as_bytes())
}
