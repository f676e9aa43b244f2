//! One item of a matrix's `algorithms`: a technique under a name, with the settings that are its own.

use std::sync::Once;

use regraft_core::Result;
use regraft_core::source::Level;
use regraft_report::record;
use regraft_search::strategy_named;
use regraft_subject::yaml::Node;
use regraft_technique::Technique;

use super::protocols::{distinct, read_protocols};
use super::settings::{Settings, named};

const LONGEST_NAME: usize = 100;

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) technique: Technique,
    /// None stands for any, where the technique draws no edits.
    pub(super) levels: Vec<Option<Level>>,
    /// One for each combination of the axes' values.
    pub(super) protocols: Vec<Settings>,
    /// The settings that it fixes for itself, whatever the matrix says.
    pub(super) own: Vec<String>,
    /// A tool that fails once mostly fails always, and is then reported once.
    pub(super) first_failure: Once,
}

impl Row {
    /// With no `item`, it is the row that a matrix has by default.
    pub(super) fn read(item: Option<&Node>, file: &Node, axes: &[Node]) -> Result<Self> {
        let names = Settings::names();
        let keys = names.iter().map(String::as_str).chain(["name", "levels"]);
        let technique = match item {
            Some(item) => Technique::read(item, &Vec::from_iter(keys))?,
            None => Technique::Search(strategy_named("tabu")?),
        };
        let own = Vec::from_iter(names.iter().filter_map(|name| item?.get(name)));
        let protocols = read_protocols(file, axes, &own)?;
        let protocols = Vec::from_iter(protocols.iter().map(|it| it.for_technique(&technique)));
        let levels = match (
            item.and_then(|it| it.get("levels")),
            technique.draws_edits(),
        ) {
            (Some(stray), false) => {
                return Err(stray.error("this row writes any text, so it takes no `levels`"));
            }
            (None, false) => vec![None],
            (own, true) => {
                let levels = own.map_or_else(|| file.require("levels", "[line, statement]"), Ok)?;
                Vec::from_iter(distinct(levels, named)?.into_iter().map(Some))
            }
        };
        let row = Self {
            name: read_name(item, &technique)?,
            own: Vec::from_iter(own.iter().map(|it| it.key().to_owned())),
            first_failure: Once::new(),
            technique,
            levels,
            protocols,
        };
        let is_idle = |it: &&&Node| {
            let mut cases = row
                .protocols
                .iter()
                .flat_map(|settings| row.levels.iter().map(move |level| (settings, level)));
            cases.all(|(settings, &level)| settings.ignores(it.key(), level, &row.technique))
        };
        if let Some(idle) = own.iter().find(is_idle) {
            let (key, name) = (idle.key(), &row.name);
            return Err(idle.error(format!("`{key}` changes no trial of {name}; remove it")));
        }
        row.check().map_err(|why| item.unwrap_or(file).error(why))?;
        Ok(row)
    }

    fn check(&self) -> Result<(), &'static str> {
        let improves = !self.protocols.iter().all(Settings::is_repair);
        let has_operators = self
            .protocols
            .iter()
            .any(|it| !it.python_operators.is_empty());
        match &self.technique {
            Technique::Search(it) if improves && it.name() == "best_first" => {
                Err("best_first only repairs, so it needs `fitness: tests`; use another algorithm")
            }
            Technique::Model(_) if improves => {
                Err("a model only repairs, so it needs `fitness: tests`")
            }
            it if it.is_census() && improves => Err(
                "a census counts repairs, so it needs `fitness: tests`; use `random` for single edits",
            ),
            it if it.is_census() && has_operators => Err(
                "a census cannot list the edits of a Python operator; give this row its own `operators`",
            ),
            _ => Ok(()),
        }
    }

    pub(crate) fn kind(&self) -> record::Technique {
        match &self.technique {
            it if it.is_census() => record::Technique::Census,
            Technique::Search(_) => record::Technique::Search,
            Technique::Python(_) => record::Technique::Python,
            Technique::Command(_) => record::Technique::Command,
            Technique::Patches(_) => record::Technique::Patches,
            Technique::Model(_) => record::Technique::Model,
        }
    }

    /// What keys its random streams. Rows of one algorithm draw alike, as cells do that differ in a setting.
    pub(super) fn stream(&self) -> &str {
        self.technique.strategy().map_or(&self.name, |it| it.name())
    }

    /// What it runs on a fault, unless its name says all of that.
    pub(super) fn fingerprint(&self, fault: &str, settings: &Settings) -> Result<Option<String>> {
        let mut parts = vec![self.technique.fingerprint(fault)?];
        parts.extend(settings.python_operators.iter().map(|it| it.fingerprint()));
        Ok(Some(parts.join(" with ")).filter(|it| *it != self.name))
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&self.name)
    }
}

fn read_name(item: Option<&Node>, technique: &Technique) -> Result<String> {
    let (strategy, given) = (technique.strategy(), item.and_then(|it| it.get("name")));
    let node = match (strategy, item) {
        (Some(strategy), _) if given.is_none() => return Ok(strategy.name().to_owned()),
        (_, item) => item
            .expect("the default row has no name")
            .require("name", "my-tool")?,
    };
    let name = node.word()?;
    if name.len() > LONGEST_NAME || name.contains(|it: char| it.is_control() || it == '/') {
        return Err(node.expected(&format!(
            "one line of up to {LONGEST_NAME} bytes, with no slash"
        )));
    }
    match strategy_named(name) {
        Ok(namesake) if Some(namesake) != strategy => Err(node.error(format!(
            "`{name}` is the name of an algorithm; choose another"
        ))),
        _ => Ok(name.to_owned()),
    }
}
