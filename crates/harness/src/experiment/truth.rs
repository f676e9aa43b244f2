//! What is known of a fault that has a known fix, and how well localisation finds it.

use regraft_core::coverage::Location;
use regraft_localise::{CoverageModel, Formula, Ranking, TieBreak};
use regraft_report::record::{Localisation, Rank, Seeding};
use regraft_search::Task;
use regraft_subject::{Fault, locate};

use super::applied::Applied;

pub(super) fn seeding(fault: &Fault) -> Option<Seeding> {
    fault.seeding().map(|it| Seeding {
        operator: it.operator.clone(),
        family: it.family.clone(),
        undo: it.undo.iter().map(ToString::to_string).collect(),
        needs: it.needs.clone(),
    })
}

/// None unless the fault has a true location, in a file whose lines the formulas rank.
pub(super) fn localisation(applied: &Applied, task: &Task) -> Option<Localisation> {
    let (targets, coverage) = (applied.project.targets(), task.baseline().coverage());
    let mut lines = locate(applied.unfaulted.as_ref()?.targets(), targets);
    lines.retain(|it| !coverage.files[it.file].executable.is_empty());
    if lines.is_empty() || task.baseline().failing().is_empty() || !coverage.weights.is_empty() {
        return None;
    }
    let executable = coverage.files.iter().map(|it| it.executable.len()).sum();
    let spectrum = task.spectrum(CoverageModel::Executed);
    let ranks = Formula::ALL.iter().map(|&formula| {
        let (min, max) = positions(&spectrum.rank(formula, TieBreak::Min), &lines, executable);
        Rank {
            formula: formula.to_string(),
            min: min as u64,
            max: max as u64,
        }
    });
    Some(Localisation {
        lines: (lines
            .iter()
            .map(|it| (targets[it.file].path.clone(), it.line)))
        .collect(),
        executable: executable as u64,
        ranks: ranks.collect(),
    })
}

/// The first and last positions of the tie that holds the best true line. The unranked lines
/// are the last tie.
fn positions(ranking: &Ranking, lines: &[Location], executable: usize) -> (usize, usize) {
    let entries = ranking.entries();
    match entries.iter().find(|it| lines.contains(&it.location)) {
        Some(best) => (
            best.rank as usize,
            entries.partition_point(|it| it.score >= best.score),
        ),
        None => ((entries.len() + 1).min(executable), executable),
    }
}
