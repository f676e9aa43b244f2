//! The candidates that are yet to be judged, the likeliest first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet};

use rand::Rng;
use regraft_core::coverage::Location;
use regraft_rewrite::{Proposal, Ranker, located, proposers};

use super::openings::{Opening, Openings, Ranked};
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
    /// An opening's number, and the chance of its likeliest proposal, at most.
    Open(usize, f64),
    Draw(Ranked),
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
    openings: Openings,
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
        threads: usize,
        mut lots: Stream,
    ) -> Self {
        let (program, weights, mut found) = (space.program(), space.weights(), Vec::new());
        for proposer in proposers() {
            let best_case = proposer.best_case();
            let points = program.points_at(best_case.level);
            for &target in weights.targets().iter().filter(|it| {
                space.levels().contains(&best_case.level) && points.contains(&it.index())
            }) {
                if let Some(features) = located(best_case, program, target) {
                    let weight = weights.probability(target);
                    let opening = Opening {
                        target,
                        proposer,
                        weight,
                    };
                    let ceiling = weight * ranker.score(&features);
                    let file = &program.files()[program.point(target).file];
                    let priority = ceiling * ranker.urgency(&features, file);
                    found.push((priority, lots.next_u64(), ceiling, opening));
                }
            }
        }
        found.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.cmp(&one.1)));
        let entries =
            found
                .iter()
                .enumerate()
                .map(|(number, &(priority, lot, ceiling, ref opening))| {
                    let point = program.point(opening.target);
                    Entry {
                        priority,
                        lot,
                        place: program.statement_line(Location {
                            file: point.file,
                            line: point.first_line,
                        }),
                        work: Work::Open(number, ceiling),
                    }
                });
        let entries = entries.collect();
        let openings = found.into_iter().map(|it| it.3).collect();
        Self {
            openings: Openings::new(openings, space.rewrites().clone(), ranker, threads),
            if_built,
            encouraged: HashSet::new(),
            entries,
            lots,
        }
    }

    /// Takes one step towards the next candidate. What is not wanted, by its place and its chance,
    /// is dropped for good.
    pub(super) fn next(&mut self, mut is_wanted: impl FnMut(Location, f64) -> bool) -> Next {
        let Some(Entry {
            work, place, lot, ..
        }) = self.entries.pop()
        else {
            return Next::Exhausted;
        };
        match work {
            Work::Judge(it) if is_wanted(place, it.worth()) => return Next::Again(it),
            Work::Open(number, ceiling) if is_wanted(place, ceiling) => {
                let scored = self.openings.take(number);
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
            Work::Open(number, _) => self.openings.pass_over(number),
            Work::Judge(_) => {}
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

    fn queue(&mut self, place: Location, proposals: Ranked) {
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
