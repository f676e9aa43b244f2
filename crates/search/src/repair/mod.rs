//! A search for a user who is waiting: a quick task, one strategy and a deadline.

mod deadline;
mod head_start;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Duration;

use regraft_core::coverage::Location;
use regraft_core::source::Level;
use regraft_core::{Error, Result};
use regraft_engine::{Machine, inquiry, measure};

use self::deadline::Deadline;
use self::head_start::open_while_searching;
use crate::attempt::Attempt;
use crate::evaluator::Evaluator;
use crate::operator::Operator::{Delete, Insert, Move, Replace, Swap};
use crate::options::Options;
use crate::shortlist::{Event, Repair, Tried};
use crate::step::End;
use crate::strategy::{Strategy, strategy_named};
use crate::stream::stream_for;
use crate::task::{FaultyProject, Protocol, Survey, Task};

/// How to search.
pub struct Request {
    pub strategy: &'static dyn Strategy,
    pub options: Options,
    /// The levels of edit to try; all if there is none.
    pub levels: Vec<Level>,
    pub seed: u64,
    /// When to give up, baseline included. The machine is then interrupted.
    pub max_time: Duration,
    /// Seconds after which a test without a result counts as hanging.
    pub test_timeout: Option<f64>,
    /// Names of the failing tests to mend; all if there is none.
    pub to_fix: Vec<String>,
    /// By target, the lines that may be edited; all if there is none.
    pub lines: Vec<(usize, RangeInclusive<u32>)>,
    /// How many patches are wanted.
    pub patches: usize,
}

/// Why a repair ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conclusion {
    /// No test fails.
    NothingFails,
    /// There is a patch, and a better one is unlikely.
    Settled,
    /// Every candidate was tried.
    Exhausted,
    /// The time ran out.
    #[default]
    OutOfTime,
}

/// What a repair found.
#[derive(Clone, Default)]
pub struct Answer {
    pub conclusion: Conclusion,
    /// What was searched, unless the time ran out first.
    pub task: Option<Task>,
    /// The patches that pass the whole suite, the best first.
    pub repairs: Vec<Repair>,
    /// Others on which no test failed, and which were not run in a fresh process.
    pub rivals: Vec<Repair>,
    /// How many candidates were judged, by level and rule.
    pub tried: Tried,
    /// Where the fault may be and how likely it is there, the likeliest first.
    pub suspects: Vec<(Location, f64)>,
    /// The attempt that left the fewest tests failing, and how many, if it left some.
    pub partial: Option<(Attempt, usize)>,
    /// Which file the failing tests run that cannot be edited, and what to do about it.
    pub out_of_reach: Option<String>,
    /// What made its candidates slow, in sentences.
    pub slow_paths: BTreeSet<String>,
}

impl Answer {
    /// How many candidates were judged.
    pub fn candidates(&self) -> usize {
        self.tried.values().sum()
    }
}

/// Searches the project that `prepare` gives. Its own files are only read.
///
/// Once the time has run out, `machine` can do no more work.
pub fn repair(
    machine: &Machine,
    prepare: impl FnOnce() -> Result<FaultyProject>,
    request: &Request,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Answer> {
    Deadline::watch(machine, request.max_time, |deadline| {
        let mut run = Run {
            request,
            deadline,
            on_event,
            draft_holds: None,
            answer: Answer::default(),
        };
        let conclusion = match prepare().and_then(|faulty| run.conclude(faulty)) {
            Err(Error::Interrupted) if deadline.has_passed() => Conclusion::OutOfTime,
            other => other?,
        };
        let Answer {
            repairs, rivals, ..
        } = &mut run.answer;
        rivals.splice(..0, repairs.drain(request.patches.min(repairs.len())..));
        Ok(Answer {
            conclusion,
            ..run.answer
        })
    })
}

struct Run<'a> {
    request: &'a Request,
    deadline: &'a Deadline,
    on_event: &'a (dyn Fn(Event) + Sync),
    draft_holds: Option<&'a OnceLock<bool>>,
    answer: Answer,
}

impl Run<'_> {
    fn conclude(&mut self, faulty: FaultyProject) -> Result<Conclusion> {
        let (request, best_first) = (self.request, strategy_named("best_first")?);
        // No single test may use up the time.
        let most = (request.max_time / 3).as_secs_f64().max(1.0);
        let mut protocol = Protocol {
            survey: Survey::quick(request.test_timeout, most, request.to_fix.clone()),
            level: Some(Level::All),
            only: request.levels.clone(),
            lines: request.lines.clone(),
            operators: vec![Delete, Replace, Insert, Move, Swap],
            ..Protocol::default()
        };
        protocol.localisation.weights = best_first.weighting();
        let (mut task, searched) =
            open_while_searching(faulty, protocol, |draft, holds, begin| {
                let on_event = |event: Event| {
                    (self.on_event)(event);
                    if matches!(event, Event::Evaluating(..)) {
                        begin();
                    }
                };
                let mut run = Run {
                    on_event: &on_event,
                    draft_holds: Some(holds),
                    answer: Answer::default(),
                    ..*self
                };
                let (strategy, options) = (request.strategy, &request.options);
                let searched = (run.has_failure(draft))
                    .and_then(|_| run.search(draft, strategy, options, request.patches));
                (run.answer, searched)
            })?;
        if let Some((answer, searched)) = searched {
            self.answer = answer;
            return searched;
        }
        if !self.has_failure(&task)? {
            return Ok(Conclusion::NothingFails);
        }
        if task.baseline().load_error().is_some() {
            // Which tests there are can be learnt only from a variant on which they load.
            let quietly = |event: Event| {
                if matches!(event, Event::Evaluating(..)) {
                    (self.on_event)(event);
                }
            };
            let mut probe = Run {
                on_event: &quietly,
                answer: Answer::default(),
                ..*self
            };
            let searched = probe.search(&task, best_first, &Options::default(), 1);
            let Answer { tried, repairs, .. } = probe.answer;
            self.answer.tried = tried;
            let loaded = repairs.first().map(|it| task.with_variant(&it.variant));
            let Some(loaded) = loaded.transpose()?.flatten() else {
                return searched;
            };
            task = task.with_tests_of(&loaded)?;
            if !self.has_failure(&task)? {
                let why = "the tests load only some of the time, so no patch can be judged";
                return Err(Error::Input(why.into()));
            }
        }
        self.search(&task, request.strategy, &request.options, request.patches)
    }

    /// Takes note of a task, and refuses it if it cannot be searched.
    fn has_failure(&mut self, task: &Task) -> Result<bool> {
        let (baseline, project) = (task.baseline(), task.project());
        measure::check_names(baseline, project, &self.request.to_fix)?;
        self.answer.task = Some(task.clone());
        if baseline.failing().is_empty() {
            return task
                .oracle()?
                .command_failure()?
                .map_or(Ok(false), |failure| {
                    Err(Error::Input(format!(
                        "no single test fails, so there is none to repair by; yet {failure}"
                    )))
                });
        }
        (self.on_event)(Event::Measured(task));
        self.answer.out_of_reach = inquiry::out_of_reach(baseline, project)?;
        if task.program().points().is_empty() {
            let usual = "every target is empty or holds tests, and tests are never edited; keep the \
                         code in a file of its own, or check --target";
            return Err(Error::Input(
                self.answer.out_of_reach.take().unwrap_or(usual.into()),
            ));
        }
        self.answer.suspects = suspects(task);
        Ok(true)
    }

    fn search(
        &mut self,
        task: &Task,
        strategy: &dyn Strategy,
        options: &Options,
        patches: usize,
    ) -> Result<Conclusion> {
        if task.levels() == [Level::Expression] {
            task.units()?;
        }
        if task.focus().suspicious_points == 0 || matches!(task.space(), Err(Error::Input(_))) {
            return Ok(Conclusion::Exhausted);
        }
        // A plausible candidate still needs two runs of the suite.
        let deadline = self.deadline.leaving(2.0 * task.suite()?.seconds());
        let mut evaluator = Evaluator::new(task, usize::MAX)?
            .with_deadline(deadline)
            .with_events(self.on_event);
        (evaluator.shortlist.wanted, evaluator.shortlist.started) =
            (patches, self.deadline.started);
        evaluator.shortlist.draft_holds = self.draft_holds;
        let searched = self.restarting(task, strategy, options, &mut evaluator);
        let is_late = evaluator.remaining() == 0;
        let searched = searched.and(evaluator.shortlist.weigh());
        self.answer.slow_paths = task.slow_paths();
        if evaluator.shortlist.tried.is_empty() {
            for edit in evaluator
                .log()
                .iter()
                .filter_map(|it| it.patch.edits().last())
            {
                *self
                    .answer
                    .tried
                    .entry((edit.level(task.program()), strategy.name()))
                    .or_default() += 1;
            }
        }
        let shortlist = evaluator.shortlist;
        let is_settled = !shortlist.wants_more();
        for (kind, count) in shortlist.tried {
            *self.answer.tried.entry(kind).or_default() += count;
        }
        (self.answer.repairs, self.answer.partial) = (shortlist.repairs, shortlist.partial);
        self.answer.rivals = shortlist.rivals;
        searched.map(|()| match (is_late, is_settled) {
            (true, _) => Conclusion::OutOfTime,
            (_, true) => Conclusion::Settled,
            (_, false) => Conclusion::Exhausted,
        })
    }

    /// Most strategies end at their first plausible patch, so they start again until there are enough.
    fn restarting(
        &self,
        task: &Task,
        strategy: &dyn Strategy,
        options: &Options,
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        // Later starts mostly find the same patches, and every evaluation is kept.
        const MOST_STARTS: usize = 200;
        for start in 0..MOST_STARTS {
            let mut stream = stream_for(&format!("repair\n{}\n{start}", self.request.seed));
            let (known, spent) = (evaluator.shortlist.repairs.len(), evaluator.spent());
            let found = strategy.search(task, options, evaluator, &mut stream)?;
            let has_offered = evaluator.shortlist.repairs.len() > known;
            let Some(best) = found
                .steps
                .last()
                .filter(|_| found.end == End::Repaired && !has_offered)
            else {
                break;
            };
            evaluator
                .shortlist
                .offer_patch(&best.patch, strategy.name(), evaluator.spent())?;
            if !evaluator.shortlist.wants_more() || evaluator.spent() == spent {
                break;
            }
        }
        Ok(())
    }
}

/// The statements, and the lines of files that have none, by their share of the suspicion.
fn suspects(task: &Task) -> Vec<(Location, f64)> {
    let (program, focus) = (task.program(), task.focus());
    let points = focus
        .weights
        .heaviest()
        .take(focus.suspicious_points)
        .filter_map(|id| {
            let (point, chance) = (program.point(id), focus.weights.probability(id));
            let (file, line) = (point.file, point.first_line);
            (!point.is_line() || program.structure(file).is_none())
                .then_some((Location { file, line }, chance))
        });
    let mut suspects = Vec::from_iter(points);
    let total: f64 = suspects.iter().map(|(_, chance)| chance).sum();
    suspects.iter_mut().for_each(|(_, chance)| *chance /= total);
    suspects
}
