//! An opened fault: the one set-up under every command.
//!
//! [`Task::open`] measures the tests. All else is made when it is first asked for, so a command
//! that only localises selects no suite, and one that finds no failing test observes no value.

mod faulty;
mod held_out;
mod hints;
mod measurements;
mod mutants;
mod oracle;
mod protocol;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use regraft_core::coverage::Location;
use regraft_core::patch::Variant;
use regraft_core::source::{Level, Observations, PointId, Program};
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_engine::{Baseline, Engine, Metaprogram, PreparedProject, Suite, TimeLimits, inquiry};
use regraft_localise::{
    CoverageModel, Evidence, Focus, Spectrum, TieBreak, Weighting, weights_from_ranks,
};
use regraft_rewrite::{Rewrites, Units};
use regraft_subject::locate;

pub use self::faulty::{FaultyProject, left_out};
pub use self::measurements::Measurements;
pub use self::mutants::rank_by_mutants;
pub use self::oracle::{Judgement, Oracle};
pub(crate) use self::oracle::{Trees, keeps_doctests, strands_code};
pub use self::protocol::{Protocol, Survey};
use crate::fitness::{Goal, profile_weights};
use crate::space::Space;

/// The engines of a quick task, from the hastiest to the most patient.
pub(crate) const RUNGS: usize = 3;
/// The least time that a failing test gets on the first of them, in seconds.
const HASTY: f64 = 0.1;
/// For each of them, the steps that a rewrite of C may take for each second of its limit.
const PACES: [f64; RUNGS] = [2e6, 2e6, 2e7];
/// The most statements at which a quick repair looks at values.
const MOST_OBSERVED: usize = 600;

/// A program and its tests, measured and ready to be searched. Threads may share it.
#[derive(Clone)]
pub struct Task {
    faulty: FaultyProject,
    protocol: Protocol,
    measurements: Arc<Measurements>,
    baseline: Arc<Baseline>,
    program: Arc<Program>,
    focus: OnceLock<Focus>,
    suite: OnceLock<Arc<Suite>>,
    space: OnceLock<Space>,
    judges: Arc<Judges>,
}

/// What tasks with the same suite can share. Its workers end with the last of them.
#[derive(Default)]
struct Judges {
    engine: OnceLock<Engine>,
    ladder: [OnceLock<Engine>; RUNGS],
    metaprogram: OnceLock<Option<Arc<Metaprogram>>>,
    oracle: OnceLock<Oracle>,
}

/// Lets the tasks of one fault share their engines, and so their caches and workers.
#[derive(Default)]
pub struct Engines(HashMap<String, Arc<Judges>>);

impl Task {
    /// Measures the tests, and divides the targets into points.
    #[doc(hidden)]
    pub fn open(
        faulty: FaultyProject,
        protocol: Protocol,
        measurements: Arc<Measurements>,
    ) -> Result<Self> {
        if protocol.localisation.weights == Weighting::Known && true_lines(&faulty).is_empty() {
            return Err(Error::Input(
                "`weights: known` needs the fault's true location; give it `edits`, a `diff` or a \
                 `fix` that changes a target's code"
                    .into(),
            ));
        }
        let baseline = faulty.baseline(&protocol.survey, &protocol.limits, &measurements, None)?;
        Self::with_baseline(faulty, protocol, measurements, baseline)
    }

    /// As [`Self::open`], for a quick task. Before its tests have been repeated, `on_draft` may get
    /// a task whose baseline is likely to be the same.
    pub(crate) fn open_drafting(
        faulty: FaultyProject,
        protocol: Protocol,
        on_draft: &dyn Fn(Self),
    ) -> Result<Self> {
        let measurements = Arc::default();
        let task = |baseline| {
            let measurements = Arc::clone(&measurements);
            Self::with_baseline(faulty.clone(), protocol.clone(), measurements, baseline)
        };
        // An error comes again with the last baseline.
        let on_draft = |draft: Baseline| task(draft.into()).into_iter().for_each(on_draft);
        let (survey, limits) = (&protocol.survey, &protocol.limits);
        task(faulty.baseline(survey, limits, &measurements, Some(&on_draft))?)
    }

    fn with_baseline(
        faulty: FaultyProject,
        protocol: Protocol,
        measurements: Arc<Measurements>,
        baseline: Arc<Baseline>,
    ) -> Result<Self> {
        let files = faulty.project.targets().to_vec();
        let level = protocol.level.unwrap_or(Level::usual_for(&files));
        let is_editable = |program: &Program, file| match protocol.survey {
            Survey::Thorough { .. } => true,
            Survey::Quick { .. } => {
                !baseline.test_holders().contains(&file)
                    && (level.parts().contains(&Level::Line) || program.structure(file).is_some())
            }
        };
        Ok(Self {
            program: Program::of_some(files, level, protocol.points, is_editable)?.into(),
            faulty,
            protocol,
            measurements,
            baseline,
            focus: OnceLock::new(),
            suite: OnceLock::new(),
            space: OnceLock::new(),
            judges: Arc::default(),
        })
    }

    /// The task of the program with a variant in it, whose tests may reach other code. None if the
    /// variant leaves no test to measure.
    pub(crate) fn with_variant(&self, variant: &Variant) -> Result<Option<Self>> {
        let mut protocol = self.protocol.clone();
        if let Survey::Quick { to_fix, loaded, .. } = &mut protocol.survey {
            *loaded = None;
            // No name can be checked until the tests load.
            to_fix.retain(|_| self.baseline.load_error().is_none());
        }
        let has_tests = |it: &Baseline| {
            it.failing().len() + it.passing().len() > 0 && it.load_error().is_none()
        };
        match Self::open(
            self.faulty.with_variant(variant),
            protocol,
            self.measurements.clone(),
        ) {
            Ok(task) => Ok(has_tests(&task.baseline).then_some(task)),
            Err(Error::Input(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// For a quick task whose tests do not load, the same with the tests that `other` has.
    pub(crate) fn with_tests_of(&self, other: &Self) -> Result<Self> {
        let mut protocol = self.protocol.clone();
        if let Survey::Quick { loaded, .. } = &mut protocol.survey {
            *loaded = Some(Arc::clone(&other.baseline));
        }
        Self::open(self.faulty.clone(), protocol, self.measurements.clone())
    }

    /// The same, with other edits to choose from.
    #[must_use]
    #[doc(hidden)]
    pub fn with_space(&self, space: Space) -> Self {
        Self {
            space: space.into(),
            ..self.clone()
        }
    }

    /// The same, for a search that pays for all its own work. It keeps the baseline, localisation
    /// and observations, and shares no worker, verdict or generated edit with any other.
    #[doc(hidden)]
    pub fn isolated(&self) -> Result<Self> {
        let mut own = Self {
            space: OnceLock::new(),
            judges: Arc::default(),
            ..self.clone()
        };
        own.faulty.project = own.faulty.project.without_disk_cache();
        own.space().and(own.suite())?;
        own.measurements = Arc::default();
        Ok(own)
    }

    /// Uses the engine of any task in `engines` that has the same suite.
    #[doc(hidden)]
    pub fn share_engine(&mut self, engines: &mut Engines) {
        self.judges = Arc::clone(engines.0.entry(self.suite_key()).or_default());
    }

    /// Lets its workers end, and forgets the verdicts that were only in memory.
    #[doc(hidden)]
    pub fn drop_engine(&mut self) {
        self.judges = Arc::default();
    }

    /// The targets and their points.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What each test does and covers without a patch.
    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    #[doc(hidden)]
    pub fn project(&self) -> &PreparedProject {
        &self.faulty.project
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.protocol.goal
    }

    /// Whether a search must depend on no clock, and on no verdict in which the engines may differ.
    pub(crate) fn is_repeatable(&self) -> bool {
        matches!(self.protocol.survey, Survey::Thorough { .. })
    }

    /// How many failing and passing tests cover each line.
    #[doc(hidden)]
    pub fn spectrum(&self, model: CoverageModel) -> Spectrum<'_> {
        let baseline = &self.baseline;
        Spectrum::new(
            baseline.coverage(),
            &baseline.failing(),
            &baseline.passing(),
            model,
        )
    }

    /// Where localisation points, and the tests that it keeps.
    #[doc(hidden)]
    pub fn focus(&self) -> &Focus {
        self.focus.get_or_init(|| {
            let evidence = Evidence {
                coverage: self.baseline.coverage(),
                failing: &self.baseline.failing(),
                passing: &self.baseline.passing(),
                tracebacks: &Vec::from_iter(self.baseline.tracebacks()),
                true_lines: &match self.protocol.localisation.weights {
                    Weighting::Known => true_lines(&self.faulty),
                    _ => Vec::new(),
                },
            };
            self.protocol.localisation.focus(&self.program, &evidence)
        })
    }

    /// The tests by which a search judges.
    #[doc(hidden)]
    pub fn suite(&self) -> Result<&Suite> {
        let limits = &self.protocol.limits;
        let select = || {
            self.faulty
                .suite(&self.baseline, &self.focus().tests, limits)
        };
        let suite = or_make(&self.suite, || {
            match self.protocol.localisation.filter_tests {
                true => self.measurements.once(self.suite_key(), select),
                false => Ok(Suite::whole(&self.baseline, limits).into()),
            }
        });
        Ok(suite?)
    }

    fn suite_key(&self) -> String {
        self.faulty
            .key("suite", &(self.protocol.limits, &self.focus().tests))
    }

    /// The edits that a search draws.
    ///
    /// # Errors
    ///
    /// If there is nothing to edit, or the tests cannot be run.
    pub fn space(&self) -> Result<&Space> {
        or_make(&self.space, || {
            let (
                weights,
                Protocol {
                    operators, insert, ..
                },
            ) = (self.within_lines(self.weights()?)?, &self.protocol);
            let seen = match self.has_rewrites() {
                true => self.observe(&weights)?,
                false => Observations::new(),
            };
            let hints = hints::hints(&self.baseline, &self.project().root, self.is_repeatable());
            let rewrites = Rewrites::new(self.program.clone());
            let rewrites = rewrites
                .with_observations(seen)
                .with_hints(hints)
                .with_units(self.units()?);
            Space::at_levels(self.levels(), rewrites, weights, operators, *insert)
        })
    }

    /// The C that is rewritten. Without libclang, any other levels do without it.
    pub(crate) fn units(&self) -> Result<Option<Arc<Units>>> {
        if !self.has_rewrites() {
            return Ok(None);
        }
        match inquiry::units(self.project(), &self.baseline.failing()) {
            Err(Error::Input(why)) if self.levels().len() > 1 => {
                tracing::warn!("only statements and lines are edited, since {why}");
                Ok(None)
            }
            units => units,
        }
    }

    fn within_lines(&self, weights: Weights) -> Result<Weights> {
        let lines = &self.protocol.lines;
        if lines.is_empty() {
            return Ok(weights);
        }
        let each = self
            .program
            .points()
            .iter()
            .enumerate()
            .map(|(index, point)| {
                let is_within = lines
                    .iter()
                    .any(|it| it.0 == point.file && it.1.contains(&point.first_line));
                f64::from(is_within) * weights.probability(PointId::new(index))
            });
        Weights::new(each.collect())
    }

    pub(crate) fn levels(&self) -> Vec<Level> {
        let (parts, only) = (self.program.level().parts().iter(), &self.protocol.only);
        let is_wanted =
            |level: &&Level| only.is_empty() || only.iter().any(|it| it.parts().contains(level));
        parts.filter(is_wanted).copied().collect()
    }

    fn has_rewrites(&self) -> bool {
        self.levels().contains(&Level::Expression)
    }

    /// By suspiciousness if a test fails. Otherwise by a profile. Mutants and profiles are run once,
    /// so that all trials draw alike, in a resumed run too.
    fn weights(&self) -> Result<Weights> {
        let (goal, program, method) = (self.goal(), &*self.program, self.protocol.localisation);
        let (points, limits) = (program.points().len(), self.protocol.limits);
        let once = |key, measure: &dyn Fn() -> Result<Weights>| {
            let chances = self.measurements.once(key, || {
                let weights = measure()?;
                Ok(Vec::from_iter(
                    (0..points).map(|it| weights.probability(PointId::new(it))),
                ))
            })?;
            Weights::new(chances.to_vec())
        };
        let has_failure = !self.baseline.failing().is_empty();
        if let Some(by_mutants) = method.weights.by_mutants().filter(|_| has_failure) {
            let details = (format!("{method:?}"), program.level(), points, limits);
            return once(self.faulty.key("mutants", &details), &|| {
                let prior = self
                    .spectrum(method.coverage)
                    .rank(method.formula, TieBreak::Max);
                let ranking = rank_by_mutants(self, by_mutants, &prior, TieBreak::Max)?;
                Ok(weights_from_ranks(program, &ranking).unwrap_or(self.focus().weights.clone()))
            });
        }
        if goal.is_repair() || method.weights == Weighting::Uniform || has_failure {
            return Ok(self.focus().weights.clone());
        }
        let details = (goal.names(), program.level(), points, limits);
        once(self.faulty.key("profile", &details), &|| {
            profile_weights(self.bare_engine()?, &self.baseline, program, goal)
        })
    }

    fn observe(&self, weights: &Weights) -> Result<Observations> {
        let (project, program, limits) = (self.project(), &*self.program, &self.protocol.limits);
        if !self.is_repeatable() {
            let most = if self.goal().is_repair() {
                MOST_OBSERVED
            } else {
                usize::MAX
            };
            let statements = weights
                .heaviest()
                .filter(|&it| !program.point(it).is_line());
            let statements = Vec::from_iter(statements.take(most));
            return inquiry::observe(&self.baseline, project, limits, program, &statements);
        }
        let key = self.faulty.key(
            "observations",
            &(limits, self.protocol.points.except_bodies),
        );
        // As JSON, they take a fraction of the memory.
        let json = self.measurements.once(key, || {
            let seen = inquiry::observe_repeatably(&self.baseline, project, limits, program)?;
            Ok(serde_json::to_string(&seen).map_err(std::io::Error::from)?)
        })?;
        Ok(serde_json::from_str(&json).map_err(std::io::Error::from)?)
    }

    /// What judges its candidates by [`Self::suite`].
    #[doc(hidden)]
    pub fn engine(&self) -> Result<&Engine> {
        self.knowing_siblings(self.bare_engine()?)
    }

    fn bare_engine(&self) -> Result<&Engine> {
        or_make(&self.judges.engine, || {
            Engine::new(self.project(), &self.baseline, self.suite()?)
        })
    }

    /// Lets the engine decide rewrites by one another's runs.
    fn knowing_siblings<'a>(&self, engine: &'a Engine) -> Result<&'a Engine> {
        if self.has_rewrites() {
            let rewrites = self.space()?.rewrites();
            engine.register_siblings(rewrites.clone());
            let make = || {
                let (baseline, units) = (self.baseline.clone(), rewrites.units()?.clone());
                Metaprogram::new(self.project(), baseline, units).map(Arc::new)
            };
            let metaprogram = self.judges.metaprogram.get_or_init(make).iter();
            metaprogram.for_each(|it| engine.register_metaprogram(it));
        }
        Ok(engine)
    }

    /// The engine for a candidate that has timed out so often, if the task is quick.
    ///
    /// Nobody knows how long a failing test takes once it is mended, and many candidates loop for
    /// ever. So a candidate first gets little time, and more only if it used all that it had.
    pub(crate) fn rung(&self, timeouts: usize) -> Result<Option<&Engine>> {
        let Some(test_timeout_floor) = self.protocol.survey.hang_timeout() else {
            return Ok(None);
        };
        let (baseline, usual) = (&*self.baseline, self.protocol.limits);
        let engine = or_make(&self.judges.ladder[timeouts], || {
            let engine = |suite| {
                Engine::new(self.project(), baseline, &suite)
                    .map(|it| it.counting_steps(PACES[timeouts]))
            };
            Ok(match timeouts {
                0 => engine(Suite::hasty(baseline, &usual, HASTY))?
                    .deferring_hangs()
                    .deferring_earlier_tests(baseline)
                    .leaving_acceptance(),
                1 => engine(Suite::whole(baseline, &usual))?.without_second_turns(),
                _ => engine(Suite::whole(
                    baseline,
                    &TimeLimits {
                        test_timeout_floor,
                        ..usual
                    },
                ))?
                .without_second_turns(),
            })
        })?;
        self.knowing_siblings(engine).map(Some)
    }

    /// What has made its candidates slow so far, in sentences.
    pub(crate) fn slow_paths(&self) -> BTreeSet<String> {
        let engines = self.judges.ladder.iter().filter_map(|it| it.get());
        let engines = engines.chain(self.judges.engine.get());
        engines.flat_map(|it| it.slow_paths()).collect()
    }

    /// Whether its suite passes by the most patient limits. A shortcut may say no, but only a run of
    /// all the tests in a fresh process says yes.
    #[doc(hidden)]
    pub fn passes(&self, variant: Variant) -> Result<bool> {
        Ok(self
            .patient_engine()?
            .judge_each([variant], 1)?
            .iter()
            .all(|it| it.is_below(1)))
    }

    /// As [`Self::passes`], for a variant on which the shortcuts have found no failure.
    pub(crate) fn confirms(&self, variant: &Variant) -> Result<bool> {
        self.patient_engine()?.confirms(variant)
    }

    fn patient_engine(&self) -> Result<&Engine> {
        self.rung(RUNGS - 1)?.map_or_else(|| self.engine(), Ok)
    }

    /// What judges its finished patches.
    #[doc(hidden)]
    pub fn oracle(&self) -> Result<&Oracle> {
        or_make(&self.judges.oracle, || {
            let (faulty, suite) = (&self.faulty, self.suite()?);
            Oracle::new(
                faulty,
                &self.baseline,
                &self.protocol,
                suite,
                &self.measurements,
            )
        })
    }
}

fn true_lines(faulty: &FaultyProject) -> Vec<Location> {
    let unfaulted = faulty.unfaulted.as_ref();
    unfaulted.map_or_else(Vec::new, |it| {
        locate(it.targets(), faulty.project.targets())
    })
}

/// Threads that race each make a value, and all get the same one.
fn or_make<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(made) = cell.get() {
        return Ok(made);
    }
    let made = make()?;
    Ok(cell.get_or_init(|| made))
}
