//! The matrix file: which trials an experiment is made of.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::source::Level;
use regraft_report::record::{ANY_LEVEL, Cell, CellKey};
use regraft_search::{check_names, strategies};
use regraft_subject::Fault;
use regraft_subject::yaml::{self, Node};
use regraft_technique::Technique;

use super::presentation::Presentation;
use super::protocols::{MAX_CELLS, distinct};
use super::row::Row;
use super::settings::{Settings, named, with_defaults};

const KEYS: [&str; 10] = [
    "name",
    "faults",
    "levels",
    "algorithms",
    "seeds",
    "vary",
    "python",
    "published",
    "labels",
    "report",
];
const MAX_SEEDS: u64 = 100_000;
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
    pub(crate) presentation: Presentation,
    /// The settings under `vary`, in the file's order.
    pub(crate) axes: Vec<String>,
    /// The folder of its file.
    pub(super) folder: PathBuf,
    /// Those of all its rows, in order. None stands for any, and comes last.
    levels: Vec<Option<Level>>,
    pub(super) rows: Vec<Arc<Row>>,
    /// A row has a cell for each value of an axis, even if it ignores that axis.
    repeats_rows: bool,
}

/// The trials that differ only in their seed.
#[derive(Clone, Debug)]
pub(crate) struct CellSpec {
    pub(crate) key: CellKey,
    /// The position in [`Matrix::faults`].
    pub(crate) fault: usize,
    /// None if its row draws no edits.
    pub(crate) level: Option<Level>,
    pub(crate) row: Arc<Row>,
    pub(crate) settings: Settings,
    /// The budgets that it stands for: its own or, for a census, all those under `vary`.
    pub(crate) budgets: Vec<u64>,
}

impl CellSpec {
    pub(crate) fn is_census(&self) -> bool {
        self.row.technique.is_census()
    }

    /// The seeds of its trials, given the matrix's.
    pub(crate) fn seeds<'a>(&self, planned: &'a [u64]) -> &'a [u64] {
        if self.row.technique.ignores_seed() {
            &[0]
        } else {
            planned
        }
    }
}

impl Matrix {
    /// Reads and checks a matrix, with its faults and their subjects. Nothing is fetched or run.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let file = yaml::read(path)?;
        let names = Settings::names();
        let settings: Vec<_> = names.iter().map(String::as_str).collect();
        file.check_keys(&[&KEYS[..], &settings].concat())?;
        let axes = match file.get("vary") {
            Some(vary) => vary.check_keys(&settings).and(vary.entries())?,
            None => &[],
        };
        let name = read_name(&file, path)?;
        let listed = file.get("levels").map(|it| distinct(it, named::<Level>));
        let listed = listed.transpose()?.unwrap_or_default();
        let rows = match file.get("algorithms") {
            Some(items) => distinct(items, |it| Row::read(Some(it), &file, axes))?,
            None => vec![Row::read(None, &file, axes)?],
        };
        let mut levels = Vec::new();
        let own = rows
            .iter()
            .flat_map(|it| it.levels.iter().flatten().copied());
        for level in listed.into_iter().chain(own).map(Some).chain([None]) {
            levels.extend((!levels.contains(&level)).then_some(level));
        }
        let matrix = Self {
            name,
            folder: file.folder().to_owned(),
            levels,
            rows: rows.into_iter().map(Arc::new).collect(),
            seeds: read_seeds(file.require("seeds", "20")?)?,
            axes: axes.iter().map(|axis| axis.key().to_owned()).collect(),
            repeats_rows: false,
            python: file.get("python").map(Node::program).transpose()?,
            published: file.get("published").map(Node::path).transpose()?,
            presentation: Presentation::read(&file)?,
            faults: read_faults(file.require("faults", "[faults/fault-*.yaml]")?)?,
        };
        let protocols = || matrix.rows.iter().flat_map(|it| &it.protocols);
        if protocols().any(Settings::is_repair) && !protocols().all(Settings::is_repair) {
            return Err(file.error(
                "`fitness: tests` needs a program that fails a test, and any other fitness one that does not; split the matrix",
            ));
        }
        for row in &matrix.rows {
            if let Technique::Patches(patches) = &row.technique {
                patches.check(matrix.faults.iter().map(Fault::id))?;
            }
        }
        let each = matrix
            .rows
            .iter()
            .map(|it| it.levels.len() * it.protocols.len());
        let cells = matrix.faults.len() * each.sum::<usize>();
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
                for row in self.rows.iter().filter(|it| it.levels.contains(&level)) {
                    cells.extend(self.cells_of(row, fault, level));
                }
            }
        }
        cells
    }

    fn cells_of(&self, row: &Arc<Row>, fault: usize, level: Option<Level>) -> Vec<CellSpec> {
        let (mut cells, mut places) = (Vec::new(), HashMap::new());
        let repeats = self.repeats_rows && row.technique.strategy().is_some();
        for settings in &row.protocols {
            let mut axes = settings.describe();
            axes.retain(|name, _| {
                self.axes.contains(name)
                    && !row.own.contains(name)
                    && (repeats || !settings.ignores(name, level, &row.technique))
            });
            let place = *places.entry(axes).or_insert_with_key(|axes| {
                cells.push(CellSpec {
                    key: CellKey {
                        fault: self.faults[fault].id().to_owned(),
                        level: level.map_or(ANY_LEVEL.into(), |it| it.to_string()),
                        algorithm: row.name.clone(),
                        axes: axes.clone(),
                    },
                    fault,
                    level,
                    row: Arc::clone(row),
                    settings: settings.clone(),
                    budgets: Vec::new(),
                });
                cells.len() - 1
            });
            cells[place].budgets.extend(settings.budget);
        }
        cells
    }

    /// Plans of the first release ran a row for each value of an axis that it ignores. Such a
    /// plan goes on so, since its stored trials and its shards' shares depend on that.
    pub(crate) fn follow(&mut self, stored: &[Cell]) {
        let mut protocols = HashMap::new();
        for row in &self.rows {
            protocols.extend(
                row.protocols
                    .iter()
                    .map(|it| ((&row.name, it.describe()), (row, it))),
            );
        }
        let is_repeated = |cell: &Cell| {
            let (row, settings) =
                protocols.get(&(&cell.key.algorithm, with_defaults(&cell.settings)))?;
            let level = Some(cell.key.level.parse().ok()?);
            let mut axes = cell.key.axes.keys();
            Some(axes.any(|axis| settings.ignores(axis, level, &row.technique)))
        };
        let Some(first) = stored.first() else { return };
        // Every fault has the same cells.
        let mut cells = stored.iter().filter(|it| it.key.fault == first.key.fault);
        let repeats_rows = cells.any(|cell| is_repeated(cell) == Some(true));
        self.repeats_rows = repeats_rows;
    }

    /// Each algorithm with its weights, if the matrix has left those to differ between them.
    pub(crate) fn unlike_weights(&self) -> Option<String> {
        let is_left =
            |it: &&Arc<Row>| it.technique.draws_edits() && !it.own.iter().any(|it| it == "weights");
        let rows = self.rows.iter().filter(is_left);
        let each = Vec::from_iter(rows.map(|it| (&it.name, it.protocols[0].weighting())));
        let differ = each.iter().any(|it| it.1 != each[0].1);
        let each = each
            .iter()
            .map(|(name, weights)| format!("{name} has `{weights}`"));
        differ.then(|| Vec::from_iter(each).join(", "))
    }

    /// The variables that rows are given, and tests are not.
    pub(crate) fn secrets(&self) -> Vec<String> {
        Vec::from_iter(
            self.rows
                .iter()
                .flat_map(|it| it.technique.secrets())
                .cloned(),
        )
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
    // Of commands, and the keys of a row.
    const FLAGS: [&str; 20] = [
        "algorithm",
        "command",
        "deterministic",
        "env",
        "model",
        "network",
        "parameters",
        "patches",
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
    // Editors and archivers leave hidden files beside the real ones.
    let is_visible = |file: &Path| {
        !file
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .starts_with(b".")
    };
    let found: Vec<_> = glob::glob(&pattern.glob()?)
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
