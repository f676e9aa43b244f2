//! The children of one warm process that have paused within the tests.

use std::collections::HashSet;

use regraft_sandbox::MIB;

use crate::protocol::{Function, Moment, Paused};

/// Beyond either limit, the one that was used longest ago is ended. The newest is always kept.
const MOST: usize = 16;
const MOST_BYTES: u64 = 256 * MIB;

#[derive(Debug)]
pub(super) struct Checkpoint {
    /// The agent's name for it.
    id: u32,
    /// Its id outside the sandbox.
    process: u32,
    /// The hash of its list of tests.
    course: u64,
    at: Moment,
    /// The functions that can still take new code.
    unused: HashSet<Function>,
    bytes: u64,
}

impl Checkpoint {
    pub(super) fn new(course: u64, at: Moment, process: u32, paused: Paused) -> Self {
        Self {
            id: paused.checkpoint,
            process,
            course,
            at,
            unused: paused.unused,
            bytes: paused.bytes,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Checkpoints {
    /// The one that was used last is last.
    live: Vec<Checkpoint>,
    /// Those that the agent is yet to be told to end.
    discarded: Vec<Checkpoint>,
}

impl Checkpoints {
    pub(super) fn add(&mut self, checkpoint: Checkpoint) {
        self.live.push(checkpoint);
        let bytes = |all: &[Checkpoint]| all.iter().map(|it| it.bytes).sum::<u64>();
        while self.live.len() > MOST || self.live.len() > 1 && bytes(&self.live) > MOST_BYTES {
            self.discarded.push(self.live.remove(0));
        }
    }

    /// The id and place of the one that is furthest into `course`, and has not used `edited`.
    pub(super) fn latest(&self, course: u64, edited: &[Function]) -> Option<(u32, Moment)> {
        let serves =
            |it: &&Checkpoint| it.course == course && edited.iter().all(|f| it.unused.contains(f));
        let latest = self.live.iter().filter(serves).max_by_key(|it| it.at.event);
        latest.map(|it| (it.id, it.at))
    }

    pub(super) fn has_process(&self, process: u32) -> bool {
        (self.live.iter().chain(&self.discarded)).any(|it| it.process == process)
    }

    pub(super) fn discard(&mut self, id: u32) {
        (self.discarded).extend(self.live.extract_if(.., |it| it.id == id));
    }

    /// It has ended.
    pub(super) fn remove(&mut self, id: u32) {
        self.live.retain(|it| it.id != id);
        self.discarded.retain(|it| it.id != id);
    }

    /// For a request that `resumes` one or none: those to end, and the processes that will rest.
    pub(super) fn begin(&mut self, resumes: Option<u32>) -> (Vec<u32>, Vec<u32>) {
        self.live.sort_by_key(|it| Some(it.id) == resumes);
        let resting = self.live.iter().filter(|it| Some(it.id) != resumes);
        (
            self.discarded.drain(..).map(|it| it.id).collect(),
            resting.map(|it| it.process).collect(),
        )
    }
}
