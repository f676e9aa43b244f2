//! The candidates that are yet to be judged, the likeliest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rand::Rng;
use regraft_localise::Suspect;
use regraft_search::{Stream, stream_for};

use super::Options;
use super::code::Code;
use super::edits::{Proposal, Proposals, Source};
use super::judge::STAGES;

/// How much likelier a suspect becomes once an edit of it has made a failing test pass.
const ENCOURAGEMENT: f64 = 4.0;

/// A proposal, and how it is to be judged.
pub(super) struct Candidate {
    pub suspect: usize,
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
}

impl Candidate {
    /// Whether there is a longer time limit than the one that it has reached.
    pub(super) fn can_have_longer(&self) -> bool {
        self.timeouts + 1 < STAGES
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
    Candidate(Candidate),
    /// Making a suspect's proposals takes a while, so the caller gets to look at the clock.
    NotYet,
    Exhausted,
}

enum Work {
    Open(usize, Source),
    /// The next proposal of a source, and its less likely ones.
    Draw(usize, Proposal, Proposals),
    Judge(Candidate),
}

struct Entry {
    priority: f64,
    lot: u64,
    work: Work,
}

impl Entry {
    fn suspect(&self) -> usize {
        match &self.work {
            Work::Open(suspect, _)
            | Work::Draw(suspect, ..)
            | Work::Judge(Candidate { suspect, .. }) => *suspect,
        }
    }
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

pub(super) struct Agenda {
    pub suspects: Vec<Suspect>,
    encouraged: Vec<bool>,
    entries: BinaryHeap<Entry>,
    lots: Stream,
}

impl Agenda {
    pub(super) fn new(suspects: Vec<Suspect>, options: &Options) -> Self {
        let mut agenda = Self {
            encouraged: vec![false; suspects.len()],
            suspects,
            entries: BinaryHeap::new(),
            lots: stream_for(&format!("repair\n{}", options.seed)),
        };
        for suspect in 0..agenda.suspects.len() {
            for source in Source::ALL.into_iter().filter(|it| options.has(it.level())) {
                let ceiling = agenda.ceiling(suspect, source);
                agenda.push(suspect, ceiling, Work::Open(suspect, source));
            }
        }
        agenda
    }

    /// Takes one step towards the next candidate. What is not wanted, by its suspect and its
    /// chance, is dropped for good.
    pub(super) fn next(&mut self, code: &Code, is_wanted: impl Fn(usize, f64) -> bool) -> Next {
        let Some(Entry { work, .. }) = self.entries.pop() else {
            return Next::Exhausted;
        };
        match work {
            Work::Judge(it) if is_wanted(it.suspect, it.worth()) => Next::Candidate(it),
            Work::Open(suspect, source) if is_wanted(suspect, self.ceiling(suspect, source)) => {
                self.queue(suspect, source.proposals(code, &self.suspects[suspect]));
                Next::NotYet
            }
            Work::Draw(suspect, first, rest)
                if is_wanted(suspect, self.chance(suspect, &first)) =>
            {
                self.queue(suspect, rest);
                Next::Candidate(Candidate {
                    suspect,
                    chance: self.chance(suspect, &first),
                    proposal: first,
                    timeouts: 0,
                    is_partial: false,
                    is_counted: false,
                    discount: 1.0,
                })
            }
            _ => Next::NotYet,
        }
    }

    pub(super) fn add(&mut self, candidate: Candidate) {
        let chance = candidate.chance * candidate.discount;
        self.push(candidate.suspect, chance, Work::Judge(candidate));
    }

    /// Brings forward the candidates of a suspect at which an edit made a failing test pass.
    pub(super) fn encourage(&mut self, suspect: usize) {
        if !std::mem::replace(&mut self.encouraged[suspect], true) {
            let mut entries = std::mem::take(&mut self.entries).into_vec();
            let own = entries
                .iter_mut()
                .filter(|entry| entry.suspect() == suspect);
            own.for_each(|entry| entry.priority *= ENCOURAGEMENT);
            self.entries = entries.into();
        }
    }

    fn queue(&mut self, suspect: usize, mut proposals: Proposals) {
        if let Some(next) = proposals.next() {
            let chance = self.chance(suspect, &next);
            self.push(suspect, chance, Work::Draw(suspect, next, proposals));
        }
    }

    fn chance(&self, suspect: usize, proposal: &Proposal) -> f64 {
        self.suspects[suspect].chance * proposal.chance
    }

    fn ceiling(&self, suspect: usize, source: Source) -> f64 {
        let suspect = &self.suspects[suspect];
        suspect.chance * source.ceiling(suspect)
    }

    fn push(&mut self, suspect: usize, chance: f64, work: Work) {
        self.entries.push(Entry {
            priority: chance
                * if self.encouraged[suspect] {
                    ENCOURAGEMENT
                } else {
                    1.0
                },
            lot: self.lots.next_u64(),
            work,
        });
    }
}
