//! The library's entry point: from a folder or a fault's file to a search.

mod algorithm;
mod builder;

use std::path::PathBuf;

use regraft_core::patch::{Patch, Variant};
use regraft_core::source::Program;
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_engine::{Baseline, Machine, Outcome};
use regraft_localise::{Formula, Ranking, TieBreak};
use regraft_search::{
    Assessment, End, Evaluator, Neighbourhood, SearchResult, Space, Step, Strategy, Stream, Task,
    local_search, minimise, strategy_named, stream_for,
};

pub use algorithm::Algorithm;
pub use builder::ProblemBuilder;

use crate::experiment::settings::Settings;

/// A program and its tests, measured and ready to be searched. Threads may share it.
///
/// Every test that can be trusted judges every patch, wherever its edits lie. The project's own
/// files are never written to, and dropping the problem ends its processes.
pub struct Problem {
    machine: Machine,
    task: Task,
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
        self.task.program()
    }

    /// The edits that a search draws.
    pub fn space(&self) -> &Space {
        self.task
            .space()
            .expect("it was made when the problem was opened")
    }

    /// What each test does and covers without a patch.
    pub fn baseline(&self) -> &Baseline {
        self.task.baseline()
    }

    /// Runs every trusted test on a variant in a new process, outside any budget.
    pub fn run(&self, variant: &Variant) -> Result<Outcome> {
        self.task.engine()?.run(variant)
    }

    /// What it runs on. [`Machine::interrupt`] ends its work from another thread.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Ranks the lines that failing tests cover.
    pub fn localise(&self, formula: Formula) -> Ranking {
        self.task
            .spectrum(self.settings.coverage)
            .rank(formula, TieBreak::Max)
    }

    /// Chooses targets by `weights` from now on.
    ///
    /// # Errors
    ///
    /// If they name a point that the program lacks, or none that can be edited.
    pub fn set_weights(&mut self, weights: Weights) -> Result<()> {
        self.task = self
            .task
            .with_space(self.space().clone().with_weights(weights)?);
        Ok(())
    }

    /// Runs a built-in search for at most `budget` evaluations. Unless a fitness is timed, the
    /// same seed gives the same result on any engine and number of processors.
    pub fn search(&self, algorithm: Algorithm, seed: u64, budget: usize) -> Result<Found> {
        self.search_with(strategy_named(&algorithm.to_string())?, seed, budget)
    }

    /// As [`Self::search`], with any strategy.
    pub fn search_with(&self, strategy: &dyn Strategy, seed: u64, budget: usize) -> Result<Found> {
        self.seeded(seed, budget, |stream, evaluator| {
            strategy.search(&self.task, &self.settings.options, evaluator, stream)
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
            local_search(neighbourhood, evaluator, stream)
        })
    }

    /// Scores up to `budget` patches, for a search whose loop is your own.
    ///
    /// # Errors
    ///
    /// If the unpatched program has no value for a fitness.
    pub fn evaluator(&self, budget: usize) -> Result<Evaluator<'_>> {
        Evaluator::new(&self.task, budget)
    }

    /// The part of a repair from which no edit can be dropped without a test failing.
    ///
    /// # Errors
    ///
    /// If the patch is no repair.
    pub fn minimise(&self, repair: &Patch) -> Result<Patch> {
        let engine = self.task.engine()?;
        if engine.suite().failing() == 0 {
            return Err(Error::Input(
                "no test fails without the patch; to minimise an improvement, use `assess`".into(),
            ));
        }
        match engine.confirms(&repair.apply(self.program()))? {
            true => minimise(repair, self.program(), engine),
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
        patch.to_diff(self.program())
    }

    /// Makes it usable after [`Machine::interrupt`]. Its idle processes end, and the verdicts that
    /// were only in memory are forgotten.
    pub fn resume(&mut self) -> Result<()> {
        self.task.drop_engine();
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
            evaluations: evaluator.spent(),
            best: (found.steps.last().cloned()).unwrap_or_else(|| evaluator.original()),
            steps: found.steps,
            front: found.front,
        })
    }
}

fn not_passing() -> Error {
    Error::Input("the patch does not pass every test".into())
}
