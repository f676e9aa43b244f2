//! Runs whose point is what they cost. None is cached or cut short.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

use crate::engine::Engine;
use crate::levers::Lever;
use crate::outcome::Outcome;
use crate::project::PreparedProject;
use crate::protocol::{Cost, ForkPoint, Meter};
use crate::run::{Case, Run};
use crate::suite::Suite;
use crate::worker::{Pool, WorkerSpec};

/// The factor on time limits while every allocation or line is traced.
const TRACING: f64 = 50.0;

/// Where a timed run takes place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In a fork of a process that has imported no target, if the engine may and can fork.
    Forked,
    /// In a new process.
    New,
}

/// Measures variants on all the tests of an engine's suite. Under pytest and unittest, starting
/// the interpreter and loading the tests are left out.
#[derive(Debug)]
pub struct Meters {
    project: PreparedProject,
    suite: Suite,
    plain: Pool,
    memory: Pool,
    timed: Pool,
    /// From the quickest to the most faithful.
    timed_forks: Vec<Pool>,
}

impl Meters {
    /// Starts no process until one is needed.
    pub fn new(engine: &Engine) -> Self {
        let (spec, project) = (engine.workers.spec(), engine.project());
        let timed = |fork_when| Pool::new(metered(spec, Meter::Time), fork_when);
        let forks = [ForkPoint::Started, ForkPoint::Imported].into_iter();
        let forks = forks.filter(|_| project.machine.levers().has(Lever::Fork));
        Self {
            plain: Pool::new(spec.clone(), None),
            memory: Pool::new(metered(spec, Meter::Memory), None),
            timed: timed(None),
            timed_forks: forks.map(Some).map(timed).collect(),
            project: project.clone(),
            suite: engine.suite().clone(),
        }
    }

    /// Runs each variant in a new process, as many at once as the load allows.
    pub fn run_each<'a>(
        &self,
        variants: impl IntoIterator<Item = &'a Variant>,
    ) -> Result<Vec<Outcome>> {
        self.project.each(variants, |variant, permit| {
            let request = self.suite.request(variant, &self.suite.cases);
            Ok(self.plain.run(request, permit)?.outcome)
        })
    }

    /// As [`Self::run_each`], with [`Outcome::peak_memory`]. A test command's is the resident size of
    /// its largest process, and is never smaller than a few MiB.
    pub fn weigh_each<'a>(
        &self,
        variants: impl IntoIterator<Item = &'a Variant>,
    ) -> Result<Vec<Outcome>> {
        self.project.each(variants, |variant, permit| {
            let mut run = self.trace(&self.memory, variant, permit)?;
            run.outcome.peak_memory = run.metered.bytes.or(run.outcome.peak_memory);
            Ok(run.outcome)
        })
    }

    /// Runs the variants in order while nothing else runs on the machine. Each
    /// [`Outcome::seconds`] is the time of the tests alone.
    pub fn time_each<'a>(
        &self,
        variants: impl IntoIterator<Item = &'a Variant>,
        start: Start,
    ) -> Result<Vec<Outcome>> {
        let mut variants = variants.into_iter().peekable();
        if variants.peek().is_none() {
            return Ok(Vec::new());
        }
        let time = |variant, permit: &mut Permit| {
            let mut run = self.time(variant, start, permit)?;
            let reported = || run.outcome.tests.iter().map(|test| test.seconds).sum();
            run.outcome.seconds = run.metered.seconds.unwrap_or_else(reported);
            Ok(run.outcome)
        };
        (self.project.admit()?).alone(|permit| variants.map(|it| time(it, permit)).collect())
    }

    /// What each line that the tests execute in their own process costs on the unpatched program.
    /// Empty for a test command.
    pub fn profile(&self, cost: Cost) -> Result<BTreeMap<Location, f64>> {
        if !self.project.has_agent() {
            return Ok(BTreeMap::new());
        }
        let spec = metered(&self.plain.spec, Meter::Profile(cost));
        let trace =
            |permit: &mut _| self.trace(&Pool::new(spec, None), &Variant::default(), permit);
        let lines = self.project.admit()?.alone(trace)?.metered.lines;
        let located = |(file, line, cost)| (Location { file, line }, cost);
        Ok(lines.into_iter().map(located).collect())
    }

    fn time(&self, variant: &Variant, start: Start, permit: &mut Permit) -> Result<Run> {
        let request = self.suite.request(variant, &self.suite.cases);
        for pool in self.timed_forks.iter().filter(|_| start == Start::Forked) {
            // A test may fail only because it notices the fork.
            if let Some(run) = pool.try_run(request, permit)?
                && run.outcome.passed()
            {
                return Ok(run);
            }
        }
        self.timed.run(request, permit)
    }

    fn trace(&self, pool: &Pool, variant: &Variant, permit: &mut Permit) -> Result<Run> {
        let slowed = |limit: Option<f64>| limit.map(|seconds| seconds * TRACING);
        let cases = Vec::from_iter(self.suite.cases.iter().map(|case| Case {
            limit: slowed(case.limit),
            ..case.clone()
        }));
        let mut request = self.suite.request(variant, &cases);
        request.total_limit = slowed(request.total_limit);
        pool.run(request, permit)
    }
}

fn metered(spec: &WorkerSpec, meter: Meter) -> WorkerSpec {
    WorkerSpec {
        meter: Some(meter),
        ..spec.clone()
    }
}
