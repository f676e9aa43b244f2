//! Experiments: from a matrix to stored trials.

pub(crate) mod matrix;
pub(crate) mod settings;
pub(crate) mod shard;
pub(crate) mod store;

use regraft_report::record::CellKey;

/// A cell's name, such as `demo/fault-01/line/tabu/insert=after`.
pub(crate) fn cell_id(cell: &CellKey) -> String {
    let axes = cell
        .axes
        .iter()
        .map(|(axis, value)| format!("/{axis}={value}"));
    let axes: String = axes.collect();
    format!("{}/{}/{}{axes}", cell.fault, cell.level, cell.algorithm)
}

/// A trial's name: its cell's, then its seed, such as `demo/fault-01/line/tabu/0`.
pub(crate) fn trial_id(cell: &CellKey, seed: u64) -> String {
    format!("{}/{seed}", cell_id(cell))
}
