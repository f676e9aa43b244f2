//! The search for one more edit of one program: the project's own, or one with a partial fix in it.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use regraft_core::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_core::source::Level;
use regraft_engine::{Baseline, PreparedProject, Suite, Verdict};

use super::agenda::{Agenda, Candidate, Next};
use super::code::Code;
use super::fix::{Fix, Splice, Step};
use super::judge::Judge;
use super::{Context, Event, Report};

/// A round is judged before anything is learnt from it, so that the order of the candidates does
/// not depend on which worker was quicker. Rounds grow, since each waits for its slowest.
const FIRST_ROUND: usize = 24;
const LARGEST_ROUND: usize = 512;
/// What is left of a candidate's priority when it must run again: having mended a test, having
/// timed out, and having timed out as the program itself or a sibling does.
const HAS_MENDED: f64 = 0.3;
const HAS_TIMED_OUT: f64 = 0.1;
const STILL_HANGS: f64 = 0.01;

/// An edit that makes fewer tests fail and breaks none.
pub(super) struct Gain {
    pub step: Step,
    pub failing: usize,
}

/// What a round is looking for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// A gain must leave fewer failing tests than this.
    pub below: usize,
    /// An edit must be likelier than this.
    pub chance: f64,
}

pub(super) struct Lane {
    /// What makes the lane's program of the project's.
    pub base: Fix,
    pub judge: Judge,
    pub code: Code,
    pub agenda: Agenda,
    pub failing: usize,
    hangs: bool,
    /// By suspect, how many failing tests never get there.
    unreached: Vec<usize>,
    seen: HashSet<u64>,
    hasher: RandomState,
    judged: usize,
}

impl Lane {
    pub(super) fn new(
        context: Context,
        base: Fix,
        bench: PreparedProject,
        baseline: Baseline,
    ) -> Result<Self> {
        let mut code = Code::new(bench.targets(), &baseline)?;
        let suspects = code.suspects(&baseline);
        if context.options.has(Level::Expression) {
            code.observe(&bench, &baseline, &suspects)?;
        }
        let (coverage, failing) = (baseline.coverage(), baseline.failing());
        let unreached = suspects.iter().map(|suspect| {
            let file = suspect.file;
            let lines =
                LineSet::from_iter(suspect.lines.clone().map(|line| Location { file, line }));
            let tests = failing.iter().filter_map(|id| coverage.tests.get(id));
            let reaching = tests.filter(|test| test.intersects(&lines)).count();
            match reaching == 0 || coverage.at_import.intersects(&lines) {
                true => 0,
                false => failing.len() - reaching,
            }
        });
        Ok(Self {
            base,
            unreached: unreached.collect(),
            agenda: Agenda::new(suspects, context.options),
            failing: failing.len(),
            hangs: baseline.any_runs_away(),
            judge: Judge::new(
                bench,
                baseline,
                code.rewrites.clone(),
                context.hang_timeout(),
            ),
            code,
            seen: HashSet::new(),
            hasher: RandomState::new(),
            judged: 0,
        })
    }

    /// Judges the next candidates, up to the first gain of each group that shares an engine and a
    /// bound. None if there is no candidate left.
    pub(super) fn round(
        &mut self,
        context: Context,
        wanted: Wanted,
        report: &mut Report,
    ) -> Result<Option<Vec<Gain>>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut room = (self.judged / 2).clamp(FIRST_ROUND, LARGEST_ROUND);
        while room > 0 && !context.clock.has_struck() {
            let is_wanted = |suspect: usize, chance| {
                chance > wanted.chance && self.unreached[suspect] < wanted.below
            };
            let candidate = match self.agenda.next(&self.code, is_wanted) {
                Next::Candidate(candidate) => candidate,
                Next::NotYet => continue,
                Next::Exhausted => break,
            };
            let unreached = self.unreached[candidate.suspect];
            let bound = if candidate.is_partial {
                wanted.below
            } else {
                unreached + 1
            };
            if !candidate.is_partial || wanted.below > 1 {
                groups
                    .entry((bound, candidate.timeouts))
                    .or_default()
                    .push(candidate);
                room -= 1;
            }
        }
        if groups.is_empty() && !context.clock.has_struck() {
            return Ok(None);
        }
        let mut gains: Vec<Gain> = Vec::new();
        for ((bound, timeouts), group) in groups {
            if gains.iter().any(|gain| gain.failing < bound) {
                group.into_iter().for_each(|it| self.agenda.add(it));
            } else {
                gains.extend(self.judge_group(context, group, bound, timeouts, report)?);
            }
        }
        Ok(Some(gains))
    }

    fn judge_group(
        &mut self,
        context: Context,
        group: Vec<Candidate>,
        bound: usize,
        timeouts: usize,
        report: &mut Report,
    ) -> Result<Option<Gain>> {
        let engine = self.judge.engine(timeouts)?;
        let suite = engine.suite().clone();
        let (mut group, mut drawn, mut texts) = (group.into_iter(), Vec::new(), Vec::new());
        // A plausible candidate still needs two runs of the suite.
        let has_time = || !context.clock.is_too_late_for(2.0 * suite.seconds());
        let in_time = std::iter::from_fn(|| has_time().then(|| group.next())?);
        let mut in_group = HashSet::new();
        let variants = in_time.filter_map(|candidate| {
            let variant = self.variant(&candidate);
            let text = self.hasher.hash_one(&variant);
            let is_new = !self.seen.contains(&text) && in_group.insert(text);
            if variant.changed().is_empty() || !is_new && !candidate.is_counted {
                return None;
            }
            let Location { file, line } = self.location(&candidate);
            (context.on_event)(Event::Trying(&self.judge.bench.targets()[file].path, line));
            drawn.push(candidate);
            texts.push(text);
            Some(variant)
        });
        let verdicts = engine.judge_until_below(variants, bound)?;
        self.judged += verdicts.len();
        self.seen.extend(&texts[..verdicts.len()]);
        let unjudged = drawn.split_off(verdicts.len()).into_iter().chain(group);
        unjudged.for_each(|candidate| self.agenda.add(candidate));
        let mut gain = None;
        for (mut candidate, verdict) in drawn.into_iter().zip(&verdicts) {
            if !std::mem::replace(&mut candidate.is_counted, true) {
                let kind = (candidate.proposal.level, candidate.proposal.family.clone());
                *report.tried.entry(kind).or_default() += 1;
            }
            if verdict.is_below(bound) && suite.broken_by(verdict) == 0 {
                let failing = verdict.fitness() as usize;
                let step = self.step(&candidate);
                gain = Some(Gain { step, failing });
            } else {
                self.learn(candidate, verdict, &suite);
            }
        }
        Ok(gain)
    }

    /// Gives a rejected candidate another turn if its verdict leaves room for a gain.
    fn learn(&mut self, mut candidate: Candidate, verdict: &Verdict, suite: &Suite) {
        let has_mended = suite.mended_by(verdict) > 0;
        if has_mended {
            self.agenda.encourage(candidate.suspect);
        }
        let has_timed_out = verdict.ending() == Ending::Timeout || verdict.is_provisional();
        if has_timed_out && candidate.can_have_longer() {
            candidate.timeouts += 1;
        } else if has_mended && !candidate.is_partial && suite.broken_by(verdict) == 0 {
            candidate.is_partial = true;
        } else {
            return;
        }
        candidate.discount *= match (has_mended, self.hangs || verdict.is_provisional()) {
            (true, _) => HAS_MENDED,
            (false, false) => HAS_TIMED_OUT,
            (false, true) => STILL_HANGS,
        };
        self.agenda.add(candidate);
    }

    fn variant(&self, Candidate { proposal, .. }: &Candidate) -> Variant {
        proposal
            .patch
            .apply_tidily(self.code.program(proposal.level))
    }

    fn location(&self, candidate: &Candidate) -> Location {
        let suspect = &self.agenda.suspects[candidate.suspect];
        Location {
            file: suspect.file,
            line: *suspect.lines.start(),
        }
    }

    fn step(&self, candidate: &Candidate) -> Step {
        Step {
            location: self.location(candidate),
            level: candidate.proposal.level,
            family: candidate.proposal.family.clone(),
            drops_behaviour: candidate.proposal.drops_behaviour,
            chance: candidate.chance,
            splices: Splice::making(&self.variant(candidate), self.judge.bench.targets()),
        }
    }
}
