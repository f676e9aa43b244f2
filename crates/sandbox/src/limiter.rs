//! Admits work by the load that it causes, so that one candidate's sleep is another's turn.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use regraft_core::{Error, Result};

use super::room::Room;

/// Sleeping candidates allowed for each job. Each holds a process, and some scratch space.
const SLEEPERS_PER_JOB: usize = 24;
/// Candidates that may wait for another's result. Each holds a thread.
const MOST_PARKED: usize = 768;
const CANCEL_CHECK: Duration = Duration::from_millis(25);
const PARKED_CHECK: Duration = Duration::from_millis(250);
/// How long a quiet run waits for the others.
const QUIET_WAIT: Duration = Duration::from_secs(3);

/// A request to stop, shared by those who may make it and those who must heed it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What the holder of a permit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    Busy,
    /// It has been busy with one test for so long that it may be in an endless loop.
    Grinding,
    /// Its tests are running but using no processor.
    Asleep,
    /// It waits for another holder's result.
    Parked,
}

#[derive(Debug, Default)]
struct Holders {
    by_load: [usize; 4],
    wanting_quiet: usize,
}

/// Keeps `jobs` processors busy. With `overlap`, holders that sleep make way for others.
#[derive(Debug)]
pub struct LoadLimiter {
    pub jobs: usize,
    overlap: bool,
    room: Arc<Room>,
    holders: Mutex<Holders>,
    vacancy: Condvar,
    calm: Condvar,
    quiet_turn: Mutex<()>,
    /// Held by the one run that may use what runs cannot share.
    sole_turn: Mutex<()>,
    /// While it is set, all work fails with [`Error::Interrupted`].
    pub interrupt: Cancel,
}

impl LoadLimiter {
    pub fn new(jobs: usize, overlap: bool, room: Arc<Room>) -> Self {
        Self {
            jobs,
            overlap,
            room,
            sole_turn: Mutex::new(()),
            holders: Mutex::default(),
            vacancy: Condvar::new(),
            calm: Condvar::new(),
            quiet_turn: Mutex::new(()),
            interrupt: Cancel::default(),
        }
    }

    fn has_processor(&self, holders: &Holders) -> bool {
        let [busy, grinding, asleep, _] = holders.by_load;
        let busy = busy + grinding;
        let per_job = if self.overlap && !self.room.is_full() {
            SLEEPERS_PER_JOB
        } else {
            1
        };
        // A candidate is seen to sleep only some time after it starts to, so one more is let in.
        let spare = usize::from(self.overlap && asleep > 0);
        busy < self.jobs + spare
            && busy + asleep < self.jobs * per_job
            && holders.wanting_quiet == 0
    }

    fn has_room(&self, holders: &Holders) -> bool {
        self.has_processor(holders) && holders.by_load[Load::Parked as usize] < MOST_PARKED
    }

    pub fn has_vacancy(&self) -> bool {
        self.has_room(&self.holders.lock())
    }

    /// Waits until a processor is free.
    pub fn admit(&self, cancel: &Cancel) -> Result<Permit<'_>> {
        let mut holders = self.holders.lock();
        loop {
            if cancel.is_set() || self.interrupt.is_set() {
                // The vacancy that woke this thread is still there for another.
                self.vacancy.notify_one();
                return Err(Error::Interrupted);
            }
            if self.has_room(&holders) {
                holders.by_load[Load::Busy as usize] += 1;
                return Ok(Permit {
                    limiter: self,
                    load: Load::Busy,
                    cancel: cancel.clone(),
                });
            }
            self.vacancy.wait_for(&mut holders, CANCEL_CHECK);
        }
    }

    fn change(&self, change: impl FnOnce(&mut Holders)) {
        let mut holders = self.holders.lock();
        change(&mut holders);
        if self.has_processor(&holders) {
            self.vacancy.notify_one();
        }
        self.calm.notify_all();
    }
}

/// Leave to use a processor.
#[derive(Debug)]
pub struct Permit<'a> {
    limiter: &'a LoadLimiter,
    load: Load,
    cancel: Cancel,
}

impl<'a> Permit<'a> {
    /// Never waits: tests that wake up are running already.
    pub fn set(&mut self, load: Load) {
        if load != self.load {
            self.limiter.change(|holders| {
                holders.by_load[self.load as usize] -= 1;
                holders.by_load[load as usize] += 1;
            });
            self.load = load;
        }
    }

    /// Waits for a processor again, if it was given up. Hundreds of holders may be woken by one
    /// result, and must not all start tests at once.
    pub fn resume(&mut self) -> Result<()> {
        if self.load == Load::Parked {
            let mut holders = self.limiter.holders.lock();
            while !self.limiter.has_processor(&holders) {
                self.check()?;
                self.limiter.vacancy.wait_for(&mut holders, CANCEL_CHECK);
            }
            holders.by_load[Load::Parked as usize] -= 1;
            holders.by_load[Load::Busy as usize] += 1;
            self.load = Load::Busy;
        }
        Ok(())
    }

    /// Waits until no other holder has the turn. It does not then wait for a processor, since a
    /// quiet run that keeps all others out may be waiting for the turn too.
    pub fn take_turn(&mut self) -> Result<MutexGuard<'a, ()>> {
        let limiter = self.limiter;
        let mut turn = limiter.sole_turn.try_lock();
        loop {
            if let Some(turn) = turn {
                self.set(Load::Busy);
                return Ok(turn);
            }
            self.set(Load::Parked);
            self.check()?;
            turn = limiter.sole_turn.try_lock_for(CANCEL_CHECK);
        }
    }

    /// Gives up the processor, and waits a while for another holder's result. The caller looks
    /// again at what it waits for, and [resumes](Self::resume) before it runs anything.
    pub fn park<T>(&mut self, signal: &Condvar, guard: &mut MutexGuard<T>) -> Result<()> {
        self.set(Load::Parked);
        self.check()?;
        signal.wait_for(guard, PARKED_CHECK);
        Ok(())
    }

    /// Does nothing for a while. It still counts as busy, so that no other work takes its place.
    pub fn pause(&self, time: Duration) -> Result<()> {
        let start = Instant::now();
        while start.elapsed() < time {
            self.check()?;
            std::thread::sleep(CANCEL_CHECK);
        }
        Ok(())
    }

    /// Frees the permit from the request that it was admitted under, and returns one of its own.
    pub fn own_cancel(&mut self) -> Cancel {
        self.cancel = Cancel::default();
        self.cancel.clone()
    }

    /// Fails if the work is no longer wanted.
    pub fn check(&self) -> Result<()> {
        match self.cancel.is_set() || self.limiter.interrupt.is_set() {
            true => Err(Error::Interrupted),
            false => Ok(()),
        }
    }

    /// Does `work` while nothing new is admitted, once the busy have finished, gone to sleep or
    /// begun to grind.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let limiter = self.limiter;
        let _wish = WishForQuiet::new(limiter);
        self.set(Load::Parked);
        let _turn = limiter.quiet_turn.lock();
        let any_busy = |holders: &mut Holders| holders.by_load[Load::Busy as usize] > 0;
        (limiter.calm).wait_while_for(&mut limiter.holders.lock(), any_busy, QUIET_WAIT);
        self.set(Load::Busy);
        work(self)
    }

    /// Does `work` once no other holder runs anything, however long that takes.
    pub fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.quietly(|permit| {
            let mut holders = permit.limiter.holders.lock();
            while holders.by_load[..Load::Parked as usize]
                .iter()
                .sum::<usize>()
                > 1
            {
                permit.check()?;
                permit.limiter.calm.wait_for(&mut holders, CANCEL_CHECK);
            }
            drop(holders);
            work(permit)
        })
    }
}

/// Keeps new work out until it is dropped, as it also is if a user's hook panics.
struct WishForQuiet<'a>(&'a LoadLimiter);

impl<'a> WishForQuiet<'a> {
    fn new(limiter: &'a LoadLimiter) -> Self {
        limiter.change(|holders| holders.wanting_quiet += 1);
        Self(limiter)
    }
}

impl Drop for WishForQuiet<'_> {
    fn drop(&mut self) {
        self.0.change(|holders| holders.wanting_quiet -= 1);
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        (self.limiter).change(|holders| holders.by_load[self.load as usize] -= 1);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn a_panic_in_a_quiet_run_lets_work_in_again() {
        let limiter = LoadLimiter::new(2, false, Room::new(u64::MAX).into());
        let mut permit = limiter.admit(&Cancel::default()).unwrap();
        assert!(!permit.quietly(|_| limiter.has_vacancy()));
        catch_unwind(AssertUnwindSafe(|| permit.quietly(|_| panic!("a hook")))).unwrap_err();
        assert!(limiter.has_vacancy());
    }
}
