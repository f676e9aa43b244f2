//! The ways of rejecting a candidate without running all its tests in a new process.
//!
//! A shortcut never accepts. Its verdict lists failures that a full run would show too.

use std::cell::RefCell;
use std::collections::HashSet;

use super::Engine;
use super::doubt::Doubt;
use super::insight::Changes;
use super::verdict::{Decider, Verdict};
use crate::equivalence::following::Following;
use crate::levers::Lever;
use crate::worker::attempt::{Case, Order, Run};
use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_languages::python::stand_in::{NO_SUCH_NAME, StandIn};
use regraft_sandbox::Permit;

/// Tests that take longer than this together gain little from a warm start.
const SLOW_SECONDS: f64 = 2.0;

/// One variant, and what is asked about it.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub variant: &'a Variant,
    pub changes: Option<&'a Changes>,
    pub bound: usize,
    /// Results that siblings' runs have given it.
    pub known: Option<&'a Verdict>,
    /// The siblings that the variant shows to the agent.
    pub following: Option<&'a RefCell<Following>>,
    /// Called when it survives the tests that are expected to fail.
    pub promising: &'a dyn Fn(),
}

impl Question<'_> {
    /// Whether the shortcuts have nothing to add to `known`.
    pub(crate) fn is_settled_by(&self, known: &Verdict) -> bool {
        known.rejects(self.bound) || known.exhaustive
    }
}

impl Engine {
    /// Tries to show that at least `bound` tests fail on a variant that compiles.
    pub(crate) fn cut_short(
        &self,
        variant: &Variant,
        changes: Option<&Changes>,
        bound: usize,
        permit: &mut Permit,
        promising: &dyn Fn(),
    ) -> Result<Verdict> {
        let is_transparent = |&test: &u32| self.insight.tests[test as usize].coverage.is_some();
        let question = Question {
            variant,
            changes: changes.filter(|_| self.suite.failing.iter().all(is_transparent)),
            bound,
            known: None,
            following: None,
            promising,
        };
        if let Some(verdict) = self.by_stand_in(question, permit)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.by_siblings(question, permit)? {
            return Ok(verdict);
        }
        permit.resume()?;
        match self.levers.has(Lever::Layout) {
            true => self.by_tree(question, Lever::Layout, permit),
            false => self.by_tests(question, permit),
        }
    }

    /// Judges, in the candidate's place, a simpler variant that many others come down to.
    ///
    /// Statements that first read a missing name behave as that name alone would. If the error is
    /// what fails the tests, then not even the name matters.
    fn by_stand_in(&self, question: Question, permit: &mut Permit) -> Result<Option<Verdict>> {
        // Each with whether it behaves exactly as the statements that it stands for.
        let mut stand_ins = Vec::new();
        for (file, site) in question.changes.into_iter().flat_map(Changes::sites) {
            match &site.stand_in {
                Some((range, StandIn::Pass)) => {
                    stand_ins.push((Lever::Inert, file, range, "pass", true))
                }
                Some((
                    range,
                    StandIn::Doomed {
                        any_name,
                        same_name,
                    },
                )) => {
                    let texts = [(any_name, false)]
                        .into_iter()
                        .chain(same_name.iter().map(|it| (it, true)));
                    stand_ins
                        .extend(texts.map(|(text, exact)| {
                            (Lever::UnboundName, file, range, &**text, exact)
                        }));
                }
                None => {}
            }
        }
        // An edit to another file may create the name.
        let one_file = question.variant.changed().len() == 1;
        stand_ins.retain(|&(it, ..)| self.levers.has(it) && (one_file || it == Lever::Inert));
        for (lever, file, range, text, exact) in stand_ins {
            let mut files = question.variant.changed().to_vec();
            for (_, bytes) in files.iter_mut().filter(|it| it.0 == file) {
                bytes.splice(range.clone(), text.bytes());
            }
            let variant = Variant::new(self.bench.targets(), files);
            let Ok(Some(changes)) = self.insight.analyse(&variant) else {
                break;
            };
            let question = Question {
                variant: &variant,
                changes: Some(&changes),
                ..question
            };
            let verdict = self.by_tree(question, lever, permit)?;
            // A survivor need not run the same tests again before the plain engine does.
            if exact && verdict.exhaustive
                || verdict.rejects(question.bound) && (exact || verdict.name_escaped)
            {
                return Ok(Some(match verdict.decider {
                    Decider::Lever(Lever::Skip | Lever::DiskCache) => verdict,
                    _ => verdict.credited_to(lever),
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
        let suffices = |known: &Verdict| question.is_settled_by(known);
        let work = |permit: &mut Permit| self.by_tests(question, permit);
        self.memo
            .share(changes.key(), lever, suffices, permit, work)
    }

    /// Doubted failures that would reject the variant are tried again here, so that the variants
    /// which share this verdict need not each have them tried.
    pub(crate) fn by_tests(&self, question: Question, permit: &mut Permit) -> Result<Verdict> {
        let mut verdict = self.by_stages(question, permit)?;
        let bound = question.bound;
        if question.following.is_none()
            && verdict.fitness() >= bound as f64
            && !verdict.rejects(bound)
            && self.keep_failing(question, &verdict.doubtful, permit)?
        {
            verdict.doubtful.clear();
        }
        Ok(verdict)
    }

    /// Runs the tests that can notice the change, first those that are expected to fail.
    fn by_stages(&self, question: Question, permit: &mut Permit) -> Result<Verdict> {
        let insight = &self.insight;
        let reach = question
            .changes
            .and_then(|it| it.lines(|site| site.reached_through));
        let reach = insight.after_import(reach);
        let lever = match &reach {
            Some(lines) if lines.is_empty() => Lever::Layout,
            _ => Lever::Skip,
        };
        let reach = reach.filter(|_| self.levers.has(lever));
        let mut verdict = match question.known {
            Some(known) => (known.without(|_| false)).credited_to(Lever::Equivalence),
            None => Verdict::new(Ending::Stopped, Decider::Lever(lever)),
        };
        let (mut failing, mut passing) = (Vec::new(), Vec::new());
        let (expected, mut unjudged) = (self.expected_to_fail(question.bound), false);
        for (test, profile) in (0..).zip(&insight.tests) {
            let fails = self.suite.failing.contains(&test);
            match (&profile.coverage, &reach) {
                _ if verdict.has_result(test) => {}
                _ if !profile.forkable => unjudged = true,
                (None, _) if question.changes.is_some() => unjudged = true,
                (Some(lines), Some(reach)) if !lines.intersects(reach) => {
                    verdict.failed.extend(fails.then_some(test));
                }
                _ if expected.contains(&test) => failing.push(test),
                _ => passing.push(test),
            }
        }
        let seconds: f64 = passing
            .iter()
            .map(|&it| insight.tests[it as usize].seconds)
            .sum();
        if !self.levers.has(Lever::EarlyStop) {
            failing.append(&mut passing);
            failing.sort_unstable();
        } else if seconds > SLOW_SECONDS.max(self.suite.seconds() / 2.0) {
            // A survivor must run them on the plain engine anyway, and that too can stop early.
            passing.clear();
            unjudged = true;
        }
        for (stage, tests) in [failing, passing].iter().enumerate() {
            if verdict.rejects(question.bound) {
                return Ok(verdict);
            }
            if stage > 0 {
                (question.promising)();
            }
            if !tests.is_empty() && !self.run_stage(question, tests, &mut verdict, permit)? {
                return Ok(verdict);
            }
        }
        verdict.exhaustive = verdict.doubtful.is_empty();
        verdict.unjudged = unjudged;
        Ok(verdict)
    }

    /// Adds the results of `tests` to the verdict. False if they were not all run.
    fn run_stage(
        &self,
        question: Question,
        tests: &[u32],
        verdict: &mut Verdict,
        permit: &mut Permit,
    ) -> Result<bool> {
        let (suite, insight) = (&self.suite, &self.insight);
        let tests = &insight.with_company(tests);
        if !(tests.iter()).all(|&test| insight.tests[test as usize].forkable) {
            return Ok(false);
        }
        verdict.forget(tests);
        let cases = Vec::from_iter(tests.iter().map(|&test| &suite.cases[test as usize]));
        let needed = question.bound + verdict.doubtful.len() - verdict.failed.len();
        let watch = question.following.map(|it| it.borrow().watch());
        let order = Order {
            watch: watch.as_ref(),
            stop_after: self.levers.has(Lever::EarlyStop).then_some(needed),
            ..suite.order(question.variant, &cases)
        };
        let swaps = question.changes.and_then(|it| insight.swaps(it));
        let only_failing = tests.iter().all(|test| suite.failing.contains(test));
        let warm = self
            .warm
            .run(suite, order, swaps.as_deref(), only_failing, permit)?;
        let (run, lever) = match warm {
            Some(warm) => warm,
            None if only_failing && order.stop_after.is_some() && self.bench.has_agent() => {
                (self.plain.run(order, permit)?, Lever::EarlyStop)
            }
            None => return Ok(false),
        };
        if (question.following).is_some_and(|it| !it.borrow_mut().absorb(&run, tests)) {
            self.absorb(verdict, &run, Doubt::Unexpected(question.bound));
            return Ok(false);
        }
        if !only_failing && self.has_aged(&run, &cases, permit)? {
            return Ok(false);
        }
        self.absorb(verdict, &run, Doubt::Unexpected(question.bound));
        verdict.decider = Decider::Lever(lever);
        verdict.name_escaped &= name_escaped(&run);
        if run.outcome.ending != Ending::Completed {
            verdict.ending = run.outcome.ending;
        }
        Ok(run.outcome.ending == Ending::Completed)
    }

    /// Whether tests that passed at baseline, and failed in `run`, now fail in a warm process even
    /// without the edit. They do if they compare the clock with a time that was taken at import,
    /// or depend on which tests come before them.
    fn has_aged(&self, run: &Run, cases: &[&Case], permit: &mut Permit) -> Result<bool> {
        let passed_before = |id: &String| !self.suite.failing.contains(&self.positions[id]);
        let failed = run.outcome.failures().map(|it| &it.id);
        let failed: HashSet<_> = failed.filter(|id| passed_before(id)).collect();
        let Some(last) = cases.iter().rposition(|it| failed.contains(&it.id)) else {
            return Ok(false);
        };
        let cases = cases[..=last].iter().copied();
        let cases = Vec::from_iter(cases.filter(|it| passed_before(&it.id)));
        let original = Variant::default();
        let order = self.suite.order(&original, &cases);
        let control = self
            .warm
            .run(&self.suite, order, Some(&[]), false, permit)?;
        Ok(!control.is_some_and(|(run, _)| run.outcome.passed()))
    }
}

/// Whether no test can have failed over the wording of an error that it caught.
fn name_escaped(run: &Run) -> bool {
    let (outcome, quoted) = (&run.outcome, format!("'{NO_SUCH_NAME}'"));
    let is_the_error = |line: &str| {
        // pytest puts a letter before the lines of an error that it quotes.
        let line = line.trim_start_matches(['E', ' ']);
        (line.starts_with("NameError: ") || line.starts_with("AttributeError: "))
            && line.contains(&quoted)
    };
    if outcome.ending == Ending::ImportError {
        let output = String::from_utf8_lossy(&outcome.output);
        return outcome
            .message
            .lines()
            .chain(output.lines())
            .any(is_the_error);
    }
    (outcome.failures()).all(|test| test.status != TestStatus::Failed || is_the_error(&test.error))
}
