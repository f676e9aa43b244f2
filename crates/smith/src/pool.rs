//! A live interpreter for each job.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_sandbox::Sandbox;

use crate::live::Live;

#[derive(Debug)]
pub(crate) struct Pool {
    pub sandbox: Sandbox,
    pub python: PathBuf,
}

impl Pool {
    /// Does `work` for each number below `count`, on all the jobs. The results are in order.
    pub(crate) fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(&mut Live, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let serve = || -> Result<()> {
            let mut live = Live::start(&self.sandbox, &self.python)?;
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                if number >= count {
                    return Ok(());
                }
                let result = work(&mut live, number)?;
                results.lock().push((number, result));
            }
        };
        let stop_the_others = |_: &_| next.store(count, Ordering::Relaxed);
        std::thread::scope(|scope| {
            let start = |_| scope.spawn(|| serve().inspect_err(stop_the_others));
            let workers = Vec::from_iter((0..self.sandbox.jobs().min(count)).map(start));
            (workers.into_iter()).try_for_each(|it| it.join().expect("workers do not panic"))
        })?;
        let mut results = results.into_inner();
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
