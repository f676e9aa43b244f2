//! The exact sums and means of each cell. The only user of polars.

use polars::prelude::{DataFrame, PolarsResult, df};

use crate::record::Trial;

/// Sums and means over the searched trials of a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) successes: u64,
    pub(crate) evaluations: u64,
    /// The mean of the trials' rates.
    pub(crate) compile_rate: Option<f64>,
    /// The mean over the successful trials.
    pub(crate) mean_evaluations: Option<f64>,
}

#[expect(
    deprecated,
    reason = "polars prefers its lazy interface, which doubles the build time"
)]
pub(super) fn by_cell(trials: &[(&Trial, usize)], cells: usize) -> PolarsResult<Vec<Totals>> {
    let mut totals = vec![Totals::default(); cells];
    let frame = searched_trials(trials)?;
    if frame.height() == 0 {
        return Ok(totals);
    }
    let groups = frame.group_by_stable(["cell"])?;
    let sums = groups.clone().select(["success", "evaluations"]).sum()?;
    let means = groups
        .select(["compile_rate", "evaluations_to_success"])
        .mean()?;
    let successes = sums.column("success_sum")?.u64()?;
    let evaluations = sums.column("evaluations_sum")?.u64()?;
    let compile_rates = means.column("compile_rate_mean")?.f64()?;
    let mean_evaluations = means.column("evaluations_to_success_mean")?.f64()?;
    for (row, cell) in sums.column("cell")?.u64()?.into_no_null_iter().enumerate() {
        totals[cell as usize] = Totals {
            successes: successes.get(row).unwrap_or(0),
            evaluations: evaluations.get(row).unwrap_or(0),
            compile_rate: compile_rates.get(row),
            mean_evaluations: mean_evaluations.get(row),
        };
    }
    Ok(totals)
}

fn searched_trials(trials: &[(&Trial, usize)]) -> PolarsResult<DataFrame> {
    let rows = || trials.iter().filter(|(trial, _)| trial.searched());
    let counts = |count: fn(&Trial) -> u64| rows().map(|row| count(row.0)).collect::<Vec<_>>();
    let reals = |real: fn(&Trial) -> Option<f64>| rows().map(|row| real(row.0)).collect::<Vec<_>>();
    df!(
        "cell" => rows().map(|&(_, cell)| cell as u64).collect::<Vec<_>>(),
        "success" => counts(|trial| trial.succeeded().into()),
        "evaluations" => counts(|trial| trial.evaluations),
        "compile_rate" => reals(Trial::compile_rate),
        "evaluations_to_success" => reals(|trial| trial.repaired().then_some(trial.evaluations as f64)),
    )
}

impl Trial {
    /// None if it evaluated nothing.
    pub(super) fn compile_rate(&self) -> Option<f64> {
        (self.evaluations > 0).then(|| self.compiled as f64 / self.evaluations as f64)
    }
}
