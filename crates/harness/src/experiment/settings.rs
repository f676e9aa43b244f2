//! The protocol of a trial. A matrix can fix or vary each setting.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use regraft_core::Result;
use regraft_core::source::{Level, PointOptions};
use regraft_engine::TimeLimits;
use regraft_localise::{CoverageModel, Formula, Method, Weighting};
use regraft_search::{
    Goal, Objective, Operator, Options, Protocol, Sides, Survey, Timing, parameters,
};
use regraft_subject::yaml::Node;
use regraft_technique::{PythonOperator, Technique};
use strum::VariantNames;

/// The fitness of a repair.
const TESTS: &str = "tests";
/// What a plan stores as the value of an axis that the cell ignores.
pub(super) const IGNORED: &str = "ignored";
const MAX_COUNT: u32 = 1_000_000_000;
const MAX_AMOUNT: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// Evaluations that a trial may spend.
    pub(crate) budget: Option<u64>,
    /// Processor seconds that a trial may spend.
    pub(crate) max_time: Option<f64>,
    /// Whether to store each evaluation.
    pub(crate) log: bool,
    /// Seconds for a candidate's selected tests together.
    pub(crate) timeout: Option<f64>,
    /// The limit of each test, as a multiple of its baseline time.
    pub(crate) test_timeout: Option<f64>,
    /// The fewest seconds that `test_timeout` gives a test.
    pub(crate) test_timeout_floor: f64,
    /// In the order of their declaration, however the matrix lists them.
    pub(crate) operators: Vec<Operator>,
    /// By name.
    pub(crate) python_operators: Vec<PythonOperator>,
    pub(crate) insert: Sides,
    /// Whether statements in `except` clauses are modification points.
    pub(crate) except_bodies: bool,
    pub(crate) formula: Formula,
    pub(crate) coverage: CoverageModel,
    /// None leaves them to each strategy.
    pub(crate) weights: Option<Weighting>,
    /// The most lines in the suspicious set.
    pub(crate) top: usize,
    /// Whether to drop the passing tests that reach no target.
    pub(crate) filter_tests: bool,
    pub(crate) sample: Sample,
    /// What to lower while the tests pass. With nothing, the failing tests are.
    pub(crate) fitness: Vec<Objective>,
    /// Those that strategies declare.
    pub(crate) options: Options,
    pub(crate) timing: Timing,
}

/// How many of a trial's evaluations are also run in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sample {
    /// None, if this is 0.
    Count(usize),
    All,
}

impl Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::All => f.pad("all"),
        }
    }
}

impl FromStr for Sample {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "all" => Ok(Self::All),
            "off" => Ok(Self::Count(0)),
            count => count.parse().map(Self::Count),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            budget: Some(1000),
            max_time: None,
            log: false,
            python_operators: Vec::new(),
            timeout: None,
            test_timeout: Some(10.0),
            test_timeout_floor: 1.0,
            operators: vec![Operator::Delete, Operator::Replace, Operator::Insert],
            insert: Sides::Both,
            except_bodies: true,
            formula: Formula::Ochiai,
            coverage: CoverageModel::Executed,
            weights: None,
            top: 10,
            filter_tests: true,
            sample: Sample::Count(10),
            fitness: Vec::new(),
            options: Options::default(),
            timing: Timing::default(),
        }
    }
}

impl Settings {
    pub(crate) fn is_repair(&self) -> bool {
        self.fitness.is_empty()
    }

    /// Those of every setting.
    pub(crate) fn names() -> Vec<String> {
        Self::default().describe().into_keys().collect()
    }

    /// Those of a row with this technique.
    pub(crate) fn for_technique(&self, technique: &Technique) -> Self {
        let mut own = self.clone();
        own.weights = Some(self.weights.unwrap_or(technique.weighting()));
        let strategy = technique.strategy();
        if !technique.draws_edits()
            || strategy.is_some_and(|it| it.ignores("operators", &self.options))
        {
            own.python_operators.clear();
        }
        // A user's edits may lie anywhere, and so may be noticed by any test.
        own.filter_tests &= strategy.is_some() && own.python_operators.is_empty();
        if technique.is_census() {
            own.max_time = None;
        } else if let Technique::Patches(_) = technique {
            (own.budget, own.max_time) = (None, None);
        }
        own
    }

    /// Whether a trial of this technique is charged for its processor time.
    pub(crate) fn is_charged(&self, technique: &Technique) -> bool {
        match technique {
            Technique::Command(_) => true,
            Technique::Patches(_) => false,
            _ => self.max_time.is_some() || self.log,
        }
    }

    /// Whether a trial of this technique runs code of the user's own.
    pub(crate) fn has_program(&self, technique: &Technique) -> bool {
        matches!(technique, Technique::Command(_) | Technique::Python(_))
            || !self.python_operators.is_empty()
    }

    pub(super) fn weighting(&self) -> Weighting {
        self.weights.unwrap_or_default()
    }

    /// How a task is opened under them.
    pub(crate) fn protocol(&self, level: Option<Level>) -> Protocol {
        let mut localisation = Method::default();
        localisation.formula = self.formula;
        localisation.coverage = self.coverage;
        localisation.weights = self.weighting();
        localisation.top = self.top;
        localisation.filter_tests = self.filter_tests && self.is_repair();
        Protocol {
            lines: Vec::new(),
            survey: Survey::Thorough {
                must_fail: self.is_repair(),
            },
            limits: TimeLimits {
                timeout: self.timeout,
                test_timeout: self.test_timeout,
                test_timeout_floor: self.test_timeout_floor,
            },
            level,
            only: Vec::new(),
            points: PointOptions::default().with_except_bodies(self.except_bodies),
            operators: self.operators.clone(),
            insert: self.insert,
            localisation,
            goal: Goal::of(&self.fitness).with_timing(self.timing),
        }
    }

    /// Whether the setting `name` cannot change a trial of this level and technique.
    pub(crate) fn ignores(&self, name: &str, level: Option<Level>, technique: &Technique) -> bool {
        let (strategy, is_given) = (
            technique.strategy(),
            matches!(technique, Technique::Patches(_)),
        );
        let localises = self.is_repair() && self.weighting() != Weighting::Uniform && !is_given;
        let has_side = |it: &Operator| matches!(it, Operator::Insert | Operator::Move);
        let has_operators = level.is_some_and(|it| it != Level::Expression);
        match name {
            _ if strategy.is_some_and(|it| it.ignores(name, &self.options)) => true,
            "budget" | "weights" => is_given,
            "max_time" => is_given || technique.is_census(),
            "operators" => !has_operators && self.python_operators.is_empty(),
            "insert" => !has_operators || !self.operators.iter().any(has_side),
            "except_bodies" => level.is_none_or(|it| it == Level::Line),
            "formula" => {
                !localises || [Weighting::Suspects, Weighting::Known].contains(&self.weighting())
            }
            "coverage" => !localises,
            "filter_tests" => !localises || strategy.is_none(),
            "top" => !localises || self.weighting() != Weighting::Top,
            "warmup" | "repeats" | "rounds" | "min_gain" => self.is_repair(),
            _ => {
                let own = strategy.map_or(&[][..], |it| it.parameters());
                parameters().iter().any(|it| it.name == name)
                    && !own.iter().any(|it| it.name == name)
            }
        }
    }

    /// Every setting, as a matrix would spell it.
    pub(crate) fn describe(&self) -> BTreeMap<String, String> {
        let declared = parameters()
            .into_iter()
            .map(|it| (it.name, self.options.get(it)));
        let all = self.built_in().chain(declared);
        all.map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// Those that belong to no strategy.
    pub(crate) fn built_in(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let limit = |limit: Option<f64>| limit.map_or("off".into(), |limit| limit.to_string());
        let mut operators: Vec<_> = self.operators.iter().map(Operator::to_string).collect();
        operators.extend(self.python_operators.iter().map(|it| it.name.clone()));
        let fitness = match self.is_repair() {
            true => TESTS.to_owned(),
            false => Goal::of(&self.fitness).names().join("+"),
        };
        [
            (
                "budget",
                self.budget.map_or("off".into(), |it| it.to_string()),
            ),
            ("max_time", limit(self.max_time)),
            ("log", self.log.to_string()),
            ("timeout", limit(self.timeout)),
            ("test_timeout", limit(self.test_timeout)),
            ("test_timeout_floor", self.test_timeout_floor.to_string()),
            ("operators", operators.join("+")),
            ("insert", self.insert.to_string()),
            ("except_bodies", self.except_bodies.to_string()),
            ("formula", self.formula.to_string()),
            ("coverage", self.coverage.to_string()),
            ("weights", self.weighting().to_string()),
            ("top", self.top.to_string()),
            ("filter_tests", self.filter_tests.to_string()),
            ("sample", self.sample.to_string()),
            ("fitness", fitness),
            ("warmup", self.timing.warmup.to_string()),
            ("repeats", self.timing.repeats.to_string()),
            ("rounds", self.timing.rounds.to_string()),
            ("min_gain", self.timing.min_gain.to_string()),
        ]
        .into_iter()
    }

    /// Changes the setting that is named by the key of `value`.
    pub(crate) fn set(&mut self, value: &Node) -> Result<()> {
        match value.key() {
            "budget" if is_off(value) => self.budget = None,
            "budget" => self.budget = Some(count(value)?.into()),
            "max_time" => self.max_time = limit(value, "a number of seconds above 0", 0.0)?,
            "log" => self.log = value.flag()?,
            "timeout" => self.timeout = limit(value, "a number of seconds above 0", 0.0)?,
            "test_timeout" => {
                self.test_timeout =
                    limit(value, "a multiple of a test's usual time, above 1", 1.0)?;
            }
            "test_timeout_floor" => {
                self.test_timeout_floor = amount(value, "a number of seconds above 0", 0.0)?;
            }
            "operators" => (self.operators, self.python_operators) = operators(value)?,
            "insert" => self.insert = choice(value)?,
            "except_bodies" => self.except_bodies = value.flag()?,
            "formula" => self.formula = named(value)?,
            "coverage" => self.coverage = named(value)?,
            "weights" => self.weights = Some(named(value)?),
            "top" => self.top = count(value)? as usize,
            "filter_tests" => self.filter_tests = value.flag()?,
            "sample" => self.sample = value.parse("a whole number or `all`")?,
            "fitness" => self.fitness = fitness(value)?,
            "warmup" => self.timing.warmup = value.parse("a whole number")?,
            "repeats" => self.timing.repeats = value.parse("a whole number")?,
            "rounds" => self.timing.rounds = value.parse("a whole number")?,
            "min_gain" => self.timing.min_gain = value.parse("a number from 0 to 1")?,
            other => {
                let parameter = parameters().into_iter().find(|it| it.name == other);
                let parameter =
                    parameter.ok_or_else(|| value.error(format!("`{other}` is not a setting")))?;
                self.options
                    .set(parameter, value.word()?)
                    .map_err(|error| value.error(error))?;
            }
        }
        self.timing.check().map_err(|error| value.error(error))
    }
}

/// A plan's settings with those that it lacks, as one from before they existed does.
pub(super) fn with_defaults(stored: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut all = Settings::default().describe();
    all.extend(stored.clone());
    all
}

/// For a type whose own error lists its names.
pub(super) fn named<T: FromStr<Err: Display>>(value: &Node) -> Result<T> {
    value.word()?.parse().map_err(|error| value.error(error))
}

fn choice<T: FromStr + VariantNames>(value: &Node) -> Result<T> {
    value.parse(&one_of::<T>())
}

fn one_of<T: VariantNames>() -> String {
    format!("one of {}", T::VARIANTS.join(", "))
}

fn count(value: &Node) -> Result<u32> {
    let what = format!("a whole number from 1 to {MAX_COUNT}");
    value.parse_if(&what, |count| (1..=MAX_COUNT).contains(count))
}

fn amount(value: &Node, what: &str, above: f64) -> Result<f64> {
    let what = format!("{what} and at most {MAX_AMOUNT}");
    value.parse_if(&what, |&amount| amount > above && amount <= MAX_AMOUNT)
}

fn is_off(value: &Node) -> bool {
    let word = value.word().unwrap_or_default().to_lowercase();
    ["off", "none", "false", "no"].contains(&&*word)
}

fn limit(value: &Node, what: &str, above: f64) -> Result<Option<f64>> {
    if is_off(value) {
        return Ok(None);
    }
    amount(value, &format!("`off`, or {what}"), above).map(Some)
}

/// A list of names, or names joined by `+` as tables show them. None may come twice.
fn joined<'a, T: Display + PartialEq>(
    items: impl IntoIterator<Item = &'a Node>,
    read: impl Fn(&Node, &str) -> Result<T>,
) -> Result<Vec<T>> {
    let mut chosen = Vec::new();
    for item in items {
        for name in item.word()?.split('+') {
            let next = read(item, name.trim())?;
            if chosen.contains(&next) {
                let key = item.key();
                return Err(item.error(format!("`{key}` lists {next} twice; remove one")));
            }
            chosen.push(next);
        }
    }
    Ok(chosen)
}

fn operators(value: &Node) -> Result<(Vec<Operator>, Vec<PythonOperator>)> {
    let items = match value.is_map() {
        true => std::slice::from_ref(value),
        false => value.filled_list()?,
    };
    let (written, names): (Vec<_>, Vec<_>) = items.iter().partition(|it| it.is_map());
    let mut chosen: Vec<Operator> = joined(names, |item, name| {
        name.parse()
            .map_err(|_| item.expected(&one_of::<Operator>()))
    })?;
    chosen.sort_by_key(|&operator| operator as u8);
    let mut own = Vec::<PythonOperator>::new();
    for item in written {
        let next = PythonOperator::read(item)?;
        if next.name.parse::<Operator>().is_ok() || own.iter().any(|it| it.name == next.name) {
            return Err(item.error(format!(
                "another operator is named {}; rename this one",
                next.name
            )));
        }
        own.push(next);
    }
    own.sort_by(|one, other| one.name.cmp(&other.name));
    Ok((chosen, own))
}

fn fitness(value: &Node) -> Result<Vec<Objective>> {
    match value.filled_list()? {
        [only] if only.word()?.eq_ignore_ascii_case(TESTS) => Ok(Vec::new()),
        items => joined(items, |item, name| {
            name.parse().map_err(|error| item.error(error))
        }),
    }
}
