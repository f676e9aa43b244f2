//! Anyone's repair technique, as a row of an experiment.
//!
//! A [`Technique`] is a built-in strategy, a Python class, an outside program, a folder of patches
//! or a language model. None is taken at its word: each patch that one offers goes through the
//! trial's evaluator, and only that says whether the tests pass.

mod command;
mod context;
mod diffs;
mod model;
mod offers;
mod patches;
mod python;
mod reading;

use std::path::PathBuf;

use regraft_core::Result;
use regraft_localise::Weighting;
use regraft_search::{Evaluator, Strategy, Stream, strategy_named};
use regraft_subject::yaml::Node;

pub use self::command::Tool;
pub use self::context::{Context, Finish, Shortfall, Usage};
pub use self::model::{Model, REPLIES};
pub use self::patches::Patches;
pub use self::python::{PythonClass, PythonOperator, RunningOperators, python_sources};

/// What a row runs.
#[derive(Debug)]
pub enum Technique {
    Search(&'static dyn Strategy),
    Python(PythonClass),
    Command(Tool),
    Patches(Patches),
    Model(Model),
}

/// The keys that say what a row is, each with the further keys that such a row takes.
const KINDS: [(&str, &[&str]); 5] = [
    ("algorithm", &[]),
    ("python", &["parameters", "network", "env"]),
    (
        "command",
        &["parameters", "network", "env", "deterministic"],
    ),
    ("patches", &[]),
    ("model", &[]),
];

impl Technique {
    /// Reads an item of `algorithms`, in which the caller reads the `other` keys.
    pub fn read(row: &Node, other: &[&str]) -> Result<Self> {
        let search = |name: &Node| strategy_named(name.word()?).map_err(|error| name.error(error));
        if !row.is_map() {
            return search(row).map(Self::Search);
        }
        let any = KINDS
            .iter()
            .flat_map(|(kind, keys)| keys.iter().chain([kind]));
        row.check_keys(&Vec::from_iter(any.chain(other).copied()))?;
        let mut given = KINDS.iter().filter_map(|it| Some((it, row.get(it.0)?)));
        let (Some((&(kind, keys), value)), None) = (given.next(), given.next()) else {
            let kinds = KINDS.map(|it| format!("`{}`", it.0)).join(", ");
            return Err(row.error(format!("a row needs exactly one of {kinds}")));
        };
        let is_own = |key: &str| key == kind || keys.contains(&key) || other.contains(&key);
        if let Some(stray) = row.entries()?.iter().find(|it| !is_own(it.key())) {
            let key = stray.key();
            return Err(stray.error(format!("a row with `{kind}` takes no `{key}`; remove it")));
        }
        Ok(match kind {
            "python" => Self::Python(PythonClass::read(value, row)?),
            "command" => Self::Command(Tool::read(value, row)?),
            "patches" => Self::Patches(Patches::read(value)?),
            "model" => Self::Model(Model::read(value)?),
            _ => Self::Search(search(value)?),
        })
    }

    /// The strategy, if it is one.
    pub fn strategy(&self) -> Option<&'static dyn Strategy> {
        match self {
            Self::Search(strategy) => Some(*strategy),
            _ => None,
        }
    }

    /// Whether it draws edits at a level. Any other writes what text it likes.
    pub fn draws_edits(&self) -> bool {
        matches!(self, Self::Search(_) | Self::Python(_))
    }

    pub fn is_census(&self) -> bool {
        self.strategy().is_some_and(|it| it.name() == "exhaustive")
    }

    pub fn ignores_seed(&self) -> bool {
        match self {
            Self::Command(tool) => tool.is_deterministic,
            Self::Patches(patches) => !patches.has_seeds(),
            _ => self.is_census(),
        }
    }

    /// The weights that it gets unless the user chooses others.
    pub fn weighting(&self) -> Weighting {
        match self {
            Self::Search(strategy) => strategy.weighting(),
            Self::Model(_) => Weighting::Suspects,
            _ => Weighting::default(),
        }
    }

    /// One line that changes whenever what it would do to this fault does. It names no folder.
    pub fn fingerprint(&self, fault: &str) -> Result<String> {
        Ok(match self {
            Self::Search(strategy) => strategy.name().to_owned(),
            Self::Python(class) => class.fingerprint(),
            Self::Command(tool) => tool.fingerprint.clone(),
            Self::Patches(patches) => patches.fingerprint(fault)?,
            Self::Model(model) => model.fingerprint(),
        })
    }

    /// The variables that it is given, and no test is.
    pub fn secrets(&self) -> &[String] {
        match self {
            Self::Python(class) => class.secrets(),
            Self::Command(tool) => &tool.grants.variables,
            Self::Model(model) => model.secrets(),
            _ => &[],
        }
    }

    /// Refuses to start without its variables. A model may find all its replies stored, and need none.
    pub fn check_variables(&self) -> Result<()> {
        let needed = self
            .secrets()
            .iter()
            .filter(|_| !matches!(self, Self::Model(_)));
        needed
            .map(|it| reading::variable(it))
            .try_for_each(|it| it.map(drop))
    }

    /// Its files that could tell another row how to mend this fault.
    pub fn answers(&self, fault: &str) -> Vec<PathBuf> {
        match self {
            Self::Patches(patches) => patches.files(fault, None),
            Self::Model(model) => Vec::from_iter(model.replay.clone()),
            _ => Vec::new(),
        }
    }

    /// Runs one trial.
    pub fn run(
        &self,
        context: &Context,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<Finish> {
        match self {
            Self::Search(strategy) => context.charging(|| {
                let found = strategy.search(context.task, context.options, evaluator, stream);
                found.map(Finish::from)
            }),
            Self::Python(class) => context.charging(|| class.run(context, evaluator)),
            Self::Command(tool) => tool.run(context, evaluator),
            Self::Patches(patches) => patches.run(context, evaluator),
            Self::Model(model) => model.run(context, evaluator),
        }
    }
}
