//! The matrix file: which trials an experiment is made of.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use regraft_core::Result;
use regraft_core::source::Level;
use regraft_report::record::{Cell, CellKey};
use regraft_search::{Strategy, check_names, strategies, strategy_named};
use regraft_subject::Fault;
use regraft_subject::yaml::{self, Node};

use super::settings::{Settings, named, with_defaults};

const KEYS: [&str; 8] = [
    "name",
    "faults",
    "levels",
    "algorithms",
    "seeds",
    "vary",
    "python",
    "published",
];
const MAX_SEEDS: u64 = 100_000;
const MAX_CELLS: usize = 100_000;
const MAX_TRIALS: usize = 1_000_000;

#[derive(Debug)]
pub(crate) struct Matrix {
    /// Fit to name a folder.
    pub(crate) name: String,
    pub(crate) faults: Vec<Fault>,
    pub(crate) seeds: Vec<u64>,
    /// Overrides each subject's interpreter.
    pub(crate) python: Option<String>,
    /// A CSV file of other people's results.
    pub(crate) published: Option<PathBuf>,
    /// The settings under `vary`, in the file's order.
    pub(crate) axes: Vec<String>,
    levels: Vec<Level>,
    strategies: Vec<&'static dyn Strategy>,
    /// One for each combination of the axes' values.
    protocols: Vec<Settings>,
    /// A row has a cell for each value of an axis, even if it ignores that axis.
    repeats_rows: bool,
}

/// The trials that differ only in their seed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellSpec {
    pub(crate) key: CellKey,
    /// The position in [`Matrix::faults`].
    pub(crate) fault: usize,
    pub(crate) level: Level,
    pub(crate) strategy: &'static dyn Strategy,
    pub(crate) settings: Settings,
    /// The budgets that it stands for: its own or, for a census, all those under `vary`.
    pub(crate) budgets: Vec<u64>,
}

impl CellSpec {
    pub(crate) fn is_census(&self) -> bool {
        self.strategy.name() == "exhaustive"
    }

    /// The seeds of its trials, given the matrix's.
    pub(crate) fn seeds<'a>(&self, planned: &'a [u64]) -> &'a [u64] {
        if self.is_census() { &[0] } else { planned }
    }
}

impl Matrix {
    /// Reads and checks a matrix, with its faults and their subjects. Nothing is fetched or run.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let file = yaml::read(path)?;
        let defaults = Settings::default().describe();
        let settings: Vec<_> = defaults.keys().map(String::as_str).collect();
        file.check_keys(&[&KEYS[..], &settings].concat())?;
        let axes = match file.get("vary") {
            Some(vary) => vary.check_keys(&settings).and(vary.entries())?,
            None => &[],
        };
        let matrix = Self {
            name: read_name(&file, path)?,
            levels: distinct(file.require("levels", "[line, statement]")?, named)?,
            strategies: match file.get("algorithms") {
                Some(names) => distinct(names, |it| {
                    strategy_named(it.word()?).map_err(|error| it.error(error))
                })?,
                None => vec![strategy_named("tabu")?],
            },
            seeds: read_seeds(file.require("seeds", "20")?)?,
            protocols: read_protocols(&file, &settings, axes)?,
            axes: axes.iter().map(|axis| axis.key().to_owned()).collect(),
            repeats_rows: false,
            python: file.get("python").map(Node::program).transpose()?,
            published: file.get("published").map(Node::path).transpose()?,
            faults: read_faults(file.require("faults", "[faults/fault-*.yaml]")?)?,
        };
        let improves = !matrix.protocols.iter().all(Settings::is_repair);
        if improves && matrix.protocols.iter().any(Settings::is_repair) {
            return Err(file.error(
                "`fitness: tests` needs a program that fails a test, and any other fitness one that does not; split the matrix",
            ));
        }
        let has = |name| matrix.strategies.iter().any(|it| it.name() == name);
        if improves && has("best_first") {
            return Err(file.error(
                "best_first only repairs, so it needs `fitness: tests`; use another algorithm",
            ));
        }
        if improves && has("exhaustive") {
            return Err(file.error(
                "a census counts repairs, so it needs `fitness: tests`; use `random` for single edits",
            ));
        }
        let cells = matrix.faults.len()
            * matrix.levels.len()
            * matrix.strategies.len()
            * matrix.protocols.len();
        let trials = cells.saturating_mul(matrix.seeds.len());
        if cells > MAX_CELLS || trials > MAX_TRIALS {
            return Err(file.error(format!(
                "{trials} trials in {cells} cells exceed the limits of {MAX_TRIALS} and {MAX_CELLS}; split the matrix"
            )));
        }
        Ok(matrix)
    }

    /// The cells in plan order: by fault, level, algorithm and then each axis. A row that ignores
    /// an axis has one cell for all its values.
    pub(crate) fn cells(&self) -> Vec<CellSpec> {
        let mut cells = Vec::new();
        for fault in 0..self.faults.len() {
            for &level in &self.levels {
                for &strategy in &self.strategies {
                    cells.extend(self.row(fault, level, strategy));
                }
            }
        }
        cells
    }

    fn row(&self, fault: usize, level: Level, strategy: &'static dyn Strategy) -> Vec<CellSpec> {
        let (mut cells, mut places) = (Vec::new(), HashMap::new());
        for settings in &self.protocols {
            let settings = settings.for_strategy(strategy);
            let mut axes = settings.describe();
            axes.retain(|name, _| {
                self.axes.contains(name)
                    && (self.repeats_rows || !settings.ignores(name, level, strategy))
            });
            let place = *places.entry(axes).or_insert_with_key(|axes| {
                cells.push(CellSpec {
                    key: CellKey {
                        fault: self.faults[fault].id().to_owned(),
                        level: level.to_string(),
                        algorithm: strategy.name().to_owned(),
                        axes: axes.clone(),
                    },
                    fault,
                    level,
                    strategy,
                    settings: settings.clone(),
                    budgets: Vec::new(),
                });
                cells.len() - 1
            });
            cells[place].budgets.push(settings.budget);
        }
        cells
    }

    /// Plans of the first release ran a row for each value of an axis that it ignores. Such a
    /// plan goes on so, since its stored trials and its shards' shares depend on that.
    pub(crate) fn follow(&mut self, stored: &[Cell]) {
        let described = self.protocols.iter().map(|it| (it.describe(), it));
        let protocols: HashMap<_, _> = described.collect();
        let is_repeated = |cell: &Cell| {
            let (level, strategy) = (
                cell.key.level.parse().ok()?,
                strategy_named(&cell.key.algorithm).ok()?,
            );
            let settings = protocols.get(&with_defaults(&cell.settings))?;
            let mut axes = cell.key.axes.keys();
            Some(axes.any(|axis| settings.ignores(axis, level, strategy)))
        };
        let Some(first) = stored.first() else { return };
        // Every fault has the same cells.
        let mut cells = stored.iter().filter(|it| it.key.fault == first.key.fault);
        self.repeats_rows = cells.any(|cell| is_repeated(cell) == Some(true));
    }

    /// Each algorithm with its weights, if the matrix has left those to differ between them.
    pub(crate) fn unlike_weights(&self) -> Option<String> {
        let weights = |it: &&dyn Strategy| self.protocols[0].for_strategy(*it).weights;
        let differ = self
            .strategies
            .iter()
            .any(|it| weights(it) != weights(&self.strategies[0]));
        let each = self
            .strategies
            .iter()
            .map(|it| format!("{} has `{}`", it.name(), it.weighting()));
        differ.then(|| Vec::from_iter(each).join(", "))
    }

    /// The axes that no cell heeds.
    pub(crate) fn idle_axes(&self) -> Vec<&str> {
        let cells = self.cells();
        let is_idle = |axis: &&str| !cells.iter().any(|it| it.key.axes.contains_key(*axis));
        self.axes
            .iter()
            .map(String::as_str)
            .filter(is_idle)
            .collect()
    }
}

/// Refuses a strategy whose name, or whose parameter's, is taken.
pub(crate) fn check_strategies() -> Result<()> {
    const FLAGS: [&str; 13] = [
        "algorithm",
        "all",
        "apply",
        "engine",
        "fix",
        "help",
        "jobs",
        "json",
        "level",
        "plot",
        "seed",
        "target",
        "without",
    ];
    let settings = Settings::default().built_in().map(|(name, _)| name);
    check_names(
        &strategies(),
        &Vec::from_iter(settings.chain(KEYS).chain(FLAGS)),
    )
}

/// The items of a list that must have some, and none twice.
fn distinct<T: ToString>(list: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<Vec<T>> {
    let mut seen = HashSet::new();
    let mut values = Vec::new();
    for item in list.filled_list()? {
        let value = read(item)?;
        if let Some(again) = seen.replace(value.to_string()) {
            return Err(item.error(format!("`{}` lists {again} twice; remove one", list.key())));
        }
        values.push(value);
    }
    Ok(values)
}

fn read_name(file: &Node, path: &Path) -> Result<String> {
    let fits = |name: &str| {
        name.len() <= 200
            && !name.starts_with(['.', '-'])
            && !name.contains(|c: char| c.is_control() || c == '/' || c == '\\')
    };
    let stem = path.file_stem().and_then(|stem| stem.to_str());
    if let (None, Some(stem)) = (file.get("name"), stem.filter(|stem| fits(stem))) {
        return Ok(stem.to_owned());
    }
    let name = file.require("name", "my-study")?;
    if !fits(name.word()?) {
        return Err(name.expected(
            "fit to name a folder: one line of up to 200 bytes, with no slash and no leading dot or dash",
        ));
    }
    Ok(name.word()?.to_owned())
}

fn read_seeds(seeds: &Node) -> Result<Vec<u64>> {
    if seeds.is_list() {
        return distinct(seeds, |seed| seed.parse("a whole number, 0 or more"));
    }
    let what = format!("a count from 1 to {MAX_SEEDS}, or a list of seeds such as [0, 7]");
    Ok((0..seeds.parse_if(&what, |count| (1..=MAX_SEEDS).contains(count))?).collect())
}

/// One protocol, from keys that may be any settings but those in `except`.
pub(crate) fn read_settings(keys: &Node, except: &[&str]) -> Result<Settings> {
    let defaults = Settings::default().describe();
    let names = defaults.keys().map(String::as_str);
    let names = Vec::from_iter(names.filter(|name| !except.contains(name)));
    keys.check_keys(&names)?;
    Ok(read_protocols(keys, &names, &[])?.remove(0))
}

fn read_protocols(file: &Node, names: &[&str], axes: &[Node]) -> Result<Vec<Settings>> {
    let mut fixed = Settings::default();
    for value in names.iter().filter_map(|name| file.get(name)) {
        fixed.set(value)?;
    }
    let mut protocols = vec![fixed];
    for axis in axes {
        let name = axis.key();
        if file.get(name).is_some() {
            return Err(axis.error(format!(
                "`{name}` is both fixed and under `vary`; remove one"
            )));
        }
        let values = axis.list()?;
        if protocols.len() * values.len() > MAX_CELLS {
            return Err(axis.error(format!(
                "`vary` makes more than the limit of {MAX_CELLS} cells"
            )));
        }
        distinct(axis, |value| {
            let mut alone = Settings::default();
            alone.set(value).map(|()| alone.describe()[name].clone())
        })?;
        for settings in std::mem::take(&mut protocols) {
            for value in values {
                let mut settings = settings.clone();
                settings.set(value)?;
                protocols.push(settings);
            }
        }
    }
    let per_test = file
        .get("test_timeout")
        .or_else(|| file.get("vary")?.get("test_timeout"));
    for settings in &mut protocols {
        match (per_test, settings.timeout, settings.test_timeout) {
            (None, Some(_), _) => settings.test_timeout = None,
            (Some(node), None, None) => {
                return Err(node.error(
                    "with `test_timeout` off, set `timeout`, or a candidate that loops would never end",
                ));
            }
            _ => {}
        }
    }
    Ok(protocols)
}

fn read_faults(patterns: &Node) -> Result<Vec<Fault>> {
    let mut faults = Vec::new();
    let mut paths = BTreeMap::new();
    for pattern in patterns.filled_list()? {
        for path in expand(pattern)? {
            let fault = Fault::load(&path)?;
            if let Some(first) = paths.insert(fault.id().to_owned(), path.clone()) {
                return Err(pattern.error(format!(
                    "the fault {} is listed twice, as {} and {}; remove one, or give it another `id`",
                    fault.id(),
                    first.display(),
                    path.display()
                )));
            }
            faults.push(fault);
        }
    }
    Ok(faults)
}

/// The files that a path or glob names, in alphabetical order.
fn expand(pattern: &Node) -> Result<Vec<PathBuf>> {
    let path = pattern.path()?;
    if path.is_file() {
        return Ok(vec![path]);
    }
    if path.is_dir() {
        return Err(pattern.expected("a file or a glob, not a folder; add /fault-*.yaml"));
    }
    // The matrix's own folder may have brackets in its name.
    let glob = match path.strip_prefix(pattern.folder()) {
        Ok(rest) => {
            Path::new(&glob::Pattern::escape(&pattern.folder().to_string_lossy())).join(rest)
        }
        Err(_) => path.clone(),
    };
    // Editors and archivers leave hidden files beside the real ones.
    let is_visible = |file: &Path| {
        !file
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .starts_with(b".")
    };
    let found: Vec<_> = glob::glob(&glob.to_string_lossy())
        .map_err(|error| pattern.expected(&format!("a glob ({})", error.msg)))?
        .flatten()
        .filter(|file| file.is_file() && is_visible(file))
        .collect();
    if found.is_empty() {
        let path = path.display();
        return Err(pattern.error(format!(
            "no file matches {path}; paths are relative to the matrix"
        )));
    }
    Ok(found)
}

#[cfg(test)]
mod tests;
