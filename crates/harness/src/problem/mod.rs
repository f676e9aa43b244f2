//! The library's entry point: from a folder or a fault's file to a search.

mod builder;

use std::path::PathBuf;

use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_engine::Outcome;
use regraft_engine::{Baseline, Engine, Machine, PreparedProject};
use regraft_localise::{Formula, Ranking, Spectrum, TieBreak};
use regraft_search::{
    Algorithm, Assessment, End, Evaluator, Goal, Neighbourhood, SearchResult, Space, Step, Stream,
    local_search, minimise, stream_for,
};

pub use builder::ProblemBuilder;
pub(crate) use builder::fault_at;

use crate::experiment::settings::Settings;
use crate::experiment::{diff_text, expect_rewrites};

/// A program and its tests, measured and ready to be searched. Threads may share it.
///
/// Every test that can be trusted judges every patch, wherever its edits lie. The project's own
/// files are never written to, and dropping the problem ends its processes.
pub struct Problem {
    machine: Machine,
    bench: PreparedProject,
    baseline: Baseline,
    engine: Engine,
    space: Space,
    goal: Goal,
    settings: Settings,
}

/// The result of one search of a [`Problem`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Why it ended.
    pub end: End,
    /// How many evaluations it spent.
    pub evaluations: usize,
    /// The best patch, which is the empty one if no other was better.
    pub best: Step,
    /// Each improvement, in order.
    pub steps: Vec<Step>,
    /// The patches that no other dominates, if the search keeps them, as NSGA-II does.
    pub front: Vec<Step>,
}

impl Problem {
    /// Opens a project's folder, or the file of a fault or a subject, with every default.
    ///
    /// # Errors
    ///
    /// As [`ProblemBuilder::open`].
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        Self::builder(path).open()
    }

    /// Starts to describe the problem at `path`, which is as for [`Self::open`].
    pub fn builder(path: impl Into<PathBuf>) -> ProblemBuilder {
        ProblemBuilder::new(path.into())
    }

    /// The targets and their points.
    pub fn program(&self) -> &Program {
        self.space.program()
    }

    /// The edits that a search draws.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// What each test does and covers without a patch.
    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    /// Runs every trusted test on a variant in a new process, outside any budget.
    pub fn run(&self, variant: &Variant) -> Result<Outcome> {
        self.engine.run(variant)
    }

    /// What it runs on. [`Machine::interrupt`] ends its work from another thread.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Ranks the lines that failing tests cover.
    pub fn localise(&self, formula: Formula) -> Ranking {
        let (failing, passing) = (self.baseline.failing(), self.baseline.passing());
        let coverage = self.baseline.coverage();
        Spectrum::new(coverage, &failing, &passing, self.settings.coverage)
            .rank(formula, TieBreak::Max)
    }

    /// Chooses targets by `weights` from now on.
    ///
    /// # Errors
    ///
    /// If they name a point that the program lacks, or none that can be edited.
    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        self.space = self.space.clone().with_weights(weights)?;
        Ok(())
    }

    /// Runs a built-in search for at most `budget` evaluations. Unless a fitness is timed, the
    /// same seed gives the same result on any engine and number of processors.
    pub fn search(&self, algorithm: Algorithm, seed: u64, budget: usize) -> Result<Found> {
        self.seeded(seed, budget, |stream, evaluator| {
            algorithm.search(&self.settings.parameters, &self.space, stream, evaluator)
        })
    }

    /// As [`Self::search`], moving to each proposal of `neighbourhood` that is better.
    pub fn local_search(
        &self,
        neighbourhood: impl Neighbourhood,
        seed: u64,
        budget: usize,
    ) -> Result<Found> {
        self.seeded(seed, budget, |stream, evaluator| {
            local_search(neighbourhood, &self.space, stream, evaluator)
        })
    }

    /// Scores up to `budget` patches, for a search whose loop is your own.
    ///
    /// # Errors
    ///
    /// If the unpatched program has no value for a fitness.
    pub fn evaluator(&self, budget: usize) -> Result<Evaluator<'_>> {
        Evaluator::new(&self.engine, self.program(), budget).with_goal(self.goal.clone())
    }

    /// The part of a repair from which no edit can be dropped without a test failing.
    ///
    /// # Errors
    ///
    /// If the patch is no repair.
    pub fn minimise(&self, repair: &Patch) -> Result<Patch> {
        if self.engine.suite().failing() == 0 {
            return Err(Error::Input(
                "no test fails without the patch; to minimise an improvement, use `assess`".into(),
            ));
        }
        match self.engine.confirms(&repair.apply(self.program()))? {
            true => minimise(repair, self.program(), &self.engine),
            false => Err(not_passing()),
        }
    }

    /// Minimises an improvement, and tests it for a gain on new runs, in turns with the original.
    /// The value by which a search chose it is the best of many, and so too good.
    ///
    /// # Errors
    ///
    /// If there is no fitness, or a test fails with or without the patch.
    pub fn assess(&self, patch: &Patch) -> Result<Assessment> {
        let mut evaluator = self.evaluator(1)?;
        let step = evaluator.score_each([patch.clone()], 1)?.remove(0);
        let steps = vec![step.ok_or_else(not_passing)?];
        evaluator.assess(&SearchResult::new(End::Budget, steps))
    }

    /// A patch as a unified diff to be read. [`Variant::diff`] also keeps
    /// bytes that are not UTF-8.
    pub fn diff(&self, patch: &Patch) -> String {
        diff_text(patch, self.program())
    }

    /// Makes it usable after [`Machine::interrupt`]. Its idle processes end, and the verdicts that
    /// were only in memory are forgotten.
    pub fn resume(&mut self) -> Result<()> {
        self.engine = Engine::new(&self.bench, &self.baseline, self.engine.suite())?;
        expect_rewrites(&self.engine, &self.space);
        self.machine.resume();
        Ok(())
    }

    fn seeded(
        &self,
        seed: u64,
        budget: usize,
        search: impl FnOnce(&mut Stream, &mut Evaluator) -> Result<SearchResult>,
    ) -> Result<Found> {
        let mut evaluator = self.evaluator(budget)?;
        let found = search(&mut stream_for(&seed.to_string()), &mut evaluator)?;
        Ok(Found {
            end: found.end,
            evaluations: evaluator.log().len(),
            best: (found.steps.last().cloned()).unwrap_or_else(|| evaluator.original()),
            steps: found.steps,
            front: found.front,
        })
    }
}

fn not_passing() -> Error {
    Error::Input("the patch does not pass every test".into())
}
