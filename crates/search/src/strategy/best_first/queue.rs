//! The candidates that are yet to be judged, the likeliest first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet};

use rand::Rng;
use regraft_core::coverage::Location;
use regraft_core::source::PointId;
use regraft_rewrite::{Proposal, Proposer, Ranker, located, proposals, proposers};

use crate::space::Space;
use crate::stream::Stream;
use crate::task::RUNGS;

/// How much likelier a statement becomes once an edit of it has made a failing test pass.
const ENCOURAGEMENT: f64 = 4.0;

/// A proposal, and how it is to be judged.
pub(super) struct Queued {
    /// The first line of the statement at which it is made.
    pub place: Location,
    pub proposal: Proposal,
    /// Its chance of being the fix, before anything was learnt from other candidates.
    pub chance: f64,
    /// How often it has timed out, and been given longer.
    pub timeouts: usize,
    /// It is known to leave a test failing, and is judged only to see how many.
    pub is_partial: bool,
    /// It has been judged before.
    pub is_counted: bool,
    /// What is left of its priority after the verdicts so far.
    pub discount: f64,
    lot: u64,
}

impl Queued {
    /// Whether there is a longer time limit than the one that it has reached.
    pub(super) fn can_have_longer(&self) -> bool {
        self.timeouts + 1 < RUNGS
    }

    /// Its chance, as set against a known patch's. A last turn costs an endless loop many seconds,
    /// so the timeouts before it count.
    fn worth(&self) -> f64 {
        match self.can_have_longer() {
            true => self.chance,
            false => self.chance * self.discount,
        }
    }
}

pub(super) enum Next {
    New(Queued),
    /// One that was put back.
    Again(Queued),
    /// Making a point's proposals takes a while, so the caller gets to look at the clock.
    NotYet,
    Exhausted,
}

enum Work {
    /// With the chance of its likeliest proposal, at most.
    Open(PointId, &'static dyn Proposer, f64),
    /// Proposals with their chances, the likeliest last.
    Draw(Vec<(f64, Proposal)>),
    Judge(Queued),
}

struct Entry {
    priority: f64,
    lot: u64,
    place: Location,
    work: Work,
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.priority.total_cmp(&other.priority)).then(self.lot.cmp(&other.lot))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}

pub(super) struct CandidateQueue {
    ranker: &'static dyn Ranker,
    /// What is left of the priority of a candidate that must be built, where others need not be.
    if_built: f64,
    encouraged: HashSet<Location>,
    entries: BinaryHeap<Entry>,
    /// They order what is equally likely.
    lots: Stream,
}

impl CandidateQueue {
    pub(super) fn new(
        space: &Space,
        ranker: &'static dyn Ranker,
        if_built: f64,
        lots: Stream,
    ) -> Self {
        let mut queue = Self {
            ranker,
            if_built,
            encouraged: HashSet::new(),
            entries: BinaryHeap::new(),
            lots,
        };
        let program = space.program();
        for proposer in proposers() {
            let best_case = proposer.best_case();
            let points = program.points_at(best_case.level);
            let targets = space.weights().targets().iter();
            for &target in targets.filter(|it| {
                space.levels().contains(&best_case.level) && points.contains(&it.index())
            }) {
                if let Some(features) = located(best_case, program, target) {
                    let ceiling = space.weights().probability(target) * ranker.score(&features);
                    let (file, line) =
                        (program.point(target).file, program.point(target).first_line);
                    let (place, lot) = (
                        program.statement_line(Location { file, line }),
                        queue.lots.next_u64(),
                    );
                    queue.push(place, ceiling, lot, Work::Open(target, proposer, ceiling));
                }
            }
        }
        queue
    }

    /// Takes one step towards the next candidate. What is not wanted, by its place and its chance,
    /// is dropped for good.
    pub(super) fn next(
        &mut self,
        space: &Space,
        mut is_wanted: impl FnMut(Location, f64) -> bool,
    ) -> Next {
        let Some(Entry {
            work, place, lot, ..
        }) = self.entries.pop()
        else {
            return Next::Exhausted;
        };
        match work {
            Work::Judge(it) if is_wanted(place, it.worth()) => return Next::Again(it),
            Work::Open(target, proposer, ceiling) if is_wanted(place, ceiling) => {
                let weight = space.weights().probability(target);
                let all = proposals(proposer, space.rewrites(), target);
                let chances = self.ranker.chances(space.rewrites(), target, &all);
                let scored = chances.into_iter().map(|it| weight * it).zip(all);
                let mut scored = Vec::from_iter(scored.rev());
                scored.sort_by(|one, other| one.0.total_cmp(&other.0));
                let (built, others) = scored.into_iter().partition(|it| it.1.needs_build);
                self.queue(place, built);
                self.queue(place, others);
            }
            Work::Draw(mut rest) => {
                if let Some((chance, proposal)) =
                    rest.pop_if(|(chance, _)| is_wanted(place, *chance))
                {
                    self.queue(place, rest);
                    return Next::New(Queued {
                        place,
                        proposal,
                        chance,
                        timeouts: 0,
                        is_partial: false,
                        is_counted: false,
                        discount: 1.0,
                        lot,
                    });
                }
            }
            Work::Judge(_) | Work::Open(..) => {}
        }
        Next::NotYet
    }

    pub(super) fn put_back(&mut self, candidate: Queued) {
        let chance = candidate.chance * candidate.discount * self.thrift(&candidate.proposal);
        self.push(
            candidate.place,
            chance,
            candidate.lot,
            Work::Judge(candidate),
        );
    }

    /// Brings forward the candidates of a statement at which an edit made a failing test pass.
    pub(super) fn encourage(&mut self, place: Location) {
        if self.encouraged.insert(place) {
            let mut entries = std::mem::take(&mut self.entries).into_vec();
            let own = entries.iter_mut().filter(|entry| entry.place == place);
            own.for_each(|entry| entry.priority *= ENCOURAGEMENT);
            self.entries = entries.into();
        }
    }

    fn thrift(&self, proposal: &Proposal) -> f64 {
        if proposal.needs_build {
            self.if_built
        } else {
            1.0
        }
    }

    fn queue(&mut self, place: Location, proposals: Vec<(f64, Proposal)>) {
        if let Some((chance, proposal)) = proposals.last() {
            let lot = self.lots.next_u64();
            self.push(
                place,
                chance * self.thrift(proposal),
                lot,
                Work::Draw(proposals),
            );
        }
    }

    fn push(&mut self, place: Location, chance: f64, lot: u64, work: Work) {
        let priority = match self.encouraged.contains(&place) {
            true => chance * ENCOURAGEMENT,
            false => chance,
        };
        self.entries.push(Entry {
            priority,
            lot,
            place,
            work,
        });
    }
}
