//! A fault with its baseline, and seeded candidates for it.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use regraft_core::patch::{Patch, Variant};
use regraft_core::source::{Level, Observations, PointId, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_engine::{
    Baseline, Engine, Levers, Machine, PreparedProject, Suite, TimeLimits, inquiry, measure,
};
use regraft_localise::{CoverageModel, Evidence, Focus, Method, Weighting};
use regraft_search::{Operator, Sides, Space, stream_for};
use regraft_subject::Fault;
use regraft_subject::project::Project;

pub(crate) const JOBS: usize = 2;
pub(crate) const OPERATORS: [Operator; 3] = [Operator::Delete, Operator::Replace, Operator::Insert];

/// Which settings a workload runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Protocol {
    /// Those of a matrix that sets none.
    Default,
    /// The defaults, but with the ten most suspicious lines and the tests that reach them.
    Top,
    /// Those of experiments/paper.yaml.
    Paper,
}

pub(crate) struct Workload {
    pub name: String,
    project: Project,
    baseline: Baseline,
    suite: Suite,
    method: Method,
    protocol: Protocol,
    /// The variant that undoes the fault.
    pub fix: Variant,
}

impl Workload {
    pub(crate) fn load(fault: &Path, protocol: Protocol, python: Option<&str>) -> Result<Self> {
        let (mut method, mut limits) = (Method::default(), TimeLimits::default());
        if protocol != Protocol::Default {
            method.weights = Weighting::Top;
        }
        if protocol == Protocol::Paper {
            method.coverage = CoverageModel::NotMissing;
            (limits.timeout, limits.test_timeout) = (Some(20.0), None);
        }
        let fault = Fault::load(fault)?;
        let unfaulted = fault.subject().prepare(python)?;
        let project = fault.apply(&unfaulted)?;
        let fixed = unfaulted.targets.iter().map(|file| file.bytes.clone());
        let fix = Variant::new(&project.targets, fixed.enumerate());
        let bench = PreparedProject::new(&Machine::new(JOBS, Levers::FAST)?, unfaulted)?;
        let faulty = bench.with_targets(project.targets.clone());
        let name = format!("{}-{protocol:?}.json", faulty.fingerprint());
        let (baseline, suite) = kept(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), || {
            let reference = measure::reference(&bench, &limits)?;
            let mut baseline = measure::baseline(&faulty, Some(&reference), &limits)?;
            measure::check_order(&mut baseline, &bench, &reference, &limits)?;
            let files = project.targets.clone();
            let lines = Program::new(files, Level::Line, PointOptions::default())?;
            let focus = focus(&method, &lines, &baseline);
            let suite = Suite::select(&faulty, &baseline, &focus.tests, &limits)?;
            Ok((baseline, suite))
        })?;
        Ok(Self {
            name: fault.id().to_owned(),
            suite,
            project,
            baseline,
            method,
            protocol,
            fix,
        })
    }

    /// A candidate is accepted if fewer tests fail than this.
    pub(crate) fn bound(&self) -> usize {
        self.suite.failing()
    }

    pub(crate) fn tests(&self) -> usize {
        self.suite.failing() + self.suite.passing()
    }

    /// An engine with no worker and nothing in its cache.
    pub(crate) fn engine(&self, levers: Levers) -> Result<Engine> {
        Ok(Engine::new(
            &self.bench(levers)?,
            &self.baseline,
            &self.suite,
        )?)
    }

    pub(crate) fn space(&self, level: Level) -> Result<Space> {
        let is_paper = self.protocol == Protocol::Paper;
        let options = PointOptions::default().with_except_bodies(!is_paper);
        let program = Program::new(self.project.targets.clone(), level, options)?;
        let weights = self.weights(&program);
        let observations = match level {
            Level::Expression => inquiry::observe_repeatably(
                &self.baseline,
                &self.bench(Levers::FAST)?,
                &TimeLimits::default(),
                &program,
            )?,
            _ => Observations::new(),
        };
        let sides = if is_paper { Sides::Before } else { Sides::Both };
        Ok(Space::at_levels(
            vec![level],
            regraft_rewrite::Rewrites::new(program.into()).with_observations(observations),
            weights,
            &OPERATORS,
            sides,
        )?)
    }

    /// The points that a search may edit, the most suspicious first.
    pub(crate) fn suspects(&self, program: &Program) -> Vec<PointId> {
        self.weights(program).heaviest().collect()
    }

    fn weights(&self, program: &Program) -> Weights {
        focus(&self.method, program, &self.baseline).weights
    }

    fn bench(&self, levers: Levers) -> Result<PreparedProject> {
        Ok(PreparedProject::new(
            &Machine::new(JOBS, levers)?,
            self.project.clone(),
        )?)
    }
}

fn focus(method: &Method, program: &Program, baseline: &Baseline) -> Focus {
    let evidence = Evidence {
        coverage: baseline.coverage(),
        failing: &baseline.failing(),
        passing: &baseline.passing(),
        tracebacks: &[],
        true_lines: &[],
    };
    method.focus(program, &evidence)
}

/// Baselines are not part of any measurement, and sh's take minutes, so they are made only once.
fn kept(
    path: &Path,
    measure: impl FnOnce() -> Result<(Baseline, Suite)>,
) -> Result<(Baseline, Suite)> {
    if let Ok(known) = serde_json::from_slice(&std::fs::read(path).unwrap_or_default()) {
        return Ok(known);
    }
    let measured = measure()?;
    std::fs::write(path, serde_json::to_vec(&measured)?)?;
    Ok(measured)
}

/// Single edits as a tabu search draws them before it accepts one: by weight, and none twice.
pub(crate) fn draw(space: &Space, count: usize, seed: u64) -> Vec<Patch> {
    let (mut stream, mut seen) = (stream_for(&format!("benchmark {seed}")), HashSet::new());
    let drawn = (0..count * 1000).map(|_| Patch::from_iter(space.draw(&mut stream)));
    drawn
        .filter(|patch| seen.insert(patch.clone()))
        .take(count)
        .collect()
}
