//! What a reader must be told beside any result of some cells.

use super::cell::MeasuredCell;
use crate::format::INEXACT;

const CHARGING: &str = "Under max_time, a trial is charged the CPU seconds of the search itself and \
    of every process that it started for its candidates. It shares no cached verdict with another \
    trial. The baseline and localisation, which every row is given, and Regraft's judging of a \
    finished patch are free. Waiting for a model's reply counts as CPU time.";

/// Each is absent where it does not apply.
pub(crate) struct Notes {
    /// That trials are missing.
    pub(crate) partial: Option<String>,
    pub(crate) unsearched: Option<&'static str>,
    /// What the mark on a row means.
    pub(crate) inexact: Option<String>,
    /// How `max_time` is charged.
    pub(crate) charging: Option<&'static str>,
    /// Whether some times were measured, and whether some are estimates.
    times: (bool, bool),
}

impl Notes {
    pub(super) fn new(cells: &[MeasuredCell]) -> Self {
        let any = |is: &dyn Fn(&MeasuredCell) -> bool| cells.iter().any(is);
        let finished: u64 = cells.iter().map(|it| it.runs).sum();
        let planned: u64 = cells.iter().map(|it| it.due as u64).sum();
        let has_times = |measured| {
            let mut runs = cells.iter().flat_map(|it| &it.searched);
            runs.any(|run| run.seconds.is_some() && run.trial.cpu_s.is_some() == measured)
        };
        Self {
            partial: (finished < planned).then(|| format!("Partial results: {finished} of {planned} trials.")),
            unsearched: any(&|it| it.runs > 0 && it.searched.is_empty()).then_some(
                "Not searched: the faulty program's own tests exceed the time limit (baseline_timeout).",
            ),
            inexact: any(&|it| !it.planned.repeats_exactly()).then(|| {
                format!("{INEXACT}Does not repeat exactly: it has a limit of time, or runs an outside tool or a model.")
            }),
            charging: any(&|it| it.planned.max_time.is_some()).then_some(CHARGING),
            times: (has_times(true), has_times(false)),
        }
    }

    /// What the seconds are.
    pub(crate) fn time(&self) -> &'static str {
        match self.times {
            (true, false) => "Seconds are the CPU time that a run was charged.",
            (false, _) => "Seconds are estimates of a run alone on the plain engine.",
            (true, true) => {
                "Seconds are the CPU time that a run was charged or, where none was, an estimate of \
                 the run alone on the plain engine. Give every row a max_time to compare them."
            }
        }
    }

    /// What an axis calls them.
    pub(crate) fn seconds(&self) -> &'static str {
        match self.times {
            (true, false) => "CPU seconds",
            (false, _) => "Estimated seconds",
            (true, true) => "CPU or estimated seconds",
        }
    }
}
