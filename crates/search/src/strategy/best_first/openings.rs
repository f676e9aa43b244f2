//! Makes and ranks the proposals at each point, shortly before the search gets there.
//!
//! That takes about as long as judging the few that are tried. A quick search therefore has other
//! threads do it, or every processor but one would wait.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use regraft_core::source::PointId;
use regraft_engine::STACK_BYTES;
use regraft_rewrite::{Proposal, Proposer, Ranker, Rewrites, proposals};

/// How many openings each thread keeps ready, and the most threads.
const AHEAD: usize = 12;
const MOST_THREADS: usize = 4;

/// Proposals with their chances, the likeliest last.
pub(super) type Ranked = Vec<(f64, Proposal)>;

/// One proposer at one point.
pub(super) struct Opening {
    pub target: PointId,
    pub proposer: &'static dyn Proposer,
    /// The chance that the point is the fault.
    pub weight: f64,
}

pub(super) struct Openings {
    shared: Arc<Shared>,
    requests: Sender<usize>,
    threads: Vec<JoinHandle<()>>,
    /// Those before this one have been asked of the threads, or passed over.
    requested: usize,
}

struct Shared {
    rewrites: Arc<Rewrites>,
    ranker: &'static dyn Ranker,
    all: Vec<(Opening, OnceLock<Mutex<Ranked>>)>,
    is_over: AtomicBool,
}

impl Openings {
    /// `all` are in about the order in which they will be taken. The results do not depend on
    /// `threads`, which may be 0.
    pub(super) fn new(
        all: Vec<Opening>,
        rewrites: Arc<Rewrites>,
        ranker: &'static dyn Ranker,
        threads: usize,
    ) -> Self {
        let shared = Arc::new(Shared {
            all: Vec::from_iter(all.into_iter().map(|it| (it, OnceLock::new()))),
            rewrites,
            ranker,
            is_over: AtomicBool::new(false),
        });
        let (requests, waiting) = channel();
        let waiting = Arc::new(Mutex::new(waiting));
        let started = (0..threads.min(MOST_THREADS)).flat_map(|_| {
            let (shared, waiting) = (Arc::clone(&shared), Arc::clone(&waiting));
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn(move || shared.serve(&waiting))
        });
        Self {
            threads: started.collect(),
            shared,
            requests,
            requested: 0,
        }
    }

    /// Each can be taken once.
    pub(super) fn take(&mut self, number: usize) -> Ranked {
        let last = (number + 1 + self.ahead()).min(self.shared.all.len());
        if self.is_in_turn(number) {
            for next in self.requested.max(number + 1)..last {
                self.requests.send(next).unwrap_or(());
            }
            self.requested = self.requested.max(last);
        }
        std::mem::take(&mut self.shared.ranked(number).lock())
    }

    /// Notes that one will never be taken.
    pub(super) fn pass_over(&mut self, number: usize) {
        if self.is_in_turn(number) {
            self.requested = self.requested.max(number + 1);
        }
    }

    /// One that comes out of turn says nothing of what comes next.
    fn is_in_turn(&self, number: usize) -> bool {
        number <= self.requested + self.ahead()
    }

    fn ahead(&self) -> usize {
        AHEAD * self.threads.len()
    }
}

/// No thread may still be in libclang when the process ends.
impl Drop for Openings {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Ordering::Relaxed);
        self.requests = channel().0;
        // A panic is printed already, and comes again to whoever takes that opening.
        self.threads.drain(..).for_each(|it| drop(it.join()));
    }
}

impl Shared {
    fn ranked(&self, number: usize) -> &Mutex<Ranked> {
        let (opening, ranked) = &self.all[number];
        ranked.get_or_init(|| {
            let all = proposals(opening.proposer, &self.rewrites, opening.target);
            let chances = self.ranker.chances(&self.rewrites, opening.target, &all);
            let scored = chances.into_iter().map(|it| opening.weight * it).zip(all);
            let mut scored = Vec::from_iter(scored.rev());
            scored.sort_by(|one, other| one.0.total_cmp(&other.0));
            scored.into()
        })
    }

    fn serve(&self, waiting: &Mutex<Receiver<usize>>) {
        let next = || waiting.lock().recv().ok();
        while let Some(number) = next().filter(|_| !self.is_over.load(Ordering::Relaxed)) {
            self.ranked(number);
        }
    }
}
